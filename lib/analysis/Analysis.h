// The interpreter's runs over all functions of a translation unit.

#ifndef CUDA_TIDY_ANALYSIS_ANALYSIS_H
#define CUDA_TIDY_ANALYSIS_ANALYSIS_H

#include "analysis/Interpreter.h"

namespace cuda_tidy::analysis {

class Analysis {
public:
  Analysis(clang::ASTContext &Context, const kb::Contracts &Known,
           const ErasedAsserts &Asserts);

  /// The run that starts at a function.
  const Run *runOf(const clang::FunctionDecl &Root) const;

  clang::ASTContext &Context;
  Library Libraries;
  Program Code;
  Store Owner;
  std::vector<Run> Runs;
  /// The multiplications whose 32-bit result may not fit, in any run.
  llvm::DenseSet<const clang::Expr *> RiskyProducts;
  llvm::DenseSet<const clang::Expr *> PointersTaken;

private:
  llvm::DenseMap<const clang::FunctionDecl *, size_t> Positions;
};

} // namespace cuda_tidy::analysis

#endif
