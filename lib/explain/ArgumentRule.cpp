#include "explain/ArgumentRule.h"

#include "explain/Wording.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::explain {

static kb::Localized matrixRule(const kb::Operand &Matrix) {
  const std::string &Rows = Matrix.Rows.Source,
                    &Columns = Matrix.Columns.Source;
  const kb::Localized Role = worded("That is the leading dimension of {0}.",
                                    "它是 {0} 的前导维度。", Matrix.Name);
  if (!Matrix.TransposedBy.empty())
    return Role +
           worded("It must be at least max(1, {0}) if {1} is N, and "
                  "max(1, {2}) otherwise.",
                  "{1} 为 N 时它至少为 max(1, {0})，否则至少为 max(1, {2})。",
                  Rows, Matrix.TransposedBy, Columns);
  if (Matrix.Transposed)
    return Role +
           worded("It must be at least max(1, {0}) if {1}, and "
                  "max(1, {2}) otherwise.",
                  "{1} 成立时它至少为 max(1, {0})，否则至少为 max(1, {2})。",
                  Columns, Matrix.Transposed->Source, Rows);
  return Role + worded("It must be at least max(1, {0}).",
                       "它至少为 max(1, {0})。", Rows);
}

kb::Localized argumentRule(const kb::Routine &Contract, StringRef Parameter) {
  const auto IsParameter = [&](const kb::Formula &Part) {
    return Part.isName() && Part.Name == Parameter;
  };
  for (const kb::Operand &Operand : Contract.Operands) {
    if (!IsParameter(Operand.LeadingDim))
      continue;
    if (!Operand.IsVector)
      return matrixRule(Operand);
    if (!Operand.MayRepeat)
      return worded("That is the increment of {0}. It must not be 0.",
                    "它是 {0} 的增量，不能为 0。", Operand.Name);
  }
  if (any_of(Contract.Sizes, IsParameter) ||
      (Contract.Batch && IsParameter(*Contract.Batch)))
    return {"It may be 0, but not negative. A negative size is often a product "
            "that overflowed, or a 64-bit size cut to an int.",
            "它可以为 0，但不能为负数。负的尺寸往往来自溢出的乘积，或被截断为 "
            "int 的 64 位尺寸。"};
  return {};
}

} // namespace cuda_tidy::explain
