#include "lower/SyntaxIndex.h"

#include "lower/UserDeclarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cuda_tidy::lower {

SyntaxIndex::SyntaxIndex(ASTContext &Context, const LibraryFiles &Libraries)
    : Libraries(Libraries) {
  for (const Decl *Each : userDeclarations(Context, Libraries))
    collect(*Each);
  llvm::DenseSet<const FunctionDecl *> Instantiated;
  for (const FunctionDecl *Function : Functions)
    if (const FunctionDecl *Pattern =
            Function->getTemplateInstantiationPattern();
        Pattern != Function)
      Instantiated.insert(Pattern);
  Functions.remove_if([&](const FunctionDecl *Function) {
    return Instantiated.contains(Function);
  });
  // Indexing adds the methods of local classes.
  size_t Next = 0;
  while (Next < Functions.size())
    index(*Functions[Next++], nullptr);
}

SmallVector<const FunctionDecl *, 1>
SyntaxIndex::bodiesOf(const LambdaExpr &Lambda) {
  const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
  if (!Generic || Generic->specializations().empty())
    return {Lambda.getCallOperator()};
  return {Generic->spec_begin(), Generic->spec_end()};
}

void SyntaxIndex::collectAll(const DeclContext &Scope) {
  for (const Decl *Member : Scope.decls())
    if (!Member->isImplicit() && !Libraries.contains(Member->getLocation()))
      collect(*Member);
}

void SyntaxIndex::collect(const Decl &Declaration) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declaration)) {
    if (const FunctionDecl *Body = Libraries.bodyOf(*Function);
        Body && !Body->isDefaulted())
      Functions.insert(Body);
  } else if (const auto *Template =
                 dyn_cast<FunctionTemplateDecl>(&Declaration)) {
    collect(*Template->getTemplatedDecl());
    for (const FunctionDecl *Instance : Template->specializations())
      collect(*Instance);
  } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(&Declaration)) {
    collectAll(*Class->getTemplatedDecl());
    if (Class->isThisDeclarationADefinition())
      for (const CXXRecordDecl *Instance : Class->specializations())
        collectAll(*Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&Declaration)) {
    if (const NamedDecl *Inner = Friend->getFriendDecl();
        Inner && Inner->getAsFunction())
      collect(*Inner);
  } else if (const auto *Global = dyn_cast<VarDecl>(&Declaration)) {
    indexTable(*Global);
    if (Global->isExternallyVisible() && !Global->isTemplated() &&
        Global->getType()->isScalarType() &&
        Global->isThisDeclarationADefinition())
      Exported.push_back(Global);
    collectInitialiser(*Global, Global->getInit(),
                       Global->hasConstantInitialization());
  } else if (const auto *Field = dyn_cast<FieldDecl>(&Declaration)) {
    collectInitialiser(*Field, Field->getInClassInitializer(), false);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(Declaration)) {
    collectAll(cast<DeclContext>(Declaration));
  }
}

void SyntaxIndex::collectInitialiser(const ValueDecl &Holder,
                                     const Expr *Initial, bool IsConstant) {
  if (!Initial || Holder.getDeclContext()->isDependentContext() ||
      Holder.isInvalidDecl())
    return;
  bool MayHaveSites = false;
  for (SmallVector<const Stmt *> Open{Initial}; !Open.empty() && !MayHaveSites;)
    if (const Stmt *Node = Open.pop_back_val()) {
      const auto *Op = dyn_cast<BinaryOperator>(Node);
      MayHaveSites =
          isa<LambdaExpr>(Node) ||
          ((isa<CallExpr, CXXNewExpr>(Node) ||
            (Op && Op->getOpcode() == BO_Mul) ||
            (isa<CXXConstructExpr>(Node) && !Node->children().empty())) &&
           !IsConstant);
      llvm::append_range(Open, Node->children());
    }
  if (!MayHaveSites)
    return;
  // It is added to no scope, so no other check sees it.
  ASTContext &Context = Holder.getASTContext();
  FunctionDecl *Function = FunctionDecl::Create(
      Context, Context.getTranslationUnitDecl(), Holder.getLocation(),
      Holder.getLocation(), Holder.getDeclName(),
      Context.getFunctionType(Context.VoidTy, {}, {}), nullptr, SC_Static);
  Function->setBody(const_cast<Expr *>(Initial));
  Functions.insert(Function);
}

