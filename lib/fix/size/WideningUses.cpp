// The uses of a widened value that are known to keep their meaning.

#include "fix/OtherBuilds.h"
#include "fix/size/Widening.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

/// For a use that sees all the bits of a value.
void Widening::requireNoWrap(const Expr &Value, State How) {
  if (How.Grew == Growth::None)
    return;
  const Destinations Ends = Index->destinations(Value);
  if (Ends.isSize())
    return;
  if (Ends.Scrambled ||
      (How.Grew == Growth::Scaled && wasUnsigned(Value) && !Ends.Other))
    refuse();
  else if (How.Grew == Growth::Scaled)
    review();
}

/// For a use that took a negative value for a large one.
void Widening::requireNoSignChange(const Expr &Value) {
  const Sign Its = Index->SignOf.of(Value);
  if (mayBeNegative(Its))
    refuse();
  else if (Its == Sign::IfSizesAre)
    review();
}

void Widening::checkMacrosAround(const Stmt &User) {
  const auto *Call = dyn_cast<CallExpr>(&User);
  const auto *Value = dyn_cast<Expr>(&User);
  if (isa<ImplicitCastExpr>(User)) {
    if (const Stmt *Above = Ctx->Code.parentOf(&User))
      checkMacrosAround(*Above);
    return;
  }
  const MacroRisk Risk = riskAt(*Ctx, Call    ? Call->getRParenLoc()
                                      : Value ? Value->getExprLoc()
                                              : User.getBeginLoc());
  if (Risk == MacroRisk::DefinedOtherwise)
    refuse();
  else if (Risk == MacroRisk::PrintsArgument)
    review();
}

/// Whether sums and products alone lead from a value to a pointer.
static bool isOnlyOffset(const lower::SyntaxIndex &Code, const Expr &Value) {
  for (const Stmt *At = Code.parentOf(&Value); At; At = Code.parentOf(At)) {
    const auto *Op = dyn_cast<BinaryOperator>(At);
    if (isa<ArraySubscriptExpr>(At) || (Op && Op->getType()->isPointerType()))
      return true;
    if (!isa<CastExpr, ParenExpr>(At) &&
        !(Op && (Op->isAdditiveOp() || Op->getOpcode() == BO_Mul)))
      break;
  }
  return false;
}

void Widening::visitConversion(const Expr &Value, QualType To, State How) {
  if (To->isVoidType())
    return;
  const bool ToInteger = To->isIntegerType() && !To->isBooleanType();
  if (To->isDependentType() || To->isEnumeralType() ||
      !(To->isIntegerType() || To->isRealFloatingType()) ||
      (ToInteger && !Signed && To->isSignedIntegerType()))
    return refuse();
  if (!ToInteger && How.Grew == Growth::Scaled && wasUnsigned(Value))
    return refuse();
  requireNoWrap(Value, How);
  if (!wasUnsigned(Value) || To->isBooleanType())
    return;
  if (!ToInteger)
    return requireNoSignChange(Value);
  // An offset that was negative pointed four billion elements away.
  const Sign Its = Index->SignOf.of(Value);
  if (Its == Sign::NonNegative || isOnlyOffset(Ctx->Code, Value))
    return;
  const bool IsTested =
      To->isSignedIntegerType() && Index->destinations(Value).Compared;
  if (Its == Sign::Negative || (Its == Sign::Difference && IsTested))
    refuse();
  else if (mayBeNegative(Its) || IsTested)
    review();
}

void Widening::visitCast(const CastExpr &Cast, const Expr &Value, State How) {
  const QualType To = Cast.getType();
  const bool IsImplicit = isa<ImplicitCastExpr>(Cast) &&
                          !cast<ImplicitCastExpr>(Cast).isPartOfExplicitCast();
  const CastKind Kind = Cast.getCastKind();
  const Stmt *Above = Ctx->Code.parentOf(&Cast);
  if (Kind == CK_LValueToRValue ||
      (IsImplicit && (Kind == CK_NoOp || Kind == CK_ConstructorConversion)))
    return mark(Cast, How);
  if (Kind == CK_ArrayToPointerDecay)
    return isa_and_nonnull<ArraySubscriptExpr>(Above)
               ? mark(*cast<Expr>(Above), How)
               : refuse();
  if (const auto *Written =
          IsImplicit
              ? nullptr
              : dyn_cast<Expr>(isa<ImplicitCastExpr>(Cast) ? Above : &Cast);
      Written && Index->Text.isDependent(*Written))
    review();

  if (isNarrow(To, Ctx->AST)) {
    // One between int and unsigned goes with the 32-bit operation that needed
    // it.
    if (IsImplicit && Ctx->AST.getIntWidth(To) == 32)
      return mark(Cast, How);
    const bool Fits = How.Is == Size::FitsStill ||
                      (How.Is == Size::Quotient &&
                       Index->destinations(Value).isOnlyLaunchShape());
    if (!Fits || (IsImplicit && isa_and_nonnull<InitListExpr>(Above)))
      refuse();
    return;
  }
  // Braces refuse a conversion that could lose something.
  const auto *Built = dyn_cast_or_null<CXXConstructExpr>(Above);
  if (IsImplicit && Ctx->AST.getLangOpts().CPlusPlus &&
      (isa_and_nonnull<InitListExpr>(Above) ||
       (Built && Built->isListInitialization())) &&
      !(To->isIntegerType() && To->isSignedIntegerType() == Signed))
    return refuse();
  // Beside a template's type, it is converted otherwise in another
  // instantiation.
  if (const auto *Op = dyn_cast_or_null<BinaryOperator>(Above);
      Op && IsImplicit && Index->Text.isDependent(*Op) &&
      !Op->getType()->isPointerType() &&
      (!To->isIntegerType() || Index->Text.mayHaveOtherInstances(*Op)))
    review();
  const Stmt *User = Above;
  while (isa_and_nonnull<ImplicitCastExpr, MaterializeTemporaryExpr>(User))
    User = Ctx->Code.parentOf(User);
  if (const std::optional<CallParts> Call =
          IsImplicit && User ? CallParts::of(*User) : std::nullopt) {
    if (Call->Callee)
      checkOtherCallees(*cast<Expr>(User), *Call->Callee);
    else if (Index->Text.isDependent(*cast<Expr>(User)))
      review();
  }
  Conversions.insert(&Cast);
  visitConversion(Value, To, How);
}

