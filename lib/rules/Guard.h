// Inserts statements next to an expression, such as a guard that fails the way
// its function already fails.

#ifndef CUDA_TIDY_RULES_GUARD_H
#define CUDA_TIDY_RULES_GUARD_H

#include "rules/Judge.h"

namespace cuda_tidy::rules {

/// The innermost statement around an expression that text can be put next to.
struct Anchor {
  static std::optional<Anchor> of(const Judge &Court, const clang::Expr &Inner);

  /// Whether the local names in an expression are in scope just before it.
  bool sees(const Judge &Court, const clang::Stmt &Expression) const;
  fix::Patch add(const Judge &Court, llvm::StringRef Before,
                 llvm::StringRef After = "") const;

  const clang::Stmt *Statement = nullptr;
  bool InBlock = true;
  /// The expression is evaluated only if this holds; empty if always.
  std::string OnlyIf;
};

struct Demand {
  /// The condition as source text, and its negation.
  std::string Holds, Violated;
  std::string Message;
  /// Expressions that the text repeats.
  llvm::SmallVector<const clang::Expr *, 2> Repeats;
  /// The check to use if its macro is defined, with {0} and {1} for the
  /// condition and the message.
  llvm::StringRef Preferred;
};

/// Makes the code before Inner insist on something.
fix::Patch guard(const Judge &Court, const clang::Expr &Inner, Demand Wanted);

/// The standard header's name in this language: "limits" is <climits> in C++.
std::string standardHeader(const Judge &Court, llvm::StringRef Stem);

} // namespace cuda_tidy::rules

#endif
