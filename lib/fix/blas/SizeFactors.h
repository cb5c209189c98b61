// Splits the size of an allocation into the factors that a fix could replace.

#ifndef CUDA_TIDY_FIX_BLAS_SIZEFACTORS_H
#define CUDA_TIDY_FIX_BLAS_SIZEFACTORS_H

#include "fix/FixContext.h"
#include "rules/Forwarding.h"

namespace cuda_tidy::fix {

class SizeFactors {
public:
  struct Factor {
    const Int *Number;
    /// Where it was last written; no text if nowhere.
    rules::Spelled Written;
  };

  explicit SizeFactors(const FixContext &Ctx) : Ctx(Ctx) {}

  llvm::SmallVector<Factor> of(const Int &Size) const;
  /// Whether a factor of a buffer's size also sizes another buffer that the
  /// trace gives to BLAS.
  bool sizesAnother(const FunctionTrace &In, const domain::Buffer &Region,
                    const Factor &Shared) const;

private:
  using BuffersByFactor =
      llvm::DenseMap<const ir::Node *,
                     llvm::SmallPtrSet<const domain::Buffer *, 2>>;

  void collect(const Int &Size, rules::Spelled Written,
               llvm::SmallVectorImpl<Factor> &Into) const;
  bool onlySizesAllocations(const ir::Declaration &Bytes) const;
  BuffersByFactor indexBuffers(const FunctionTrace &In) const;

  const FixContext &Ctx;
  mutable llvm::DenseMap<const ir::Declaration *, bool> OnlySizesAllocations;
  mutable llvm::DenseMap<const FunctionTrace *, BuffersByFactor> Buffers;
};

} // namespace cuda_tidy::fix

#endif
