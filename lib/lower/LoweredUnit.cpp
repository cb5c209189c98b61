#include "lower/LoweredUnit.h"

#include "lower/Declarations.h"
#include "lower/SyntaxSpeller.h"
#include "lower/Types.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::lower {

LoweredUnit::LoweredUnit(ASTContext &Context, const kb::Contracts &Contracts,
                         const ErasedAsserts &Asserts)
    : Context(Context), Libraries(Context.getSourceManager(), Contracts),
      Syntax(Context, Libraries), Text(Context),
      Tables(std::make_unique<Lowering>(*this, Asserts)) {
  Lowering &To = *Tables;
  Code.Source = std::make_unique<SyntaxSpeller>(To);
  Code.Builtin = {.Bool = &lowerType(To, Context.BoolTy),
                  .Int64 = &lowerType(To, Context.LongLongTy),
                  .Size = &lowerType(To, Context.getSizeType()),
                  .Address = &lowerType(To, Context.VoidPtrTy)};
  for (const FunctionDecl *Each : Syntax.functions())
    Code.Roots.push_back(&lowerFunction(To, *Each));
  // Code in other files may use globals that none here names.
  for (const ArrayRef<const VarDecl *> Globals :
       {Syntax.tables(), Syntax.exported()})
    for (const VarDecl *Each : Globals)
      lowerVariable(To, *Each);
  To.finish();
}

LoweredUnit::~LoweredUnit() = default;

static void requireOwn(const auto &Part) {
  if (Part.IsImported)
    throw InOtherFile();
}

const Expr &LoweredUnit::syntaxOf(const ir::Node &Expression) const {
  requireOwn(Expression);
  return *cast<Expr>(Tables->NodeSyntax[Expression.Id]);
}

const FunctionDecl &LoweredUnit::syntaxOf(const ir::Function &Function) const {
  requireOwn(Function);
  return *Tables->FunctionSyntax[Function.Id];
}

const ValueDecl &LoweredUnit::syntaxOf(const ir::Declaration &Named) const {
  if (const auto *Function = dyn_cast<ir::Function>(&Named))
    return syntaxOf(*Function);
  requireOwn(Named);
  return *Tables->VariableSyntax[Named.Id];
}

SourceLocation LoweredUnit::locationOf(ir::Place At) const {
  return Tables->location(At);
}

const ir::Declaration *LoweredUnit::find(const ValueDecl &Named) const {
  return Tables->Declarations.lookup(Named.getCanonicalDecl());
}

const ir::Function *LoweredUnit::find(const FunctionDecl &Named) const {
  return cast_or_null<ir::Function>(find(cast<ValueDecl>(Named)));
}

const ir::Type &LoweredUnit::typeOf(QualType Type) const {
  const ir::Type *Found =
      Type.isNull() ? nullptr : Tables->Types.lookup(Type.getCanonicalType());
  return Found ? *Found : ir::NoType;
}

} // namespace cuda_tidy::lower
