// Evaluates names, members, casts, literals and initialisers.

#include "analysis/Effects.h"
#include "analysis/ListView.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy::analysis {

static std::optional<Integer> toInteger(const llvm::APSInt &Number) {
  if (Number.getSignificantBits() > 64 && Number.getActiveBits() > 64)
    return std::nullopt;
  return Number.isSigned() ? Integer(Number.getSExtValue())
                           : Integer(Number.getZExtValue());
}

const Value *Interpreter::temporary(const Value *Contents) {
  const Pointer *Address =
      Mem.allocate({Object::Lifetime::Temporary}, Contents);
  Active->Temporaries.push_back(Address->Target);
  return Address;
}

const Value *Interpreter::lostResult(const Expr &Expression) {
  const Value *Lost = Mem.lost(Expression.getType());
  return Expression.isGLValue() ? Mem.allocate({}, Lost) : Lost;
}

const Value *Interpreter::held(const Value *Stored, const ValueDecl *Holder,
                               const Expr *Source) {
  const auto *Number = dyn_cast<Int>(Stored);
  if (!Number)
    return Stored;
  if (const symbolic::Atom *Symbol = Number->Number.atom();
      Symbol && Symbol->isSymbol() && isa_and_nonnull<VarDecl>(Holder) &&
      !Holder->getType()->isArrayType() &&
      !Holder->getType()->isPointerType() && !Owner.about(Symbol).Variable) {
    SymbolInfo &Info = Owner.describe(Symbol);
    const bool InRoot =
        Active->Where->Depth == 0 && (Source || isa<ParmVarDecl>(Holder));
    if (InRoot || (Info.Name.empty() && !isa<ParmVarDecl>(Holder)))
      Info.Variable = Holder;
  }
  Int Draft;
  Draft.Number = Number->Number;
  Draft.Made = Int::Op::Held;
  Draft.Left = Number;
  Draft.Holder = Holder;
  Draft.Source = Source;
  Draft.Bits = Number->Bits;
  Draft.Signed = Number->Signed;
  return Mem.integer(Draft, {});
}

const Value *Interpreter::valueOf(const Expr *Expression) {
  const Value *Result = evaluate(Expression);
  return Expression->isGLValue()
             ? Mem.load(Result, Expression->getType(), Expression)
             : Result;
}

const Value *Interpreter::addressOf(const Expr *Expression) {
  const Value *Result = evaluate(Expression);
  return Expression->isGLValue() ? Result : temporary(Result);
}

const Int *Interpreter::intOf(const Expr *Expression) {
  return Mem.asInt(valueOf(Expression), Expression->getType());
}

const Value *Interpreter::evaluate(const Expr *Expression) {
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  ++Steps;
  Seen.Truncated |= Nesting > MaxNesting;
  // The parenthesised initialiser of a template's member has no type.
  if (Nesting > MaxNesting || !Mem.Now.Reachable ||
      Expression->getType().isNull())
    return Mem.unknown();
  return dispatch(*Expression->IgnoreParens());
}

const Value *Interpreter::evaluateConstant(const Expr &Expression) {
  Expr::EvalResult Result;
  if (Expression.isValueDependent() || !Expression.isPRValue() ||
      !Expression.EvaluateAsRValue(Result, Shared.Context) ||
      Result.HasSideEffects)
    return nullptr;
  llvm::APSInt Number(65, /*isUnsigned=*/false);
  bool Exact = Result.Val.isInt();
  if (Exact)
    Number = Result.Val.getInt();
  else if (Result.Val.isFloat())
    Result.Val.getFloat().convertToInteger(Number, llvm::APFloat::rmTowardZero,
                                           &Exact);
  const std::optional<Integer> Whole = Exact ? toInteger(Number) : std::nullopt;
  if (!Whole)
    return nullptr;
  Int Draft;
  Draft.Number = Terms.number(*Whole);
  Draft.Source = &Expression;
  Draft.Traits = isa<UnaryExprOrTypeTraitExpr>(Expression) ? Int::SizeOf : 0U;
  return Mem.integer(Draft, Expression.getType());
}

