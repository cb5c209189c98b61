#include "rules/blas/BufferExtent.h"

#include "domain/Thresholds.h"
#include "symbolic/Algebra.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::rules {

Term bufferBytes(const CallModel &Model, const MatrixOperand &Matrix) {
  const domain::Pointer *Address = Matrix.address();
  if (!Address || !Address->Offset || !Address->Region)
    return {};
  if (const Tensor *Of = Address->Region->Of) {
    if (!Matrix.ElementBytes || Matrix.Indirect || Of->Type->ByteStrides)
      return {};
    // A block of columns has its parent's other columns between its rows.
    const int64_t Pointee = Address->Region->Site->Type->pointee().Bytes;
    for (const Tensor *At = Of; At->isView(); At = At->Parent)
      if (Matrix.LeadingDim != Matrix.Rows && At->breaksDensity() &&
          !At->isPermutation())
        Of = At->Parent;
    // Without a dtype, the call is taken to name the right one.
    const int64_t Stated = Model.In.Geometry.elementBytes(*Of, Model.Call.Path),
                  Known = Stated ? Stated : Pointee;
    return Model.In.Geometry.total(*Of, Model.Call.Path) *
           (Known ? Model.In.terms().number(Known) : Matrix.ElementBytes);
  }
  return Address->Region->Bytes ? Address->Region->Bytes->Number : Term();
}

const Tensor *callersTensor(const MatrixOperand &Matrix) {
  const domain::Pointer *Address = Matrix.address();
  const Tensor *Of = Address && Address->Region ? Address->Region->Of : nullptr;
  const Tensor *First = Of;
  while (First && First->Parent)
    First = First->Parent;
  return First && First->How == Tensor::Derivation::Input ? Of : nullptr;
}

/// Whether the call is under a test of data inside a loop, which may stop the
/// loop before its counter gets too large.
static bool isGatedByData(const CallModel &Model, Term Reach) {
  bool InLoop = false;
  return any_of(Model.Call.Path.facts(), [&](Condition Fact) {
    return any_of(Fact->Mentions, [&](const Atom *Symbol) {
      const Role Is = Model.In.about(Symbol).Is;
      InLoop |= Is == Role::Counter && is_contained(Reach->Mentions, Symbol);
      return InLoop &&
             (Is == Role::Loaded || Symbol->Source == Provenance::Unknown);
    });
  });
}

