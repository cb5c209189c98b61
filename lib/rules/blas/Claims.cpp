#include "rules/blas/Claims.h"

#include "rules/blas/BufferExtent.h"
#include "rules/blas/Siblings.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// Whether an offset is a multiple of a product that a loop gathered, and so of
/// all the elements of a shape.
static bool stepsByTotals(const CallModel &Model, Term Offset) {
  const auto IsGathered = [&](const Atom *Each) {
    return Model.In.about(Each).Is == Role::Gathered;
  };
  return Offset->Sum.size() == 1 && Offset->Sum[0].Factors.size() > 1 &&
         any_of(Offset->Mentions, IsGathered);
}

/// A block of a larger matrix keeps that matrix's leading dimension, and so
/// does a buffer that was allocated with it.
static bool keepsOuterLeadingDim(const CallModel &Model,
                                 const MatrixOperand &Matrix, Term LeadingDim,
                                 Term Rows, Term Columns) {
  const domain::Pointer *Address = Matrix.address();
  if (Model.hasCounter(Rows) && !Model.hasCounter(LeadingDim) && !Rows.atom())
    return true;
  if (!Address || !Address->Offset || Matrix.Stride == Rows * Columns)
    return false;
  if (!Address->Offset.is(0) && !Matrix.Indirect &&
      !stepsByTotals(Model, Address->Offset) &&
      !divideExactly(Address->Offset, Rows * Columns) &&
      !(Matrix.Stride && divideExactly(Address->Offset, Matrix.Stride)))
    return true;
  const Term Bytes =
      callersTensor(Matrix) ? Term() : bufferBytes(Model, Matrix);
  return Bytes && !LeadingDim.constant() && divideExactly(Bytes, LeadingDim) &&
         !divideExactly(Bytes, Rows * Columns);
}

static std::optional<Violation> checkPitch(const CallModel &Model,
                                           const MatrixOperand &Matrix) {
  const domain::Pointer *Address = Matrix.address();
  const Int *Pitch =
      Address && Address->Region ? Address->Region->Pitch : nullptr;
  if (!Pitch || !Matrix.ElementBytes || Matrix.Indirect)
    return std::nullopt;
  const bool InBytes = Matrix.LeadingDim == Pitch->Number;
  if (!InBytes &&
      (Matrix.Contract->IsVector || !Model.isTied(Matrix.LeadingDim) ||
       isScratch(Model, Matrix)))
    return std::nullopt;
  if (auto Values = Model.refute(
          equals(Matrix.LeadingDim * Matrix.ElementBytes, Pitch->Number),
          Matrix.Used && Matrix.Columns >= 2))
    return Violation{InBytes ? BlasProblem::LeadingDimInBytes
                             : BlasProblem::LeadingDimIgnoresPitch,
                     std::move(*Values)};
  return std::nullopt;
}

static bool isInBytes(const CallModel &Model, const MatrixOperand &Matrix,
                      const kb::Formula &Written, Term Given, Term Elements) {
  const Int *Argument = Model.integerOf(Written);
  return Argument && (Argument->Traits & Int::SizeOf) && Matrix.ElementBytes &&
         Given != Elements && Given == Elements * Matrix.ElementBytes;
}

/// Whether a flag that the call does not get chooses the leading dimension, so
/// that it is up to the callers to pass flags that agree.
static bool dependsOnOtherFlag(const CallModel &Model,
                               const MatrixOperand &Matrix) {
  const Condition Ours = firstChoice(Matrix.LeadingDim);
  return Ours.node() && firstChoice(Matrix.Rows).node() &&
         none_of(Model.Operands, [&](const MatrixOperand &Each) {
           return shareSymbol(Ours->Mentions, Each.Rows->Mentions);
         });
}

/// Whether the code has tested a free leading dimension, but by another bound
/// than the rows: by the columns, or a tensor's stride by 0.
static bool isWronglyGuarded(const CallModel &Model, Term LeadingDim,
                             Term Columns, Condition Given) {
  const Atom *Free = LeadingDim.atom();
  if (!Free || !Free->isSymbol())
    return false;
  Facts Tested(Model.Call.Path.facts());
  Tested.add(Given);
  if (Model.In.about(Free).Is == Role::Stride)
    return is_contained(Tested.all(), !equals(LeadingDim, 0)) ||
           is_contained(Tested.all(), LeadingDim >= 1);
  return !Model.isTied(LeadingDim) && !Columns.constant() &&
         !Model.hasCounter(Columns) && Tested.prove(LeadingDim >= Columns);
}

