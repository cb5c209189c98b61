// Follows an argument back through the functions that only pass it on.

#ifndef CUDA_TIDY_RULES_FORWARDING_H
#define CUDA_TIDY_RULES_FORWARDING_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// An expression, and the call of the function in which it is evaluated.
struct Spelled {
  const clang::Expr *Text = nullptr;
  const Frame *Where = nullptr;
};

/// The parameter that an expression only passes on.
const clang::ParmVarDecl *forwarded(const clang::Expr &Written);
/// Whether a parameter is one of a pack, whose name says nothing of its use.
bool isFromPack(const clang::ParmVarDecl &Parameter);
/// What the caller wrote for that parameter; no text if there is none.
Spelled argumentBehind(const RuleContext &Ctx, Spelled Inner);

} // namespace cuda_tidy::rules

#endif
