#include "analysis/Value.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace cuda_tidy::analysis {

const Frame &Frame::outsideLambdas() const {
  const Frame *At = this;
  while (At->Caller && clang::isLambdaCallOperator(At->Function))
    At = At->Caller;
  return *At;
}

const void *Frame::identity() const {
  return outsideLambdas().Function->getLocation().getPtrEncoding();
}

const Int &Int::core() const {
  const Int *At = this;
  while ((At->Made == Op::Held || At->Made == Op::Convert) && At->Left)
    At = At->Left;
  return *At;
}

void Int::walk(function_ref<bool(const Int &)> Visit) const {
  SmallPtrSet<const Int *, 16> Seen;
  SmallVector<const Int *> Open{this};
  while (!Open.empty())
    if (const Int *Step = Open.pop_back_val();
        Step && Seen.insert(Step).second && Visit(*Step))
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
  SmallPtrSet<const Value *, 16> Seen;
  SmallVector<std::pair<const Value *, Condition>> Open{{Any, Guard}};
  constexpr unsigned MaxParts = 512;
  for (unsigned Parts = 0; Parts < MaxParts && !Open.empty(); ++Parts) {
    const auto [Next, Reached] = Open.pop_back_val();
    if (!Next)
      continue;
    forEachAlternative(Next, Reached, [&](const Value *One, Condition When) {
      const auto *Whole = dyn_cast<Aggregate>(One);
      if (Whole && !Seen.insert(Whole).second)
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

} // namespace cuda_tidy::analysis