void Widening::visitUnary(const UnaryOperator &Op, State How) {
  if (Op.isIncrementDecrementOp())
    Holders.contains(Index->Flow.holderOf(*Op.getSubExpr())) ? mark(Op, How)
                                                             : refuse();
  else if (Op.getOpcode() == UO_LNot)
    requireNoWrap(*Op.getSubExpr(), How);
  else if (Op.getOpcode() == UO_Plus ||
           (Op.getOpcode() == UO_Minus && !wasUnsigned(Op)))
    mark(Op, How);
  else
    refuse();
}

void Widening::visitStore(const ValueDecl *Holder, const Expr &Value,
                          State How) {
  const QualType Type = Holder ? heldType(*Holder) : Value.getType();
  if (!isNarrow(Type, Ctx->AST))
    return visitConversion(Value, Type, How);
  if (Holder && Type->getContainedAutoType())
    return widenHolder(*Holder, How);
  // What stays in 32 bits gets the bits that it got before.
  if (How.Is == Size::FitsStill ||
      (How.Is == Size::Quotient &&
       Index->destinations(Value).isOnlyLaunchShape()))
    return;
  Holder ? widenHolder(*Holder, {Size::Full, How.Grew}) : refuse();
}

void Widening::visitExtreme(const CallExpr &Call, bool IsMin, const Expr &Value,
                            State How) {
  const Expr &Other = *Call.getArg(Call.getArg(0) == &Value);
  const auto *Name = dyn_cast<DeclRefExpr>(Call.getCallee()->IgnoreImpCasts());
  const FunctionDecl &Callee = *Call.getDirectCallee();
  if (!Name || Name->hasExplicitTemplateArgs() ||
      Index->Text.isDependent(Call) || !Ctx->Libraries.contains(Callee) ||
      !(Callee.getPrimaryTemplate() || isOverloaded(Callee)) ||
      !isNarrow(Call.getType(), Ctx->AST))
    return refuse();
  // Which overloads there are differs between compilers, host and device.
  if (!Callee.getPrimaryTemplate())
    review();
  if (wasUnsigned(Call))
    for (const Expr *Argument : Call.arguments())
      requireNoSignChange(*Argument);
  requireNoWrap(Value, How);
  Extremes.insert(&Call);
  // Each twin's text gets the type too, even one with no wide argument.
  for (const Expr *Twin : Index->Text.twinsOf(Call))
    if (Twin != &Call)
      isNarrow(Twin->getType(), Ctx->AST) ? mark(*Twin, {Size::FitsStill})
                                          : refuse();
  mark(Call, IsMin && (!widens(Other) || Wide[&Other].Is == Size::FitsStill)
                 ? State{Size::FitsStill}
                 : How);
}

/// Another build or instantiation may run a function that takes other types.
void Widening::checkOtherCallees(const Expr &Call, const FunctionDecl &Callee) {
  if (isDeclaredOtherwise(*Ctx, Callee, Call.getExprLoc()))
    refuse();
  else if (Index->Text.isChosenByTemplate(Call))
    Index->Text.mayHaveOtherInstances(Call) ? refuse() : review();
}

