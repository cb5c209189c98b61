// Follows each use back to its products. ProductProblems.cpp classifies them.

#include "rules/size/ProductUses.h"

namespace cuda_tidy::rules {

using domain::SizeUse;
using symbolic::Range;
using Kind = SizeUse::Kind;

ProductUses::ProductUses(RuleContext &Ctx, const FunctionTrace &In)
    : Ctx(Ctx), In(In) {
  for (const SizeUse &Use : In.SizeUses) {
    index(Use);
    llvm::DenseSet<const Int *> Visited;
    if (Use.As != Kind::Narrowed)
      follow(*Use.Size, {nullptr, &Use, symbolic::Huge, true, false}, Visited);
  }
}

/// Whether a launch takes it for its threads or its shared memory.
static bool isBlockShape(const SizeUse &Use) {
  const auto &Sum = Use.Size->Number->Sum;
  return Use.As == Kind::Small && !Use.Where->OnDevice &&
         Use.At->is(ir::Opcode::Call) && !Use.At->isOperatorCall() &&
         !Use.At->isMethodCall() &&
         (Sum.size() == 1 || llvm::all_of(Sum, [](const auto &Part) {
            return Part.Coefficient > 0;
          }));
}

void ProductUses::index(const SizeUse &Use) {
  if (Use.As == Kind::HostSubscript)
    Subscripts.insert(Use.Size);
  if (Use.As == Kind::Compared && In.Products.contains(&Use.Size->core()))
    TestsOfValue[Use.Size->core().Number.node()].push_back(&Use);
  if (isBlockShape(Use))
    for (const symbolic::Monomial &Part : Use.Size->Number->Sum)
      BlockShapes.insert(Part.Factors.begin(), Part.Factors.end());
}

void ProductUses::follow(const Int &Step, WayToUse Way,
                         llvm::DenseSet<const Int *> &Visited) {
  const Kind As = Way.Use->As;
  const unsigned Wanted = As == Kind::Allocation || As == Kind::Divided
                              ? Int::NarrowProduct | Int::WideProduct
                              : Int::NarrowProduct;
  if (!(Step.Traits & Wanted) || Step.Op == Int::Opcode::Reduce ||
      !Visited.insert(&Step).second)
    return;
  // A remainder or a quotient of a product says nothing of the product's size.
  if (As == Kind::Small &&
      (Step.Op == Int::Opcode::Divide || Step.Op == Int::Opcode::Either))
    return;
  const Integer Most = Range::ofType(Step.Bits, Step.Signed).High;
  if (Step.Bits <= 32) {
    // The type of a quotient does not limit its dividend.
    Way.Limit =
        Step.Op == Int::Opcode::Divide ? Most : std::min(Way.Limit, Most);
    Way.Direct &= Step.Op != Int::Opcode::Held || !Step.Holder;
  } else if (Step.Op == Int::Opcode::Multiply) {
    Way.TimesSizeOf |= (Step.Traits & Int::SizeOf) != 0;
  }
  if (In.Products.contains(&Step) &&
      (Step.Bits <= 32 || (Wanted & Int::WideProduct))) {
    Way.Product = &Step;
    WayToUse Found = Way;
    Found.Limit = Step.Bits <= 32 ? Way.Limit : Most;
    // "product / a == b" is how C tests a product.
    const bool Tested = As == Kind::Divided &&
                        &Way.Use->Size->core() == &Step &&
                        !Way.Use->Other->Number.constant() &&
                        divideExactly(Step.Number, Way.Use->Other->Number);
    if (As == Kind::Small || Tested)
      KeptSmall.insert(&Step);
    else
      Reaches[Step.Source].push_back(Found);
    if (As == Kind::Compared)
      Comparisons[&Step].push_back(Way.Use);
  }
  if (Step.Left)
    follow(*Step.Left, Way, Visited);
  if (Step.Right && Step.Op != Int::Opcode::Divide)
    follow(*Step.Right, Way, Visited);
}

llvm::ArrayRef<WayToUse> ProductUses::waysFrom(const ir::Node &Site) const {
  const auto *Found = Reaches.find(&Site);
  if (Found == Reaches.end())
    return {};
  return Found->second;
}

Facts ProductUses::factsFor(const WayToUse &Way) const {
  Facts All = Ctx.factsAt(In, Way.Use->Path);
  const PathCondition Formed = In.Products.lookup(Way.Product);
  for (Condition Fact :
       Formed.facts(PathCondition::common(Formed, Way.Use->Path)))
    All.add(Fact);
  return All;
}

std::optional<Facts> ProductUses::withoutOwnTests(const WayToUse &Way,
                                                  const Facts &Assumed) const {
  const auto Tests = TestsOfValue.find(Way.Product->Number.node());
  if (Tests == TestsOfValue.end())
    return std::nullopt;
  llvm::SmallPtrSet<const symbolic::Predicate *, 4> Circular;
  for (const SizeUse *Test : Tests->second)
    if (Test->Order < Way.Use->Order &&
        Test->Size->core().Bits <= Way.Product->Bits)
      Circular.insert({Test->Says.node(), (!Test->Says).node()});
  Facts Rest;
  bool HasOwnTest = false;
  for (Condition Fact : Assumed.all())
    if (Circular.contains(Fact.node()))
      HasOwnTest = true;
    else
      Rest.add(Fact);
  return HasOwnTest ? std::optional(std::move(Rest)) : std::nullopt;
}

} // namespace cuda_tidy::rules
