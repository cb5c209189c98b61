// The declarations whose type a widening may change.

#include "fix/size/Widening.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::fix {

static bool isInMainFile(const Decl &Declaration) {
  const SourceManager &Files = Declaration.getASTContext().getSourceManager();
  return Files.isWrittenInMainFile(Files.getFileLoc(Declaration.getLocation()));
}

/// Whether a type is "int" or "uint32_t", and not a name that the project can
/// define otherwise, or a template's parameter.
static bool isFixedType(const FixContext &Ctx, QualType Type) {
  for (; !isa<BuiltinType>(Type);
       Type = Type.getSingleStepDesugaredType(Ctx.AST)) {
    if (const auto *Name = dyn_cast<TypedefType>(Type))
      return Ctx.Libraries.contains(*Name->getDecl()) &&
             Name->getDecl()
                 ->getDeclContext()
                 ->getRedeclContext()
                 ->isFileContext();
    if (isa<SubstTemplateTypeParmType, TemplateSpecializationType, DecltypeType,
            TypeOfExprType>(Type) ||
        Type.isCanonical())
      return false;
  }
  return true;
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

void Widening::declareSignature(const FunctionDecl &Function,
                                const ParmVarDecl *Parameter) {
  review();
  SmallVector<const FunctionDecl *> Declarations(Function.redecls());
  // An instance has the text of only one of its template's declarations.
  if (const FunctionDecl *Pattern =
          Function.getTemplateInstantiationPattern(false)) {
    if (Parameter && Pattern->getNumParams() != Function.getNumParams() &&
        Parameter->getFunctionScopeIndex() + 1 >= Pattern->getNumParams())
      return refuse();
    llvm::append_range(Declarations, Pattern->redecls());
  }
  const bool HasHeader = !llvm::all_of(
      Declarations, [](const Decl *Each) { return isInMainFile(*Each); });
  // Another file may have written a declaration of its own, or look it up by
  // name.
  const project::Program &Program = Ctx->Traces.Program;
  const ir::Function *Lowered = Ctx->Unit.find(Function);
  if (Lowered && Program.isNamedElsewhere(*Lowered))
    return refuse();
  const bool IsLinkedTo =
      Function.isExternallyVisible() && !Function.isInlined() &&
      !Function.isTemplateInstantiation() && !isa<CXXMethodDecl>(Function) &&
      (Function.isInExternCContext() || (!HasHeader && !Program.hasMain() &&
                                         !Function.hasAttr<CUDAGlobalAttr>() &&
                                         !Function.hasAttr<CUDADeviceAttr>()));
  // Callers elsewhere can pass an int still, but may not be able to take more.
  if (IsLinkedTo ||
      (!Parameter && (HasHeader || isLambdaCallOperator(&Function))) ||
      !Ctx->isOnlyCalled(Function) || isOverloaded(Function) ||
      Function.isMain() || hasWrittenInstance(Function) ||
      Index->Text.hasUnseenUse(Function))
    return refuse();
  for (const FunctionDecl *Each : Declarations) {
    if (Ctx->Libraries.contains(*Each))
      return refuse();
    Retyped.insert(Parameter
                       ? static_cast<const ValueDecl *>(Each->getParamDecl(
                             Parameter->getFunctionScopeIndex()))
                       : Each);
  }
}

void Widening::declareField(const FieldDecl &Field) {
  review();
  // Its layout may be that of a file, or of another program.
  const RecordDecl &Record = *Field.getParent();
  if (!isInMainFile(Field) || Field.isBitField() || Record.isUnion() ||
      Record.hasAttrs() || Index->Text.isMeasured(Record))
    refuse();
}

/// "int a, b;" has one type for both.
static SmallVector<const ValueDecl *>
neighboursOf(const lower::SyntaxIndex &Code, const ValueDecl &Holder) {
  SmallVector<const Decl *> All;
  const auto *Variable = dyn_cast<VarDecl>(&Holder);
  if (const auto *Statement = dyn_cast_or_null<DeclStmt>(
          Variable ? Code.parentOf(Variable->getInit()) : nullptr))
    llvm::append_range(All, Statement->decls());
  else if (!isa<ParmVarDecl>(Holder))
    llvm::append_range(All, Holder.getDeclContext()->decls());
  SmallVector<const ValueDecl *> Neighbours;
  for (const Decl *Each : All)
    if (isa<ValueDecl>(Each) && Each != &Holder &&
        Each->getBeginLoc() == Holder.getBeginLoc())
      Neighbours.push_back(cast<ValueDecl>(Each));
  return Neighbours;
}

void Widening::declare(const ValueDecl &Holder, State How) {
  const QualType Type = heldType(Holder);
  const auto *Variable = dyn_cast<VarDecl>(&Holder);
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Holder);
  const bool IsLocal = Variable && Variable->isLocalVarDecl();
  if (Holders.size() > threshold::WidenedDeclarations ||
      Index->Flow.storedIn(Holder).size() > threshold::WidenedStores ||
      Ctx->Libraries.contains(Holder) || Index->Text.hasUnseenUse(Holder) ||
      Holder.hasAttr<CleanupAttr>() ||
      (!Signed && Type->isSignedIntegerType()) ||
      Ctx->AST.getIntWidth(Type) < 32 ||
      (Type->isUnsignedIntegerType() &&
       Index->SignOf.of(Holder) == Sign::Negative))
    return refuse();
  const auto *Declared = dyn_cast<DeclaratorDecl>(&Holder);
  if (!Type->getContainedAutoType() &&
      (!isFixedType(*Ctx, Type) || !Declared ||
       Ctx->Text.rangeOf(Declared->getTypeSpecStartLoc())
               .value_or(CharSourceRange())
               .getBegin() != Ctx->AST.getSourceManager().getSpellingLoc(
                                  Declared->getTypeSpecStartLoc()))) {
    const auto *Owner = dyn_cast<FunctionDecl>(
        Parameter ? cast<Decl>(Parameter->getDeclContext()) : &Holder);
    const bool IsInTemplate =
        Owner ? Owner->isTemplateInstantiation()
              : isa<ClassTemplateSpecializationDecl>(Holder.getDeclContext());
    !IsLocal &&IsInTemplate ? refuse() : review();
  }

  if (Parameter)
    declareSignature(*cast<FunctionDecl>(Parameter->getDeclContext()),
                     Parameter);
  else if (const auto *Function = dyn_cast<FunctionDecl>(&Holder))
    declareSignature(*Function, nullptr);
  else if (const auto *Field = dyn_cast<FieldDecl>(&Holder))
    declareField(*Field);
  else if (!Variable ||
           (!IsLocal &&
            (Variable->isExternallyVisible() || !isInMainFile(Holder) ||
             Variable->getPreviousDecl())) ||
           Variable->hasExternalStorage())
    refuse();
  else if (!IsLocal || !Variable->hasLocalStorage() ||
           Variable->getType()->isArrayType())
    review();
  Retyped.insert(&Holder);

  for (const ValueDecl *Each : neighboursOf(Ctx->Code, Holder))
    widenHolder(*Each, {});
  for (const ValueDecl *Twin : Index->Text.twinsOf(Holder))
    widenHolder(*Twin, How);
  for (const Expr *Value : Index->Flow.storedIn(Holder))
    makeExact(*Value);
}

