#include "explain/Candidates.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

/// Gathers the matches of one entry, and merges those that share a row.
class Matches {
public:
  std::vector<RefusedArgument> &add(Rows Where) {
    for (auto &[Earlier, Arguments] : All)
      if (Earlier.First < Where.End && Where.First < Earlier.End) {
        Earlier = {std::min(Earlier.First, Where.First),
                   std::max(Earlier.End, Where.End)};
        return Arguments;
      }
    return All.emplace_back(Where, std::vector<RefusedArgument>()).second;
  }

  void add(const Log &Text, ArrayRef<kb::Pattern> Patterns) {
    for (const kb::Pattern &Pattern : Patterns)
      if (const std::optional<Rows> Where = Text.find(Pattern))
        add(*Where);
  }

  bool empty() const { return All.empty(); }

  size_t firstRow() const {
    size_t First = SIZE_MAX;
    for (const Rows Where : make_first_range(All))
      First = std::min(First, Where.First);
    return First;
  }

  std::vector<Evidence> evidence(const Log &Text) {
    sort(All, [](const auto &Left, const auto &Right) {
      return Left.first.First < Right.first.First;
    });
    std::vector<Evidence> Found;
    Found.reserve(All.size());
    for (const auto &[Where, Arguments] : All)
      Found.push_back({Text.excerpt(Where), Arguments});
    return Found;
  }

private:
  std::vector<std::pair<Rows, std::vector<RefusedArgument>>> All;
};

StringRef citedBy(const kb::Routine &Contract) {
  return Contract.Entry.empty() ? StringRef(kb::BlasEntry) : Contract.Entry;
}

} // namespace

std::vector<Candidate> findCandidates(const Log &Text,
                                      const kb::Knowledge &Known) {
  std::vector<RefusedArgument> Refused =
      decodeParameterNumbers(Text, Known.Apis);
  append_range(Refused, checkLoggedCalls(Text, Known.Apis));

  std::multimap<std::tuple<bool, bool, size_t>, Candidate> Ranked;
  for (const kb::Entry &Entry : make_second_range(Known.Entries)) {
    Matches Found;
    Found.add(Text, Entry.Patterns);
    for (const RefusedArgument &Argument : Refused)
      if (citedBy(*Argument.Contract) == Entry.Id)
        Found.add(Argument.Where).push_back(Argument);
    const bool OwnMessage = !Found.empty();
    if (!OwnMessage)
      Found.add(Text, Entry.Symptoms);
    if (!Found.empty())
      Ranked.emplace(std::tuple(!OwnMessage, Entry.Builtin, Found.firstRow()),
                     Candidate{&Entry, OwnMessage, Found.evidence(Text)});
  }
  std::vector<Candidate> Candidates;
  copy(make_second_range(Ranked), std::back_inserter(Candidates));
  return Candidates;
}

} // namespace cuda_tidy::explain
