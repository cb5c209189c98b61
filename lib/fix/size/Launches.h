// Finds the launches that lead to a product in device code, and checks it at
// each.

#ifndef CUDA_TIDY_FIX_SIZE_LAUNCHES_H
#define CUDA_TIDY_FIX_SIZE_LAUNCHES_H

#include "fix/size/RangeCheck.h"

namespace cuda_tidy::fix {

class Launches {
public:
  explicit Launches(const FixContext &Ctx);

  /// One check before each launch that leads to the product. None unless every
  /// launch is seen, and the product's largest value can be said at each.
  std::vector<RangeCheck> checksFor(const WrittenProduct &Product);

private:
  /// One time that a trace computes a product, and the first use of that value.
  struct Computed {
    unsigned Order;
    const Int *Value;
    const domain::SizeUse *Use;
  };
  using ByProduct =
      llvm::DenseMap<const ir::Node *, llvm::SmallVector<Computed, 1>>;

  llvm::SmallVector<Computed, 1>
  valuesIn(const FunctionTrace &Kernel,
           const rules::OverflowingProduct &Product);

  const FixContext &Ctx;
  /// The kernels that run each function, as positions among the roots.
  llvm::DenseMap<const ir::Function *, llvm::SmallVector<unsigned, 1>> Kernels;
  /// For a kernel and a kind of use.
  llvm::DenseMap<std::pair<const ir::Function *, domain::SizeUse::Kind>,
                 ByProduct>
      Values;
};

} // namespace cuda_tidy::fix

#endif
