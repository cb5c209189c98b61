#include "rules/Causes.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/IntEqClasses.h"
#include <map>

using namespace clang;

namespace cuda_tidy::rules {

std::vector<Cause> gatherCauses(std::vector<const Finding *> Findings,
                                const SourceManager &Files) {
  // A longer list of notes is no longer read, nor is its fix.
  constexpr size_t MaxGathered = 24;
  llvm::stable_sort(Findings, [&](const Finding *Left, const Finding *Right) {
    return Files.getDecomposedExpansionLoc(Left->Place) <
           Files.getDecomposedExpansionLoc(Right->Place);
  });
  llvm::IntEqClasses Linked(Findings.size());
  std::map<std::tuple<Finding::Source, FileID>, unsigned> FirstWith;
  for (const auto [Index, Each] : llvm::enumerate(Findings))
    for (const Finding::Source &From : Each->Sources) {
      const FileID File = Files.getDecomposedExpansionLoc(Each->Place).first;
      Linked.join(FirstWith.try_emplace({From, File}, Index).first->second,
                  Index);
    }

  std::vector<Cause> Causes;
  llvm::DenseMap<unsigned, size_t> Open;
  for (const auto [Index, Each] : llvm::enumerate(Findings)) {
    const auto [Slot, IsNew] = Open.try_emplace(Linked.findLeader(Index));
    if (IsNew || Causes[Slot->second].size() == MaxGathered) {
      Slot->second = Causes.size();
      Causes.emplace_back();
    }
    Causes[Slot->second].push_back(Each);
  }
  return Causes;
}

} // namespace cuda_tidy::rules
