// Lowers expressions, but for calls.

#ifndef CUDA_TIDY_LOWER_EXPRESSIONS_H
#define CUDA_TIDY_LOWER_EXPRESSIONS_H

#include "lower/Lowering.h"

namespace cuda_tidy::lower {

/// Null for null.
const ir::Node *lowerExpression(Lowering &To, const clang::Expr *Expression);
/// For one that is written apart from its uses, such as a default argument or
/// the initialiser of a global. All get the same node.
const ir::Node *lowerShared(Lowering &To, const clang::Expr &Expression);
/// Null unless the compiler knows its value, and that is whole.
ir::Node *lowerConstant(Lowering &To, const clang::Expr &Expression);
/// An expression whose value is not known, and that does nothing.
ir::Node &lowerOpaque(Lowering &To, const clang::Expr &Expression);
/// For "+=" it is Add, and for "=" None. Nothing for one that is not followed.
std::optional<ir::Operator> operatorOf(clang::BinaryOperatorKind Op);
ir::Node &lowerBinary(Lowering &To, const clang::Expr &Whole,
                      clang::BinaryOperatorKind Op, const clang::Expr &Left,
                      const clang::Expr &Right);

} // namespace cuda_tidy::lower

#endif