void SyntaxIndex::indexTable(const VarDecl &Global) {
  SmallVector<const Stmt *> Open{Global.getInit()};
  while (!Open.empty()) {
    const Stmt *Node = Open.pop_back_val();
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(Node);
    if (Name && isa<FunctionDecl>(Name->getDecl())) {
      Uses[Name->getDecl()->getCanonicalDecl()].push_back(Name);
      Tables.push_back(&Global);
    } else if (const auto *Call = dyn_cast_or_null<CallExpr>(Node)) {
      llvm::append_range(Open, Call->arguments());
    } else if (Node && !isa<LambdaExpr>(Node)) {
      llvm::append_range(Open, Node->children());
    }
  }
}

void SyntaxIndex::indexNode(const Stmt &Node) {
  const ValueDecl *Used = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    Used = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    Used = Member->getMemberDecl();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Node))
    Used = Construction->getConstructor();
  if (Used)
    Uses[Used->getCanonicalDecl()].push_back(cast<Expr>(&Node));
  if (const auto *Declarations = dyn_cast<DeclStmt>(&Node))
    for (const Decl *Each : Declarations->decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        Initialised[Variable->getInit()] = Variable;
      else if (isa<CXXRecordDecl>(Each))
        collect(*Each);
    }
  if (const auto *Jump = dyn_cast<GotoStmt>(&Node);
      Jump && Places.contains(Jump->getLabel()->getStmt()))
    LoopLabels.insert(Jump->getLabel()->getStmt());
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
    for (const FunctionDecl *Body : bodiesOf(*Lambda))
      index(*Body, Lambda);
}

void SyntaxIndex::index(const FunctionDecl &Function, const Stmt *Parent) {
  SmallVector<std::pair<const Stmt *, const Stmt *>> Open{
      {Function.getBody(), Parent}};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initialiser : Constructor->inits()) {
      Open.emplace_back(Initialiser->getInit(), nullptr);
      Initialised[Initialiser->getInit()] = Initialiser->getMember();
    }
  while (!Open.empty()) {
    const auto [Node, Above] = Open.pop_back_val();
    if (!Node || !Places.try_emplace(Node, Place{Above, &Function}).second)
      continue;
    Nodes.push_back(Node);
    indexNode(*Node);
    const auto *Lambda = dyn_cast<LambdaExpr>(Node);
    const size_t First = Open.size();
    for (const Stmt *Child : Node->children())
      if (!Lambda || Child != Lambda->getBody())
        Open.emplace_back(Child, Node);
    std::reverse(Open.begin() + First, Open.end());
  }
}

ArrayRef<const Expr *> SyntaxIndex::usesOf(const Decl &Declaration) const {
  const auto Found = Uses.find(Declaration.getCanonicalDecl());
  if (Found == Uses.end())
    return {};
  return Found->second;
}

bool SyntaxIndex::isRead(const Expr &Use) const {
  for (const Stmt *Above = parentOf(&Use); Above; Above = parentOf(Above)) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(Above);
    if (Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                 Cast->getType().isConstQualified()))
      return true;
    const auto *Call = dyn_cast<CallExpr>(Above);
    const bool Forwards =
        Call && llvm::is_contained({Builtin::BIforward, Builtin::BImove},
                                   Call->getBuiltinCallee());
    if (!Cast && !Forwards &&
        !isa<ParenExpr, MemberExpr, ArraySubscriptExpr, ConditionalOperator>(
            Above))
      break;
  }
  return false;
}

bool SyntaxIndex::isAssigned(const Expr &Use) const {
  const Stmt *Target = &Use, *Above = parentOf(Target);
  while (isa_and_nonnull<ParenExpr, ArraySubscriptExpr>(Above) ||
         (isa_and_nonnull<ImplicitCastExpr>(Above) &&
          cast<CastExpr>(Above)->getCastKind() == CK_ArrayToPointerDecay))
    Above = parentOf(Target = Above);
  const auto *Op = dyn_cast_or_null<BinaryOperator>(Above);
  return Op && Op->isAssignmentOp() && Op->getLHS() == Target;
}

bool SyntaxIndex::mayChange(const VarDecl &Variable) const {
  const auto [Slot, IsNew] = Changeable.try_emplace(&Variable);
  if (!IsNew)
    return Slot->second;
  return Slot->second =
             !Variable.getType().isConstant(Variable.getASTContext()) &&
             !llvm::all_of(usesOf(Variable),
                           [&](const Expr *Use) { return isRead(*Use); });
}

const VarDecl *variableOf(const Expr *Expression) {
  const auto *Name =
      Expression ? dyn_cast<DeclRefExpr>(Expression->IgnoreParenImpCasts())
                 : nullptr;
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

const ValueDecl *holderOf(const Expr *Place) {
  Place = Place->IgnoreParenImpCasts();
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Place))
    return holderOf(Subscript->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(Place))
    return Member->getMemberDecl();
  return variableOf(Place);
}

} // namespace cuda_tidy::lower
