#include "interp/Changes.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::interp {

using ir::Node;
using ir::Opcode;
using Kind = Change::Kind;

static Kind kindOf(ir::Operator Op) {
  switch (Op) {
  case ir::Operator::Add:
    return Kind::Up;
  case ir::Operator::Subtract:
    return Kind::Down;
  case ir::Operator::Multiply:
    return Kind::Scale;
  case ir::Operator::None:
    return Kind::Assign;
  default:
    return Kind::Other;
  }
}

bool ChangeFinder::mayWriteArguments(const ir::Function &Function) {
  if (const std::optional<bool> Stated = Writes(Function))
    return *Stated;
  if (!Function.Body)
    return true;
  if (const auto [Slot, IsNew] = Writers.try_emplace(&Function, true); !IsNew)
    return Slot->second;
  std::vector<Change> Inside;
  collect(Function.Body, Inside);
  return Writers[&Function] = any_of(Inside, [](const Change &Each) {
           const ir::Variable *Variable = Each.Target->variable();
           const bool IsOwn = Variable && Variable->isAutomatic() &&
                              !Variable->Type->isReference();
           return Each.ThroughPointer ||
                  (!Each.Target->Type->isFloating() && !IsOwn);
         });
}

void ChangeFinder::collectCall(const Node &Call, std::vector<Change> &Into) {
  const ir::Function *Callee = Call.directCallee();
  if (Call.launch() || (Callee && !mayWriteArguments(*Callee)))
    return;
  SmallVector<const Node *> Given(Call.arguments());
  if (const Node *Object = Call.object())
    Given.insert(Call.isOperatorCall() ? Given.begin() : Given.end(), Object);
  if (Callee && Callee->Overloads == ir::Function::Operator::Assign &&
      Call.isOperatorCall()) {
    Into.push_back({Given[0], kindOf(Call.Computes), false, Given[1]});
    return;
  }
  const bool IsSeen = Callee && Callee->Body && !Call.isOperatorCall();
  for (const auto [Index, Each] : enumerate(Given)) {
    const ir::Type &Type = *Each->Type;
    // A forwarding reference binds a number that it only passes on.
    if (Type.isInteger() && IsSeen && Index < Callee->Parameters.size() &&
        !Callee->Parameters[Index]->MayChange)
      continue;
    if (Each->has(ir::IsPlace) && !Each->is(Opcode::Temporary) &&
        !Type.IsConst && !Type.IsDependent)
      Into.push_back({Each, Kind::Other});
    else if (Type.isPointer() && !Type.pointee().IsConst)
      Into.push_back({Each, Kind::Other, /*ThroughPointer=*/true});
  }
}

void ChangeFinder::collect(const Node *Root, std::vector<Change> &Into) {
  SmallVector<const Node *> Open{Root};
  while (!Open.empty()) {
    const Node *Next = Open.pop_back_val();
    if (!Next || Next->refersToOperand())
      continue;
    append_range(Open, Next->Operands);
    if (Next->is(Opcode::Assign))
      Into.push_back({Next->Operands[0], kindOf(Next->Computes), false,
                      Next->Operands[1]});
    else if (Next->is(Opcode::Increment))
      Into.push_back({Next->Operands[0], kindOf(Next->Computes)});
    else if (Next->is(Opcode::Call))
      collectCall(*Next, Into);
    else if (Next->is(Opcode::Lambda))
      for (const ir::Function *Each :
           bodiesOf(*cast<ir::Function>(Next->Named)))
        Open.push_back(Each->Body);
  }
}

const std::vector<Change> &ChangeFinder::within(const Node &Statement) {
  const auto [Slot, IsNew] = Statements.try_emplace(&Statement);
  std::vector<Change> &Merged = Slot->second;
  if (!IsNew)
    return Merged;
  std::vector<Change> All;
  // A loop's step comes before its body, so that examples name its counter
  // first.
  if (Statement.isStatement())
    for (const Node *Each : Statement.Operands)
      collect(Each, All);
  else
    collect(&Statement, All);

  DenseMap<const ir::Variable *, size_t> Position;
  for (const Change &Each : All) {
    const ir::Variable *Variable =
        Each.ThroughPointer ? nullptr : Each.Target->variable();
    const auto [First, IsFirst] = Position.try_emplace(Variable, Merged.size());
    if (!Variable || IsFirst) {
      Merged.push_back(Each);
      continue;
    }
    Change &Earlier = Merged[First->second];
    Earlier.Step = nullptr;
    if (Earlier.How != Each.How)
      Earlier.How = Kind::Assign;
  }
  return Merged;
}

} // namespace cuda_tidy::interp
