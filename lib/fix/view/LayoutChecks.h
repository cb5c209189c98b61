// Writes the checks that demand a tensor's layout before its uses.

#ifndef CUDA_TIDY_FIX_VIEW_LAYOUTCHECKS_H
#define CUDA_TIDY_FIX_VIEW_LAYOUTCHECKS_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

Fix checkDense(const FixContext &Ctx, llvm::ArrayRef<UsedTensor> Uses);
/// For a kernel that was chosen for channels-last data.
Fix checkChannelsLast(const FixContext &Ctx, llvm::ArrayRef<UsedTensor> Uses);
/// Demands only the strides that the kernel is not given.
Fix checkRank(const FixContext &Ctx, llvm::ArrayRef<UsedTensor> Uses,
              const rules::Mismatch &Found);
Fix checkStrides(const FixContext &Ctx, llvm::ArrayRef<UsedTensor> Uses,
                 const rules::Mismatch &Found);

} // namespace cuda_tidy::fix

#endif
