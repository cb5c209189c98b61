// Finds all that one written argument is used for, in every instantiation and
// through every wrapper, since an edit of it reaches them all.

#ifndef CUDA_TIDY_FIX_BLAS_ARGUMENTUSES_H
#define CUDA_TIDY_FIX_BLAS_ARGUMENTUSES_H

#include "fix/blas/SizeFactors.h"
#include "rules/Forwarding.h"

namespace cuda_tidy::fix {

class ArgumentUses {
public:
  struct Use {
    rules::CallSite Site;
    /// The argument, by its name in the contract.
    llvm::StringRef Name;
    /// From the routine's call out to the function that the trace starts at.
    llvm::SmallVector<rules::Spelled, 2> Chain;
  };

  explicit ArgumentUses(const FixContext &Ctx);

  /// The arguments of BLAS calls that are this text, or are passed on from it.
  llvm::ArrayRef<Use> of(const ir::Node &Written) const;
  /// Whether a wrapper also counts up to its parameter, or hands it to other
  /// code than BLAS.
  bool hasOtherMeaning(const ir::Variable &Parameter) const;
  /// Whether a trace comes to a BLAS call more than once.
  bool isRepeated(const FunctionTrace &In, const ir::Node &Call) const {
    return Visits.lookup({&In, &Call}) > 1;
  }

  /// Of the buffers that the calls are given.
  const SizeFactors Factors;

private:
  llvm::DenseMap<ir::Place, std::vector<Use>> ByPlace;
  llvm::DenseMap<std::pair<const FunctionTrace *, const ir::Node *>, unsigned>
      Visits;
};

} // namespace cuda_tidy::fix

#endif
