#include "rules/view/Pitch.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::rules {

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
static bool onlyCopiesTake(const Judge &Court, const Expr &Pitch) {
  const analysis::Program &Code = Court.Seen.Code;
  const VarDecl *Variable = analysis::variableOf(&Pitch);
  if (!Variable || !Variable->hasLocalStorage() ||
      Variable->getType()->isReferenceType())
    return false;
  return llvm::all_of(Code.usesOf(*Variable), [&](const Expr *Use) {
    const auto *Call =
        dyn_cast_or_null<CallExpr>(Code.parentOf(Code.parentOf(Use)));
    const kb::Function *Contract =
        Call && Call->getDirectCallee()
            ? Court.Seen.Libraries.contractOf(*Call->getDirectCallee()).Function
            : nullptr;
    return Code.encloses(&Pitch, Use) ||
           (Contract && Contract->Does == kb::Effect::Copy);
  });
}

/// "cudaMallocPitch(&p, &pitch, w, h)" as "cudaMalloc(&p, (pitch = w) * h)".
static fix::Patch unpadded(const Judge &Court, const CallExpr &Allocation) {
  const auto *Pitch =
      Allocation.getNumArgs() == 4
          ? dyn_cast<UnaryOperator>(Allocation.getArg(1)->IgnoreParenImpCasts())
          : nullptr;
  const std::string Name = Allocation.getDirectCallee()->getNameAsString();
  if (!Pitch || !StringRef(Name).ends_with("Pitch") ||
      !onlyCopiesTake(Court, *Pitch->getSubExpr()))
    return Court.patch();
  const fix::Source &Text = Court.Text;
  return Court.patch().replace(Allocation,
                               StringRef(Name).drop_back(5).str() + "(" +
                                   Text.text(*Allocation.getArg(0)) + ", (" +
                                   Text.text(*Pitch->getSubExpr()) + " = " +
                                   Text.text(*Allocation.getArg(2)) + ") * " +
                                   Text.operand(*Allocation.getArg(3)) + ")");
}

static Remedy mendPitch(const Judge &Court, const MemoryUse &Use,
                        const MemoryUse::Operand &Operand,
                        const CallExpr &Allocation) {
  const analysis::Buffer &Region = *Operand.Address->Region;
  if (!Operand.RowStepText) {
    fix::Patch Edits = unpadded(Court, Allocation);
    return {
        Edits ? Mend::AllocateUnpadded : Mend::PassPitch, {}, std::move(Edits)};
  }
  // A function that is handed the buffer may be handed others too.
  const std::string Pitch =
      Use.Where->Depth == 0 ? spellPitch(Use, Region.Pitch->Number) : "";
  return {Mend::PassPitch,
          {},
          Pitch.empty() ? Court.patch()
                        : Court.patch().replace(*Operand.RowStepText, Pitch)};
}

void judgePitch(Judge &Court, const Run &In, const MemoryUse &Use,
                const MemoryUse::Operand &Operand) {
  const analysis::Buffer &Region = *Operand.Address->Region;
  if (!Region.Pitch || Use.By == MemoryUse::Kind::Blas ||
      Use.By == MemoryUse::Kind::Kept ||
      Operand.Does == MemoryUse::Access::FirstElement ||
      !Operand.Address->Offset || !Operand.Address->Offset.is(0) ||
      Region.Bytes->Number == Region.Pitch->Number)
    return;
  const auto *Allocation = dyn_cast<CallExpr>(Region.Site);
  const auto IsPitch = [&](const Atom *Symbol) {
    return Court.about(Symbol).Is == Role::Pitch ||
           Symbol->Known == symbolic::Knowledge::Lost;
  };
  const bool Tested =
      llvm::count_if(Use.Known.facts(), [&](Condition Fact) {
        return shareSymbol(Fact->Mentions, Region.Pitch->Number->Mentions);
      }) > 1;
  // Buffers of one width share a pitch, and a struct or a global may carry
  // it.
  if (Tested || !Allocation || llvm::any_of(Use.Integers, [&](const Int *Each) {
        return llvm::any_of(Each->Number->Mentions, IsPitch);
      }))
    return;
  // Code that was not seen can read a pitch that is kept in a global.
  if (const VarDecl *Kept = dyn_cast_or_null<VarDecl>(
          Court.about(Region.Pitch->Number.atom()).Variable);
      Kept && Kept->hasGlobalStorage() && Use.By != MemoryUse::Kind::Copy)
    return;
  // CUDA pads to no more than this, so some widths need no padding.
  const Term Alignment = Court.Terms.number(512);
  const Int &Width = *Region.Width;
  const std::optional<Valuation> Values =
      Court.factsAt(In, Use.Known)
          .with(Width.Number >= 1 &&
                equals(Region.Pitch->Number % Alignment, 0) &&
                Region.Pitch->Number < Width.Number + Alignment)
          .refute(equals(Width.Number, Region.Pitch->Number));
  if (!Values)
    return;
  Court.report({Problem::PitchNotPassed,
                Court.placeOf(*Use.At),
                {},
                "rows of " + symbolic::toString(Values->of(Width.Number).Low) +
                    " bytes at a pitch of " +
                    symbolic::toString(Values->of(Region.Pitch->Number).Low),
                {{Court.placeOf(*Allocation), Evidence::Allocation}},
                mendPitch(Court, Use, Operand, *Allocation)});
}

} // namespace cuda_tidy::rules
