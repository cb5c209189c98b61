// Lowers statements, and the bodies of functions.

#ifndef CUDA_TIDY_LOWER_STATEMENTS_H
#define CUDA_TIDY_LOWER_STATEMENTS_H

#include "lower/Lowering.h"

namespace cuda_tidy::lower {

const ir::Node *lowerBody(Lowering &To, const clang::FunctionDecl &Definition,
                          const ir::Function &Lowered);
/// The children of a statement.
llvm::SmallVector<const ir::Node *> lowerStatements(Lowering &To,
                                                    const clang::Stmt &Around);

} // namespace cuda_tidy::lower

#endif
