// Evaluates operators on integers and pointers, and notes where sizes go.

#include "analysis/Interpreter.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

using Use = SizeUse::Kind;
using symbolic::Range;

static Integer wrapped(Integer Number, unsigned Bits, bool Signed) {
  const Range Fits = Range::ofType(Bits, Signed);
  if (Fits.contains(Number))
    return Number;
  const Integer Count = Fits.High - Fits.Low + 1;
  return Number - symbolic::floorDivide(Number - Fits.Low, Count) * Count;
}

Condition Interpreter::truth(const Value *Any) {
  if (const auto *Number = dyn_cast<Int>(Any))
    return !equals(Number->Number, 0);
  if (const auto *Address = dyn_cast<Pointer>(Any))
    return Address->NonNull;
  if (const auto *Both = dyn_cast<Choice>(Any))
    return select(Both->Test, truth(Both->Then), truth(Both->Else));
  return isa<Callable>(Any) ? Terms.truth(true) : Terms.flag(Knowledge::Lost);
}

const Int *Interpreter::boolean(Condition Test, const Expr &Source) {
  return Mem.integer(asTerm(Test), Source.getType(), &Source);
}

const Int *Interpreter::convert(const Int &From, QualType To, const Expr &At) {
  Int Draft;
  Draft.Number = From.Number;
  Draft.Made = Int::Op::Convert;
  Draft.Left = &From;
  Draft.Source = &At;
  if (!To->isIntegralOrEnumerationType() || To->isDependentType())
    return Mem.integer(Draft, To);

  const unsigned Bits = Shared.Context.getIntWidth(To);
  const bool Signed = To->isSignedIntegerOrEnumerationType();
  const bool Fits = Range::ofType(Bits, Signed).contains(From.Number->Bounds);
  const auto *Cast = dyn_cast<CastExpr>(&At);
  const bool Narrows = From.Bits > 32 && Bits <= 32 && !Fits &&
                       !To->isEnumeralType() &&
                       !(Cast && Cast->getCastKind() == CK_FloatingToIntegral);
  if (To->isBooleanType())
    Draft.Number = asTerm(truth(&From));
  else if (const std::optional<Integer> Number = From.Number.constant())
    Draft.Number = Terms.number(wrapped(*Number, Bits, Signed));
  else if (Bits < 32 && !Fits)
    Draft.Number = Terms.symbol(Mem.rangeOf(To), Knowledge::Lost);
  else if (Narrows)
    Draft.Traits = Int::Narrowing;
  const Int *Result = Mem.integer(Draft, To);
  if (Draft.Traits & Int::Narrowing)
    noteSize(Use::Narrowed, Result, At);
  else if (From.Bits <= 32 && Bits > 32)
    noteSize(Use::Widened, Result, At);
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

static std::pair<Term, Int::Op> bitwise(BinaryOperatorKind Op, Term Left,
                                        Term Right, unsigned Bits, Range Fits) {
  symbolic::Algebra &Terms = *Left->Owner;
  const Range Flag{0, 1};
  if (Flag.contains(Left->Bounds) && Flag.contains(Right->Bounds))
    return {asTerm(Op == BO_And  ? Left >= 1 && Right >= 1
                   : Op == BO_Or ? Left >= 1 || Right >= 1
                                 : !equals(Left, Right)),
            Int::Op::Reduce};
  if (Left.constant())
    std::swap(Left, Right);
  const std::optional<Integer> Number = Left.constant(),
                               Mask = Right.constant();
  if (Number && Mask)
    return {Terms.number(Op == BO_And  ? *Number & *Mask
                         : Op == BO_Or ? *Number | *Mask
                                       : *Number ^ *Mask),
            Int::Op::Reduce};
  if (Op == BO_And && Mask)
    if (const std::optional<Term> Exact = masked(Left, *Mask, Bits))
      return {*Exact, wrapped(*Mask, Bits, true) < 0 ? Int::Op::Subtract
                                                     : Int::Op::Reduce};
  if (Op == BO_And) {
    for (Term Side : {Left, Right})
      if (Side->Bounds.Low >= 0)
        Fits = intersection(Fits, {0, Side->Bounds.High});
  } else if (Left->Bounds.Low >= 0 && Right->Bounds.Low >= 0) {
    Fits = intersection(Fits, {0, (Left->Bounds + Right->Bounds).High});
  }
  return {Terms.symbol(Fits, Knowledge::Lost), Int::Op::Reduce};
}

const Value *Interpreter::arithmetic(const Expr &Whole, BinaryOperatorKind Op,
                                     const Value *LeftValue,
                                     const Value *RightValue, QualType Type) {
  const bool IsInteger = Type->isIntegerType() && !Type->isDependentType();
  if (!IsInteger && !(isa<Int>(LeftValue) && isa<Int>(RightValue) &&
                      Op != BO_Div && Type->isRealFloatingType()))
    return Mem.lost(Type);
  const Int *Left = Mem.asInt(LeftValue, Type),
            *Right = Mem.asInt(RightValue, Type);
  const unsigned Bits = IsInteger ? Shared.Context.getIntWidth(Type) : 64;
  const Term A = Left->Number, B = Right->Number;
  Int Draft;
  Draft.Left = Left;
  Draft.Right = Right;
  Draft.Source = &Whole;
  const auto Result = [&](Term Number, Int::Op Made) {
    Draft.Number = Number;
    Draft.Made = Made;
  };
  const std::optional<Integer> Shift = B.constant();
  if (Op == BO_Add)
    Result(A + B, Int::Op::Add);
  else if (Op == BO_Sub)
    Result(A - B, Int::Op::Subtract);
  else if (Op == BO_Mul)
    Result(A * B, Int::Op::Multiply);
  else if (Op == BO_Div)
    Result(A / B, Int::Op::Divide);
  else if (Op == BO_Rem)
    Result(A % B, Int::Op::Reduce);
  else if (Op == BO_And || Op == BO_Or || Op == BO_Xor)
    std::tie(Draft.Number, Draft.Made) =
        bitwise(Op, A, B, Bits, Mem.rangeOf(Type));
  else if (!Shift || *Shift < 0 || *Shift > 64)
    Result(Terms.symbol(Mem.rangeOf(Type), Knowledge::Lost), Int::Op::Reduce);
  else if (Op == BO_Shl)
    Result(A * (Integer(1) << *Shift), Int::Op::Add);
  else
    Result(A / Terms.number(Integer(1) << *Shift), Int::Op::Divide);

  // A limit on "a | b" is one on both, which a fact about its lost value shows.
  if (Op == BO_Or && !A.constant() && !Shift && Draft.Number.atom() &&
      Draft.Number.atom()->isSymbol() &&
      !((Left->Traits | Right->Traits) & Int::NarrowProduct) &&
      !Active->Where->OnDevice)
    assume(Draft.Number >= A && Draft.Number >= B);

  const std::optional<Integer> Constant = Draft.Number.constant();
  if (IsInteger && Constant &&
      (Op != BO_Mul || Type->isUnsignedIntegerType()) &&
      !((Left->Traits | Right->Traits) & Int::NarrowProduct))
    Draft.Number =
        Terms.number(wrapped(*Constant, Bits, Type->isSignedIntegerType()));
  if (IsInteger && Op == BO_Mul && Bits > 32 && !Constant)
    Draft.Traits = Int::WideProduct;
  else if (IsInteger && Op == BO_Mul && Bits <= 32 &&
           Draft.Number->Bounds.High > Mem.rangeOf(Type).High)
    Draft.Traits = Int::NarrowProduct;
  if (Op == BO_Div)
    noteSize(Use::Divided, Left, Whole, Right);
  const Int *Computed = Mem.integer(Draft, Type);
  if (Draft.Traits)
    Seen.Products[Computed] = Mem.Now.Known;
  return Computed;
}

const Value *Interpreter::advance(const Expr &At, const Value *Address,
                                  QualType Element, const Int &Index,
                                  bool Backwards, bool IsSubscript) {
  const Term Bytes =
      Index.Number * (Mem.sizeOf(Element) * (Backwards ? -1 : 1));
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
        Pointer *To = Owner.make(*From);
        To->Offset = From->Offset + Bytes;
        Int Steps;
        Steps.Number = To->Offset;
        Steps.Made = Int::Op::Other;
        Steps.Left = From->Steps;
        Steps.Right = &Index;
        if (!(Index.Traits & Int::Stride))
          return To;
        To->Steps = Mem.integer(Steps, {});
        if (Launched)
          Index.forEachStride([&](const Int &Stride) {
            Launched->Walks[From->Region].insert(&Stride);
          });
        return To;
      });
  if (!Bytes.is(0))
    touch(Address, Moved);
  // "&p[i]" is "p + i".
  const auto *Above =
      dyn_cast_or_null<UnaryOperator>(Shared.Code.parentOf(&At));
  IsSubscript &= !Above || Above->getOpcode() != UO_AddrOf;
  noteSize(Small                     ? Use::Small
           : Active->Where->OnDevice ? Use::DeviceOffset
           : IsSubscript             ? Use::HostSubscript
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

const Value *Interpreter::compare(const Expr &Whole, BinaryOperatorKind Op,
                                  const Value *Left, const Value *Right) {
  const auto *First = dyn_cast<Int>(Left), *Second = dyn_cast<Int>(Right);
  Condition Result;
  if (First && Second) {

    const Term A = First->Number, B = Second->Number;
    Result = Op == BO_LT   ? A < B
             : Op == BO_GT ? A > B
             : Op == BO_LE ? A <= B
             : Op == BO_GE ? A >= B
             : Op == BO_EQ ? areEqual(*First, *Second)
                           : !areEqual(*First, *Second);
    const size_t Earlier = Seen.SizeUses.size();
    noteSize(Use::Compared, First, Whole, Second);
    noteSize(Use::Compared, Second, Whole, First);
    for (SizeUse &Added : llvm::drop_begin(Seen.SizeUses, Earlier))
      Added.Says = Result;
    return boolean(Result, Whole);
  }
  for (const auto &[One, Other] :
       {std::pair(Left, Right), std::pair(Right, Left)})
    if (BinaryOperator::isEqualityOp(Op) && isa<Pointer>(Other) &&
        !cast<Pointer>(Other)->Target)
      return boolean(Op == BO_EQ ? !truth(One) : truth(One), Whole);
  // Floating-point arithmetic on sizes may well be a test of their range.
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Whole))
    for (const Expr *Side : {Binary->getLHS(), Binary->getRHS()})
      if (const auto *Quotient =
              dyn_cast<BinaryOperator>(Side->IgnoreParenCasts());
          Quotient && Side->getType()->isRealFloatingType() &&
          !Side->HasSideEffects(Shared.Context)) {
        ++Muted;
        vet(valueOf(Quotient->getLHS()), Whole);
        --Muted;
      }
  return boolean(Terms.flag(Knowledge::Lost), Whole);
}

