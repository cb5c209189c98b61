#include "fix/view/Pitch.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

/// The variable or field that holds a pitch at a use; "" if none does.
static std::string spellPitch(const MemoryUse &Use, Term Pitch) {
  for (const analysis::Named &Each : Use.Scope)
    if (const auto *Number = dyn_cast<Int>(Each.Holds);
        Number && Number->Number == Pitch && Each.Where == Use.Where &&
        (Each.Field ? Each.Field->getType() : Each.Variable->getType())
            .getNonReferenceType()
            ->isIntegerType())
      return Each.Variable->getNameAsString() +
             (Each.Field ? "." + Each.Field->getNameAsString() : "");
  return "";
}

/// A texture needs aligned rows, and so may a kernel that is given the pitch.
static bool onlyCopiesTake(const FixContext &Ctx, const Expr &Pitch) {
  const analysis::Program &Code = Ctx.Code;
  const VarDecl *Variable = analysis::variableOf(&Pitch);
  if (!Variable || !Variable->hasLocalStorage() ||
      Variable->getType()->isReferenceType())
    return false;
  return llvm::all_of(Code.usesOf(*Variable), [&](const Expr *Use) {
    const auto *Call =
        dyn_cast_or_null<CallExpr>(Code.parentOf(Code.parentOf(Use)));
    const kb::Function *Contract =
        Call && Call->getDirectCallee()
            ? Ctx.Libraries.contractOf(*Call->getDirectCallee()).Function
            : nullptr;
    return Code.encloses(&Pitch, Use) ||
           (Contract && Contract->Does == kb::Effect::Copy);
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
  const rules::SourceReader &Text = Ctx.Text;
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
  const analysis::Buffer &Region = *Operand.Address->Region;
  if (!Operand.RowStepText) {
    Patch Edits = unpadded(Ctx, *cast<CallExpr>(Region.Site));
    return {Edits ? FixKind::AllocateUnpadded : FixKind::PassPitch,
            {},
            std::move(Edits)};
  }
  // A function that is handed the buffer may be handed others too.
  const std::string Pitch =
      Use.Where->Depth == 0 ? spellPitch(Use, Region.Pitch->Number) : "";
  return {FixKind::PassPitch,
          {},
          Pitch.empty() ? Ctx.patch()
                        : Ctx.patch().replace(*Operand.RowStepText, Pitch)};
}

} // namespace cuda_tidy::fix
