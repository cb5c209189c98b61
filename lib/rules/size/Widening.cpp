// Follows a wider value to everything that receives it. WideningEdits.cpp
// writes the plan out.

#include "rules/size/Widening.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cuda_tidy::rules {

/// A fix that spreads further is no longer one that a user can review.
constexpr size_t MaxDeclarations = 64;

static bool isWide(QualType Type, const ASTContext &Context) {
  Type = Context.getBaseElementType(Type);
  return !Type->isDependentType() &&
         (Type->isRealFloatingType() || Type->isBooleanType() ||
          (Type->isIntegerType() && Context.getIntWidth(Type) > 32));
}

bool Widening::attempt(llvm::function_ref<bool()> Step) {
  const Widening Before = *this;
  if (Step() && !patch().isSpoiled())
    return true;
  *this = Before;
  return false;
}

bool Widening::widenProduct(const Expr &Product) {
  return attempt([&] {
    Local &= !Product.getExprLoc().isMacroID() ||
             Court->Text.rangeOf(Product.getExprLoc());
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&Product))
      return entersHolder(analysis::holderOf(Compound->getLHS()), false);
    return flows(Product);
  });
}

bool Widening::widenDeclaration(const ValueDecl &Holder) {
  return attempt([&] { return widenHolder(Holder); });
}

bool Widening::undoNarrowing(const CastExpr &Cast) {
  return attempt([&] {
    const Expr *Outer = &Cast;
    Undone.insert(Outer);
    if (const auto *Implicit = dyn_cast<ImplicitCastExpr>(&Cast);
        Implicit && Implicit->isPartOfExplicitCast())
      Outer = cast<Expr>(Court->Seen.Code.parentOf(&Cast));
    if (const auto *Explicit = dyn_cast<ExplicitCastExpr>(Outer))
      Dropped.insert(Explicit);
    return flows(*Outer);
  });
}

bool Widening::widenAccumulation(const CallExpr &Call) {
  return Call.getNumArgs() == 4 &&
         !Call.getArg(3)->getType()->getAsCXXRecordDecl()->isLambda() &&
         attempt([&] {
           Undone.insert(&Call);
           Accumulations.push_back(&Call);
           return flows(Call);
         });
}

bool Widening::entersHolder(const ValueDecl *Holder, bool Reduced) {
  if (!Holder)
    return Reduced;
  return (Reduced && !Holder->getType()->getContainedAutoType()) ||
         widenHolder(*Holder);
}

bool Widening::containsRisk(const Stmt *Node) const {
  return Node && (Court->Seen.RiskyProducts.contains(dyn_cast<Expr>(Node)) ||
                  llvm::any_of(Node->children(), [&](const Stmt *Child) {
                    return containsRisk(Child);
                  }));
}

/// What is compared with a wide bound has to be able to reach it.
bool Widening::widenCounters(const Expr &Compared) {
  const Expr *Bare = Compared.IgnoreParenImpCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(Bare)) {
    if (containsRisk(Sum))
      Computations.insert(Sum);
    return !Sum->isAdditiveOp() || widenCounters(*Sum->getLHS());
  }
  const VarDecl *Variable = analysis::variableOf(Bare);
  if (!Variable || !Variable->isLocalVarDecl() ||
      !(containsRisk(Variable->getInit()) ||
        Court->Seen.Code.mayChange(*Variable)))
    return true;
  return widenHolder(*Variable);
}

bool Widening::entersOperator(const BinaryOperator &Op, const Expr &Operand,
                              bool Reduced) {
  const bool IsLeft = Op.getLHS() == &Operand;
  const Expr &Other = *(IsLeft ? Op.getRHS() : Op.getLHS());
  if (Other.getType()->isPointerType() || Op.isLogicalOp())
    return true;
  if (Op.isComparisonOp())
    return Reduced || widenCounters(Other);
  if (Op.isAssignmentOp() && IsLeft) {
    Computations.insert(&Other);
    return true;
  }
  if (Op.isAssignmentOp())
    return isWide(Other.getType(), Court->Seen.Context) ||
           entersHolder(analysis::holderOf(&Other), Reduced);
  if (Op.isCommaOp() || Op.isShiftOp())
    return IsLeft == Op.isCommaOp() ||
           flows(Op, Reduced || Op.getOpcode() == BO_Shr);
  // The quotient of a total by an element's size is still a total.
  Expr::EvalResult By;
  const bool Scales = IsLeft && !Other.isValueDependent() &&
                      Other.EvaluateAsInt(By, Court->Seen.Context) &&
                      By.Val.getInt() <= 16;
  const bool Shrinks = Op.getOpcode() == BO_Rem || Op.getOpcode() == BO_And ||
                       (Op.getOpcode() == BO_Div && !Scales);
  return flows(Op, Shrinks || (Reduced && Op.getOpcode() != BO_Mul));
}