const Value *Interpreter::evaluateLogical(const Expr &Whole, bool IsAnd,
                                          const Expr *Left, const Expr *Right) {
  const Condition First = test(Left);
  State Skipped = branch(IsAnd ? First : !First);
  const Condition Second =
      Mem.Now.Reachable ? test(Right) : Terms.truth(!IsAnd);
  const bool AlwaysEvaluated = !Skipped.Reachable;
  Mem.join(std::move(Skipped));
  if (AlwaysEvaluated)
    return boolean(Second, Whole);
  return boolean(IsAnd ? First && Second : First || Second, Whole);
}

const Value *Interpreter::evaluateAssignment(const Expr &Whole,
                                             BinaryOperatorKind Op,
                                             const Expr *Left,
                                             const Expr *Right) {
  const QualType Type = Left->getType();
  const Value *New = valueOf(Right);
  const Value *Address = addressOf(Left);
  if (Op != BO_Assign) {
    Op = BinaryOperator::getOpForCompoundAssignment(Op);
    const Value *Old = Mem.load(Address, Type, Left);
    const auto *Compound = dyn_cast<CompoundAssignOperator>(&Whole);
    if (Type->isPointerType()) {
      New = advance(Whole, Old, Type->getPointeeType(),
                    *Mem.asInt(New, Right->getType()), Op == BO_Sub, false);
    } else {
      const QualType Common =
          Compound ? Compound->getComputationResultType() : Type;
      New = arithmetic(Whole, Op, Old, New, Common);
      if (const auto *Number = dyn_cast<Int>(New);
          Number && !Shared.Context.hasSameUnqualifiedType(Common, Type))
        New = convert(*Number, Type, Whole);
    }
  }
  touch(Address, Written);
  New = held(New, holderOf(Left), &Whole);
  Mem.store(Address, Type, New);
  return Whole.isGLValue() ? Address : New;
}

