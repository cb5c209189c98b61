#include "domain/Value.h"

#include "domain/Thresholds.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace cuda_tidy::domain {

llvm::SmallVector<const ir::Node *, 0> Frame::calls() const {
  llvm::SmallVector<const ir::Node *, 0> Calls;
  for (const Frame *At = this; At->Caller; At = At->Caller)
    if (!At->Function->isLambda() && At->Call)
      Calls.push_back(At->Call);
  return Calls;
}

const Frame &Frame::outsideLambdas() const {
  const Frame *At = this;
  while (At->Caller && At->Function->isLambda())
    At = At->Caller;
  return *At;
}

const Int &Int::core() const {
  const Int *At = this;
  while ((At->Op == Opcode::Held || At->Op == Opcode::Convert) && At->Left)
    At = At->Left;
  return *At;
}

void Int::walk(function_ref<bool(const Int &)> Visit) const {
  SmallPtrSet<const Int *, 16> Visited;
  SmallVector<const Int *> Open{this};
  while (!Open.empty())
    if (const Int *Step = Open.pop_back_val();
        Step && Visited.insert(Step).second && Visit(*Step))
      Open.append({Step->Right, Step->Left});
}

void Int::forEachStride(function_ref<void(const Int &)> Visit) const {
  walk([&](const Int &Step) {
    if (Step.Measures == Measure::Stride)
      Visit(Step);
    return (Step.Traits & Stride) != 0;
  });
}

void forEachAlternative(const Value *Any, Condition Guard,
                        function_ref<void(const Value *, Condition)> Visit) {
  if (Guard.isFalse())
    return;
  if (const auto *Both = dyn_cast<Choice>(Any)) {
    forEachAlternative(Both->Then, Guard && Both->Test, Visit);
    forEachAlternative(Both->Else, Guard && !Both->Test, Visit);
  } else {
    Visit(Any, Guard);
  }
}

void forEachPart(const Value *Any, Condition Guard,
                 function_ref<void(const Value *, Condition)> Visit) {
  if (Any && !isa<Aggregate, Choice>(Any))
    return forEachAlternative(Any, Guard, Visit);
  SmallPtrSet<const Value *, 16> Visited;
  SmallVector<std::pair<const Value *, Condition>> Open{{Any, Guard}};
  for (unsigned Parts = 0; Parts < threshold::PartsSearched && !Open.empty();
       ++Parts) {
    const auto [Next, Reached] = Open.pop_back_val();
    if (!Next)
      continue;
    forEachAlternative(Next, Reached, [&](const Value *One, Condition When) {
      const auto *Whole = dyn_cast<Aggregate>(One);
      if (Whole && !Visited.insert(Whole).second)
        return;
      Visit(One, When);
      if (!Whole)
        return;
      for (const auto &Entry : reverse(Whole->Entries))
        Open.emplace_back(Entry.second, When);
      const Origin &Rest = *Whole->Rest;
      if (Rest.Gives == Origin::Kind::Either)
        Open.append({{Rest.First, When && Rest.Test},
                     {Rest.Second, When && !Rest.Test}});
      else
        Open.append({{Rest.First, When}, {Rest.Same, When}});
    });
  }
}

} // namespace cuda_tidy::domain
