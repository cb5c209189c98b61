#include "rules/blas/OwnContract.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// Values that the contract allows, and for which the body's call fails.
static std::optional<Valuation> refute(const CallModel &Model,
                                       const MatrixOperand &Used,
                                       const MatrixOperand &Promised,
                                       Condition Given) {
  if (!Promised.Contract->IsVector)
    Given = Given && Promised.LeadingDim >= Promised.Rows;
  if (!Used.Contract->IsVector)
    if (auto Values = Model.refuteAtMost(Used.Rows, Used.LeadingDim, Given))
      return Values;
  if (Used.Stride || Promised.Stride || !Used.ElementBytes ||
      !Promised.ElementBytes)
    return std::nullopt;
  return Model.refuteAtMost(Used.span() * Used.ElementBytes,
                            Promised.span() * Promised.ElementBytes,
                            Given && Used.LeadingDim >= 1);
}

std::vector<Finding> judgeOwnContract(const CallModel &Model) {
  if (!Model.In.OwnContract)
    return {};
  const CallModel Stated(Model.Ctx, Model.In, *Model.In.OwnContract);
  Condition Given = Model.In.terms().all(Stated.Assumed.all());
  for (const kb::Requirement &Each : Stated.Call.Contract->Requirements)
    if (const Term Holds = Stated.evaluate(Each.Condition))
      Given = Given && !equals(Holds, 0);
  const Frame *Root = Model.Call.Where;
  while (Root->Caller)
    Root = Root->Caller;

  for (const MatrixOperand &Used : Model.Operands)
    for (const MatrixOperand &Promised : Stated.Operands) {
      const domain::Pointer *Ours = Used.address(),
                            *Theirs = Promised.address();
      // A value of which the contract says nothing is up to the callers.
      const auto IsStated = [&](Term Value) {
        return all_of(Value->Mentions, [&](const Atom *Symbol) {
          return Stated.isTied(Symbol->Alone) ||
                 is_contained(Promised.LeadingDim->Mentions, Symbol);
        });
      };
      if (!Ours || !Theirs || Ours->Target != Theirs->Target || !Ours->Offset ||
          !Ours->Offset.is(0) || Used.Indirect || !IsStated(Used.span()))
        continue;
      if (const auto Values = refute(Model, Used, Promised,
                                     Given && Used.Used && Promised.Used))
        return {
            {BlasProblem::ContractDisagrees, callIn(*Root, Model.Call)->place(),
             ContractDisagrees{
                 Stated.Call.Contract, Promised.Data->Parameter.str(),
                 Model.witness(*Values,
                               {{"", Used.span()}, {"", Promised.span()}})}}};
    }
  return {};
}

} // namespace cuda_tidy::rules