static bool isOverloaded(const FunctionDecl &Function) {
  const DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
  return llvm::count_if(Scope->lookup(Function.getDeclName()),
                        [&](const NamedDecl *Each) {
                          const FunctionDecl *Other = Each->getAsFunction();
                          const auto *Constructor =
                              dyn_cast_or_null<CXXConstructorDecl>(Other);
                          return Other && !Other->isImplicit() &&
                                 !(Constructor &&
                                   (Constructor->isCopyOrMoveConstructor() ||
                                    Constructor->getNumParams() !=
                                        Function.getNumParams()));
                        }) > 1;
}

bool Widening::entersCall(const Expr &Call, const Expr &Argument,
                          bool Reduced) {
  const auto *Construction = dyn_cast<CXXConstructExpr>(&Call);
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  const FunctionDecl *Callee =
      Plain ? Plain->getDirectCallee() : Construction->getConstructor();
  ArrayRef<const Expr *> Arguments =
      Plain ? ArrayRef(Plain->getArgs(), Plain->getNumArgs())
            : ArrayRef(Construction->getArgs(), Construction->getNumArgs());
  if (isa<CXXOperatorCallExpr>(Call) && isa_and_nonnull<CXXMethodDecl>(Callee))
    Arguments = Arguments.drop_front();
  const size_t Position = llvm::find(Arguments, &Argument) - Arguments.begin();
  if (!Callee || Position >= Callee->getNumParams() || isOverloaded(*Callee) ||
      Callee->getParamDecl(Position)->getType()->isReferenceType())
    return false;
  if (const FunctionDecl *Pattern =
          Callee->getTemplateInstantiationPattern(false))
    if (Position >= Pattern->getNumParams() ||
        Pattern->getParamDecl(Position)->getType()->isDependentType())
      return false;
  if (Reduced)
    return !Construction || !Construction->isListInitialization();
  const FunctionDecl *Body = Court->Seen.Libraries.bodyOf(*Callee);
  return Body && widenHolder(*Body->getParamDecl(Position));
}

bool Widening::entersList(const InitListExpr &List, const Expr &Item) {
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  if (!Record)
    return flows(List);
  for (const auto [Field, Each] : llvm::zip(Record->fields(), List.inits()))
    if (Each == &Item)
      return widenHolder(*Field);
  return false;
}

bool Widening::flows(const Expr &Wide, bool Reduced) {
  const analysis::Program &Code = Court->Seen.Code;
  if (isa<BinaryOperator>(Wide))
    Computations.insert(&Wide);
  if (const ValueDecl *Holder = Code.initialisedBy(&Wide))
    return entersHolder(Holder, Reduced);
  const Stmt *Above = Code.parentOf(&Wide);
  if (isa_and_nonnull<ReturnStmt>(Above))
    return entersHolder(Code.functionOf(Above), Reduced);
  const auto *Outer = dyn_cast_or_null<Expr>(Above);
  if (!Outer || isa<LambdaExpr, CXXNewExpr, UnaryExprOrTypeTraitExpr>(Outer))
    return Above && !isa<AsmStmt>(Above);
  if (const auto *Cast = dyn_cast<CastExpr>(Outer)) {
    if (Cast->getType()->isVoidType() ||
        (Cast->getCastKind() != CK_LValueToRValue &&
         Cast->getCastKind() != CK_ArrayToPointerDecay &&
         isWide(Cast->getType(), Court->Seen.Context)))
      return true;
    if (Cast->getCastKind() == CK_ArrayToPointerDecay) {
      const auto *Element =
          dyn_cast_or_null<ArraySubscriptExpr>(Code.parentOf(Cast));
      return Element && flows(*Element, Reduced);
    }
    return isa<ImplicitCastExpr>(Cast) ? flows(*Cast, Reduced) : Reduced;
  }
  if (const auto *Op = dyn_cast<BinaryOperator>(Outer))
    return entersOperator(*Op, Wide, Reduced);
  if (const auto *Op = dyn_cast<UnaryOperator>(Outer))
    return Op->getOpcode() == UO_LNot ||
           (Op->getOpcode() != UO_AddrOf && flows(*Op, Reduced));
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Outer))
    return Choice->getCond() == &Wide ||
           (!Choice->isGLValue() && flows(*Choice, Reduced));
  if (isa<CallExpr, CXXConstructExpr>(Outer))
    return entersCall(*Outer, Wide, Reduced);
  if (const auto *List = dyn_cast<InitListExpr>(Outer))
    return entersList(*List, Wide);
  if (isa<ParenExpr, FullExpr, MaterializeTemporaryExpr>(Outer))
    return flows(*Outer, Reduced);
  return isa<ArraySubscriptExpr>(Outer);
}

