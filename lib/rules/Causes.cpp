#include "rules/Causes.h"

#include "domain/Thresholds.h"
#include "llvm/ADT/IntEqClasses.h"
#include <map>

namespace cuda_tidy::rules {

std::vector<Cause> gatherCauses(std::vector<const Finding *> Findings) {
  llvm::stable_sort(Findings, [](const Finding *Left, const Finding *Right) {
    return Left->At.inFile() < Right->At.inFile();
  });
  llvm::IntEqClasses Linked(Findings.size());
  std::map<std::pair<Source, uint32_t>, unsigned> FirstWith;
  for (const auto [Index, Each] : llvm::enumerate(Findings))
    for (const Source &From : Each->Sources)
      Linked.join(
          FirstWith.try_emplace({From, Each->At.File}, Index).first->second,
          Index);

  std::vector<Cause> Causes;
  llvm::DenseMap<unsigned, size_t> Open;
  for (const auto [Index, Each] : llvm::enumerate(Findings)) {
    const auto [Slot, IsNew] = Open.try_emplace(Linked.findLeader(Index));
    if (IsNew || Causes[Slot->second].size() == threshold::GatheredFindings) {
      Slot->second = Causes.size();
      Causes.emplace_back();
    }
    Causes[Slot->second].push_back(Each);
  }
  for (Cause &Each : Causes)
    llvm::stable_sort(Each, [](const Finding *Left, const Finding *Right) {
      return Left->Directness != Right->Directness
                 ? Left->Directness > Right->Directness
                 : Left->Needs.comesBefore(Right->Needs);
    });
  return Causes;
}

} // namespace cuda_tidy::rules
