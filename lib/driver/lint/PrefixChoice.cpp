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

struct Candidate {
  size_t Length;
  PrefixSource Source;
  std::string Key = serialize(Source);
};

/// Longest first. The empty one still holds the headers that CUDA implies.
std::vector<Candidate> candidatesFor(const Unit &U, vfs::FileSystem &Disk) {
  // A precompiled header of C hides its names from the fixes, which look them
  // up; and C parses quickly.
  if (is_contained(U.Arguments, "-xc"))
    return {};
  std::vector<Directive> Lines = leadingIncludesOf(U.File, Disk);
  std::vector<Candidate> Candidates;
  for (size_t Length = Lines.size(); Length > 0; --Length)
    if (Lines[Length - 1].Include)
      Candidates.push_back({Length, {U, ArrayRef(Lines).take_front(Length)}});
  if (is_contained(U.Arguments, "-xcuda"))
    Candidates.push_back({0, {U, {}}});
  return Candidates;
}

} // namespace

PrefixChoices choosePrefixes(ArrayRef<const Unit *> Units,
                             vfs::FileSystem &Disk, LintCache &Cache,
                             bool MayBuild) {
  std::vector<std::vector<Candidate>> PerUnit;
  StringMap<unsigned> Users;
  for (const Unit *U : Units)
    for (const Candidate &C : PerUnit.emplace_back(candidatesFor(*U, Disk)))
      ++Users[C.Key];

  PrefixChoices Choices;
  StringSet<> Chosen;
  for (auto [U, Candidates] : zip(Units, PerUnit)) {
    // A few more headers parse faster than all of them are precompiled anew.
    const bool HasEnough = MayBuild && Units.size() <= FewUnits &&
                           any_of(Candidates, [&](const Candidate &C) {
                             return Cache.nearlyCovers(C.Source, *U);
                           });
    std::optional<size_t> &Length = Choices.Lengths.emplace_back();
    for (const Candidate &C : Candidates) {
      if (!Chosen.contains(C.Key) && !Cache.knows(C.Source)) {
        if (!MayBuild || HasEnough ||
            (Units.size() > FewUnits && Users[C.Key] < 2))
          continue;
        Choices.Missing.push_back(C.Source);
      }
      Chosen.insert(C.Key);
      Length = C.Length;
      break;
    }
  }
  return Choices;
}

} // namespace cuda_tidy::driver
