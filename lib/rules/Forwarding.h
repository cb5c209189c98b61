// Follows an argument back through the functions that only pass it on.

#ifndef CUDA_TIDY_RULES_FORWARDING_H
#define CUDA_TIDY_RULES_FORWARDING_H

#include "domain/Value.h"

namespace cuda_tidy::rules {

/// An expression, and the call of the function in which it is evaluated.
struct Spelled {
  const ir::Node *Text = nullptr;
  const domain::Frame *Where = nullptr;
};

/// The parameter that an expression only passes on.
const ir::Variable *forwarded(const ir::Node &Written);
/// What the caller wrote for that parameter; no text if there is none.
Spelled argumentBehind(Spelled Inner);

} // namespace cuda_tidy::rules

#endif
