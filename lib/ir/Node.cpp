#include "ir/Node.h"

#include "ir/Module.h"

using namespace llvm;

namespace cuda_tidy::ir {

using enum Opcode;

bool isComparison(Operator Op) {
  return is_contained({Operator::Less, Operator::Greater, Operator::AtMost,
                       Operator::AtLeast, Operator::Equal, Operator::Unequal},
                      Op);
}

bool Node::isStatement() const {
  switch (Op) {
#define STATEMENT(Enumerator, Name) case Enumerator:
#include "ir/Opcodes.def"
    return true;
  default:
    return false;
  }
}

bool Node::isConversion() const {
  switch (Op) {
#define CONVERSION(Enumerator, Name) case Enumerator:
#include "ir/Opcodes.def"
    return true;
  default:
    return false;
  }
}

const Function *Node::directCallee() const {
  return (is(Call) || is(Construct)) && !has(IsGuess)
             ? cast_or_null<Function>(Named)
             : nullptr;
}

static const Node &skip(const Node &Outer, bool Spelled) {
  const Node *At = &Outer;
  while (At->is(Group) || At->is(Temporary) ||
         (At->isConversion() && (Spelled || At->has(IsImplicit))))
    At = At->Operands[0];
  return *At;
}

const Node &Node::ignoreImplicit() const { return skip(*this, false); }
const Node &Node::ignoreConversions() const { return skip(*this, true); }

const Variable *Node::variable() const {
  const Node &Bare = ignoreImplicit();
  return Bare.is(Name) ? cast<Variable>(Bare.Named) : nullptr;
}

const Variable *Node::holder() const {
  const Node &Bare = ignoreImplicit();
  if (Bare.is(Subscript))
    return Bare.operand().holder();
  return Bare.is(Member) ? cast<Variable>(Bare.Named) : variable();
}

const Extent &Node::extent() const { return Owner->extentOf(*this); }
const Spelling &Node::spelling() const { return Owner->spellingOf(*this); }

bool Node::covers(Place Inner) const {
  const Extent &Own = extent();
  return Inner && Own.Begin && !Owner->isBefore(Inner.inFile(), Own.Begin) &&
         !Owner->isBefore(Own.End, Inner.inFile());
}

std::string Node::operandText() const {
  return spelling().BindsTightly ? text() : "(" + text() + ")";
}

StringRef calleeName(const Node &Called) {
  if (Called.is(Construct))
    return Called.Named->Parent->Name;
  if (!Called.is(Call))
    return "";
  const auto *Callee = cast_or_null<Function>(Called.Named);
  const bool CallsObject = Callee && Called.has(IsOperator) &&
                           Callee->Overloads == Function::Operator::Call;
  const Node *Spelled = CallsObject ? Called.object() : Called.target();
  if (!Spelled)
    return Callee ? Callee->Name : "";
  const Node &Bare = Spelled->ignoreImplicit();
  return Bare.Named && (Bare.is(Name) || Bare.is(Member) || Bare.is(Opaque))
             ? Bare.Named->Name
             : "";
}

SmallVector<const Function *, 1> bodiesOf(const Function &Lambda) {
  if (Lambda.Instances.empty())
    return {&Lambda};
  return {Lambda.Instances.begin(), Lambda.Instances.end()};
}

const Declaration *fieldReturnedBy(const Function &Method) {
  const Node *Only = Method.Body && Method.Body->Operands.size() == 1
                         ? Method.Body->Operands[0]
                         : nullptr;
  if (!Only || !Only->is(Return) || !Only->Operands[0] ||
      !Method.Parameters.empty())
    return nullptr;
  const Node &Result = Only->operand().ignoreConversions();
  return Result.is(Member) && Result.operand().ignoreImplicit().is(This)
             ? Result.Named
             : nullptr;
}

void forEachNode(const Node *Root, function_ref<void(const Node &)> Visit) {
  SmallVector<const Node *, 64> Open{Root};
  while (!Open.empty()) {
    const Node *Next = Open.pop_back_val();
    if (!Next)
      continue;
    Visit(*Next);
    if (Next->is(Lambda))
      for (const auto Bodies = bodiesOf(*cast<Function>(Next->Named));
           const Function *Each : reverse(Bodies))
        Open.push_back(Each->Body);
    if (!Next->refersToOperand())
      append_range(Open, reverse(Next->Operands));
  }
}

size_t countNodes(const Node *Root) {
  size_t Count = 0;
  forEachNode(Root, [&](const Node &) { ++Count; });
  return Count;
}

static bool endsInAbort(const Node *Statement) {
  if (!Statement)
    return false;
  const ArrayRef<const Node *> Parts = Statement->Operands;
  if (Statement->is(If))
    return endsInAbort(Parts[2]) && endsInAbort(Parts[1]);
  if (is_contained({Block, Sequence, Once}, Statement->Op))
    return !Parts.empty() && endsInAbort(Parts.back());
  const Node &Bare = Statement->ignoreConversions();
  const Function *Callee = Bare.directCallee();
  return Bare.is(Throw) || (Callee && Callee->IsNoReturn);
}

bool alwaysAborts(const Node *Statement) {
  if (!endsInAbort(Statement))
    return false;
  bool Leaves = false;
  forEachNode(Statement, [&](const Node &Each) {
    Leaves |= is_contained({Return, Break, Continue, Goto}, Each.Op);
  });
  return !Leaves;
}

bool isAbortPath(const Node &Part) {
  return Part.is(Throw) ||
         (Part.Parent && Part.Parent->is(If) &&
          Part.Parent->Operands[0] != &Part && alwaysAborts(&Part));
}

static bool hasEffects(const Node &Expression, bool CallsCount) {
  if (is_contained({Assign, Increment, New, Throw, BlockValue}, Expression.Op))
    return true;
  if (const Function *Callee = Expression.directCallee();
      CallsCount && (Expression.is(Call) || Expression.is(Construct)) &&
      !(Callee && Callee->IsPure))
    return true;
  return any_of(Expression.Operands, [&](const Node *Each) {
    return Each && hasEffects(*Each, CallsCount);
  });
}

bool hasSideEffects(const Node &Expression) {
  return hasEffects(Expression, /*CallsCount=*/false);
}

bool mayHaveSideEffects(const Node &Expression) {
  return hasEffects(Expression, /*CallsCount=*/true);
}

} // namespace cuda_tidy::ir