/// Whether a leading dimension is one of the sizes, whichever way the flags go.
static bool isOtherSize(const CallModel &Model, Term LeadingDim,
                        ArrayRef<Term> Sizes, Condition Given) {
  const auto IsIt = [&](Term Size) {
    // Such as the h of an LSTM's 4 * h gates.
    const bool IsMultiple =
        !LeadingDim.constant() &&
        divideExactly(Size, LeadingDim).value_or(LeadingDim).constant() > 1;
    return Size == LeadingDim || IsMultiple ||
           (!Size.constant() && Model.prove(equals(Size, LeadingDim), Given));
  };
  return any_of(Sizes, IsIt) ||
         (!LeadingDim.constant() && all_of(splitCases(Sizes, Sizes.size()),
                                           [&](const symbolic::Case &Each) {
                                             return is_contained(Each.Values,
                                                                 LeadingDim);
                                           }));
}

std::optional<Violation> checkLeadingDim(const CallModel &Model,
                                         const MatrixOperand &Matrix) {
  if (std::optional<Violation> Padded = checkPitch(Model, Matrix))
    return Padded;
  symbolic::Algebra &Terms = Model.In.terms();
  const kb::Operand &Contract = *Matrix.Contract;
  if (!Contract.IsVector && isInBytes(Model, Matrix, Contract.LeadingDim,
                                      Matrix.LeadingDim, Matrix.Rows))
    if (auto Values = Model.refute(equals(Matrix.LeadingDim, Matrix.Rows),
                                   Matrix.Used && Matrix.Columns >= 2))
      return Violation{BlasProblem::LeadingDimInBytes, std::move(*Values)};

  SmallVector<Term> All{Matrix.LeadingDim, Matrix.Rows, Matrix.Columns};
  append_range(All, Model.Sizes);
  for (const symbolic::Case &Each : splitCases(All, 2)) {
    const Term LeadingDim = Each.Values[0], Rows = Each.Values[1];
    const Condition Given = Terms.all(Each.Assumed) && Matrix.Validated;
    if (LeadingDim.is(0)) {
      if (auto Values = Model.refute(Terms.truth(Contract.MayRepeat), Given))
        return Violation{BlasProblem::LeadingDimZero, std::move(*Values)};
      continue;
    }
    if (Contract.IsVector)
      continue;
    const Condition Fits = LeadingDim >= Rows;
    std::optional<Valuation> Values =
        Model.refuteAtMost(Rows, LeadingDim, Given);
    if (!Values)
      continue;
    const bool Blameable =
        (isOtherSize(Model, LeadingDim, ArrayRef(Each.Values).drop_front(3),
                     Given) ||
         LeadingDim.is(1)) &&
        !dependsOnOtherFlag(Model, Matrix) &&
        !keepsOuterLeadingDim(Model, Matrix, LeadingDim, Rows, Each.Values[2]);
    if (Blameable || Model.prove(!Fits, Given))
      return Violation{Values->of(Matrix.Transposed) == true &&
                               !Contract.TransposedBy.empty()
                           ? BlasProblem::LeadingDimTooSmallTransposed
                           : BlasProblem::LeadingDimTooSmall,
                       std::move(*Values)};
    if (isWronglyGuarded(Model, LeadingDim, Each.Values[2], Given))
      return Violation{BlasProblem::LeadingDimWronglyGuarded,
                       std::move(*Values)};
    if (Model.Ctx.Strict && !Model.In.Root->IsPattern &&
        Model.Ctx.Traces.Program.callersOf(*Model.In.Root).empty())
      return Violation{BlasProblem::LeadingDimUnproven, std::move(*Values)};
  }
  return std::nullopt;
}

Condition areApart(const CallModel &Model, const MatrixOperand &Matrix) {
  // Batches may also interleave, each in its own rows of the same columns.
  const Term Stride = Matrix.Stride;
  return Stride >= Matrix.span() ||
         (Stride >= Matrix.Rows &&
          (Model.Batch - 1) * Stride + Matrix.Rows <= Matrix.LeadingDim);
}

