// Signs that an object of a class with a pitch has no padding, where its fields
// alone do not prove that.

#ifndef CUDA_TIDY_RULES_OBJECTS_DENSITY_H
#define CUDA_TIDY_RULES_OBJECTS_DENSITY_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// Whether the path tests another field of the object, which may record that it
/// is dense, or its subclass builds it dense. Sizes are those of the use.
bool mayBeDense(RuleContext &Ctx, const FunctionTrace &In, PathCondition Path,
                const domain::OwningObject &Of, const ObjectShape &Shape,
                llvm::ArrayRef<Term> Sizes);

/// Whether a field or a global holds the object. Then other code chose its
/// pitch, and no caller does.
bool isKeptElsewhere(const FunctionTrace &In, const ObjectShape &Shape);

} // namespace cuda_tidy::rules

#endif
