#include "rules/view/PaddedObjects.h"

#include "rules/CallerPolicy.h"
#include "rules/objects/Density.h"

using namespace llvm;

namespace cuda_tidy::rules {

using domain::FlatUse;

/// A buffer that one use fills and a later one takes in the same packed form is
/// scratch space.
static bool isScratch(const FunctionTrace &In, const FlatUse &Use, Term Pitch) {
  const auto IsPartner = [&](const FlatUse &Other) {
    return Other.Of->isSameAs(*Use.Of) && Other.At != Use.At &&
           (Other.Order < Use.Order ? Other.Writes : Use.Writes);
  };
  const auto TakesPacked = [&](const domain::BlasCall &Call) {
    const auto Arguments = map_range(
        Call.Arguments, [](const auto &Each) { return &Each.second; });
    return any_of(Arguments,
                  [&](const domain::BlasArgument *Each) {
                    return Each->KeptIn && Each->KeptIn->isSameAs(*Use.Of);
                  }) &&
           none_of(Arguments, [&](const domain::BlasArgument *Each) {
             const auto *Number = dyn_cast_or_null<Int>(Each->Holds);
             return Number && (Number->Number == Pitch ||
                               Number->Number == Pitch / Pitch->Owner->number(
                                                             Use.ElementBytes));
           });
  };
  return any_of(In.FlatUses, IsPartner) || any_of(In.BlasCalls, TakesPacked);
}

/// Whether the class shows the two fields to be its extents. Without that, its
/// "pitch" may be the size of one sample, of which they are the sides.
static bool areExtents(const ObjectShape &Shape, const FlatUse &Use) {
  const auto IsSide = [&](const std::optional<ObjectShape::Side> &Learnt) {
    return Learnt && any_of(Use.Sides, [&](const auto &Each) {
             return Each.Field == Learnt->Field;
           });
  };
  return Shape.Pitch && !IsSide(Shape.Pitch) && (Shape.Width || Shape.Height) &&
         (!Shape.Width || IsSide(Shape.Width)) &&
         (!Shape.Height || IsSide(Shape.Height));
}

/// A kernel that also steps by the pitch has a path for each layout. A function
/// that goes on to set the pitch gives the object a new one.
static bool knowsOfPitch(RuleContext &Ctx, const FlatUse &Use,
                         const ObjectShape::Side &Pitch) {
  const auto IsOnlyInPitch = [&](const Atom *Symbol) {
    return is_contained(Use.StepsBy, Symbol) &&
           none_of(Use.Sides, [&](const auto &Side) {
             return is_contained(Side.Number->Mentions, Symbol);
           });
  };
  return any_of(Pitch.Number->Mentions, IsOnlyInPitch) ||
         any_of(Ctx.Traces.Program.storesOf(*Pitch.Field.Variable),
                [&](const ir::Node *Store) {
                  return Store->In == Use.At->In &&
                         Store->place() > Use.At->place();
                });
}

static std::optional<PaddingIgnored>
judge(RuleContext &Ctx, const FunctionTrace &In, const FlatUse &Use) {
  const ObjectShape Shape = Ctx.Learnt.shapeOf(Ctx, Use);
  if (!areExtents(Shape, Use) || isScratch(In, Use, Shape.Pitch->Number) ||
      knowsOfPitch(Ctx, Use, *Shape.Pitch) ||
      (isKeptElsewhere(In, Shape) && !Shape.IsAllocatedPadded) ||
      mayBeDense(Ctx, In, Use.Path, *Use.Of, Shape,
                 {Use.Sides[0].Number, Use.Sides[1].Number}))
    return std::nullopt;
  const bool WidthIsFirst = Shape.Width
                                ? Shape.Width->Field == Use.Sides[0].Field
                                : Shape.Height->Field == Use.Sides[1].Field;
  const auto &Width = Use.Sides[!WidthIsFirst],
             &Height = Use.Sides[WidthIsFirst];
  const int64_t Unit = Shape.PitchInBytes ? Use.ElementBytes : 1;
  const Term Pitch = Shape.Pitch->Number, Row = Width.Number * Unit;
  const Condition IsDense = equals(Pitch, Row);
  if (any_of(IsDense->Mentions, [&](const Atom *Symbol) {
        return checkerOf(In, Use.Path, Symbol);
      }))
    return std::nullopt;
  const Facts Known =
      Ctx.factsAt(In, Use.Path)
          .with(Height.Number >= 2 && Width.Number >= 2 && Pitch >= Row &&
                equals(Pitch % In.terms().number(Unit), 0));
  std::optional<Valuation> Values = Known.refute(IsDense);
  if (!Values)
    return std::nullopt;
  Values = Known.completed(std::move(*Values), IsDense->Mentions);
  return PaddingIgnored{Use.Of->Data,          Width.Field,
                        Shape.Pitch->Field,    Values->of(Width.Number).Low,
                        Values->of(Pitch).Low, Shape.Pitch->Evidence,
                        Use.Kernel != nullptr};
}

void judgeFlatUses(RuleContext &Ctx, const FunctionTrace &In) {
  for (const FlatUse &Use : In.FlatUses) {
    const std::optional<PaddingIgnored> Found = judge(Ctx, In, Use);
    const auto OutcomeIn = [&](const ir::Function &Caller) {
      const FunctionTrace *Outer = Ctx.Traces.traceOf(Caller);
      return Outer && any_of(Outer->FlatUses,
                             [&](const FlatUse &There) {
                               return There.At == Use.At &&
                                      judge(Ctx, *Outer, There);
                             })
                 ? Outcome::Fails
                 : Outcome::Safe;
    };
    if (!Found ||
        !outermostFailingCaller(Ctx.Traces, *Use.At, *In.Root,
                                {.UnknownArgumentsExcuse = true}, OutcomeIn))
      continue;
    // A helper that is handed a pointer and a count is not to blame.
    const Frame *Way = Use.Where;
    const ir::Node *Blamed = Use.At;
    while (Way->Caller &&
           !Ctx.Traces.leadsTo(*Way->Function, analysis::Topic::View)) {
      Blamed = Way->Call;
      Way = Way->Caller;
    }
    Finding New{
        ViewProblem::PaddingIgnored,
        Blamed->place(),
        *Found,
        {{Found->Evidence->place(), ViewNote(LayoutShown{Found->PitchField})}}};
    if (Blamed != Use.At)
      New.Notes.push_back({Use.At->place(), ViewStep::PointerUsed});
    New.addCalls(*Blamed, Way->calls());
    Ctx.report(std::move(New));
  }
}

} // namespace cuda_tidy::rules
