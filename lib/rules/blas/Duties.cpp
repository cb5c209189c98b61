#include "rules/blas/Duties.h"

#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::rules {
namespace {

using domain::Demand;

/// The function that the root calls on the way to a frame; null if none.
const Frame *calleeOfRoot(const Frame *At) {
  while (At && (At->Depth > 1 || (At->Depth == 1 && At->Function->isLambda())))
    At = At->Caller;
  return At && At->Depth == 1 ? At : nullptr;
}

/// The checks between a root and one BLAS call.
struct Duties {
  explicit Duties(const CallModel &Model)
      : Model(Model), Wrapper(calleeOfRoot(Model.Call.Where)) {
    const Condition Always = Model.In.terms().truth(true);
    const ArrayRef<Demand> All = Model.In.Demands;
    const Demand *Later = partition_point(
        All, [&](const Demand &Some) { return Some.Order < Model.Call.Order; });
    for (const Demand &Each : reverse(ArrayRef(All.begin(), Later))) {
      if (!Wrapper || calleeOfRoot(Each.Where) != Wrapper)
        break;
      if (Model.prove(Each.Holds, Always))
        OnTheWay.push_back(&Each);
    }
    if (OnTheWay.empty())
      return;
    Before = Model.Ctx.factsAt(Model.In, OnTheWay.back()->Path);
    for (const Term Size : Model.Sizes)
      Before.add(Size >= 1);
    copy_if(reverse(OnTheWay), std::back_inserter(Unmet),
            [&](const Demand *Each) { return !Before.prove(Each->Holds); });
  }

