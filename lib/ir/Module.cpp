#include "ir/Module.h"

using namespace llvm;

namespace cuda_tidy::ir {

template <typename Part> static Part &addTo(std::deque<Part> &All) {
  Part &New = All.emplace_back();
  New.Id = All.size() - 1;
  return New;
}

Type &Module::addType() { return addTo(Types); }
Class &Module::addClass() { return addTo(Classes); }
Variable &Module::addVariable() { return addTo(Variables); }

Function &Module::addFunction() {
  Function &New = addTo(Functions);
  New.In = this;
  return New;
}

Node &Module::addNode() {
  Node &New = addTo(Nodes);
  New.Owner = this;
  return New;
}

ArrayRef<const Node *> Module::save(ArrayRef<const Node *> Operands) {
  return Operands.empty() ? ArrayRef<const Node *>() : Operands.copy(Bytes);
}

void Module::setOperands(Node &Of, ArrayRef<const Node *> Operands) {
  Of.Operands = save(Operands);
  for (const Node *Each : Operands)
    if (Each && !Of.refersToOperand())
      Nodes[Each->Id].Parent = &Of;
}

const Extent &Module::extentOf(const Node &Written) const {
  const auto [Slot, IsNew] = Extents.try_emplace(Written.Id);
  if (IsNew)
    Slot->second = Source->extentOf(Written);
  return Slot->second;
}

const Spelling &Module::spellingOf(const Node &Written) const {
  const auto [Slot, IsNew] = Spellings.try_emplace(Written.Id);
  if (IsNew)
    Slot->second = Source->spellingOf(Written);
  return Slot->second;
}

bool Module::isBefore(Place Left, Place Right) const {
  // From the main file's #include down to the place itself.
  const auto WayTo = [&](Place At) {
    SmallVector<Place> Way;
    for (; At; At = Files[At.File].IncludedAt)
      Way.insert(Way.begin(), At);
    return Way;
  };
  return Left && Right && WayTo(Left) < WayTo(Right);
}

} // namespace cuda_tidy::ir