/// An explicit specialisation or instantiation repeats its template's
/// signature.
static bool hasWrittenInstance(const FunctionDecl &Function) {
  const auto IsWritten = [](const FunctionDecl *Each) {
    return Each->getTemplateSpecializationKind() != TSK_Undeclared &&
           Each->getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
  };
  const FunctionTemplateDecl *Template = Function.getPrimaryTemplate();
  if (!Template)
    Template = Function.getDescribedFunctionTemplate();
  return IsWritten(&Function) ||
         (Template && llvm::any_of(Template->specializations(), IsWritten));
}

bool Widening::widenSignature(const FunctionDecl &Function,
                              const ParmVarDecl *Parameter) {
  if (!Court->isOnlyCalled(Function) || isOverloaded(Function) ||
      Function.isMain() || hasWrittenInstance(Function) ||
      (!Parameter && isLambdaCallOperator(&Function)))
    return false;
  Local &= !Function.isExternallyVisible() || Function.isInlined() ||
           Function.isTemplateInstantiation();
  SmallVector<const FunctionDecl *> Declarations(Function.redecls());
  // An instance has the text of only one of its template's declarations.
  if (const FunctionDecl *Pattern =
          Function.getTemplateInstantiationPattern(false);
      Pattern && Pattern->getFirstDecl() != Pattern->getMostRecentDecl()) {
    if (Parameter && Pattern->getNumParams() != Function.getNumParams() &&
        Parameter->getFunctionScopeIndex() + 1 >= Pattern->getNumParams())
      return false;
    llvm::append_range(Declarations, Pattern->redecls());
  }
  for (const FunctionDecl *Each : Declarations) {
    if (Court->Seen.Libraries.contains(*Each))
      return false;
    if (Parameter)
      Holders.insert(Each->getParamDecl(Parameter->getFunctionScopeIndex()));
    else
      Holders.insert(Each);
  }
  if (Parameter)
    return true;
  return llvm::all_of(Court->Seen.Code.usesOf(Function), [&](const Stmt *Use) {
    while (!isa<CallExpr>(Use))
      Use = Court->Seen.Code.parentOf(Use);
    return flows(*cast<Expr>(Use));
  });
}

/// "int a, b;" has one type for both.
bool Widening::widenNeighbours(const ValueDecl &Holder) {
  SmallVector<const Decl *> Neighbours;
  const auto *Variable = dyn_cast<VarDecl>(&Holder);
  const auto *Statement = dyn_cast_or_null<DeclStmt>(
      Variable ? Court->Seen.Code.parentOf(Variable->getInit()) : nullptr);
  if (Statement)
    llvm::append_range(Neighbours, Statement->decls());
  else
    llvm::append_range(Neighbours, Holder.getDeclContext()->decls());
  return llvm::all_of(Neighbours, [&](const Decl *Each) {
    return !isa<VarDecl, FieldDecl>(Each) ||
           Each->getBeginLoc() != Holder.getBeginLoc() ||
           widenHolder(*cast<ValueDecl>(Each));
  });
}

bool Widening::widenHolder(const ValueDecl &Holder) {
  const ASTContext &Context = Court->Seen.Context;
  const auto *Function = dyn_cast<FunctionDecl>(&Holder);
  const QualType Type = Function ? Function->getReturnType() : Holder.getType();
  if (Holders.contains(&Holder) || isWide(Type, Context))
    return true;
  const QualType Element = Context.getBaseElementType(Type);
  const auto *Field = dyn_cast<FieldDecl>(&Holder);
  if (!Element->isIntegerType() || Element->isEnumeralType() ||
      Holders.size() >= MaxDeclarations ||
      Court->Seen.Libraries.contains(Holder) ||
      (Field && Field->isBitField()) ||
      // Other files have their own declaration of it.
      (isa<VarDecl>(Holder) && cast<VarDecl>(Holder).hasGlobalStorage() &&
       Holder.isExternallyVisible()))
    return false;
  Holders.insert(&Holder);
  if (Function)
    return widenSignature(*Function, nullptr);

  const auto *Variable = dyn_cast<VarDecl>(&Holder);
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Holder)) {
    if (!widenSignature(*cast<FunctionDecl>(Parameter->getDeclContext()),
                        Parameter))
      return false;
  } else if (!widenNeighbours(Holder)) {
    return false;
  } else if (Variable && Variable->getInit()) {
    Computations.insert(Variable->getInit());
  }
  Local &= Variable && Variable->isLocalVarDeclOrParm();
  return llvm::all_of(Court->Seen.Code.usesOf(Holder),
                      [&](const Expr *Use) { return flows(*Use); });
}

} // namespace cuda_tidy::rules
