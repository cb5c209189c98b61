#include "rules/view/Pitch.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::rules {

void judgePitch(RuleContext &Ctx, const Run &In, const MemoryUse &Use,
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
    return Ctx.about(Symbol).Is == Role::Pitch ||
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
          Ctx.about(Region.Pitch->Number.atom()).Variable);
      Kept && Kept->hasGlobalStorage() && Use.By != MemoryUse::Kind::Copy)
    return;
  // CUDA pads to no more than this, so some widths need no padding.
  const Term Alignment = Ctx.Terms.number(512);
  const Int &Width = *Region.Width;
  const std::optional<Valuation> Values =
      Ctx.factsAt(In, Use.Known)
          .with(Width.Number >= 1 &&
                equals(Region.Pitch->Number % Alignment, 0) &&
                Region.Pitch->Number < Width.Number + Alignment)
          .refute(equals(Width.Number, Region.Pitch->Number));
  if (!Values)
    return;
  Ctx.report({Problem::PitchNotPassed,
              Ctx.placeOf(*Use.At),
              {},
              "rows of " + symbolic::toString(Values->of(Width.Number).Low) +
                  " bytes at a pitch of " +
                  symbolic::toString(Values->of(Region.Pitch->Number).Low),
              {{Ctx.placeOf(*Allocation), Evidence::Allocation}},
              PitchNotPassed{&Use, &Operand}});
}

} // namespace cuda_tidy::rules
