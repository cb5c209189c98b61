#include "fix/blas/Attribute.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

Fix fixFor(FixContext &Ctx, const rules::WrongAttributeSize &Found) {
  const analysis::AttributeMismatch &Set = *Found.Set;
  const auto *Address =
      dyn_cast<UnaryOperator>(Set.Address->IgnoreParenCasts());
  const VarDecl *Variable =
      Address ? analysis::variableOf(Address->getSubExpr()) : nullptr;
  const std::string Type =
      Set.Wanted == 8 ? Ctx.Style.wideType(true, Set.At->getBeginLoc()) : "int";
  Fix New{FixKind::Retype, {Type}, Ctx.patch()};
  const auto *Statement = dyn_cast_or_null<DeclStmt>(
      Variable ? Ctx.Code.parentOf(Variable->getInit()) : nullptr);
  if (!Statement || !Statement->isSingleDecl() ||
      Ctx.AST.getTypeSizeInChars(Variable->getType()).getQuantity() ==
          Set.Wanted)
    return New;
  // Any other use, such as for another attribute, may need the old type.
  const auto SetsItToo = [&](const Expr *Use) {
    return isa_and_nonnull<UnaryExprOrTypeTraitExpr>(Ctx.Code.parentOf(Use)) ||
           isa_and_nonnull<UnaryExprOrTypeTraitExpr>(
               Ctx.Code.parentOf(Ctx.Code.parentOf(Use))) ||
           llvm::any_of(Ctx.Rules.Seen.Runs, [&](const Run &In) {
             return llvm::any_of(In.AttributeMismatches, [&](const auto &Each) {
               return Each.Wanted == Set.Wanted &&
                      Ctx.Code.encloses(Each.Address, Use);
             });
           });
  };
  if (llvm::all_of(Ctx.Code.usesOf(*Variable), SetsItToo))
    New.Edits.retype(*Variable, Type);
  return New;
}

} // namespace cuda_tidy::fix