  const CallModel &Model;
  const Frame *Wrapper;
  SmallVector<const Demand *> OnTheWay, Unmet;
  /// What the root knows without them.
  Facts Before;
};

/// A wrapper that takes only square matrices asks nothing by chance.
bool isSquareByDesign(const Duties &Asked, size_t Operand) {
  RuleContext &Ctx = Asked.Model.Ctx;
  const FunctionTrace *Own = Ctx.Traces.traceOf(*Asked.Wrapper->Function);
  return !Own || any_of(Own->BlasCalls, [&](const BlasCall &Call) {
    if (Call.At != Asked.Model.Call.At)
      return false;
    const CallModel Inside(Ctx, *Own, Call);
    if (Operand >= Inside.Operands.size())
      return true;
    const MatrixOperand &Matrix = Inside.Operands[Operand];
    return Inside.areEqual(Matrix.Rows, Matrix.Columns, Matrix.Used);
  });
}

/// Whoever multiplies a matrix by itself, untransposed, knows that it is
/// square.
bool hasOperandTwice(const CallModel &Model) {
  for (const auto [Index, First] : enumerate(Model.Operands))
    for (const MatrixOperand &Second : drop_begin(Model.Operands, Index + 1))
      if (First.Data->KeptIn && Second.Data->KeptIn &&
          First.Data->KeptIn->isSameAs(*Second.Data->KeptIn) &&
          First.Data->KeptIn->Data == Second.Data->KeptIn->Data)
        return true;
  return false;
}

struct Coincidence {
  Term First, Second;
  Valuation Apart;
  const MatrixOperand *Of;
};

/// Pairs of an operand's sides that the checks make equal, and nothing else
/// does.
std::vector<Coincidence> findCoincidences(const Duties &Asked) {
  const CallModel &Model = Asked.Model;
  std::vector<Coincidence> Found;
  if (Asked.Unmet.empty() || hasOperandTwice(Model))
    return Found;
  Facts After = Asked.Before;
  for (const Demand *Each : Asked.Unmet)
    After.add(Each->Holds);
  for (const auto [Index, Matrix] : enumerate(Model.Operands)) {
    if (Matrix.Contract->IsVector)
      continue;
    SmallVector<Term> Sides{Matrix.Rows, Matrix.Columns};
    if (const domain::OwningObject *Object = Matrix.Data->KeptIn)
      for (const auto &Each : Object->Integers)
        if (!is_contained(Sides, Each.Number))
          Sides.push_back(Each.Number);
    erase_if(Sides, [&](Term Each) {
      return Each.constant() ||
             (Matrix.Shape.Pitch && Each == Matrix.Shape.Pitch->Number &&
              Each != Matrix.Rows &&
              !(Matrix.Shape.Width && Each == Matrix.Shape.Width->Number));
    });
    for (const auto [At, First] : enumerate(Sides))
      for (const Term Second : drop_begin(Sides, At + 1)) {
        const Condition Same = equals(First, Second);
        if (shareSymbol(First->Mentions, Second->Mentions) ||
            !After.prove(Same) ||
            any_of(Same->Mentions, [&](const Atom *Symbol) {
              return checkerOf(Model.In, Model.Call.Path, Symbol);
            }))
          continue;
        if (auto Apart = Asked.Before.with(First >= 1 && Second >= 1)
                             .refute(Same, {.Free = Model.In.Measures});
            Apart && !isSquareByDesign(Asked, Index))
          Found.push_back({First, Second, std::move(*Apart), &Matrix});
      }
  }
  return Found;
}

/// Whether the root names a size itself, as a variable or as a field of its own
/// object. The sides of a matrix from outside may be equal by convention.
bool isOwnSize(const CallModel &Model, Term Size) {
  const FunctionTrace &In = Model.In;
  const auto IsMatrix = [&](const ir::Variable *Field) {
    return any_of(Model.Operands, [&](const MatrixOperand &Each) {
      return Each.Data->KeptIn &&
             Each.Data->KeptIn->Data->Parent == Field->Parent;
    });
  };
  return all_of(Size->Mentions, [&](const Atom *Symbol) {
    const domain::SymbolInfo Info = In.about(Symbol);
    // A set-up makes up the sizes that it builds an object with.
    if (!In.Plan.SetUp.empty() &&
        !(Info.Variable &&
          (Info.Variable->Owner == In.Root ||
           (Info.Variable->isField() && !IsMatrix(Info.Variable)))))
      return false;
    for (const domain::Origin *At = Info.From; At; At = At->Parent)
      if (!At->Private || At->ReadFrom)
        return false;
    return !Info.Of;
  });
}

/// Whether the root allocates the matrix, with a side from each of two objects.
bool isBuiltFromTwoObjects(const CallModel &Model, const Coincidence &Found) {
  const auto OriginOf = [&](Term Side) {
    return Side.atom() && Side.atom()->isSymbol()
               ? Model.In.about(Side.atom()).From
               : nullptr;
  };
  bool IsBuilt = Model.In.Plan.SetUp.empty();
  forEachAlternative(Found.Of->Data->Holds, Found.Of->Used,
                     [&](const domain::Value *One, Condition) {
                       const auto *To = dyn_cast<domain::Pointer>(One);
                       IsBuilt &= To && (!To->Target ||
                                         (To->Region && To->Region->Where &&
                                          To->Region->Site));
                     });
  return IsBuilt && OriginOf(Found.First) && OriginOf(Found.Second) &&
         OriginOf(Found.First) != OriginOf(Found.Second);
}

/// Whether the root's own checks tie a size to another. One that does so for
/// both sides of a matrix does not take it to be square.
bool isCheckedByRoot(const Duties &Asked, Term Size) {
  return Asked.Model.In.Plan.SetUp.empty() &&
         any_of(Asked.Model.In.Demands, [&](const Demand &Each) {
           return !Each.Where->Caller && Each.Order < Asked.Model.Call.Order &&
                  shareSymbol(Each.Holds->Mentions, Size->Mentions) &&
                  Asked.Before.prove(Each.Holds);
         });
}

/// A size of the call may also be the side of another operand.
bool areSidesOfOne(const Coincidence &Found) {
  const MatrixOperand &Matrix = *Found.Of;
  const auto IsField = [&](Term Side) {
    return Matrix.Data->KeptIn &&
           any_of(Matrix.Data->KeptIn->Integers,
                  [&](const auto &Each) { return Each.Number == Side; });
  };
  return (IsField(Found.First) && IsField(Found.Second)) ||
         (Found.First == Matrix.Rows && Found.Second == Matrix.Columns);
}

/// Whether the root shows that it takes two sides for different sizes.
bool isMeantApart(const Duties &Asked, const Coincidence &Found) {
  const CallModel &Model = Asked.Model;
  return (isOwnSize(Model, Found.First) && isOwnSize(Model, Found.Second)) ||
         (areSidesOfOne(Found) && (isBuiltFromTwoObjects(Model, Found) ||
                                   (isCheckedByRoot(Asked, Found.First) &&
                                    isCheckedByRoot(Asked, Found.Second))));
}

/// Whether a check is left that ties one of the call's sizes to something.
bool leavesSizesOpen(const Duties &Asked) {
  return any_of(Asked.Unmet, [&](const Demand *Each) {
    return any_of(Asked.Model.Sizes, [&](Term Size) {
      return shareSymbol(Size->Mentions, Each->Holds->Mentions);
    });
  });
}

SmallVector<int64_t> otherValues(const ir::Node &Flag) {
  const ir::Type &Type = Flag.Type->unqualified();
  const std::optional<int64_t> Now = Flag.spelling().Value;
  SmallVector<int64_t> Others;
  if (Now && Type.isBool())
    Others.push_back(!*Now);
  // The third flag of BLAS is the conjugate transposition.
  if (Now && Type.Enumerators.size() <= size_t(threshold::FlagRange) + 1)
    for (const ir::Variable *Each : Type.Enumerators)
      if (Each->Value && Each->Value != Now)
        Others.push_back(*Each->Value);
  return Others;
}

/// Runs the root again with each other value of each flag that it passes.
void findBetterFlag(const Duties &Asked, DutyNotMet &Into) {
  const CallModel &Model = Asked.Model;
  const ir::Node &Call = *Asked.Wrapper->Call;
  if (!Call.is(ir::Opcode::Call))
    return;
  for (const auto [Flag, Parameter] :
       zip(Call.arguments(), Asked.Wrapper->Function->Parameters))
    for (const int64_t Value : otherValues(*Flag)) {
      domain::Scenario Plan = Model.In.Plan;
      Plan.Changed = Flag;
      Plan.ChangedTo = Value;
      const auto Other = Model.Ctx.Traces.run(*Model.In.Root, std::move(Plan));
      const bool IsBetter = any_of(Other->BlasCalls, [&](const BlasCall &Each) {
        const Frame *Through = calleeOfRoot(Each.Where);
        if (Each.At != Model.Call.At || !Through || Through->Call != &Call)
          return false;
        const CallModel Changed(Model.Ctx, *Other, Each);
        return !leavesSizesOpen(Duties(Changed)) &&
               any_of(zip(Changed.Operands, Model.Operands), [](auto Pair) {
                 const auto &[New, Old] = Pair;
                 return New.Transposed.isTrue() != Old.Transposed.isTrue();
               });
      });
      Model.Ctx.forget(*Other);
      if (IsBetter) {
        Into.Flag = Flag;
        Into.Parameter = Parameter;
        Into.Better = Value;
        return;
      }
    }
}

} // namespace

