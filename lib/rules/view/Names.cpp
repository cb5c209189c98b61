#include "rules/view/Names.h"

using namespace llvm;

namespace cuda_tidy::rules {

const ir::Variable *findTensorVariable(
    const RuleContext &Ctx, const UsedTensor &Used,
    function_ref<bool(const domain::Named &, const Tensor &)> Wanted) {
  for (const domain::Named &Each : Used.Use->Scope) {
    bool Found = false;
    forEachAlternative(Each.Holds, Used.In->terms().truth(true),
                       [&](const domain::Value *One, Condition) {
                         const auto *Held = dyn_cast<domain::TensorValue>(One);
                         Found |=
                             Held && !Each.Field && Wanted(Each, *Held->Layout);
                       });
    if (Found && Ctx.Traces.Libraries.Types.tensorType(
                     Each.Variable->Type->withoutReference()))
      return Each.Variable;
  }
  return nullptr;
}

const ir::Variable *copyInScope(const RuleContext &Ctx,
                                const UsedTensor &Used) {
  const domain::Buffer &Region = Used.region();
  return findTensorVariable(
      Ctx, Used, [&](const domain::Named &Each, const Tensor &Held) {
        return Held.How == Tensor::Derivation::DenseCopy &&
               Held.Parent == Region.Of && Held.Dense.isTrue() &&
               isa<domain::TensorValue>(Each.Holds) &&
               &Each.Where->outsideLambdas() ==
                   &Region.Where->outsideLambdas() &&
               Ctx.Traces.Code.isBefore(Each.Variable->At,
                                        Region.Site->extent().FirstToken);
      });
}

} // namespace cuda_tidy::rules
