// Tells whether a name may mean something else in a build that takes other #if
// branches than the one that was parsed.

#ifndef CUDA_TIDY_FIX_OTHERBUILDS_H
#define CUDA_TIDY_FIX_OTHERBUILDS_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

/// What has to differ for another declaration to count.
enum class Differs { InType, InTypeOrValue };

/// Whether another branch declares a name otherwise, as seen from a use of it.
bool isDeclaredOtherwise(const FixContext &Ctx,
                         const clang::NamedDecl &Declared,
                         clang::SourceLocation Use,
                         Differs How = Differs::InType);

/// Whether that is so for a name, a type or a macro in an expression.
bool variesByBuild(const FixContext &Ctx, const clang::Expr &Value,
                   Differs How = Differs::InType);

enum class MacroRisk { None, PrintsArgument, DefinedOtherwise };
/// The worst of the user's macros whose bodies supply a token.
MacroRisk riskAt(const FixContext &Ctx, clang::SourceLocation Token);

} // namespace cuda_tidy::fix

#endif
