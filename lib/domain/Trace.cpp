#include "domain/Trace.h"

namespace cuda_tidy::domain {

const ir::Node *callIn(const Frame &Outer, const ProgramPoint &When) {
  const ir::Node *Call = When.At;
  for (const Frame *At = When.Where; At; Call = At->Call, At = At->Caller)
    if (At == &Outer)
      return Call;
  return nullptr;
}

std::string Scalar::name() const {
  return Variable->Name.str() +
         (Element ? "[" + std::to_string(*Element) + "]" : "");
}

} // namespace cuda_tidy::domain
