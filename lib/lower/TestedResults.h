// Tells whether the result of a call decides a branch. Such a call, if it
// cannot be followed, plausibly checks its arguments.

#ifndef CUDA_TIDY_LOWER_TESTEDRESULTS_H
#define CUDA_TIDY_LOWER_TESTEDRESULTS_H

#include "lower/SyntaxIndex.h"
#include <map>

namespace cuda_tidy::lower {

class TestedResults {
public:
  TestedResults(const SyntaxIndex &Code, const kb::Contracts &Contracts,
                const clang::ASTContext &Context)
      : Code(Code), Contracts(Contracts), Context(Context) {}

  /// With ReturnCounts, whoever calls the function around the value is taken to
  /// test its result.
  bool isTested(const clang::Expr &Value, bool ReturnCounts);

private:
  bool keepsOutcome(const clang::Stmt &User, const clang::Expr &Value) const;
  bool isTestedStatus(const clang::VarDecl &Variable, bool ReturnCounts);

  const SyntaxIndex &Code;
  const kb::Contracts &Contracts;
  const clang::ASTContext &Context;
  std::map<std::pair<const clang::VarDecl *, bool>, bool> Statuses;
};

} // namespace cuda_tidy::lower

#endif