const Value *Interpreter::evaluateBinary(const Expr &Whole,
                                         BinaryOperatorKind Op,
                                         const Expr *Left, const Expr *Right) {
  if (BinaryOperator::isAssignmentOp(Op))
    return evaluateAssignment(Whole, Op, Left, Right);
  if (BinaryOperator::isLogicalOp(Op))
    return evaluateLogical(Whole, Op == BO_LAnd, Left, Right);
  if (Op == BO_Comma) {
    evaluate(Left);
    return evaluate(Right);
  }
  const Value *First = valueOf(Left), *Second = valueOf(Right);
  if (BinaryOperator::isRelationalOp(Op) || BinaryOperator::isEqualityOp(Op))
    return compare(Whole, Op, First, Second);
  if (Op == BO_Cmp || BinaryOperator::isPtrMemOp(Op))
    return lostResult(Whole);
  if (Op == BO_Add && Right->getType()->isPointerType()) {
    std::swap(Left, Right);
    std::swap(First, Second);
  }
  if (BinaryOperator::isAdditiveOp(Op) && Left->getType()->isPointerType() &&
      !Right->getType()->isPointerType())
    return advance(Whole, First, Left->getType()->getPointeeType(),
                   *Mem.asInt(Second, Right->getType()), Op == BO_Sub, false);
  return arithmetic(Whole, Op, First, Second, Whole.getType());
}

