#include "rules/blas/Proof.h"

#include "rules/blas/BufferExtent.h"
#include "rules/blas/Claims.h"
#include "symbolic/Rewrite.h"

namespace cuda_tidy::rules {

/// The prover is weak at products, and this spares it one.
static bool stepsByWholeMatrices(const CallModel &Model,
                                 const MatrixOperand &Matrix) {
  const std::optional<Term> Times =
      divideExactly(Matrix.Stride, Matrix.LeadingDim * Matrix.Columns);
  return Times && Model.prove(*Times >= 1, Matrix.Used);
}

/// No size is made of a negative one, as "width / heads" or "rows * depth"
/// might be.
static Condition sizesAreMadeOfSizes(const CallModel &Model) {
  Condition All = Model.In.terms().truth(true);
  for (const Term Size : Model.Sizes)
    for (const symbolic::Monomial &Part : Size->Sum)
      for (const Atom *Each : Part.Factors)
        if (Each->Shape == Atom::Kind::Quotient && Each->First.atom() &&
            Each->Second.atom())
          All = All && Each->First >= 0 && Each->Second >= 1;
        else if (Each->isSymbol() && Size->Sum.size() == 1 &&
                 Part.Coefficient > 0)
          All = All && Each->Alone >= 0;
  return All;
}

std::optional<Doubt> proveCall(const CallModel &Model) {
  if (Model.HasUnknownOperand)
    return Doubt{.Is = Doubt::Kind::UnknownDescriptor,
                 .Callee = ir::calleeName(*Model.Call.At).str()};
  const Condition Always = Model.In.terms().truth(true);
  // Each claim, when it applies, and the argument that it is about.
  llvm::SmallVector<std::tuple<Condition, Condition, Term>> Claims;
  for (const kb::Requirement &Each : Model.Call.Contract->Requirements)
    if (const Term Holds = Model.evaluate(Each.Condition))
      Claims.emplace_back(!equals(Holds, 0), Always, Holds);
  for (const MatrixOperand &Matrix : Model.Operands) {
    const Term Step = Matrix.LeadingDim;
    if (!Matrix.Contract->IsVector)
      Claims.emplace_back(Matrix.Contract->MayRepeat
                              ? Step >= Matrix.Rows || equals(Step, 0)
                              : Step >= Matrix.Rows,
                          Matrix.Validated, Step);
    if (Matrix.Stride && Matrix.Contract->Written &&
        !stepsByWholeMatrices(Model, Matrix))
      Claims.emplace_back(areApart(Model, Matrix),
                          Matrix.Used && Model.Batch >= 2, Matrix.Stride);
    if (const std::optional<Extent> Reach = extentOf(Model, Matrix))
      Claims.emplace_back(Reach->Needs <= Reach->Has, Reach->Given, Reach->Has);
  }
  const Condition Usual = sizesAreMadeOfSizes(Model);
  for (const auto &[Claim, Given, Subject] : Claims) {
    if (Model.prove(Claim, Given && Usual))
      continue;
    llvm::SmallVector<const Atom *> Symbols(Subject->Mentions.begin(),
                                            Subject->Mentions.end());
    llvm::append_range(Symbols, Claim->Mentions);
    // The sizes of the call are seldom what is in doubt.
    std::stable_partition(
        Symbols.begin(), Symbols.end(),
        [&](const Atom *Each) { return !Model.isTied(Each->Alone); });
    const Doubt Why = doubtAbout(Model.Ctx.Traces, Model.In, Model.Call.Path,
                                 Symbols, nullptr);
    const bool HasNoCause =
        Why.Is == Doubt::Kind::CallersDecide && !Model.refute(Claim, Given);
    return HasNoCause ? Doubt{Doubt::Kind::ProverLimit} : Why;
  }
  return std::nullopt;
}

} // namespace cuda_tidy::rules
