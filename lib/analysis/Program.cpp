#include "analysis/Program.h"

#include "analysis/UserDeclarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cuda_tidy::analysis {

Program::Program(ASTContext &Context, Library &Libraries)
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
  while (Next < Functions.size()) {
    const FunctionDecl *Function = Functions[Next++];
    HasMain |= Function->isMain();
    index(*Function, nullptr, *Function);
  }
  for (const FunctionDecl *Function : Functions)
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
        Method && Method->isVirtual() && !isa<CXXDestructorDecl>(Method))
      indexOverrider(*Method, *Method->getCanonicalDecl());
  findBlasCallers();
}

void Program::findBlasCallers() {
  SmallVector<const FunctionDecl *> Open;
  for (const Decl *Callee : llvm::make_first_range(Callers))
    if (Libraries.contains(*Callee) &&
        Libraries.contractOf(*cast<FunctionDecl>(Callee)).Routine)
      Open.push_back(cast<FunctionDecl>(Callee));
  while (!Open.empty())
    for (const FunctionDecl *Caller : callersOf(*Open.pop_back_val()))
      if (BlasCallers.insert(Caller->getCanonicalDecl()).second)
        Open.push_back(Caller);
}

SmallVector<const FunctionDecl *, 1>
Program::bodiesOf(const LambdaExpr &Lambda) {
  const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
  if (!Generic || Generic->specializations().empty())
    return {Lambda.getCallOperator()};
  return {Generic->spec_begin(), Generic->spec_end()};
}

void Program::indexOverrider(const CXXMethodDecl &Body,
                             const CXXMethodDecl &Overridden) {
  if (Overridden.getAccess() == AS_public)
    return;
  Overriders[Overridden.getCanonicalDecl()].push_back(&Body);
  for (const FunctionDecl *Caller : callersOf(Overridden))
    if (Caller != &Body)
      Callers[Body.getCanonicalDecl()].insert(Caller);
  for (const CXXMethodDecl *Base : Overridden.overridden_methods())
    indexOverrider(Body, *Base);
}

void Program::collectAll(const DeclContext &Scope) {
  for (const Decl *Member : Scope.decls())
    if (!Member->isImplicit() && !Libraries.contains(Member->getLocation()))
      collect(*Member);
}

void Program::collect(const Decl &Declaration) {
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
    collectInitialiser(*Global, Global->getInit(),
                       Global->hasConstantInitialization());
  } else if (const auto *Field = dyn_cast<FieldDecl>(&Declaration)) {
    collectInitialiser(*Field, Field->getInClassInitializer(), false);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(Declaration)) {
    collectAll(cast<DeclContext>(Declaration));
  }
}

void Program::collectInitialiser(const ValueDecl &Holder, const Expr *Initial,
                                 bool IsConstant) {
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

void Program::indexTable(const VarDecl &Global) {
  SmallVector<const Stmt *> Open{Global.getInit()};
  while (!Open.empty()) {
    const Stmt *Node = Open.pop_back_val();
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(Node);
    if (Name && isa<FunctionDecl>(Name->getDecl())) {
      const Decl *Function = Name->getDecl()->getCanonicalDecl();
      Uses[Function].push_back(Name);
      Tables[Global.getCanonicalDecl()].push_back(Function);
    } else if (const auto *Call = dyn_cast_or_null<CallExpr>(Node)) {
      llvm::append_range(Open, Call->arguments());
    } else if (Node && !isa<LambdaExpr>(Node)) {
      llvm::append_range(Open, Node->children());
    }
  }
}

void Program::indexNode(const Stmt &Node, const FunctionDecl &Outermost) {
  const ValueDecl *Used = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    Used = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    Used = Member->getMemberDecl();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Node))
    Used = Construction->getConstructor();
  if (Used) {
    Uses[Used->getCanonicalDecl()].push_back(cast<Expr>(&Node));
    const auto AddCallee = [&](const Decl *Function) {
      if (Function != Outermost.getCanonicalDecl())
        Callers[Function].insert(&Outermost);
    };
    if (isa<FunctionDecl>(Used))
      AddCallee(Used->getCanonicalDecl());
    else if (const auto Table = Tables.find(Used->getCanonicalDecl());
             Table != Tables.end())
      llvm::for_each(Table->second, AddCallee);
  }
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
      index(*Body, Lambda, Outermost);
}

void Program::index(const FunctionDecl &Function, const Stmt *Parent,
                    const FunctionDecl &Outermost) {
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
    indexNode(*Node, Outermost);
    const auto *Lambda = dyn_cast<LambdaExpr>(Node);
    const size_t First = Open.size();
    for (const Stmt *Child : Node->children())
      if (!Lambda || Child != Lambda->getBody())
        Open.emplace_back(Child, Node);
    std::reverse(Open.begin() + First, Open.end());
  }
}

SmallVector<const FunctionDecl *>
Program::callersOf(const FunctionDecl &Function) const {
  const auto Found = Callers.find(Function.getCanonicalDecl());
  if (Found == Callers.end())
    return {};
  return SmallVector<const FunctionDecl *>(Found->second.getArrayRef());
}

ArrayRef<const Expr *> Program::usesOf(const Decl &Declaration) const {
  const auto Found = Uses.find(Declaration.getCanonicalDecl());
  if (Found == Uses.end())
    return {};
  return Found->second;
}

bool Program::isRead(const Expr &Use) const {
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
        !isa<ParenExpr, MemberExpr, ArraySubscriptExpr>(Above))
      break;
  }
  return false;
}

bool Program::isAssigned(const Expr &Use) const {
  const Stmt *Target = &Use, *Above = parentOf(Target);
  while (isa_and_nonnull<ParenExpr, ArraySubscriptExpr>(Above) ||
         (isa_and_nonnull<ImplicitCastExpr>(Above) &&
          cast<CastExpr>(Above)->getCastKind() == CK_ArrayToPointerDecay))
    Above = parentOf(Target = Above);
  const auto *Op = dyn_cast_or_null<BinaryOperator>(Above);
  return Op && Op->isAssignmentOp() && Op->getLHS() == Target;
}

bool Program::mayChange(const VarDecl &Variable) const {
  const auto [Slot, IsNew] = Changeable.try_emplace(&Variable);
  if (!IsNew)
    return Slot->second;
  return Slot->second =
             !Variable.getType().isConstant(Variable.getASTContext()) &&
             !llvm::all_of(usesOf(Variable),
                           [&](const Expr *Use) { return isRead(*Use); });
}

} // namespace cuda_tidy::analysis
