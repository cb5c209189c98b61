#include "fix/size/Stores.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

Stores::Stores(const FixContext &Ctx) : Ctx(Ctx) {
  for (const Stmt *Node : Ctx.Code.nodes()) {
    if (const auto *Return = dyn_cast<ReturnStmt>(Node))
      add(Return->getRetValue(), Ctx.Code.functionOf(Node));
    const auto *Value = dyn_cast<Expr>(Node);
    if (!Value)
      continue;
    add(Value, Ctx.Code.initialisedBy(Value));
    addArguments(*Value);
    if (const auto *Op = dyn_cast<BinaryOperator>(Value);
        Op && Op->getOpcode() == BO_Assign)
      add(Op->getRHS(), lower::holderOf(Op->getLHS()));
    const auto *List = dyn_cast<InitListExpr>(Value);
    const RecordDecl *Record =
        List ? List->getType()->getAsRecordDecl() : nullptr;
    const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
    if (Record && !Record->isUnion() && !List->isTransparent())
      for (const auto [Field, Item] : llvm::zip(
               Record->fields(),
               List->inits().drop_front(std::min(
                   Class ? Class->getNumBases() : 0, List->getNumInits()))))
        add(Item, Field);
  }
}

void Stores::add(const Expr *Value, const ValueDecl *Holder) {
  if (Value && Holder && heldType(*Holder)->isIntegerType() &&
      Receivers.try_emplace(Value, Holder).second)
    Stored[Holder].push_back(Value);
}

void Stores::addArguments(const Expr &Call) {
  const std::optional<CallParts> Parts = CallParts::of(Call);
  if (const FunctionDecl *Body = Parts && Parts->Callee
                                     ? Ctx.Libraries.bodyOf(*Parts->Callee)
                                     : nullptr)
    for (const auto [Argument, Parameter] :
         llvm::zip(Parts->Arguments, Body->parameters()))
      add(Argument, Parameter);
}

ArrayRef<const Expr *> Stores::storedIn(const ValueDecl &Holder) const {
  const auto Found = Stored.find(&Holder);
  return Found == Stored.end() ? ArrayRef<const Expr *>() : Found->second;
}

SmallVector<const Expr *> Stores::readsOf(const ValueDecl &Holder) const {
  SmallVector<const Expr *> Reads;
  for (const Stmt *Use : Ctx.Code.usesOf(Holder)) {
    while (isa<FunctionDecl>(Holder) && Use && !isa<CallExpr>(Use))
      Use = Ctx.Code.parentOf(Use);
    if (Use)
      Reads.push_back(cast<Expr>(Use));
  }
  return Reads;
}

const ValueDecl *Stores::holderOf(const Expr &Value) const {
  const auto *Call = dyn_cast<CallExpr>(Value.IgnoreParenImpCasts());
  const ValueDecl *Holder = !Call ? lower::holderOf(&Value)
                            : Call->getDirectCallee()
                                ? Ctx.Libraries.bodyOf(*Call->getDirectCallee())
                                : nullptr;
  return Holder && heldType(*Holder)->isIntegerType() ? Holder : nullptr;
}

} // namespace cuda_tidy::fix
