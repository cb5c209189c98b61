#include "driver/lint/UnreadCode.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::driver {

const std::string &UnreadCode::textOf(const std::string &Path) {
  const auto [Slot, IsNew] = Texts.try_emplace(Path);
  if (IsNew)
    if (const auto Read = Disk->getBufferForFile(Path))
      Slot->second = (*Read)->getBuffer();
  return Slot->second;
}

const std::vector<Branch> &UnreadCode::branchesIn(const std::string &Path) {
  const auto [Slot, IsNew] = Branches.try_emplace(Path);
  if (IsNew)
    Slot->second = branchesOf(textOf(Path));
  return Slot->second;
}

/// Whether a visit passed over a branch. Its range ends inside the directive
/// that ends it.
static bool skips(const FileVisit &Read, const Branch &Taken) {
  return any_of(Read.Inactive, [&](const FileVisit::Range &Each) {
    return Each.Begin <= Taken.Begin && Taken.End <= Each.End;
  });
}

void UnreadCode::add(const Unit &U, const Outcome &Result,
                     ArrayRef<std::string> Flags) {
  if (U.IsGuessed)
    Parses.push_back({U, Flags});
  for (const FileVisit &Read : Result.Visits) {
    const auto [Slot, IsNew] = Files.try_emplace(Read.File);
    File &Known = Slot->second;
    if (Read.Inactive.empty()) {
      Known.Inactive.clear();
      continue;
    }
    unsigned SkippedUpTo = 0;
    for (const auto [Index, Each] : enumerate(branchesIn(Read.File))) {
      if (!skips(Read, Each)) {
        Known.Inactive.erase(Index);
        continue;
      }
      if (IsNew)
        Known.Inactive.insert(Index);
      if (U.IsGuessed && Each.Begin >= SkippedUpTo)
        Known.ReachedBy.emplace(Index, Parses.size() - 1);
      SkippedUpTo = std::max(SkippedUpTo, Each.End);
    }
  }
}

std::vector<size_t> UnreadCode::unreadIn(const std::string &Path) {
  std::vector<size_t> Found;
  unsigned SkippedUpTo = 0;
  for (const size_t Index : Files[Path].Inactive) {
    const Branch &Each = branchesIn(Path)[Index];
    if (Each.Begin < SkippedUpTo)
      continue;
    SkippedUpTo = Each.End;
    const auto [Slot, IsNew] = Wanted.try_emplace({Path, Index});
    if (IsNew)
      Slot->second =
          !Each.IsDisabled &&
          IsWanted(StringRef(textOf(Path)).slice(Each.Begin, Each.End), Path);
    if (Slot->second)
      Found.push_back(Index);
  }
  return Found;
}

/// Nothing if the unit's own flags speak of all those macros.
static std::optional<UnreadCode::Trial> withFlags(UnreadCode::Trial From,
                                                  ArrayRef<std::string> Flags) {
  const size_t Before = From.Flags.size();
  for (const std::string &Flag : Flags) {
    const StringRef Macro = StringRef(Flag).drop_front(2).split('=').first;
    if (any_of(From.Source.Arguments, [&](StringRef Given) {
          return (Given.consume_front("-D") || Given.consume_front("-U")) &&
                 Given.split('=').first == Macro;
        }))
      continue;
    From.Source.Arguments.push_back(Flag);
    From.Flags.push_back(Flag);
  }
  return From.Flags.size() > Before ? std::optional(From) : std::nullopt;
}

std::vector<UnreadCode::Trial> UnreadCode::trialsForBranches() {
  std::vector<Trial> Trials;
  for (auto &[Path, Known] : Files)
    for (const size_t Index : unreadIn(Path)) {
      const auto Parse = Known.ReachedBy.find(Index);
      if (Parse == Known.ReachedBy.end() || !Known.Tried.insert(Index).second)
        continue;
      std::optional<Trial> New =
          withFlags(Parses[Parse->second], branchesIn(Path)[Index].SelectedBy);
      if (New && none_of(Trials, [&](const Trial &Each) {
            return Each.Source.File == New->Source.File &&
                   Each.Flags == New->Flags;
          }))
        Trials.push_back(std::move(*New));
    }
  return Trials;
}

std::vector<UnreadCode::Trial>
UnreadCode::trialsForFailure(const Unit &U, const Outcome &Result) {
  const auto Cause = find_if(Result.Findings, [&](const Finding &F) {
    return F.Main.Text == Result.Failure;
  });
  if (!U.IsGuessed || Cause == Result.Findings.end())
    return {};
  const Span &Place = Cause->Main.Place;
  const StringRef Missing =
      StringRef(Result.Failure).split('\'').second.split('\'').first;
  const bool LacksHeader =
      StringRef(Result.Failure).ends_with("file not found");
  // The error's own branch may be for builds without the macro, or another may
  // declare the name, or include its header.
  std::array<std::vector<Trial>, 3> ByRank;
  std::set<std::vector<std::string>> Seen;
  const auto Add = [&](size_t Rank, ArrayRef<std::string> Flags) {
    if (std::optional<Trial> New = withFlags({U}, Flags);
        New && Seen.insert(New->Flags).second)
      ByRank[Rank].push_back(std::move(*New));
  };
  for (const FileVisit &Read : Result.Visits)
    for (const Branch &Each : branchesIn(Read.File)) {
      const StringRef Text =
          StringRef(textOf(Read.File)).slice(Each.Begin, Each.End);
      // Defining an include guard would only leave the header out.
      const bool IsGuard =
          !Each.AvoidedBy.empty() &&
          Text.contains("define " + Each.AvoidedBy[0].substr(2));
      if (Read.File == Place.File && Each.Begin <= Place.Offset &&
          Place.Offset < Each.End) {
        if (!IsGuard)
          Add(0, Each.AvoidedBy);
      } else if (const bool Names = !Missing.empty() && Text.contains(Missing);
                 !LacksHeader && skips(Read, Each) &&
                 (Names || Text.contains("include"))) {
        Add(Names ? 1 : 2, Each.SelectedBy);
      }
    }
  std::vector<Trial> Trials;
  for (const std::vector<Trial> &Each : ByRank)
    append_range(Trials, Each);
  Trials.resize(std::min(Trials.size(), MaxTrialsOfFailure));
  return Trials;
}

void UnreadCode::noteFailure(const Trial &Failed, const std::string &Cause) {
  Failures.emplace(Failed.Flags.back(), Cause);
}

std::vector<coverage::Gap> UnreadCode::gaps() {
  std::vector<coverage::Gap> Gaps;
  for (const std::string &Path : make_first_range(Files))
    for (const size_t Index : unreadIn(Path)) {
      const Branch &Each = branchesIn(Path)[Index];
      std::string Reason =
          "the code under '" + Each.Directive + "' is inactive";
      if (!Each.SelectedBy.empty()) {
        Reason += "; pass '-- " + join(Each.SelectedBy, " ") + "'";
        if (const auto Failed = Failures.find(Each.SelectedBy.back());
            Failed != Failures.end())
          Reason += " and what it needs: " + Failed->second;
      }
      Gaps.push_back({{Path, Each.Begin}, Reason});
    }
  return Gaps;
}

} // namespace cuda_tidy::driver
