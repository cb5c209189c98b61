// A translation unit as IR, and the way back from the IR to clang's syntax, for
// those who report and edit.

#ifndef CUDA_TIDY_LOWER_LOWEREDUNIT_H
#define CUDA_TIDY_LOWER_LOWEREDUNIT_H

#include "ir/Module.h"
#include "lower/ErasedAsserts.h"
#include "lower/SourceReader.h"
#include "lower/SyntaxIndex.h"

namespace cuda_tidy::lower {

class Lowering;

/// Thrown for the syntax of what was imported, which only its own file has. A
/// fix may come upon that at any depth, and is then given up whole.
struct InOtherFile {};

class LoweredUnit {
public:
  LoweredUnit(clang::ASTContext &Context, const kb::Contracts &Contracts,
              const ErasedAsserts &Asserts);
  ~LoweredUnit();

  /// What an expression was lowered from. A node that stands for one with
  /// cleanups, or for a bound temporary, gives the expression inside those.
  const clang::Expr &syntaxOf(const ir::Node &Expression) const;
  /// Null for null.
  const clang::Expr *syntaxOf(const ir::Node *Expression) const {
    return Expression ? &syntaxOf(*Expression) : nullptr;
  }
  /// The definition, if there is one.
  const clang::FunctionDecl &syntaxOf(const ir::Function &Function) const;
  const clang::ValueDecl &syntaxOf(const ir::Declaration &Named) const;
  clang::SourceLocation locationOf(ir::Place At) const;

  // The other way. These give null, or NoType, for what no lowered code names.
  const ir::Declaration *find(const clang::ValueDecl &Named) const;
  const ir::Function *find(const clang::FunctionDecl &Named) const;
  const ir::Type &typeOf(clang::QualType Type) const;

  clang::ASTContext &Context;
  const LibraryFiles Libraries;
  const SyntaxIndex Syntax;
  const SourceReader Text;
  ir::Module Code;

private:
  std::unique_ptr<Lowering> Tables;
};

} // namespace cuda_tidy::lower

#endif
