#include "project/Program.h"

using namespace llvm;

namespace cuda_tidy::project {

using ir::Opcode;

Program::Program(const ir::Module &Code)
    : Code(Code), ByFunction(Code.Functions.size()) {
  for (const ir::Variable &Each : Code.Variables)
    if (Each.Is == ir::Declaration::Kind::Global)
      indexTable(Each, Each.Initialiser);
  for (const ir::Function *Root : Code.Roots) {
    ByFunction[Root->Id].IsRoot = true;
    HasMain |= Root->IsMain;
    forEachNode(Root->Body, [&](const ir::Node &Use) { index(Use, *Root); });
  }
  for (const ir::Function *Root : Code.Roots)
    if (Root->IsVirtual && Root->Acts != ir::Function::Role::Destructor)
      indexOverrider(*Root, *Root);
}

void Program::indexTable(const ir::Variable &Global, const ir::Node *Part) {
  if (!Part)
    return;
  if (Part->is(Opcode::FunctionName)) {
    Tables[&Global].push_back(cast<ir::Function>(Part->Named));
    ByFunction[Part->Named->Id].Addresses.push_back(Part);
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
    if (const auto Table = Tables.find(Use.Named); Table != Tables.end())
      for_each(Table->second, AddCallee);
  }
}

void Program::indexOverrider(const ir::Function &Body,
                             const ir::Function &Replaced) {
  if (Replaced.Visibility == ir::Access::Public)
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
