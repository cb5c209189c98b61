// Lowers the declarations that code names.

#ifndef CUDA_TIDY_LOWER_DECLARATIONS_H
#define CUDA_TIDY_LOWER_DECLARATIONS_H

#include "lower/Lowering.h"

namespace cuda_tidy::lower {

/// Also a field or an enumerator.
ir::Variable &lowerVariable(Lowering &To, const clang::ValueDecl &Declared);
/// Its body follows, if it has one.
const ir::Function &lowerFunction(Lowering &To,
                                  const clang::FunctionDecl &Declared);
/// A name of which no more is known.
const ir::Variable &lowerName(Lowering &To, llvm::StringRef Name);

/// Whether it ends its object, or only hands on values that others have stored.
bool storesNothingNew(const clang::FunctionDecl &Function);
/// As Node::Number keeps it; nothing if it needs more than 64 bits.
std::optional<int64_t> bitsOf(const llvm::APSInt &Number);
/// For a class whose constructors code out of sight may call.
void markUnseenConstruction(Lowering &To, clang::QualType Built);

} // namespace cuda_tidy::lower

#endif