bool isSlidingWindow(const MatrixOperand &Matrix, Term Step) {
  return !Matrix.Contract->Written && !Step.constant() &&
         divideExactly(Matrix.Rows * Matrix.Columns, Step).has_value();
}

/// Whether a stride is the size of an operand, whichever way the flags go. It
/// may also be 0, for a broadcast.
static bool isSizeOf(const CallModel &Model, Term Stride,
                     const MatrixOperand &Matrix) {
  return all_of(
      symbolic::splitCases({Stride, Matrix.LeadingDim * Matrix.Columns}, 2),
      [&](const symbolic::Case &Each) {
        const Term Step = Each.Values[0], Whole = Each.Values[1];
        return Step.is(0) || Step == Whole ||
               (!Step.constant() &&
                Model.areEqual(Step, Whole,
                               Model.In.terms().all(Each.Assumed)));
      });
}

/// The search is weak at products of values that flags choose, so this takes
/// each setting of the flags alone.
static std::optional<Valuation> refuteByCases(const CallModel &Model,
                                              const MatrixOperand &Matrix,
                                              Condition Claim,
                                              Condition Given) {
  for (const symbolic::Case &Each : symbolic::splitCases(
           {Matrix.Stride, Matrix.Rows, Matrix.Columns, Model.Batch}, 3)) {
    symbolic::Rewrite Within;
    for (const Condition Side : Each.Assumed)
      Within.assume(Side);
    if (auto Values = Model.refute(
            Within(Claim), Within(Given) && Model.In.terms().all(Each.Assumed)))
      return Values;
  }
  return std::nullopt;
}

std::optional<Violation> checkStride(const CallModel &Model,
                                     const MatrixOperand &Matrix) {
  if (!Matrix.Stride || Matrix.Stride->Bounds.High < 0)
    return std::nullopt;
  const Term Stride = Matrix.Stride, Whole = Matrix.LeadingDim * Matrix.Columns;
  const Condition Given =
      Matrix.Used && Model.Batch >= 2 && Matrix.LeadingDim >= Matrix.Rows;
  if (isInBytes(Model, Matrix, *Matrix.Contract->Stride, Stride, Whole))
    if (auto Values = Model.refute(equals(Stride, Whole), Given))
      return Violation{BlasProblem::StrideInBytes, std::move(*Values)};

  const Condition Apart = areApart(Model, Matrix);
  const bool Borrowed = !Stride.is(0) && !isSizeOf(Model, Stride, Matrix) &&
                        !isSlidingWindow(Matrix, Stride) &&
                        any_of(Model.Operands, [&](const MatrixOperand &Other) {
                          return &Other != &Matrix && Other.Stride &&
                                 isSizeOf(Model, Stride, Other) &&
                                 Other.LeadingDim != Stride;
                        });
  if (!Matrix.Contract->Written && !Borrowed)
    return std::nullopt;
  // A stride may also be computed from a leading dimension that callers choose.
  const bool Tied = all_of(Stride->Mentions, [&](const Atom *Symbol) {
    return Model.isTied(Symbol->Alone) ||
           is_contained(Matrix.LeadingDim->Mentions, Symbol);
  });
  const bool Blameable =
      Tied &&
      (Model.isTied(Matrix.LeadingDim) || Stride.is(0) ||
       shareSymbol(Stride->Mentions, Matrix.LeadingDim->Mentions)) &&
      (!Stride.constant() || Stride.is(0) || Matrix.span().constant()) &&
      // A stride of one matrix's rows is meant to interleave the batches, even
      // if the sizes do not prove that they fit.
      !(Stride == Matrix.Rows && Matrix.LeadingDim != Matrix.Rows);
  std::optional<Valuation> Values =
      refuteByCases(Model, Matrix, Apart,
                    Given && Stride >= (Matrix.Contract->Written ? 0 : 1));
  if (!Values || !(Blameable || Borrowed || Model.prove(!Apart, Given)))
    return std::nullopt;
  return Violation{Borrowed ? BlasProblem::StrideOfOtherOperand
                            : BlasProblem::OutputsOverlap,
                   std::move(*Values)};
}

} // namespace cuda_tidy::rules
