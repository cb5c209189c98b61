#include "rules/view/Names.h"

using namespace clang;

namespace cuda_tidy::rules {

using How = Tensor::Made;

static const ValueDecl *findVariable(
    const RuleContext &Ctx, const MemoryUse &Use,
    llvm::function_ref<bool(const analysis::Named &, const Tensor &)> Wanted) {
  for (const analysis::Named &Each : Use.Scope) {
    bool Found = false;
    forEachAlternative(Each.Holds, Ctx.Terms.truth(true),
                       [&](const analysis::Value *One, Condition) {
                         const auto *Held =
                             dyn_cast<analysis::TensorValue>(One);
                         Found |=
                             Held && !Each.Field && Wanted(Each, *Held->Layout);
                       });
    if (Found && Ctx.Seen.Libraries.tensorType(
                     Each.Variable->getType().getNonReferenceType()))
      return Each.Variable;
  }
  return nullptr;
}

const ValueDecl *variableHolding(const RuleContext &Ctx, const MemoryUse &Use,
                                 const Tensor &Subject) {
  return findVariable(
      Ctx, Use, [&](const analysis::Named &Each, const Tensor &Held) {
        return &Held == &Subject && &Each.Where->outsideLambdas() ==
                                        &Subject.Where->outsideLambdas();
      });
}

const ValueDecl *copyInScope(const RuleContext &Ctx, const UsedTensor &Used) {
  const analysis::Buffer &Region = Used.region();
  return findVariable(
      Ctx, *Used.Use, [&](const analysis::Named &Each, const Tensor &Held) {
        return Held.How == How::DenseCopy && Held.Parent == Region.Of &&
               Held.Dense.isTrue() && isa<analysis::TensorValue>(Each.Holds) &&
               &Each.Where->outsideLambdas() ==
                   &Region.Where->outsideLambdas() &&
               Ctx.Text.isBefore(Each.Variable->getLocation(),
                                 Region.Site->getBeginLoc());
      });
}

} // namespace cuda_tidy::rules
