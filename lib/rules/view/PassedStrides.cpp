#include "rules/view/PassedStrides.h"

#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::rules {

static void addStrides(const Int &Passed, SmallVectorImpl<const Int *> &Into) {
  Passed.forEachStride([&](const Int &Stride) { Into.push_back(&Stride); });
}

SmallVector<const Int *> stridesPassed(const MemoryUse &Use) {
  SmallVector<const Int *> Strides;
  for (const Int *Each : Use.Integers)
    addStrides(*Each, Strides);
  return Strides;
}

/// Whether an integer is a flag that depends on the tensor's layout.
static bool isLayoutFlag(const UsedTensor &Used, const Int &Passed) {
  const Term Number = Passed.Number;
  const Tensor *Model = &Used.tensor();
  while (Model->How == Tensor::Derivation::Like && Model->KeepsOrder)
    Model = Model->Parent;
  return (shareSymbol(Number->Mentions, Used.tensor().Gapless->Mentions) ||
          shareSymbol(Number->Mentions, Model->Gapless->Mentions)) &&
         Number->Bounds.High <= threshold::FlagRange &&
         any_of(Number->Mentions, [&](const Atom *Symbol) {
           return Used.In->about(Symbol).Is == Role::Layout;
         });
}

static bool isReshaped(const Tensor &View, const Tensor &Of) {
  return is_contained({Tensor::Derivation::View, Tensor::Derivation::Unsqueeze},
                      View.How) &&
         (View.Parent == &Of || isReshaped(*View.Parent, Of));
}

PassedStrides PassedStrides::to(const UsedTensor &Used) {
  const MemoryUse &Use = *Used.Use;
  const Tensor &Subject = Used.tensor();
  const auto SharesStrides = [&](const Tensor *Other) {
    return Other == &Subject || (Subject.How != Tensor::Derivation::DenseCopy &&
                                 Subject.descendsFrom(*Other));
  };
  PassedStrides Found;
  Found.TellWholeLayout = any_of(Use.WithStrides, SharesStrides) ||
                          any_of(Use.Integers, [&](const Int *Each) {
                            return isLayoutFlag(Used, *Each);
                          });

  SmallVector<const Int *> Passed = stridesPassed(Use);
  const auto AddPart = [&](const domain::Value *Part, Condition) {
    if (const auto *Number = dyn_cast<Int>(Part))
      addStrides(*Number, Passed);
    if (const auto *List = dyn_cast<domain::Aggregate>(Part))
      Found.TellWholeLayout |=
          List->Rest->Gives == domain::Origin::Kind::Strides &&
          SharesStrides(List->Rest->Of);
  };
  // Strides that were stored in a descriptor earlier may come along with it.
  for (const auto &[When, Given] : Used.In->StridesGiven)
    if (When.Order < Use.Order &&
        When.Path.facts(PathCondition::common(When.Path, Use.Path)).empty())
      forEachPart(Given, Used.In->terms().truth(true), AddPart);

  for (const Int *Each : Passed) {
    Found.TellWholeLayout |= !Each->Dimension && SharesStrides(Each->Of);
    Found.HasOwnStride |= Each->Of == &Subject;
    Found.DescribeReshaped |= isReshaped(*Each->Of, Subject);
    if (Each->Dimension)
      Found.Strides.push_back(Each);
  }
  return Found;
}

} // namespace cuda_tidy::rules
