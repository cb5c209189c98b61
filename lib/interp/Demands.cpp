#include "interp/Demands.h"

using namespace llvm;

namespace cuda_tidy::interp {

static bool equatesSizes(Condition Test) {
  using enum symbolic::Predicate::Kind;
  return Test->Shape == Zero
             ? Test->Mentions.size() > 1
             : Test->Shape == All && any_of(Test->Parts, equatesSizes);
}

/// For a test whose values are constants, and so say nothing of what they are.
static bool equatesSizes(const Node &Test) {
  const auto IsSize = [](const Node *Side) {
    return Side->ignoreImplicit().Type->Is == ir::Type::Kind::Integer &&
           !Side->spelling().IsConstant;
  };
  bool Found = false;
  forEachNode(&Test, [&](const Node &Each) {
    Found |= (Each.isBinary(ir::Operator::Equal) ||
              Each.isBinary(ir::Operator::Unequal)) &&
             all_of(Each.Operands, IsSize);
  });
  return Found;
}

static void record(Machine &Running, const ProgramPoint &Test, size_t Position,
                   Condition Holds, bool Aborts) {
  if (Running.Record.IsMuted || Running.isOnDevice() || Running.Trying > 0 ||
      Running.Trace.Unfinished)
    return;
  const bool EndsPath =
      Aborts && Holds.isFalse() && Running.Active->Where->Depth > 0;
  if (!equatesSizes(Holds) && !(EndsPath && equatesSizes(*Test.At)))
    return;
  auto &All = Running.Trace.Demands;
  All.insert(All.begin() + std::min(Position, All.size()),
             {Test, Holds, EndsPath});
}

void demand(Machine &Running, const Node &Test, Condition Holds) {
  record(Running, Running.Record.point(&Test), Running.Trace.Demands.size(),
         Holds, /*Aborts=*/true);
  Running.Mem.assume(Holds);
}

/// A function that returns false to a caller that asks may only be saying "try
/// another way".
static bool isErrorCode(const Value *Returned, const Frame &From) {
  const auto *Code = dyn_cast<Int>(Returned);
  if (!Code || !Code->Number.constant())
    return false;
  return From.Function->Type->isBool()
             ? Code->Number.is(0) && From.Call && !From.Call->has(ir::IsTested)
             : !Code->Number.is(0);
}

void BranchWatch::run(bool Side, function_ref<void()> Branch) {
  const Activation &Active = *Running.Active;
  const bool IsTaken = Running.Mem.Now.Reachable;
  const size_t Returns = Active.Returns.size(),
               Calls = Running.Trace.BlasCalls.size();
  const unsigned Jumps = Active.Jumps, Steps = Running.Steps;
  Branch();
  if (!Test || !IsTaken || Running.Mem.Now.Reachable || Active.Jumps != Jumps ||
      Running.Trace.BlasCalls.size() != Calls)
    return;
  const bool Aborts = Active.Returns.size() == Returns;
  if (Aborts || (Active.Returns.size() == Returns + 1 &&
                 Running.Steps - Steps <= threshold::StepsOfRefusal &&
                 isErrorCode(Active.Returns.back().second, *Active.Where)))
    record(Running, Before, Earlier, Side ? !Holds : Holds, Aborts);
}

} // namespace cuda_tidy::interp
