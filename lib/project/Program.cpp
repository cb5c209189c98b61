#include "project/Program.h"

using namespace llvm;

namespace cuda_tidy::project {

using ir::Opcode;

Program::Program(const ir::Module &Code, Importer *Others)
    : Code(Code), Others(Others), ByFunction(Code.Functions.size()) {
  for (const ir::Variable &Each : Code.Variables)
    if (Each.Is == ir::Declaration::Kind::Global)
      indexTable(Each, Each.Initialiser);
  for (const ir::Function *Root : Code.Roots) {
    ByFunction[Root->Id].IsRoot = true;
    HasMain |= Root->IsMain && !Root->IsImported;
    forEachNode(Root->Body, [&](const ir::Node &Use) { index(Use, *Root); });
  }
  for (const auto &[Table, Functions] : Tables)
    if (Table->IsExternal || !UsedTables.contains(Table))
      for (const ir::Function *Each : Functions)
        ByFunction[Each->Id].IsExported = true;
  for (const ir::Function &Each : Code.Functions)
    for (const ir::Function *Base : Each.Overrides)
      ByFunction[Base->Id].IsOverridden = true;
  for (const ir::Function *Root : Code.Roots)
    if (Root->IsVirtual && Root->Acts != ir::Function::Role::Destructor)
      indexOverrider(*Root, *Root);
  if (any_of(Code.Roots, std::mem_fn(&ir::Function::IsImported))) {
    markReached();
    markReaching();
  }
}

void Program::markReached() {
  SmallVector<const ir::Function *> Open;
  const auto Reach = [&](const ir::Function *Function) {
    if (Function && !std::exchange(ByFunction[Function->Id].IsReached, true))
      Open.push_back(Function);
  };
  for (const ir::Function *Root : Code.Roots)
    if (!Root->IsImported)
      Reach(Root);
  while (!Open.empty()) {
    const ir::Function &Next = *Open.pop_back_val();
    for_each(overridersOf(Next), Reach);
    for_each(bodiesOf(Next), Reach);
    forEachNode(Next.Body, [&](const ir::Node &Use) {
      Reach(dyn_cast_or_null<ir::Function>(Use.Named));
      for_each(Tables.lookup(Use.Named), Reach);
    });
  }
}

void Program::markReaching() {
  SmallVector<const ir::Function *> Open;
  copy_if(Code.Roots, std::back_inserter(Open),
          [](const ir::Function *Root) { return !Root->IsImported; });
  while (!Open.empty())
    if (const ir::Function &Next = *Open.pop_back_val();
        !std::exchange(ByFunction[Next.Id].Reaches, true))
      append_range(Open, callersOf(Next));
}

bool Program::matters(const ir::Function &Function) const {
  return !Function.IsImported || of(Function).IsReached ||
         of(Function).Reaches || Others->isAskedCaller(Function);
}

void Program::ask(Need For, const ir::Declaration &About, bool All) const {
  if (!Others || (!About.IsExternal && !About.isField()))
    return;
  Others->ask(For, About, All);
  if (For == Need::Callers)
    for (const ir::Function *Base : cast<ir::Function>(About).Overrides)
      ask(For, *Base, All);
}

void Program::askForCallers(const ir::Function &Function, const ir::Node &Site,
                            bool All) const {
  // Each file that calls an inline function judges it for its own calls.
  const bool IsOursAlone = !Site.IsImported && Site.In && !isInHeader(*Site.In);
  if ((!Function.IsImported || of(Function).Reaches) &&
      (IsOursAlone || !Function.IsCopied || !isInHeader(Function)))
    ask(Need::Callers, Function, All);
}

Sight Program::sightOfCallers(const ir::Function &Function) const {
  if (!Function.IsExternal)
    return {};
  if (!Others)
    return {Sight::Kind::Partial};
  Sight Known = Others->sightOf(Need::Callers, Function);
  for (const ir::Function *Base : Function.Overrides)
    if (Known.isWhole())
      Known = sightOfCallers(*Base);
  return Known;
}

bool Program::isOpenToOtherFiles(const ir::Function &Function) const {
  return sightOfCallers(Function).Is == Sight::Kind::Partial &&
         (Others || !HasMain) && !Function.IsCopied && !Function.IsKernel &&
         !Function.IsDevice;
}

bool Program::hasUnseenWriters(const ir::Variable &Stored) const {
  if (Stored.isField() ? Stored.Parent->UnseenMutators.empty() &&
                             !(Others && Stored.Parent->HasFriends) &&
                             all_of(Stored.Parent->Constructors,
                                    std::mem_fn(&ir::Function::Body))
                       : !Stored.IsExternal)
    return false;
  if (!Others)
    return Stored.isField() ? !Stored.Type->IsConst : !HasMain;
  // Only an integer is worth a parse.
  if (!Stored.isField() && !Stored.Type->isInteger())
    return !Stored.IsDefinedHere || Others->isNamedElsewhere(Stored);
  ask(Need::Writers, Stored);
  return !Others->sightOf(Need::Writers, Stored).isWhole();
}

bool Program::hasUnseenStores(const ir::Variable &Stored) const {
  if (Stored.isField() ? Stored.Visibility == ir::Access::Private &&
                             !Stored.Parent->HasFriends
                       : !Stored.IsExternal)
    return false;
  // No other file can name a class that a source file declares.
  if (!Others)
    return !HasMain &&
           (!Stored.isField() || Code.Files[Stored.Parent->At.File].IncludedAt);
  if (Stored.Visibility == ir::Access::Private)
    return Others->isNamedElsewhere(Stored);
  const Need For = Stored.isField() ? Need::Stores : Need::Writers;
  ask(For, Stored);
  return !Others->sightOf(For, Stored).isWhole();
}

bool Program::isNamedElsewhere(const ir::Function &Function) const {
  return Function.IsExternal && Others && Others->isNamedElsewhere(Function);
}

bool Program::isJudgedElsewhere(const ir::Function &Function) const {
  return Others && isInHeader(Function) && callersOf(Function).empty() &&
         !Function.IsExplicitInstance && !Function.IsVirtual &&
         !isInTable(Function) &&
         Others->isNamedElsewhere(Function, /*ByIncluder=*/true);
}

void Program::indexTable(const ir::Variable &Global, const ir::Node *Part) {
  if (!Part)
    return;
  if (Part->is(Opcode::FunctionName)) {
    Tables[&Global].push_back(cast<ir::Function>(Part->Named));
    ByFunction[Part->Named->Id].Addresses.push_back(Part);
    ByFunction[Part->Named->Id].IsInTable = true;
  }
  if (!Part->refersToOperand())
    for (const ir::Node *Each : Part->Operands)
      indexTable(Global, Each);
}

void Program::index(const ir::Node &Use, const ir::Function &Root) {
  const auto AddCallee = [&](const ir::Function *Callee) {
    if (Callee != &Root)
      ByFunction[Callee->Id].Callers.insert(&Root);
  };
  if (const ir::Function *Callee = Use.directCallee()) {
    AddCallee(Callee);
  } else if (Use.is(Opcode::FunctionName)) {
    AddCallee(cast<ir::Function>(Use.Named));
    ByFunction[Use.Named->Id].Addresses.push_back(&Use);
  } else if (Use.is(Opcode::Lambda)) {
    for (const ir::Function *Body : bodiesOf(*cast<ir::Function>(Use.Named)))
      ByFunction[Body->Id].Definition = &Use;
  } else if ((Use.is(Opcode::Name) || Use.is(Opcode::Member)) &&
             !Use.Named->isAutomatic()) {
    if (!Use.has(ir::IsOnlyRead))
      Stores[Use.Named].push_back(&Use);
    if (const auto Table = Tables.find(Use.Named); Table != Tables.end()) {
      UsedTables.insert(Use.Named);
      for_each(Table->second, AddCallee);
    }
  }
}

void Program::indexOverrider(const ir::Function &Body,
                             const ir::Function &Replaced) {
  if (Replaced.Visibility == ir::Access::Public &&
      (!Others || Replaced.IsLibrary))
    return;
  ByFunction[Replaced.Id].Overriders.push_back(&Body);
  if (&Replaced != &Body)
    for (const ir::Function *Caller : callersOf(Replaced))
      if (Caller != &Body)
        ByFunction[Body.Id].Callers.insert(Caller);
  for (const ir::Function *Base : Replaced.Overrides)
    indexOverrider(Body, *Base);
}

ArrayRef<const ir::Node *> Program::storesOf(const ir::Variable &Stored) const {
  const auto Found = Stores.find(&Stored);
  return Found == Stores.end() ? ArrayRef<const ir::Node *>()
                               : ArrayRef(Found->second);
}

} // namespace cuda_tidy::project
