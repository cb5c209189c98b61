#include "rules/view/Pitch.h"

#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::rules {

void judgePitch(RuleContext &Ctx, const FunctionTrace &In, const MemoryUse &Use,
                const MemoryUse::Operand &Operand) {
  const domain::Buffer &Region = *Operand.Address->Region;
  if (!Region.Pitch || Use.By == MemoryUse::Kind::Blas ||
      Use.By == MemoryUse::Kind::Kept ||
      Operand.Does == MemoryUse::Access::FirstElement ||
      !Operand.Address->Offset || !Operand.Address->Offset.is(0) ||
      Region.Bytes->Number == Region.Pitch->Number)
    return;

  // An unknown value may be the pitch, unless the kernel steps without it.
  const auto IsPitch = [&](const Atom *Symbol) {
    return In.about(Symbol).Is == Role::Pitch ||
           (Symbol->Source == Provenance::Unknown &&
            (Operand.WalkedBy.empty() ||
             any_of(Operand.WalkedBy, [&](const Int *Offset) {
               return is_contained(Offset->Number->Mentions, Symbol);
             })));
  };
  // The allocation itself adds one fact about the pitch.
  const bool Tested =
      count_if(Use.Path.facts(), [&](Condition Fact) {
        return shareSymbol(Fact->Mentions, Region.Pitch->Number->Mentions);
      }) > 1;
  // Buffers of one width share a pitch, and a struct or a global may carry
  // it.
  if (Tested || !Region.Site->is(ir::Opcode::Call) ||
      any_of(Use.Integers, [&](const Int *Each) {
        return any_of(Each->Number->Mentions, IsPitch);
      }))
    return;
  // Code that was not seen can read a pitch that is kept in a global.
  if (const ir::Variable *Kept = In.about(Region.Pitch->Number.atom()).Variable;
      Kept && Kept->isStatic() && Use.By != MemoryUse::Kind::Copy)
    return;
  // CUDA pads to no more than this, so some widths need no padding.
  const Term Alignment = In.terms().number(threshold::LargestPitchAlignment);
  const Int &Width = *Region.Width;
  const std::optional<Valuation> Values =
      Ctx.factsAt(In, Use.Path)
          .with(Width.Number >= 1 &&
                equals(Region.Pitch->Number % Alignment, 0) &&
                Region.Pitch->Number < Width.Number + Alignment)
          .refute(equals(Width.Number, Region.Pitch->Number));
  if (!Values)
    return;
  Ctx.report({ViewProblem::PitchNotPassed,
              Use.At->place(),
              PitchNotPassed{&Use, &Operand, Values->of(Width.Number).Low,
                             Values->of(Region.Pitch->Number).Low},
              {{Region.Site->place(), ViewStep::RowsAllocated}}});
}

} // namespace cuda_tidy::rules
