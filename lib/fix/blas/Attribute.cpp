#include "fix/blas/Attribute.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

/// The addresses given to attributes that want so many bytes and get another
/// size.
static llvm::DenseSet<const Stmt *> addressesWanting(FixContext &Ctx,
                                                     int64_t Bytes) {
  llvm::DenseSet<const Stmt *> Addresses;
  for (const FunctionTrace *In : Ctx.Traces.tracesAbout(analysis::Topic::Blas))
    for (const domain::AttributeMismatch &Each : In->AttributeMismatches)
      if (Each.Wanted == Bytes)
        Addresses.insert(Ctx.syntax(Each.Address));
  return Addresses;
}

Fix fixFor(FixContext &Ctx, const rules::WrongAttributeSize &Found) {
  const domain::AttributeMismatch &Set = *Found.Set;
  const auto *Address =
      dyn_cast<UnaryOperator>(Ctx.syntax(*Set.Address).IgnoreParenCasts());
  const VarDecl *Variable =
      Address ? variableOf(Address->getSubExpr()) : nullptr;
  const std::string Type =
      Set.Wanted == sizeof(int64_t)
          ? Ctx.Style.wideType(true, Ctx.syntax(*Set.At).getBeginLoc())
          : "int";
  Fix New{FixKind::Retype, Type, Ctx.patch()};
  const auto *Statement = dyn_cast_or_null<DeclStmt>(
      Variable ? Ctx.Code.parentOf(Variable->getInit()) : nullptr);
  if (!Statement || !Statement->isSingleDecl() ||
      Ctx.AST.getTypeSizeInChars(Variable->getType()).getQuantity() ==
          Set.Wanted)
    return New;
  // Any other use, such as for another attribute, may need the old type.
  const auto Addresses = addressesWanting(Ctx, Set.Wanted);
  const auto SetsItToo = [&](const Expr *Use) {
    for (const Stmt *Around = Use; Around; Around = Ctx.Code.parentOf(Around))
      if (Addresses.contains(Around))
        return true;
    return isa_and_nonnull<UnaryExprOrTypeTraitExpr>(Ctx.Code.parentOf(Use)) ||
           isa_and_nonnull<UnaryExprOrTypeTraitExpr>(
               Ctx.Code.parentOf(Ctx.Code.parentOf(Use)));
  };
  if (llvm::all_of(Ctx.Code.usesOf(*Variable), SetsItToo))
    New.Edits.retype(*Variable, Type);
  return New;
}

} // namespace cuda_tidy::fix
