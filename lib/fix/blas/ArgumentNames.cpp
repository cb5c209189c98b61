#include "fix/blas/ArgumentNames.h"

namespace cuda_tidy::fix {

std::string argumentName(const domain::BlasCall &Call, llvm::StringRef Name) {
  if (const auto [Descriptor, Property] = Name.split('.'); !Property.empty())
    return ("the " + Property + " of " + Descriptor).str();
  const llvm::StringRef Declared = Call.Arguments.lookup(Name).Parameter;
  return (Declared.empty() ? Name : Declared).str();
}

} // namespace cuda_tidy::fix
