#include "rules/blas/ObjectClaims.h"

#include "rules/blas/Siblings.h"
#include "rules/objects/Density.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::rules {

using Field = domain::OwningObject::Integer;

static const Field *fieldHolding(const MatrixOperand &Matrix, Term Value) {
  if (Matrix.Data->KeptIn && !Value.constant())
    for (const Field &Each : Matrix.Data->KeptIn->Integers)
      if (Each.Number == Value)
        return &Each;
  return nullptr;
}

/// Whether so many elements are the object's pitch.
static Condition isPitch(const MatrixOperand &Matrix, Term Elements) {
  return equals(Matrix.Shape.PitchInBytes ? Elements * Matrix.ElementBytes
                                          : Elements,
                Matrix.Shape.Pitch->Number);
}

static Violation against(BlasProblem Is, Valuation Values,
                         const ObjectShape::Side &Meant) {
  return {.Is = Is,
          .Values = std::move(Values),
          .Meant = Meant.Field,
          .Evidence = Meant.Evidence};
}

/// Whether a call may be right to take a padded class's data as packed.
static bool mayBePacked(const CallModel &Model, const MatrixOperand &Matrix) {
  SmallVector<Term> Sizes{Matrix.Rows, Matrix.Columns, Matrix.LeadingDim};
  append_range(Sizes, Model.Sizes);
  return isScratch(Model, Matrix) ||
         mayBeDense(Model.Ctx, Model.In, Model.Call.Path, *Matrix.Data->KeptIn,
                    Matrix.Shape, Sizes);
}

/// A vector of width times height elements takes the padding for data.
static std::optional<Violation> checkFlatWalk(const CallModel &Model,
                                              const MatrixOperand &Matrix) {
  const ObjectShape::Side &Pitch = *Matrix.Shape.Pitch;
  const auto &Fields = Matrix.Data->KeptIn->Integers;
  for (const auto [Index, First] : enumerate(Fields))
    for (const Field &Second : drop_begin(Fields, Index + 1))
      if (First.Field != Pitch.Field && Second.Field != Pitch.Field &&
          !Matrix.Columns.constant() &&
          Model.areEqual(First.Number * Second.Number, Matrix.Columns,
                         Matrix.Used))
        if (auto Values = Model.refute(
                isPitch(Matrix, First.Number) || isPitch(Matrix, Second.Number),
                Matrix.Used && First.Number >= 2 && Second.Number >= 2 &&
                    Pitch.Number >= 2);
            Values && !mayBePacked(Model, Matrix))
          return against(BlasProblem::WalkedFlat, std::move(*Values), Pitch);
  return std::nullopt;
}

/// The same field of another operand's object stands in for this one's.
static std::optional<Violation> checkOtherObject(const CallModel &Model,
                                                 const MatrixOperand &Matrix) {
  const domain::OwningObject &Own = *Matrix.Data->KeptIn;
  const Condition Given = Matrix.Used && Matrix.Columns >= 2;
  for (const MatrixOperand &Other : Model.Operands) {
    const Field *Theirs = fieldHolding(Other, Matrix.LeadingDim);
    if (!Theirs || Other.Data->KeptIn->isSameAs(Own))
      continue;
    const auto *Ours = find_if(Own.Integers, [&](const Field &Each) {
      return Each.Field == Theirs->Field;
    });
    if (Ours == Own.Integers.end())
      continue;
    const ObjectShape &Shape = Matrix.Shape;
    const bool IsPadded = Shape.Pitch && Shape.Pitch->Field == Ours->Field &&
                          !Model.isTied(Matrix.LeadingDim) &&
                          !(Shape.Width && Shape.Width->Field == Ours->Field);
    // Dense operands whose shapes agree have their common side in either.
    if (!IsPadded && (Model.areEqual(Matrix.Rows, Other.Rows, Given) ||
                      Model.areEqual(Matrix.Rows, Other.Columns, Given) ||
                      Model.prove(Matrix.LeadingDim >= Matrix.Rows, Given)))
      continue;
    if (auto Values =
            Model.refute(equals(Matrix.LeadingDim, Ours->Number),
                         Given && Matrix.LeadingDim >= 1 && Ours->Number >= 1))
      return Violation{.Is = BlasProblem::LeadingDimOfOtherObject,
                       .Values = std::move(*Values),
                       .Meant = Ours->Field,
                       .Sibling = Other.Contract,
                       .Evidence = IsPadded ? Shape.Pitch->Evidence : nullptr};
  }
  return std::nullopt;
}

