#include "rules/blas/Claims.h"

#include "symbolic/Rewrite.h"
#include "clang/AST/ASTContext.h"

using namespace llvm;

namespace cuda_tidy::rules {

Term bufferBytes(const CallModel &Model, const MatrixOperand &Matrix) {
  const analysis::Pointer *Address = Matrix.address();
  if (!Address || !Address->Offset || !Address->Region)
    return {};
  if (const Tensor *Of = Address->Region->Of)
    return Matrix.ElementBytes && !Matrix.Indirect && !Of->Type->ByteStrides
               ? Model.In.Geometry->total(*Of, Model.Call.Known) *
                     Matrix.ElementBytes
               : Term();
  return Address->Region->Bytes ? Address->Region->Bytes->Number : Term();
}

const Tensor *callersTensor(const MatrixOperand &Matrix) {
  const analysis::Pointer *Address = Matrix.address();
  const Tensor *Of = Address && Address->Region ? Address->Region->Of : nullptr;
  const Tensor *First = Of;
  while (First && First->Parent)
    First = First->Parent;
  return First && First->How == Tensor::Made::Input ? Of : nullptr;
}

static bool hasCounter(const CallModel &Model, Term Value) {
  return any_of(Value->Mentions, [&](const Atom *Symbol) {
    return Model.Ctx.about(Symbol).Is == Role::Counter;
  });
}

/// A block of a larger matrix keeps that matrix's leading dimension, and so
/// does a buffer that was allocated with it.
static bool keepsOuterLeadingDim(const CallModel &Model,
                                 const MatrixOperand &Matrix, Term LeadingDim,
                                 Term Rows, Term Columns) {
  const analysis::Pointer *Address = Matrix.address();
  if (hasCounter(Model, Rows) && !hasCounter(Model, LeadingDim) && !Rows.atom())
    return true;
  if (!Address || !Address->Offset)
    return false;
  if (!Address->Offset.is(0) && !Matrix.Indirect &&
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
  const analysis::Pointer *Address = Matrix.address();
  const Int *Pitch =
      Address && Address->Region ? Address->Region->Pitch : nullptr;
  if (!Pitch || !Matrix.ElementBytes || Matrix.Indirect)
    return std::nullopt;
  const bool InBytes = Matrix.LeadingDim == Pitch->Number;
  if (!InBytes &&
      (Matrix.Contract->IsVector || !Model.isTied(Matrix.LeadingDim)))
    return std::nullopt;
  if (auto Values = Model.refute(
          equals(Matrix.LeadingDim * Matrix.ElementBytes, Pitch->Number),
          Matrix.Used && Matrix.Columns >= 2))
    return Violation{InBytes ? Problem::LeadingDimInBytes
                             : Problem::LeadingDimIgnoresPitch,
                     std::move(*Values)};
  return std::nullopt;
}

static bool isInBytes(const CallModel &Model, const MatrixOperand &Matrix,
                      const kb::Formula &Written, Term Given, Term Elements) {
  const Int *Trace = Model.traceOf(Written);
  return Trace && (Trace->Traits & Int::SizeOf) && Matrix.ElementBytes &&
         Given != Elements && Given == Elements * Matrix.ElementBytes;
}

/// Two flags that only the callers keep in step.
static bool dependOnOtherFlags(Term LeadingDim, Term Rows) {
  const Condition Ours = firstChoice(LeadingDim), Theirs = firstChoice(Rows);
  return Ours.node() && Theirs.node() &&
         !shareSymbol(Ours->Mentions, Theirs->Mentions) &&
         !shareSymbol(Ours->Mentions, Rows->Mentions);
}

std::optional<Violation> checkLeadingDim(const CallModel &Model,
                                         const MatrixOperand &Matrix) {
  if (std::optional<Violation> Padded = checkPitch(Model, Matrix))
    return Padded;
  symbolic::Algebra &Terms = Model.Ctx.Terms;
  const kb::Operand &Contract = *Matrix.Contract;
  if (!Contract.IsVector && isInBytes(Model, Matrix, Contract.LeadingDim,
                                      Matrix.LeadingDim, Matrix.Rows))
    if (auto Values = Model.refute(equals(Matrix.LeadingDim, Matrix.Rows),
                                   Matrix.Used && Matrix.Columns >= 2))
      return Violation{Problem::LeadingDimInBytes, std::move(*Values)};

  SmallVector<Term> All{Matrix.LeadingDim, Matrix.Rows, Matrix.Columns};
  append_range(All, Model.Sizes);
  for (const symbolic::Case &Each : splitCases(All, 2)) {
    const Term LeadingDim = Each.Values[0], Rows = Each.Values[1];
    const Condition Given = Terms.all(Each.Assumed) && Matrix.Validated;
    if (LeadingDim.is(0)) {
      if (auto Values = Model.refute(Terms.truth(Contract.MayRepeat), Given))
        return Violation{Problem::LeadingDimZero, std::move(*Values)};
      continue;
    }
    if (Contract.IsVector)
      continue;
    const Condition Fits = LeadingDim >= Rows;
    std::optional<Valuation> Values =
        Model.refuteAtMost(Rows, LeadingDim, Given);
    if (!Values)
      continue;
    const bool IsOtherSize = any_of(drop_begin(Each.Values, 3), [&](Term Size) {
      return Size == LeadingDim ||
             (!Size.constant() && Model.prove(equals(Size, LeadingDim), Given));
    });
    const bool Blameable =
        (IsOtherSize || LeadingDim.is(1)) &&
        !dependOnOtherFlags(Matrix.LeadingDim, Matrix.Rows) &&
        !keepsOuterLeadingDim(Model, Matrix, LeadingDim, Rows, Each.Values[2]);
    if (Blameable || Model.prove(!Fits, Given))
      return Violation{Values->of(Matrix.Transposed) == true &&
                               !Contract.TransposedBy.empty()
                           ? Problem::LeadingDimTooSmallTransposed
                           : Problem::LeadingDimTooSmall,
                       std::move(*Values)};
    if (Model.Ctx.Strict && !Model.In.Root->isDependentContext() &&
        Model.Ctx.Seen.Code.callersOf(*Model.In.Root).empty())
      return Violation{Problem::LeadingDimUnproven, std::move(*Values)};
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

std::optional<Violation> checkStride(const CallModel &Model,
                                     const MatrixOperand &Matrix) {
  if (!Matrix.Stride || Matrix.Stride->Bounds.High < 0)
    return std::nullopt;
  const Term Stride = Matrix.Stride, Whole = Matrix.LeadingDim * Matrix.Columns;
  const Condition Given =
      Matrix.Used && Model.Batch >= 2 && Matrix.LeadingDim >= Matrix.Rows;
  if (isInBytes(Model, Matrix, *Matrix.Contract->Stride, Stride, Whole))
    if (auto Values = Model.refute(equals(Stride, Whole), Given))
      return Violation{Problem::StrideInBytes, std::move(*Values)};

  const Condition Apart = areApart(Model, Matrix);
  const bool Borrowed = !Stride.is(0) && Stride != Whole &&
                        any_of(Model.Operands, [&](const MatrixOperand &Other) {
                          return &Other != &Matrix && Other.Stride &&
                                 Other.LeadingDim * Other.Columns == Stride &&
                                 Other.LeadingDim != Stride;
                        });
  if (!Matrix.Contract->Written && !Borrowed)
    return std::nullopt;
  // A stride in terms of a free leading dimension is judged with that packed.
  const bool Tied = all_of(Stride->Mentions, [&](const Atom *Symbol) {
    return Model.isTied(Symbol->Alone) ||
           is_contained(Matrix.LeadingDim->Mentions, Symbol);
  });
  const bool Blameable =
      Tied &&
      (Model.isTied(Matrix.LeadingDim) || Stride.is(0) ||
       shareSymbol(Stride->Mentions, Matrix.LeadingDim->Mentions)) &&
      (!Stride.constant() || Stride.is(0) || Matrix.span().constant()) &&
      // Interleaving that the sizes alone do not prove is still what was meant.
      !(Stride == Matrix.Rows && Matrix.LeadingDim != Matrix.Rows);
  std::optional<Valuation> Values = Model.refute(Apart, Given && Stride >= 0);
  if (!Values || !(Blameable || Borrowed || Model.prove(!Apart, Given)))
    return std::nullopt;
  return Violation{Borrowed ? Problem::StrideOfOtherOperand
                            : Problem::OutputsOverlap,
                   std::move(*Values)};
}

/// A test of data inside a loop may be what keeps the counter from its end.
static bool isGatedByData(const CallModel &Model, Term Reach) {
  bool InLoop = false;
  return any_of(Model.Call.Known.facts(), [&](Condition Fact) {
    return any_of(Fact->Mentions, [&](const Atom *Symbol) {
      const Role Is = Model.Ctx.about(Symbol).Is;
      InLoop |= Is == Role::Counter && is_contained(Reach->Mentions, Symbol);
      return InLoop &&
             (Is == Role::Loaded || Symbol->Known == symbolic::Knowledge::Lost);
    });
  });
}

/// Whether a buffer's size is in terms of the call's sizes, and of the end of a
/// loop that moves the call through it.
static bool isSizedForCall(const CallModel &Model, Term Has, Term Needs) {
  const SmallVector<Condition, 16> Path = Model.Call.Known.facts();
  return all_of(Has->Mentions, [&](const Atom *Symbol) {
    return Model.isTied(Symbol->Alone) || any_of(Path, [&](Condition Fact) {
             return Fact->Shape == symbolic::Predicate::Kind::NonNegative &&
                    Fact->Mentions.size() == 2 &&
                    is_contained(Fact->Mentions, Symbol) &&
                    shareSymbol(Fact->Mentions, Needs->Mentions) &&
                    hasCounter(Model, Fact->Value);
           });
  });
}

/// Whether the code has looked at a tensor's shape at all. If not, the sizes
/// are a convention between it and its callers.
static bool isMeasured(const Tensor &Subject) {
  return Subject.RankRead || !Subject.Sizes.empty() ||
         (Subject.Parent && isMeasured(*Subject.Parent));
}

std::optional<Extent> extentOf(const CallModel &Model,
                               const MatrixOperand &Matrix) {
  const Term Has = bufferBytes(Model, Matrix);
  if (!Has || (!Matrix.Indirect && !Matrix.ElementBytes))
    return std::nullopt;
  const analysis::Pointer &Address = *Matrix.address();
  Term Needs;
  Condition Given = Matrix.Used;
  if (Matrix.Indirect) {
    const clang::ASTContext &Context = Model.Ctx.Seen.Context;
    if (!Model.Call.Contract->Groups.empty() &&
        Model.argument(Model.Call.Contract->Groups))
      return std::nullopt;
    Needs = Model.Batch *
            Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity();
  } else {
    MatrixOperand Forwards = Matrix;
    if (Matrix.Contract->IsVector && Matrix.LeadingDim->Bounds.High < 0)
      Forwards.LeadingDim = Matrix.LeadingDim * -1;
    else if (!Matrix.Contract->IsVector)
      Given = Given && Matrix.LeadingDim >= Matrix.Rows;
    Needs = Forwards.span();
    if (Matrix.Stride)
      Needs = Needs + (Model.Batch - 1) * Matrix.Stride;
    Needs = Needs * Matrix.ElementBytes;
  }
  Needs = Needs + Address.Offset;
  if (Matrix.Rows.is(0) || Matrix.Columns.is(0) || Model.Batch.is(0) ||
      any_of(Model.Sizes, [](Term Size) { return Size.is(0); }))
    return std::nullopt;
  // A strided tensor reaches beyond its element count by right.
  if (const Tensor *Of = Address.Region->Of) {
    const Int *Step = Model.traceOf(Matrix.Contract->LeadingDim);
    if (Of->isView() && Of->breaksDensity() && Step &&
        (Step->Traits & Int::Stride))
      return std::nullopt;
    Given = Given && Has >= 1;
  }
  return Extent{Needs, Has, Given};
}

std::optional<Violation> checkExtent(const CallModel &Model,
                                     const MatrixOperand &Matrix) {
  const std::optional<Extent> Reach = extentOf(Model, Matrix);
  const Tensor *Callers = callersTensor(Matrix);
  if (!Reach || (Callers && !isMeasured(*Callers) && !Model.Ctx.Strict))
    return std::nullopt;
  const auto [Needs, Has, Given] = *Reach;
  const analysis::Pointer &Address = *Matrix.address();

  std::optional<Valuation> Values =
      Model.refuteAtMost(Needs, Has, Given && Has >= 0);
  if (!Values || isGatedByData(Model, Needs))
    return std::nullopt;
  const auto IsShape = [&](const Atom *Symbol) {
    const Role Is = Model.Ctx.about(Symbol).Is;
    return Is == Role::Size || Is == Role::Total || Is == Role::Counter ||
           Symbol->Bounds.High - Symbol->Bounds.Low <= 3;
  };
  const bool Blameable =
      Callers
          ? all_of(Needs->Mentions, IsShape)
          : Model.isTied(Needs) && isSizedForCall(Model, Has, Needs) &&
                (!Has.constant() || Has.is(0) || hasCounter(Model, Needs)) &&
                // Blocks of a buffer are in it by preconditions of their own.
                (Address.Offset.constant() ||
                 all_of(Needs->Mentions, [&](const Atom *Symbol) {
                   return is_contained(Has->Mentions, Symbol) ||
                          hasCounter(Model, Symbol->Alone);
                 }));
  if (!Blameable &&
      (!Model.Ctx.Strict || Model.In.Root->isDependentContext()) &&
      !Model.prove(Needs > Has, Given))
    return std::nullopt;
  return Violation{Matrix.Indirect ? Problem::PointerArrayTooShort
                   : Callers       ? Problem::ShapeNotCompared
                                   : Problem::PastAllocation,
                   std::move(*Values), Needs, Has};
}

std::optional<MissingBroadcast> checkBroadcast(const CallModel &Model,
                                               const OperandFault &Reach) {
  const MatrixOperand &Matrix = Model.Operands[Reach.Operand];
  if (!Matrix.Stride || Matrix.Indirect || Matrix.Contract->Written ||
      !Matrix.Contract->Stride->isName())
    return std::nullopt;
  const std::string &Name = Matrix.Contract->Stride->Name;
  const analysis::Buffer &Region = *Matrix.address()->Region;
  const Term Zero = Model.Ctx.Terms.number(0);
  const Term One = Matrix.LeadingDim * Matrix.Columns * Matrix.ElementBytes;
  const bool Single =
      Model.prove(equals(bufferBytes(Model, Matrix), One), Matrix.Used);
  if (!Single && !Region.Of)
    return std::nullopt;
  const Term Count =
      Single ? Term()
             : Model.In.Geometry->size(*Region.Of, 0, Model.Call.Known);
  const CallModel Mended = Model.with(
      {{Name, Single ? Zero : select(equals(Count, 1), Zero, Matrix.Stride)}});
  if (checkExtent(Mended, Mended.Operands[Reach.Operand]))
    return std::nullopt;
  return MissingBroadcast{Reach, Single};
}

} // namespace cuda_tidy::rules
