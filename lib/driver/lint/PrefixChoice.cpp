#include "driver/lint/PrefixChoice.h"

#include "disk/Serialization.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

/// So few files to lint are being edited, and will be linted again soon: each
/// gets all its includes precompiled. In a larger run that would fill the cache
/// with headers that are used once.
constexpr size_t FewUnits = 4;

/// Beside a heavy header, the other includes are so quick that it takes this
/// many files to pay for a precompiled header of their own.
constexpr unsigned UsersOfOwnPrefix = 8;

struct Candidate {
  PrefixChoice Holds;
  PrefixSource Source;
  std::string Key = serialize(Source);
};

/// Largest first. The empty one still holds the headers that CUDA implies.
std::vector<Candidate> candidatesFor(const Unit &U, vfs::FileSystem &Disk) {
  // A precompiled header of C hides its names from the fixes, which look them
  // up; and C parses quickly.
  if (is_contained(U.Arguments, "-xc"))
    return {};
  std::vector<Directive> Lines = leadingIncludesOf(U.File, Disk);
  std::vector<Candidate> Candidates;
  for (size_t Length = Lines.size(); Length > 0; --Length)
    if (Lines[Length - 1].Include)
      Candidates.push_back({{Length}, {U, ArrayRef(Lines).take_front(Length)}});
  // A macro that comes first may be meant for the library.
  if (!U.HeavyHeader.empty() && all_of(Lines, [](const Directive &Line) {
        return Line.Include.has_value();
      }))
    Candidates.insert(find_if(Candidates,
                              [&](const Candidate &C) {
                                return C.Holds.Length < Lines.size();
                              }),
                      {{.IsHeavyHeader = true}, PrefixSource(U)});
  if (is_contained(U.Arguments, "-xcuda"))
    Candidates.push_back({{}, {U, {}}});
  return Candidates;
}

} // namespace

PrefixChoices choosePrefixes(ArrayRef<const Unit *> Units,
                             vfs::FileSystem &Disk, LintCache &Cache,
                             Build Allowed) {
  std::vector<std::vector<Candidate>> PerUnit;
  StringMap<unsigned> Users;
  for (const Unit *U : Units)
    for (const Candidate &C : PerUnit.emplace_back(candidatesFor(*U, Disk)))
      ++Users[C.Key];

  PrefixChoices Choices;
  StringSet<> Chosen;
  for (auto [U, Candidates] : zip(Units, PerUnit)) {
    // A few more headers parse faster than all of them are precompiled anew.
    const bool AreFew = Allowed == Build::Any && Units.size() <= FewUnits;
    const bool HasEnough =
        AreFew && any_of(Candidates, [&](const Candidate &C) {
          return Cache.nearlyCovers(C.Source, *U);
        });
    const bool HasHeavy = any_of(
        Candidates, [](const Candidate &C) { return C.Holds.IsHeavyHeader; });
    const auto IsWorthBuilding = [&](const Candidate &C) {
      if (Allowed == Build::None || HasEnough)
        return false;
      // The files that a verdict waits for come one by one, but are seldom few.
      if (Allowed == Build::Shared || C.Holds.IsHeavyHeader)
        return C.Holds.IsHeavyHeader;
      return AreFew || Users[C.Key] >= (HasHeavy ? UsersOfOwnPrefix : 2);
    };
    std::optional<PrefixChoice> &Choice = Choices.Chosen.emplace_back();
    for (const Candidate &C : Candidates) {
      if (!Chosen.contains(C.Key) && !Cache.knows(C.Source)) {
        if (!IsWorthBuilding(C))
          continue;
        Choices.Missing.push_back(C.Source);
      }
      Chosen.insert(C.Key);
      Choice = C.Holds;
      break;
    }
  }
  return Choices;
}

} // namespace cuda_tidy::driver
