#include "rules/Causes.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/IntEqClasses.h"
#include <map>

using namespace clang;

namespace cuda_tidy::rules {

static bool isSafe(const Finding &Found) {
  return Found.Fix.Safe && Found.Fix.Edits;
}

static bool join(Cause &Into, const Finding &More) {
  if (More.Fix.Edits) {
    fix::Patch Both = Into.Edits ? fix::Patch(Into.Edits).add(More.Fix.Edits)
                                 : More.Fix.Edits;
    if (!Both)
      return false;
    Into.Edits = std::move(Both);
  }
  Into.Findings.push_back(&More);
  Into.Safe = isSafe(More);
  return true;
}

std::vector<Cause> gatherCauses(std::vector<const Finding *> Findings,
                                const SourceManager &Files) {
  // A longer list of notes is no longer read, nor is its fix.
  constexpr size_t MaxGathered = 24;
  llvm::stable_sort(Findings, [&](const Finding *Left, const Finding *Right) {
    return Files.getDecomposedExpansionLoc(Left->Place) <
           Files.getDecomposedExpansionLoc(Right->Place);
  });
  llvm::IntEqClasses Linked(Findings.size());
  std::map<std::tuple<Finding::Source, FileID, bool>, unsigned> FirstWith;
  for (const auto [Index, Each] : llvm::enumerate(Findings))
    for (const Finding::Source &From : Each->Sources) {
      const FileID File = Files.getDecomposedExpansionLoc(Each->Place).first;
      Linked.join(FirstWith.try_emplace({From, File, isSafe(*Each)}, Index)
                      .first->second,
                  Index);
    }

  std::vector<Cause> Causes;
  llvm::DenseMap<unsigned, size_t> Open;
  for (const auto [Index, Each] : llvm::enumerate(Findings)) {
    const auto [Slot, IsNew] = Open.try_emplace(Linked.findLeader(Index));
    if (IsNew || Causes[Slot->second].Findings.size() == MaxGathered ||
        !join(Causes[Slot->second], *Each)) {
      Slot->second = Causes.size();
      join(Causes.emplace_back(), *Each);
    }
  }
  return Causes;
}

} // namespace cuda_tidy::rules
