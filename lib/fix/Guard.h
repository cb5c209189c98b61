// Inserts statements next to an expression, such as a guard that fails the way
// its function already fails.

#ifndef CUDA_TIDY_FIX_GUARD_H
#define CUDA_TIDY_FIX_GUARD_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

/// The innermost statement around an expression that text can be put next to.
struct Anchor {
  static std::optional<Anchor> of(const FixContext &Ctx,
                                  const clang::Expr &Inner);

  /// Whether the local names in an expression are in scope just before it.
  bool sees(const FixContext &Ctx, const clang::Stmt &Expression) const;
  Patch add(const FixContext &Ctx, llvm::StringRef Before,
            llvm::StringRef After = "") const;

  const clang::Stmt *Statement = nullptr;
  bool InBlock = true;
  /// It is the first of several that one macro expands to.
  bool IsPartOfMacro = false;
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
Patch guard(const FixContext &Ctx, const clang::Expr &Inner, Demand Wanted);

/// Whether an expression has the same value when it is evaluated again, and is
/// cheap: it calls only what a contract describes, and plain getters.
bool isRepeatable(const FixContext &Ctx, const clang::Stmt *Node,
                  unsigned Depth = 0);

/// Whether a function, or the one that a lambda is written in, runs on a GPU.
bool runsOnDevice(const clang::FunctionDecl &Function);

/// The standard header's name in this language: "limits" is <climits> in C++.
std::string standardHeader(const FixContext &Ctx, llvm::StringRef Stem);

} // namespace cuda_tidy::fix

#endif