void Widening::visitCall(const Expr &Call, const CallParts &Parts,
                         const Expr &Value, State How) {
  const FunctionDecl *Callee = Parts.Callee;
  const size_t Position =
      llvm::find(Parts.Arguments, &Value) - Parts.Arguments.begin();
  if (!Callee || Position >= Callee->getNumParams())
    return refuse();
  checkOtherCallees(Call, *Callee);
  if (const std::optional<kb::Effect> Does = effectOf(*Ctx, Callee);
      (Does == kb::Effect::Min || Does == kb::Effect::Max) &&
      Parts.Arguments.size() == 2)
    return visitExtreme(cast<CallExpr>(Call), Does == kb::Effect::Min, Value,
                        How);
  // A standard stream prints the same number from any type of 32 bits or more.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
      Method && Method->getOverloadedOperator() == OO_LessLess &&
      Method->getParent()->isInStdNamespace()) {
    // Except in hexadecimal, where a negative one shows its width.
    const RawNames &Names = Ctx->namesAround(Call.getExprLoc());
    (Names.Mentions.contains("hex") || Names.Mentions.contains("oct")) &&
            mayBeNegative(Index->SignOf.of(Value))
        ? refuse()
        : review();
    return visitConversion(Value, Ctx->AST.LongDoubleTy, How);
  }

  const FunctionDecl *Pattern = Callee->getTemplateInstantiationPattern(false);
  const bool IsDeduced =
      Pattern &&
      (Position >= Pattern->getNumParams() ||
       Pattern->getParamDecl(Position)->getType()->isDependentType());
  if (IsDeduced || isOverloaded(*Callee) ||
      Callee->getParamDecl(Position)->getType()->isReferenceType())
    return refuse();
  if (const auto *Built = dyn_cast<CXXConstructExpr>(&Call);
      Built && Built->isListInitialization())
    How.Is = Size::Full;
  visitStore(Index->Flow.receiverOf(Value), Value, How);
}

/// Whether a statement takes an expression only for its effect, or as a test.
static bool ignoresWidth(const lower::SyntaxIndex &Code, const Stmt &User) {
  return isa<IfStmt, ForStmt, WhileStmt, DoStmt, SwitchCase, LabelStmt,
             CXXForRangeStmt>(User) ||
         (isa<CompoundStmt>(User) &&
          !isa_and_nonnull<StmtExpr>(Code.parentOf(&User)));
}

static bool capturesByName(const LambdaExpr &Lambda, const Expr &Value) {
  for (const auto [Capture, Given] :
       llvm::zip(Lambda.captures(), Lambda.capture_inits()))
    if (Given == &Value)
      return !Lambda.isInitCapture(&Capture);
  return false;
}

void Widening::visit(const Expr &Value, State How) {
  const Stmt *Above = Ctx->Code.parentOf(&Value);
  const ValueDecl *Receiver = Index->Flow.receiverOf(Value);
  const auto *Op = dyn_cast_or_null<BinaryOperator>(Above);
  if (Above)
    checkMacrosAround(*Above);
  // A signed value that became unsigned is right only in its low bits, so sums
  // and products alone may take it on to where it was made unsigned before.
  if (const auto *Cast = dyn_cast_or_null<CastExpr>(Above);
      !Signed && !Value.getType()->isUnsignedIntegerType() &&
      !Value.isGLValue() && !isa_and_nonnull<ParenExpr>(Above) &&
      !(Cast && Cast->getType()->isUnsignedIntegerType()) &&
      !(Op && Op->getType()->isIntegerType() &&
        (Op->isAdditiveOp() || Op->getOpcode() == BO_Mul)))
    return refuse();

  if (const std::optional<CallParts> Call =
          Above ? CallParts::of(*Above) : std::nullopt)
    return visitCall(*cast<Expr>(Above), *Call, Value, How);
  if (Op)
    return visitOperator(*Op, Value, How);
  if (const auto *List = dyn_cast_or_null<InitListExpr>(Above)) {
    How.Is = Size::Full;
    if (!List->getType()->isRecordType())
      return mark(*List, How);
  }
  if (Receiver)
    return visitStore(Receiver, Value, How);
  if (!Above)
    return refuse();
  if (const auto *Cast = dyn_cast<CastExpr>(Above))
    return visitCast(*Cast, Value, How);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Above))
    return visitUnary(*Unary, How);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Above)) {
    if (Choice->getCond() == &Value)
      return requireNoWrap(Value, How);
    const Expr &Other =
        *(Choice->getTrueExpr() == &Value ? Choice->getFalseExpr()
                                          : Choice->getTrueExpr());
    if (Index->Text.isDependent(Other))
      review();
    makeExact(Other);
    return mark(*Choice, How);
  }
  if (isa<ParenExpr, FullExpr, MaterializeTemporaryExpr>(Above))
    return mark(*cast<Expr>(Above), How);
  const auto *Lambda = dyn_cast<LambdaExpr>(Above);
  const auto *New = dyn_cast<CXXNewExpr>(Above);
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Above);
  const bool IsOffset =
      Element && (Element->getBase()->getType()->isPointerType() ||
                  Element->getBase()->getType()->isArrayType());
  if (!IsOffset && !(New && New->getArraySize() == &Value) &&
      !(Lambda && capturesByName(*Lambda, Value)) &&
      !ignoresWidth(Ctx->Code, *Above))
    refuse();
}

} // namespace cuda_tidy::fix