std::vector<Finding> judgeDuties(const CallModel &Model) {
  const Duties Asked(Model);
  const std::vector<Coincidence> All = findCoincidences(Asked);
  if (All.empty())
    return {};
  DutyNotMet Facts{Asked.Wrapper->Function};
  findBetterFlag(Asked, Facts);
  const auto Found = find_if(All, [&](const Coincidence &Each) {
    return Facts.Flag || isMeantApart(Asked, Each);
  });
  if (Found == All.end())
    return {};
  Facts.Example =
      Model.witness(Found->Apart, {{"", Found->First}, {"", Found->Second}});
  const ir::Node &At = Facts.Flag ? *Facts.Flag : *Asked.Wrapper->Call;
  return {{BlasProblem::DutyMetByChance,
           At.place(),
           std::move(Facts),
           {{Asked.Unmet[0]->At->place(), ShapesChecked{}}}}};
}

void reportFailedChecks(RuleContext &Ctx,
                        ArrayRef<const FunctionTrace *> Traces) {
  DenseSet<const ir::Node *> Blamed;
  // Inner functions come first, so that their callers can be spared.
  for (unsigned Depth = 1; Depth <= threshold::CallDepth; ++Depth)
    for (const FunctionTrace *In : Traces)
      for (const Demand &Check : In->Demands) {
        const Frame *Wrapper = calleeOfRoot(Check.Where);
        if (!Check.EndsPath || Check.Where->Depth != Depth || !Wrapper ||
            any_of(Check.Where->calls(),
                   [&](const ir::Node *Each) { return Blamed.contains(Each); }))
          continue;
        // The check is the wrapper's own, or that of a helper which it calls.
        const Frame *Checker = &Check.Where->outsideLambdas();
        if (Checker != Wrapper &&
            !Ctx.Traces.leadsTo(*Checker->Function, analysis::Topic::Blas))
          Checker = &Checker->Caller->outsideLambdas();
        if (!Ctx.Traces.leadsTo(*Checker->Function, analysis::Topic::Blas))
          continue;
        Blamed.insert(Wrapper->Call);
        Ctx.report({BlasProblem::DutyNeverMet,
                    Wrapper->Call->place(),
                    DutyNotMet{Wrapper->Function},
                    {{Check.At->place(), ShapesChecked{}}}});
      }
}

} // namespace cuda_tidy::rules
