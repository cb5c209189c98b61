// For code that visits all fields of the IR's parts through their fields().

#ifndef CUDA_TIDY_IR_FIELDS_H
#define CUDA_TIDY_IR_FIELDS_H

#include "ir/Node.h"
#include <variant>

namespace cuda_tidy::ir {

/// What a module owns, and a field can point to.
using AnyPart = std::variant<const Type *, const Class *, const Variable *,
                             const Function *, const Node *>;

template <typename T>
concept HasFields = requires(T &Value) { T::fields(Value); };
template <typename T>
concept IsOptional = requires(T &Value) { Value.has_value(); };

} // namespace cuda_tidy::ir

#endif