const Value *Interpreter::variableAddress(const ValueDecl &Variable) {
  if (const Value *Address = Active->Addresses.lookup(&Variable))
    return Address;
  const Decl *First = Variable.getCanonicalDecl();
  if (const Value *Address = Globals.lookup(First))
    return Address;

  // A global, or a constant that a lambda uses without capturing it.
  const QualType Type = Variable.getType().getNonReferenceType();
  const auto *Global = dyn_cast<VarDecl>(&Variable);
  const VarDecl *Definition = nullptr;
  const Expr *Initialiser =
      Global ? Global->getAnyInitializer(Definition) : nullptr;
  const bool IsUsers = Global && !Shared.Libraries.contains(*Global);
  const bool Fixed =
      Initialiser && !Variable.getType()->isReferenceType() &&
      (Type.isConstant(Shared.Context) ||
       (IsUsers && !Shared.Code.mayChange(*Global) &&
        (Shared.Code.hasMain() || !Global->isExternallyVisible())));
  Globals[First] = Mem.unknown();
  const Value *Contents = nullptr;
  if (Fixed && Type->isIntegralOrEnumerationType() &&
      !Initialiser->isValueDependent())
    if (const APValue *Known = Definition->evaluateValue();
        Known && Known->isInt())
      if (const std::optional<Integer> Number = toInteger(Known->getInt()))
        Contents = Mem.integer(Terms.number(*Number), Type, Initialiser);
  if (!Contents && Fixed && IsUsers && Global->hasGlobalStorage()) {
    ++Muted;
    Contents = valueOf(Initialiser);
    --Muted;
  }
  if (!Contents) {
    // A constant whose value is elsewhere is not free to be anything.
    const bool Free = IsUsers && Global->hasGlobalStorage() &&
                      !Type.isConstant(Shared.Context) &&
                      !Global->hasAttr<CUDASharedAttr>();
    Contents =
        Mem.fresh(Type, {.Known = Free ? Knowledge::Input : Knowledge::Lost,
                         .Private = true});
    if (const auto *Number = dyn_cast<Int>(Contents); Number && Free)
      Seen.StoredInputs.push_back({nullptr, &Variable, Number->Number});
  }
  return Globals[First] = Mem.allocate({.Declaration = &Variable},
                                       held(Contents, &Variable, Initialiser));
}

const Value *Interpreter::evaluateName(const DeclRefExpr &Name) {
  const ValueDecl *Named = Name.getDecl();
  if (const auto *Function = dyn_cast<FunctionDecl>(Named)) {
    Callable *Target = Owner.make<Callable>();
    Target->Function = Function;
    return Target;
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(Named))
    return Binding->getBinding() && !Binding->getHoldingVar()
               ? evaluate(Binding->getBinding())
               : lostResult(Name);
  if (isa<VarDecl>(Named))
    return variableAddress(*Named);
  const Value *Constant = evaluateConstant(Name);
  return Constant ? Constant : lostResult(Name);
}

const Value *Interpreter::evaluateMember(const MemberExpr &Member) {
  const ValueDecl *Named = Member.getMemberDecl();
  if (isa<VarDecl>(Named))
    return variableAddress(*Named);
  if (!isa<FieldDecl>(Named)) {
    const Value *Constant = evaluateConstant(Member);
    return Constant ? Constant : lostResult(Member);
  }
  const Expr *Base = Member.getBase();
  const Value *Whole = Member.isArrow() ? valueOf(Base) : addressOf(Base);
  const QualType Type =
      Member.isArrow() ? Base->getType()->getPointeeType() : Base->getType();
  const bool OfTensor = Shared.Libraries.tensorType(Type);
  if (OfTensor && isa<Pointer>(Whole))
    assume(truth(Whole));
  const kb::Function *Known = OfTensor || Shared.Libraries.isHardwareType(Type)
                                  ? Shared.Libraries.contractOf(*Named).Function
                                  : nullptr;
  // A struct that is filled in by hand no longer has the layout that it had.
  if (Known && OfTensor && Shared.Code.isAssigned(Member)) {
    Mem.store(Whole, Type, Mem.lost(Type));
    return lostResult(Member);
  }
  const Value *Address =
      Known ? Effects::apply(*this, *Known,
                             {.At = &Member,
                              .Arguments = {{Base, Whole, Type, true}},
                              .HasObject = true})
            : nullptr;
  if (Address)
    return Address;
  Address = Mem.member(Whole, Type, {Named, {}, Named->getType(), Named});
  if (Named->getType()->isReferenceType() || !Member.isGLValue())
    return Mem.load(Address, Named->getType(), &Member);
  return Address;
}

