// Lowers calls, launches and constructions.

#ifndef CUDA_TIDY_LOWER_CALLS_H
#define CUDA_TIDY_LOWER_CALLS_H

#include "clang/AST/ExprCXX.h"

namespace cuda_tidy::ir {
struct Node;
} // namespace cuda_tidy::ir

namespace cuda_tidy::lower {

class Lowering;

ir::Node &lowerCall(Lowering &To, const clang::CallExpr &Call);
ir::Node &lowerConstruction(Lowering &To, const clang::CXXConstructExpr &Built);

/// The name that an expression is, resolved or not; else "".
std::string writtenName(const clang::Expr &Written);

} // namespace cuda_tidy::lower

#endif
