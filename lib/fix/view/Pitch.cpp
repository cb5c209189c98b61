#include "fix/view/Pitch.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

/// The variable or field that holds a pitch at a use; "" if none does.
static std::string spellPitch(const MemoryUse &Use, Term Pitch) {
  for (const domain::Named &Each : Use.Scope)
    if (const auto *Number = dyn_cast<Int>(Each.Holds);
        Number && Number->Number == Pitch && Each.Where == Use.Where &&
        (Each.Field ? Each.Field : Each.Variable)
            ->Type->withoutReference()
            .isInteger())
      return Each.Variable->Name.str() +
             (Each.Field ? "." + Each.Field->Name.str() : "");
  return "";
}

/// Whether a pitch is only passed to copies. A texture needs aligned rows, and
/// so may a kernel that is given the pitch.
static bool onlyCopiesTake(const FixContext &Ctx, const Expr &Pitch) {
  const lower::SyntaxIndex &Code = Ctx.Code;
  const VarDecl *Variable = variableOf(&Pitch);
  if (!Variable || !Variable->hasLocalStorage() ||
      Variable->getType()->isReferenceType())
    return false;
  return llvm::all_of(Code.usesOf(*Variable), [&](const Expr *Use) {
    const auto *Call =
        dyn_cast_or_null<CallExpr>(Code.parentOf(Code.parentOf(Use)));
    return Code.encloses(&Pitch, Use) ||
           (Call &&
            Ctx.contractOf(Call->getDirectCallee()).does(kb::Effect::Copy));
  });
}

/// "cudaMallocPitch(&p, &pitch, w, h)" as "cudaMalloc(&p, (pitch = w) * h)".
static Patch unpadded(const FixContext &Ctx, const CallExpr &Allocation) {
  const auto *Pitch =
      Allocation.getNumArgs() == 4
          ? dyn_cast<UnaryOperator>(Allocation.getArg(1)->IgnoreParenImpCasts())
          : nullptr;
  const std::string Name = Allocation.getDirectCallee()->getNameAsString();
  if (!Pitch || !StringRef(Name).ends_with("Pitch") ||
      !onlyCopiesTake(Ctx, *Pitch->getSubExpr()))
    return Ctx.patch();
  const lower::SourceReader &Text = Ctx.Text;
  return Ctx.patch().replace(Allocation,
                             StringRef(Name).drop_back(5).str() + "(" +
                                 Text.text(*Allocation.getArg(0)) + ", (" +
                                 Text.text(*Pitch->getSubExpr()) + " = " +
                                 Text.text(*Allocation.getArg(2)) + ") * " +
                                 Text.operand(*Allocation.getArg(3)) + ")");
}

Fix fixFor(FixContext &Ctx, const rules::PitchNotPassed &Found) {
  const MemoryUse &Use = *Found.Use;
  const MemoryUse::Operand &Operand = *Found.Operand;
  const domain::Buffer &Region = *Operand.Address->Region;
  if (!Operand.RowStepText) {
    Patch Edits = unpadded(Ctx, cast<CallExpr>(Ctx.syntax(*Region.Site)));
    return {Edits ? FixKind::AllocateUnpadded : FixKind::PassPitch,
            {},
            std::move(Edits)};
  }
  // A function that is handed the buffer may be handed others too.
  const std::string Pitch =
      Use.Where->Depth == 0 ? spellPitch(Use, Region.Pitch->Number) : "";
  return {FixKind::PassPitch,
          {},
          Pitch.empty()
              ? Ctx.patch()
              : Ctx.patch().replace(Ctx.syntax(*Operand.RowStepText), Pitch)};
}

Fix fixFor(FixContext &, const rules::PaddingIgnored &Found) {
  return {Found.ByKernel ? FixKind::StepByPitch : FixKind::CopyByRows,
          Found.PitchField.name()};
}

} // namespace cuda_tidy::fix
