#include "interp/Arithmetic.h"

#include "domain/OwningObject.h"
#include "interp/Counters.h"

using namespace llvm;

namespace cuda_tidy::interp {

using ir::Operator;
using symbolic::Range;
using Use = SizeUse::Kind;

static Integer wrapped(Integer Number, unsigned Bits, bool Signed) {
  const Range Fits = Range::ofType(Bits, Signed);
  if (Fits.contains(Number))
    return Number;
  const Integer Count = Fits.High - Fits.Low + 1;
  return Number - symbolic::floorDivide(Number - Fits.Low, Count) * Count;
}

const Int *convert(Machine &Running, const Int &From, const ir::Type &To,
                   const Node &At) {
  Memory &Mem = Running.Mem;
  Int Draft;
  Draft.Number = From.Number;
  Draft.Op = Int::Opcode::Convert;
  Draft.Left = &From;
  Draft.Source = &At;
  if (To.Bits == 0)
    return Mem.integer(Draft, To);

  const bool Fits =
      Range::ofType(To.Bits, To.IsSigned).contains(From.Number->Bounds);
  const bool OfFloating =
      At.is(Opcode::Convert) && At.operand().Type->isFloating();
  if (To.isBool())
    Draft.Number = asTerm(Mem.truth(&From));
  else if (const std::optional<Integer> Number = From.Number.constant())
    Draft.Number = Running.Terms.number(wrapped(*Number, To.Bits, To.IsSigned));
  else if (To.Bits < 32 && !Fits)
    Draft.Number = Running.Terms.symbol(rangeOf(To), Provenance::Unknown);
  else if (From.Bits > 32 && To.Bits <= 32 && !Fits && !To.isEnum() &&
           !OfFloating)
    Draft.Traits = Int::Narrowing;
  const Int *Result = Mem.integer(Draft, To);
  if (Draft.Traits & Int::Narrowing)
    Running.Record.noteLimit(Bottleneck::Conversion, *Result, rangeOf(To).High,
                             At);
  else if (From.Bits <= 32 && To.Bits > 32)
    Running.Record.noteSize(Use::Widened, Result, At);
  return Result;
}

/// "x & (2^k - 1)" is a remainder, and "x & -2^k" rounds down.
static std::optional<Term> masked(Term Number, Integer Mask, unsigned Bits) {
  Mask = wrapped(Mask, Bits, /*Signed=*/true);
  const Integer Period = Mask < 0 ? -Mask : Mask + 1;
  if ((Period & (Period - 1)) != 0 || (Mask >= 0 && Number->Bounds.Low < 0))
    return std::nullopt;
  const Term Rest = Number % Number->Owner->number(Period);
  return Mask < 0 ? Number - Rest : Rest;
}

using Computed = std::pair<Term, Int::Opcode>;

static Computed bitwise(Operator Op, Term Left, Term Right, unsigned Bits,
                        Range Fits) {
  symbolic::Algebra &Terms = *Left->Owner;
  const bool IsAnd = Op == Operator::BitAnd, IsOr = Op == Operator::BitOr;
  const Range Flag{0, 1};
  if (Flag.contains(Left->Bounds) && Flag.contains(Right->Bounds))
    return {asTerm(IsAnd  ? Left >= 1 && Right >= 1
                   : IsOr ? Left >= 1 || Right >= 1
                          : !equals(Left, Right)),
            Int::Opcode::Reduce};
  if (Left.constant())
    std::swap(Left, Right);
  const std::optional<Integer> Number = Left.constant(),
                               Mask = Right.constant();
  if (Number && Mask)
    return {Terms.number(IsAnd  ? *Number & *Mask
                         : IsOr ? *Number | *Mask
                                : *Number ^ *Mask),
            Int::Opcode::Reduce};
  if (IsAnd && Mask)
    if (const std::optional<Term> Exact = masked(Left, *Mask, Bits))
      return {*Exact, wrapped(*Mask, Bits, true) < 0 ? Int::Opcode::Subtract
                                                     : Int::Opcode::Reduce};
  if (IsAnd) {
    for (Term Side : {Left, Right})
      if (Side->Bounds.Low >= 0)
        Fits = intersection(Fits, {0, Side->Bounds.High});
  } else if (Left->Bounds.Low >= 0 && Right->Bounds.Low >= 0) {
    Fits = intersection(Fits, {0, (Left->Bounds + Right->Bounds).High});
  }
  return {Terms.symbol(Fits, Provenance::Unknown), Int::Opcode::Reduce};
}

static Computed compute(Operator Op, Term Left, Term Right, unsigned Bits,
                        const ir::Type &Type) {
  switch (Op) {
  case Operator::Add:
    return {Left + Right, Int::Opcode::Add};
  case Operator::Subtract:
    return {Left - Right, Int::Opcode::Subtract};
  case Operator::Multiply:
    return {Left * Right, Int::Opcode::Multiply};
  case Operator::Divide:
    return {Left / Right, Int::Opcode::Divide};
  case Operator::Remainder:
    return {Left % Right, Int::Opcode::Reduce};
  case Operator::ShiftLeft:
  case Operator::ShiftRight:
    break;
  default:
    return bitwise(Op, Left, Right, Bits, rangeOf(Type));
  }
  symbolic::Algebra &Terms = *Left->Owner;
  const std::optional<Integer> Shift = Right.constant();
  if (!Shift || *Shift < 0 || *Shift > 64)
    return {Terms.symbol(rangeOf(Type), Provenance::Unknown),
            Int::Opcode::Reduce};
  const Integer Scale = Integer(1) << *Shift;
  return Op == Operator::ShiftLeft
             ? Computed{Left * Scale, Int::Opcode::Add}
             : Computed{Left / Terms.number(Scale), Int::Opcode::Divide};
}

/// Unsigned sums wrap, so "size() + -1" is one less, and not 2^64 - 1 more.
static Term asAddend(const Int &Operand) {
  const std::optional<Integer> Given = Operand.Number.constant(),
                               Original = Operand.core().Number.constant();
  return Given && Original && *Original < 0 &&
                 *Given == wrapped(*Original, Operand.Bits, /*Signed=*/false)
             ? Operand.core().Number
             : Operand.Number;
}

const Value *arithmetic(Machine &Running, const Node &Whole, Operator Op,
                        const Value *LeftValue, const Value *RightValue,
                        const ir::Type &Type) {
  Memory &Mem = Running.Mem;
  const bool IsInteger = Type.isInteger() && Type.Bits > 0;
  if (!IsInteger && !(isa<Int>(LeftValue) && isa<Int>(RightValue) &&
                      Op != Operator::Divide && Type.isFloating()))
    return Mem.unknown(Type);
  const Int *Left = Mem.asInt(LeftValue, Type),
            *Right = Mem.asInt(RightValue, Type);
  const unsigned Bits = IsInteger ? Type.Bits : 64;
  const bool MayHaveWrapped =
      (Left->Traits | Right->Traits) & Int::NarrowProduct;
  Int Draft;
  Draft.Left = Left;
  Draft.Right = Right;
  Draft.Source = &Whole;
  std::tie(Draft.Number, Draft.Op) =
      Op == Operator::Add || Op == Operator::Subtract
          ? compute(Op, Op == Operator::Add ? asAddend(*Left) : Left->Number,
                    asAddend(*Right), Bits, Type)
          : compute(Op, Left->Number, Right->Number, Bits, Type);

  if (const symbolic::Atom *Result = Draft.Number.atom(),
      *Field = (Left->Number.constant() ? Right : Left)->Number.atom();
      Op == Operator::BitAnd && Result && Result->isSymbol() && Field &&
      Field->isSymbol())
    Mem.Owner.describe(Result).FlagOf = Mem.Owner.about(Field).From;
  // A later limit on "a | b" is a limit on both.
  if (Op == Operator::BitOr && !Left->Number.constant() &&
      !Right->Number.constant() && Draft.Number.atom() &&
      Draft.Number.atom()->isSymbol() && !MayHaveWrapped &&
      !Running.isOnDevice())
    Mem.assume(Draft.Number >= Left->Number && Draft.Number >= Right->Number);

  const bool Multiplies = IsInteger && Op == Operator::Multiply;
  const std::optional<Integer> Constant = Draft.Number.constant();
  if (IsInteger && Constant && (!Multiplies || !Type.IsSigned) &&
      !MayHaveWrapped)
    Draft.Number =
        Running.Terms.number(wrapped(*Constant, Bits, Type.IsSigned));
  if (Multiplies && Bits > 32 && !Constant)
    Draft.Traits = Int::WideProduct;
  else if (Multiplies && Bits <= 32 &&
           Draft.Number->Bounds.High > rangeOf(Type).High)
    Draft.Traits = Int::NarrowProduct;
  if (Op == Operator::Divide)
    Running.Record.noteSize(Use::Divided, Left, Whole, Right);
  if (const Int &Total = Left->core(), &Width = Right->core();
      Op == Operator::Divide && Total.Measures == Int::Measure::Total &&
      Total.Of && Width.Of == Total.Of && Width.Dimension == -1)
    Total.Of->RowsCounted = true;
  const Int *Result = Mem.integer(Draft, Type);
  if (Draft.Traits)
    Running.Trace.Products[Result] = Mem.Now.Path;
  if (Op == Operator::Subtract && (Right->Traits & Int::NarrowProduct))
    Running.Trace.Differences.push_back(Result);
  return Result;
}

const Value *advance(Machine &Running, const Node &At, const Value *Address,
                     const ir::Type &Element, const Int &Index, Move How) {
  Memory &Mem = Running.Mem;
  const Term Bytes =
      Index.Number * (Element.stepBytes() * (How == Move::Backwards ? -1 : 1));
  bool Small = true, Whole = true;
  const Value *Result =
      Mem.map(Address, [&](const Value *One) -> const Value * {
        const auto *From = dyn_cast<Pointer>(One);
        if (From && !From->Target)
          return One;
        Small &= From && From->Region && From->Region->Small;
        Whole &= From && From->Offset && From->Offset.is(0);
        if (Bytes.is(0))
          return One;
        if (!From || !From->Offset)
          return Mem.unknown();
        Pointer *To = Mem.Owner.make(*From);
        To->Offset = From->Offset + Bytes;
        if (Running.Trace.Plan.RecordsLayouts)
          if (const OwningObject *Of = owningObject(Mem, To))
            Running.Trace.LayoutUses.push_back(
                {Running.Record.point(&At), Of, To->Offset});
        Running.Record.noteStep(*To, Index);
        if (!(Index.Traits & Int::Stride))
          return To;
        Int Steps;
        Steps.Number = To->Offset;
        Steps.Op = Int::Opcode::Other;
        Steps.Left = From->Steps;
        Steps.Right = &Index;
        To->Steps = Mem.integer(Steps);
        if (KernelAccesses *Kernel = Running.Record.Kernel)
          Index.forEachStride([&](const Int &Stride) {
            Kernel->Walks[From->Region].insert(&Stride);
          });
        return To;
      });
  if (!Bytes.is(0))
    Running.Record.touch(Address, Moved);
  // "&p[i]" is "p + i".
  const bool Accesses = How == Move::Subscript &&
                        !(At.Parent && At.Parent->is(Opcode::AddressOf));
  Running.Record.noteSize(Small                  ? Use::Small
                          : Running.isOnDevice() ? Use::DeviceOffset
                          : Accesses             ? Use::HostSubscript
                                                 : Use::HostOffset,
                          &Index, At, nullptr, Whole && !Small);
  return Result;
}

/// "(int)n == n" says that n fits, although integers here never wrap.
static Condition areEqual(const Int &First, const Int &Second) {
  if (First.Number != Second.Number)
    return equals(First.Number, Second.Number);
  const auto Narrowest = [](const Int *Step) {
    Range Fits;
    for (; Step != &Step->core(); Step = Step->Left)
      Fits = intersection(Fits, Range::ofType(Step->Bits, Step->Signed));
    return intersection(Fits, Range::ofType(Step->Bits, Step->Signed)).High;
  };
  const Integer Left = Narrowest(&First), Right = Narrowest(&Second);
  return Left == Right ? First.Number->Owner->truth(true)
                       : First.Number <= std::min(Left, Right);
}

Condition compare(Machine &Running, const Node &Whole, const Int &Left,
                  const Int &Right) {
  const Operator Op = Whole.Computes;
  const Term A = Left.Number, B = Right.Number;
  const Condition Result = Op == Operator::Less      ? A < B
                           : Op == Operator::Greater ? A > B
                           : Op == Operator::AtMost  ? A <= B
                           : Op == Operator::AtLeast ? A >= B
                           : Op == Operator::Equal   ? areEqual(Left, Right)
                                                     : !areEqual(Left, Right);
  noteBound(Running, Whole, Left, Right);
  for (const auto &[One, Other] :
       {std::pair(&Left, &Right), std::pair(&Right, &Left)})
    if (SizeUse *Added =
            Running.Record.noteSize(Use::Compared, One, Whole, Other))
      Added->Says = Result;
  return Result;
}

} // namespace cuda_tidy::interp
