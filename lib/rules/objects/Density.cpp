#include "rules/objects/Density.h"

#include "domain/Thresholds.h"
#include "rules/objects/SetUps.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// Null unless the object came into the trace from outside.
static const domain::Origin *originOf(const FunctionTrace &In,
                                      const ObjectShape &Shape) {
  const Atom *Pitch = Shape.Pitch->Number.atom();
  return Pitch && Pitch->isSymbol() ? In.about(Pitch).From : nullptr;
}

/// As in a test of low bits, or a test that a width needs no rounding up.
static bool hasRemainder(Condition Fact) {
  if (!Fact->Value)
    return any_of(Fact->Parts, hasRemainder);
  return any_of(Fact->Value->Sum, [](const symbolic::Monomial &Part) {
    return any_of(Part.Factors, [](const Atom *Factor) {
      return Factor->Shape == Atom::Kind::Remainder;
    });
  });
}

static bool testsOtherField(const FunctionTrace &In, PathCondition Path,
                            const domain::Origin &Object,
                            const domain::OwningObject &Of,
                            const ObjectShape &Shape, ArrayRef<Term> Sizes) {
  symbolic::Symbols Geometry;
  for (const auto &Each : Of.Integers)
    if (Each.Field.Variable == Shape.Pitch->Field.Variable)
      symbolic::addSymbols(Geometry, Each.Number->Mentions);
  for (const Term Each : Sizes)
    symbolic::addSymbols(Geometry, Each->Mentions);
  for (const auto &Side : {Shape.Pitch, Shape.Width, Shape.Height})
    if (Side)
      symbolic::addSymbols(Geometry, Side->Number->Mentions);
  return any_of(Path.facts(), [&](Condition Fact) {
    const auto IsOwn = [&](const Atom *Symbol) {
      return In.about(Symbol).From == &Object ||
             In.about(Symbol).FlagOf == &Object;
    };
    // A mere bound, as on a capacity, says nothing of the padding.
    const auto MayTell = [&](const Atom *Symbol) {
      return !is_contained(Geometry, Symbol) &&
             (Fact->Shape != symbolic::Predicate::Kind::NonNegative ||
              In.about(Symbol).FlagOf ||
              Symbol->Bounds.High - Symbol->Bounds.Low <= threshold::FlagRange);
    };
    return all_of(Fact->Mentions, IsOwn) &&
           (hasRemainder(Fact) || any_of(Fact->Mentions, MayTell));
  });
}

/// The class that the field, global or parameter which holds it is declared
/// with, or null.
static const ir::Class *declaredClass(RuleContext &Ctx, const FunctionTrace &In,
                                      const domain::Origin &Object) {
  const domain::Origin *At = &Object;
  while (!At->ReadFrom && At->Parent)
    At = At->Parent;
  const ir::Type *Type = At->ReadFrom         ? At->ReadFrom->Type
                         : At->Name == "this" ? In.Root->This
                                              : nullptr;
  for (const ir::Variable *Each : In.Root->Parameters)
    if (!Type && Each->Name == At->Name)
      Type = Each->Type;
  return Type ? objectType(Ctx.Traces, *Type).Record : nullptr;
}

/// Whether each constructor leaves another field's value as the pitch, or may.
static bool isBuiltDense(RuleContext &Ctx, const ir::Class &Derived,
                         const domain::OwningObject &Of,
                         const ObjectShape &Shape) {
  const int64_t Unit =
      Shape.PitchInBytes ? Of.Data->Type->pointee().stepBytes() : 1;
  const auto LeavesDense = [&](const ir::Function *Constructor) {
    if (!Constructor->Body)
      Ctx.Traces.Program.ask(project::Need::Body, *Constructor);
    const FunctionTrace *Builder = Ctx.Traces.traceOf(*Constructor);
    if (!Builder)
      return true;
    const Term Pitch =
        Builder->LeftStored.lookup({Shape.Pitch->Field.Variable, nullptr});
    return any_of(Of.Integers, [&](const auto &Each) {
      const Term Side =
          Builder->LeftStored.lookup({Each.Field.Variable, nullptr});
      return Side && Each.Field != Shape.Pitch->Field && Side * Unit == Pitch;
    });
  };
  return !Derived.Constructors.empty() && !Derived.InheritsConstructors &&
         all_of(Derived.Constructors, LeavesDense);
}

bool mayBeDense(RuleContext &Ctx, const FunctionTrace &In, PathCondition Path,
                const domain::OwningObject &Of, const ObjectShape &Shape,
                ArrayRef<Term> Sizes) {
  const domain::Origin *Object = originOf(In, Shape);
  if (!Object)
    return false;
  const ir::Class *Class = declaredClass(Ctx, In, *Object);
  return testsOtherField(In, Path, *Object, Of, Shape, Sizes) ||
         (Class && Class->isDerivedFrom(*Of.Data->Parent) &&
          isBuiltDense(Ctx, *Class, Of, Shape));
}

bool isKeptElsewhere(const FunctionTrace &In, const ObjectShape &Shape) {
  const domain::Origin *At = originOf(In, Shape);
  while (At && !At->ReadFrom)
    At = At->Parent;
  return At;
}

} // namespace cuda_tidy::rules