void Widening::widenHolder(const ValueDecl &Holder, State How) {
  const QualType Type = heldType(Holder);
  if (Level == Trust::Refused)
    return;
  if (!isNarrow(Type, Ctx->AST)) {
    // In this instantiation it has the plan's type already.
    if (!Type->isIntegerType() || Ctx->AST.getIntWidth(Type) != 64 ||
        Type->isSignedIntegerType() != Signed)
      refuse();
    return;
  }
  if (How.Grew != Growth::None && Index->destinations(Holder).isSize())
    How.Grew = Growth::None;
  const auto [Slot, IsNew] = Holders.try_emplace(&Holder, How);
  if (!IsNew && !Slot->second.join(How))
    return;
  How = Slot->second;
  if (IsNew)
    declare(Holder, How);
  for (const Expr *Read : Index->Flow.readsOf(Holder))
    mark(*Read, How);
}

/// What is compared with a wide value has to be able to reach it.
void Widening::widenCounter(const Expr &Compared) {
  const Expr *Bare = Compared.IgnoreParenImpCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(Bare)) {
    if (containsRisk(*Ctx, Sum))
      makeExact(*Sum);
    if (Sum->isAdditiveOp())
      widenCounter(*Sum->getLHS());
    return;
  }
  if (const auto *Step = dyn_cast<UnaryOperator>(Bare);
      Step && Step->isIncrementDecrementOp())
    Bare = Step->getSubExpr();
  const VarDecl *Variable = variableOf(Bare);
  if (Variable && Variable->isLocalVarDecl() &&
      isNarrow(Variable->getType(), Ctx->AST) &&
      (containsRisk(*Ctx, Variable->getInit()) ||
       Ctx->Code.mayChange(*Variable)))
    widenHolder(*Variable, {});
}

} // namespace cuda_tidy::fix