const Value *Interpreter::evaluateCast(const CastExpr &Cast) {
  const Expr *Operand = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return valueOf(Operand);
  case CK_ArrayToPointerDecay: {
    const auto List = ListView::of(Mem, Shared.Libraries, addressOf(Operand),
                                   Operand->getType());
    return List ? List->begin() : lostResult(Cast);
  }
  case CK_NullToPointer:
    return Mem.null();
  case CK_IntegralCast:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_FloatingCast: {
    // A floating value counts as an integer for as long as it is whole.
    const Value *From = valueOf(Operand);
    if (const auto *Number = dyn_cast<Int>(From))
      return convert(*Number, Cast.getType(), Cast);
    return isa<Pointer, Choice>(From) ? From : lostResult(Cast);
  }
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_FloatingToBoolean:
    return boolean(test(Operand), Cast);
  case CK_PointerToIntegral: {
    const Value *Address = valueOf(Operand);
    touch(Address, Escaped);
    return Address;
  }
  case CK_IntegralToPointer: {
    const Value *Address = valueOf(Operand);
    return isa<Int>(Address) ? lostResult(Cast) : Address;
  }
  case CK_ToVoid:
    evaluate(Operand);
    return Mem.unknown();
  case CK_Dependent:
    // To a type that may be as wide as any.
    return Cast.getType()->isPointerType() ? valueOf(Operand)
                                           : lostResult(Cast);
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return evaluate(Operand);
  default:
    return Cast.isGLValue() ? addressOf(Operand) : valueOf(Operand);
  }
}

const Value *Interpreter::evaluateList(const Expr &List,
                                       ArrayRef<Expr *> Items) {
  const QualType Type = List.getType();
  const ArrayType *Array = Shared.Context.getAsArrayType(Type);
  const RecordDecl *Record = Type->getAsRecordDecl();
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
  const bool Plain = Array || (Record && !Record->isUnion() &&
                               !(Class && Class->getNumBases() > 0));
  constexpr size_t MaxItems = 64;
  if (Type->isScalarType() && Items.size() <= 1)
    return Items.empty() ? Mem.zero(Type) : evaluate(Items[0]);
  if (!Plain || Items.size() > MaxItems) {
    for (const Expr *Item : Items.take_front(MaxItems))
      if (Item)
        handOver(valueOf(Item), Item, /*Escapes=*/true);
    return lostResult(List);
  }

  Aggregate *Whole = Owner.make(*Mem.aggregate({.Gives = Origin::Kind::Zero}));
  auto Field = Record ? Record->field_begin() : RecordDecl::field_iterator();
  for (const auto [Index, Item] : llvm::enumerate(Items)) {
    if (!Item || (Record && Field == Record->field_end()))
      break;
    const FieldDecl *Holder = Record ? *Field++ : nullptr;
    const Key Part =
        Holder ? Key{Holder, {}, Holder->getType()}
               : Key{nullptr,
                     Terms.number(Index) * Mem.sizeOf(Array->getElementType()),
                     Array->getElementType()};
    Whole->Entries.emplace_back(Part, Part.Type->isReferenceType()
                                          ? addressOf(Item)
                                          : held(valueOf(Item), Holder, Item));
  }
  return Whole;
}

const Value *Interpreter::evaluateLambda(const LambdaExpr &Lambda) {
  Callable *Closure = Owner.make<Callable>();
  Closure->Function = Lambda.getCallOperator();
  Closure->This = Active->This;
  Seen.Lambdas.push_back(&Lambda);
  for (const LambdaCapture &Capture : Lambda.captures()) {
    if (!Capture.capturesVariable())
      continue;
    const ValueDecl *Variable = Capture.getCapturedVar();
    const auto *Own = dyn_cast<VarDecl>(Variable);
    const Value *Address = Own && Own->isInitCapture() && Own->getInit()
                               ? addressOf(Own->getInit())
                               : variableAddress(*Variable);
    if (Capture.getCaptureKind() == LCK_ByCopy) {
      const Value *Copy =
          Mem.load(Address, Variable->getType().getNonReferenceType());
      handOver(Copy, &Lambda, /*Escapes=*/true);
      Address = Mem.allocate({.Declaration = Variable}, Copy);
    }
    Closure->Captures.emplace_back(Variable, Address);
  }
  return Closure;
}

const Value *
Interpreter::evaluateConditional(const AbstractConditionalOperator &Op) {
  if (const auto *Shortened = dyn_cast<BinaryConditionalOperator>(&Op)) {
    const Value *Common = evaluate(Shortened->getCommon());
    Opaques[Shortened->getOpaqueValue()] = Common;
  }
  const auto Side = [&](const Expr *Branch) {
    return Op.isGLValue() ? addressOf(Branch) : valueOf(Branch);
  };
  State Other = branch(test(Op.getCond()));
  const Value *Then = Side(Op.getTrueExpr());
  std::swap(Other, Mem.Now);
  const Value *Else = Side(Op.getFalseExpr());
  return Mem.choose(Mem.join(std::move(Other)), Then, Else);
}

const Value *Interpreter::evaluateNew(const CXXNewExpr &New) {
  const QualType Type = New.getAllocatedType();
  const Value *Contents = Mem.aggregate({});
  const Int *Count = nullptr;
  if (const std::optional<const Expr *> Length = New.getArraySize())
    Count = cast<Int>(held(intOf(*Length), nullptr, *Length));
  else if (New.getInitializer())
    Contents = Mem.with(Contents, {.Offset = Terms.number(0), .Type = Type},
                        valueOf(New.getInitializer()));
  return Effects::newBuffer(*this, New, Count,
                            Mem.integer(Terms.number(Mem.sizeOf(Type)), {}),
                            Contents);
}

