// What warnings and fixes call the arguments of a BLAS call.

#ifndef CUDA_TIDY_FIX_BLAS_ARGUMENTNAMES_H
#define CUDA_TIDY_FIX_BLAS_ARGUMENTNAMES_H

#include "domain/Trace.h"

namespace cuda_tidy::fix {

/// For an argument's name in the contract: its parameter in the library's
/// header, or a phrase such as "the ld of Adesc".
std::string argumentName(const domain::BlasCall &Call, llvm::StringRef Name);

} // namespace cuda_tidy::fix

#endif