const Value *Interpreter::evaluateUnary(const UnaryOperator &Op) {
  const Expr *Operand = Op.getSubExpr();
  const QualType Type = Operand->getType();
  switch (Op.getOpcode()) {
  case UO_AddrOf:
    return evaluate(Operand);
  case UO_Deref:
    return valueOf(Operand);
  case UO_LNot:
    return boolean(!test(Operand), Op);
  case UO_Plus:
    return valueOf(Operand);
  case UO_Minus:
  case UO_Not:
    return arithmetic(
        Op, BO_Sub,
        Mem.integer(Terms.number(Op.getOpcode() == UO_Not ? -1 : 0), Type),
        valueOf(Operand), Op.getType());
  default:
    break;
  }
  if (!Op.isIncrementDecrementOp())
    return lostResult(Op);
  const Value *Address = addressOf(Operand);
  const Value *Old = Mem.load(Address, Type, Operand);
  const Int *One = Mem.integer(Terms.number(1), {});
  const Value *New = Type->isPointerType()
                         ? advance(Op, Old, Type->getPointeeType(), *One,
                                   Op.isDecrementOp(), false)
                         : arithmetic(Op, Op.isIncrementOp() ? BO_Add : BO_Sub,
                                      Old, One, Type);
  touch(Address, Written);
  Mem.store(Address, Type, held(New, holderOf(Operand), &Op));
  return Op.isGLValue() ? Address : Op.isPostfix() ? Old : New;
}

} // namespace cuda_tidy::analysis