const Value *Interpreter::dispatch(const Expr &Expression) {
  const Expr *E = &Expression;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return evaluateName(*Name);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(*E, Binary->getOpcode(), Binary->getLHS(),
                          Binary->getRHS());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(*Unary);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return evaluateMember(*Member);
  if (const auto *Called = dyn_cast<CallExpr>(E))
    return evaluateCall(*Called);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
    return evaluateConstruction(*Construction);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    const Expr *Base = Subscript->getBase();
    const auto List = Base->getType()->isArrayType()
                          ? ListView::of(Mem, Shared.Libraries, addressOf(Base),
                                         Base->getType())
                          : std::nullopt;
    const Value *Array = List ? List->begin() : valueOf(Base);
    return advance(*E, Array, E->getType(), *intOf(Subscript->getIdx()),
                   /*Backwards=*/false, /*IsSubscript=*/true);
  }
  if (const auto *Conditional = dyn_cast<AbstractConditionalOperator>(E))
    return evaluateConditional(*Conditional);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    const Value *Address = temporary(valueOf(Temporary->getSubExpr()));
    if (Temporary->getExtendingDecl())
      Active->Locals.push_back(Active->Temporaries.pop_back_val());
    return Address;
  }
  if (const auto *List = dyn_cast<InitListExpr>(E)) {
    if (List->isSemanticForm() && List->isTransparent())
      return evaluate(List->getInit(0));
    return evaluateList(*E, List->inits());
  }
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(E))
    return evaluateList(*E, List->getInitExprs());
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E)) {
    const Expr *Array = List->getSubExpr();
    const auto Items =
        ListView::of(Mem, Shared.Libraries, addressOf(Array), Array->getType());
    return !Items
               ? lostResult(*E)
               : Mem.with(Mem.load(Items->Address, {}),
                          ListView::lengthKey(Shared.Context), Items->length());
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return evaluateLambda(*Lambda);
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return evaluateNew(*New);
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return E->isGLValue() ? addressOf(Literal->getInitializer())
                          : valueOf(Literal->getInitializer());
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E)) {
    if (const Value *Known = Opaques.lookup(Opaque))
      return Known;
    return Opaque->getSourceExpr() ? evaluate(Opaque->getSourceExpr())
                                   : lostResult(*E);
  }
  if (const auto *Block = dyn_cast<StmtExpr>(E)) {
    const Value *Result = Mem.unknown();
    executeScoped([&] {
      for (const Stmt *Each : Block->getSubStmt()->body())
        if (Each == Block->getSubStmt()->body_back() && isa<Expr>(Each))
          Result = valueOf(cast<Expr>(Each));
        else
          execute(Each);
    });
    return Result;
  }
  if (isa<CXXThisExpr>(E))
    return Active->This ? Active->This : lostResult(*E);
  if (isa<CXXThrowExpr>(E)) {
    Mem.Now.Reachable = false;
    return Mem.unknown();
  }
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return Mem.zero(E->getType());
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr>(E))
    return Mem.null();
  if (isa<StringLiteral, PredefinedExpr>(E))
    return Mem.unknown();
  if (E->getType()->isArithmeticType() || E->getType()->isEnumeralType())
    if (const Value *Constant = isa<ExprWithCleanups, PseudoObjectExpr>(E)
                                    ? nullptr
                                    : evaluateConstant(*E))
      return Constant;

  // What remains is a wrapper around the expression that counts, or unknown.
  const Expr *Inner = nullptr;
  if (const auto *Full = dyn_cast<FullExpr>(E))
    Inner = Full->getSubExpr();
  else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E))
    Inner = Bound->getSubExpr();
  else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    Inner = Default->getExpr();
  else if (const auto *Initial = dyn_cast<CXXDefaultInitExpr>(E))
    Inner = Initial->getExpr();
  else if (const auto *Property = dyn_cast<PseudoObjectExpr>(E))
    Inner = Property->getResultExpr();
  else if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    Inner = Rewritten->getSemanticForm();
  else if (const auto *Replaced = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    Inner = Replaced->getReplacement();
  if (Inner)
    return evaluate(Inner);
  // Code that did not parse may have checked its operands.
  if (isa<RecoveryExpr>(E))
    for (const Expr *Operand : cast<RecoveryExpr>(E)->subExpressions())
      vet(valueOf(Operand), *E);
  return lostResult(*E);
}

} // namespace cuda_tidy::analysis
