// The fixes that go by an operand's object, or by the checks of a wrapper.

#ifndef CUDA_TIDY_FIX_BLAS_OBJECTS_H
#define CUDA_TIDY_FIX_BLAS_OBJECTS_H

#include "fix/Fix.h"
#include "fix/blas/CallText.h"

namespace cuda_tidy::fix {

/// How a frame would write a field of the object that holds an operand, or "".
std::string spellField(const CallText &Call, const MatrixOperand &Matrix,
                       domain::Scalar Field, const Frame &Where);

Fix fixFor(const CallText &Call, const rules::MisusedOperand &Found);
Fix fixFor(FixContext &Ctx, const rules::DutyNotMet &Found);
Fix fixFor(FixContext &Ctx, const rules::ContractDisagrees &Found);

} // namespace cuda_tidy::fix

#endif