/// Whether a buffer's size is in terms of the call's sizes, and of the end of a
/// loop that moves the call through it.
static bool isSizedForCall(const CallModel &Model, Term Has, Term Needs) {
  const SmallVector<Condition, 16> Path = Model.Call.Path.facts();
  return all_of(Has->Mentions, [&](const Atom *Symbol) {
    return Model.isTied(Symbol->Alone) || any_of(Path, [&](Condition Fact) {
             return Fact->Shape == symbolic::Predicate::Kind::NonNegative &&
                    Fact->Mentions.size() == 2 &&
                    is_contained(Fact->Mentions, Symbol) &&
                    shareSymbol(Fact->Mentions, Needs->Mentions) &&
                    Model.hasCounter(Fact->Value);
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
  const domain::Pointer &Address = *Matrix.address();
  Term Needs;
  Condition Given = Matrix.Used;
  if (Matrix.Indirect) {

    if (!Model.Call.Contract->Groups.empty() &&
        Model.argument(Model.Call.Contract->Groups))
      return std::nullopt;
    Needs = Model.Batch * Model.Ctx.Traces.Code.Builtin.Address->Bytes;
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
  // A view that is read with its own stride spans more than its element count.
  if (const Tensor *Of = Address.Region->Of) {
    const Int *Step = Model.integerOf(Matrix.Contract->LeadingDim);
    if (Of->isView() && Of->breaksDensity() && Step &&
        (Step->Traits & Int::Stride))
      return std::nullopt;
    Given = Given && Has >= 1;
  }
  return Extent{Needs, Has, Given};
}

/// A set-up allocates for a capacity, and the call is for some number up to it.
/// Gives the condition that the two are equal, if the rest of the buffer's size
/// is made of as many of the call's sizes as the rest of the operand's is.
static std::optional<Condition>
atCapacity(const CallModel &Model, const MatrixOperand &Matrix, Term Has) {
  const Term Whole = Matrix.LeadingDim * Matrix.Columns *
                     (Matrix.Stride ? Model.Batch : Has->Owner->number(1));
  if (Model.In.Plan.SetUp.empty() || Has->Sum.size() != 1 ||
      Whole->Sum.size() != 1)
    return std::nullopt;
  const auto &Held = Has->Sum[0].Factors, &Used = Whole->Sum[0].Factors;
  const auto Capacity = to_vector(make_filter_range(
      Held, [&](const Atom *Each) { return !Model.isTied(Each->Alone); }));
  const auto Count = to_vector(make_filter_range(Used, [&](const Atom *Each) {
    const ir::Variable *Name = Model.In.about(Each).Variable;
    return Each->isSymbol() && Name && Name->isParameter() &&
           Name->Owner == Model.In.Root;
  }));
  if (Held.size() < 2 || Held.size() != Used.size() || Capacity.size() != 1 ||
      Count.size() != 1)
    return std::nullopt;
  return equals(Capacity[0]->Alone, Count[0]->Alone);
}

/// As "dim * kv_heads / heads" is of "dim". Nobody sets an object up with a
/// fraction above 1.
static bool isFractionOf(Term Needs, Term Has) {
  return any_of(Needs->Sum, [&](const symbolic::Monomial &Part) {
    return any_of(Part.Factors, [&](const Atom *Each) {
      return Each->Shape == Atom::Kind::Quotient && !Each->Second.constant() &&
             shareSymbol(Each->First->Mentions, Has->Mentions) &&
             !shareSymbol(Each->Second->Mentions, Has->Mentions);
    });
  });
}

/// As "hidden" may be "heads * head_size": apart from their common factors, one
/// is a single setting and the other a product of settings.
static bool mayBeFactored(Term Needs, Term Has) {
  const auto Longest = [](Term Value) {
    SmallVector<const Atom *> Factors;
    for (const symbolic::Monomial &Part : Value->Sum)
      if (Part.Factors.size() > Factors.size())
        Factors.assign(Part.Factors.begin(), Part.Factors.end());
    return Factors;
  };
  SmallVector<const Atom *> Used = Longest(Needs), Held = Longest(Has);
  erase_if(Used, [&](const Atom *Each) {
    const auto *Same = find(Held, Each);
    return Same != Held.end() && Held.erase(Same);
  });
  return std::min(Used.size(), Held.size()) == 1 &&
         Used.size() != Held.size() &&
         all_of(concat<const Atom *>(Used, Held),
                [](const Atom *Each) { return Each->isSymbol(); });
}

/// A set-up may give a buffer that it does not need a token size, as in
/// "training ? n : 1". This is the condition that it did not.
static Condition isRealSize(Term Has) {
  SmallVector<Condition> Real;
  for (const symbolic::Case &Each : symbolic::splitCases({Has}, 1))
    if (!Each.Values[0].constant())
      Real.push_back(Has->Owner->all(Each.Assumed));
  return Real.empty() ? Has->Owner->truth(true) : Has->Owner->any(Real);
}

/// The condition that the call's sizes are as large as the path lets them be,
/// if it tests each against a size of the buffer.
static std::optional<Condition> atTestedCapacity(const CallModel &Model,
                                                 Term Needs, Term Has) {
  std::optional<Condition> All;
  for (const Atom *Size : Needs->Mentions) {
    if (is_contained(Has->Mentions, Size) ||
        Size->Bounds.High - Size->Bounds.Low <= threshold::FlagRange)
      continue;
    const auto *Limit = find_if(Has->Mentions, [&](const Atom *Each) {
      return is_contained(Model.Call.Path.facts(), Size->Alone <= Each->Alone);
    });
    if (Limit == Has->Mentions.end())
      return std::nullopt;
    const Condition Full = equals(Size->Alone, (*Limit)->Alone);
    All = All ? *All && Full : Full;
  }
  return All;
}

/// Whether a loop moves on by one whole operand in each round.
static bool isBatchLoop(const CallModel &Model, const MatrixOperand &Matrix) {
  const std::optional<Term> Round =
      Matrix.Indirect ? std::nullopt
                      : divideExactly(Matrix.address()->Offset,
                                      Matrix.LeadingDim * Matrix.Columns *
                                          Matrix.ElementBytes);
  return Round && Round->atom() && Round->atom()->isSymbol() &&
         Model.hasCounter(*Round);
}

std::optional<Violation> checkExtent(const CallModel &Model,
                                     const MatrixOperand &Matrix) {
  const std::optional<Extent> Reach = extentOf(Model, Matrix);
  const Tensor *Callers = callersTensor(Matrix);
  if (!Reach || (Callers && !isMeasured(*Callers) && !Model.Ctx.Strict))
    return std::nullopt;
  const Term Needs = Reach->Needs, Has = Reach->Has;
  std::optional<Condition> Full = atCapacity(Model, Matrix, Has);
  if (!Full)
    Full = atTestedCapacity(Model, Needs, Has);
  Condition Given = Full ? Reach->Given && *Full : Reach->Given;
  if (!Model.In.Plan.SetUp.empty() && !Has.is(0)) {
    if (isFractionOf(Needs, Has) || (!Full && mayBeFactored(Needs, Has)))
      return std::nullopt;
    Given = Given && Has >= 1 && isRealSize(Has);
  }
  const domain::Pointer &Address = *Matrix.address();

  std::optional<Valuation> Values =
      Model.refuteAtMost(Needs, Has, Given && Has >= 0);
  if (!Values || isGatedByData(Model, Needs))
    return std::nullopt;
  const auto IsShape = [&](const Atom *Symbol) {
    const Role Is = Model.In.about(Symbol).Is;
    return Is == Role::Size || Is == Role::Total || Is == Role::Counter ||
           Symbol->Bounds.High - Symbol->Bounds.Low <= threshold::FlagRange;
  };
  // One status, where the batch needs one for each member.
  const bool IsOneForBatch =
      Has == Matrix.ElementBytes && Matrix.Columns == Model.Batch;
  const bool Blameable =
      Callers ? all_of(Needs->Mentions, IsShape)
              : Model.isTied(Needs) &&
                    (Full || isSizedForCall(Model, Has, Needs)) &&
                    (!Has.constant() || Has.is(0) || Model.hasCounter(Needs) ||
                     IsOneForBatch) &&
                    // Callers see to it that a block at a free offset lies in
                    // the buffer.
                    (Address.Offset.constant() || isBatchLoop(Model, Matrix) ||
                     all_of(Needs->Mentions, [&](const Atom *Symbol) {
                       return is_contained(Has->Mentions, Symbol) ||
                              Model.hasCounter(Symbol->Alone);
                     }));
  if (!Blameable && (!Model.Ctx.Strict || Model.In.Root->IsPattern) &&
      !Model.prove(Needs > Has, Given))
    return std::nullopt;
  return Violation{Matrix.Indirect ? BlasProblem::PointerArrayTooShort
                   : Callers       ? BlasProblem::ShapeNotCompared
                                   : BlasProblem::PastAllocation,
                   std::move(*Values), Needs, Has};
}

std::optional<MissingBroadcast> checkBroadcast(const CallModel &Model,
                                               const OperandFault &Reach) {
  const MatrixOperand &Matrix = Model.Operands[Reach.Operand];
  if (!Matrix.Stride || Matrix.Indirect || Matrix.Contract->Written ||
      !Matrix.Contract->Stride->isName())
    return std::nullopt;
  const std::string &Name = Matrix.Contract->Stride->Name;
  const domain::Buffer &Region = *Matrix.address()->Region;
  const Term Zero = Model.In.terms().number(0);
  const Term One = Matrix.LeadingDim * Matrix.Columns * Matrix.ElementBytes;
  const bool Single =
      Model.prove(equals(bufferBytes(Model, Matrix), One), Matrix.Used);
  if (!Single && !Region.Of)
    return std::nullopt;
  const Term Count =
      Single ? Term() : Model.In.Geometry.size(*Region.Of, 0, Model.Call.Path);
  const CallModel Repeated = Model.with(
      {{Name, Single ? Zero : select(equals(Count, 1), Zero, Matrix.Stride)}});
  if (checkExtent(Repeated, Repeated.Operands[Reach.Operand]))
    return std::nullopt;
  return MissingBroadcast{Reach, Single};
}

} // namespace cuda_tidy::rules