std::optional<Violation> checkObjectPitch(const CallModel &Model,
                                          const MatrixOperand &Matrix) {
  if (!Matrix.Data->KeptIn || Matrix.Indirect)
    return std::nullopt;
  const std::optional<ObjectShape::Side> &Pitch = Matrix.Shape.Pitch;
  const Term Step = Matrix.LeadingDim;
  const bool IsVector = Matrix.Contract->IsVector;
  if (IsVector && Step.is(1))
    return Pitch ? checkFlatWalk(Model, Matrix) : std::nullopt;
  if (!IsVector && !fieldHolding(Matrix, Step))
    if (std::optional<Violation> Mixed = checkOtherObject(Model, Matrix))
      return Mixed;
  if (!Pitch || Step.constant())
    return std::nullopt;

  const Condition Given = Matrix.Used && Matrix.Columns >= 2;
  // Any other step may be meant, as one that takes every second row is.
  const bool IsOtherField =
      any_of(Matrix.Data->KeptIn->Integers, [&](const Field &Each) {
        // Either of a tensor's two strides can be the pitch.
        const bool IsOtherStride = Each.Field != Pitch->Field &&
                                   Each.Field.Variable == Pitch->Field.Variable;
        return !IsOtherStride &&
               (Each.Field != Pitch->Field || Matrix.Shape.PitchInBytes) &&
               Model.areEqual(Each.Number, Step, Given);
      });
  const bool IsPacked = !IsVector && Step == Matrix.Rows &&
                        !Model.isTied(Pitch->Number) &&
                        Matrix.Shape.Width.has_value() &&
                        Matrix.Shape.Width->Field != Pitch->Field &&
                        any_of(Model.Operands, [&](const MatrixOperand &Each) {
                          return fieldHolding(Each, Step);
                        });
  if (!IsOtherField && !IsPacked)
    return std::nullopt;
  const Condition HoldsElement =
      Pitch->Number >= (Matrix.Shape.PitchInBytes ? Matrix.ElementBytes
                                                  : Step->Owner->number(1));
  std::optional<Valuation> Values =
      Model.refute(isPitch(Matrix, Step), Given && Step >= 1 && HoldsElement);
  if (!Values || (Step != Pitch->Number && mayBePacked(Model, Matrix)))
    return std::nullopt;
  return against(Step == Pitch->Number ? BlasProblem::LeadingDimInBytes
                                       : BlasProblem::LeadingDimIsNotPitch,
                 std::move(*Values), *Pitch);
}

std::optional<Violation> checkObjectExtents(const CallModel &Model,
                                            const MatrixOperand &Matrix) {
  const ObjectShape &Shape = Matrix.Shape;
  // An object that has a flag of its own may count its sides after the flag.
  if (any_of(Matrix.Transposed->Mentions,
             [&](const Atom *Flag) { return Model.In.about(Flag).From; }))
    return std::nullopt;
  SmallVector<std::pair<Term, std::optional<ObjectShape::Side>>, 2> Sides;
  if (Matrix.Contract->IsVector && Matrix.LeadingDim.is(1))
    Sides = {{Matrix.Columns, Shape.Length}};
  else if (!Matrix.Contract->IsVector && Shape.Pitch &&
           Model.prove(isPitch(Matrix, Matrix.LeadingDim), Matrix.Used))
    Sides = {{Matrix.Rows, Shape.Width}, {Matrix.Columns, Shape.Height}};

  for (const auto &[Used, Has] : Sides) {
    // A size that is worked out from the side, such as "m + 1", is meant.
    if (!Has || Has->Number.constant() ||
        (Used->Mentions == Has->Number->Mentions && Used->Depth == 0))
      continue;
    SmallVector<Term> All{Used};
    append_range(All, Model.Sizes);
    for (const symbolic::Case &Each : splitCases(All, All.size())) {
      const Condition Given = Model.In.terms().all(Each.Assumed) && Matrix.Used;
      std::optional<Valuation> Values =
          Model.refuteAtMost(Each.Values[0], Has->Number, Given);
      // Where the object's side is no size of the call, its callers see to it.
      if (Values && any_of(drop_begin(Each.Values), [&](Term Size) {
            return Model.areEqual(Size, Has->Number, Given);
          }))
        return against(BlasProblem::OutsideObject, std::move(*Values), *Has);
    }
  }
  return std::nullopt;
}

} // namespace cuda_tidy::rules
