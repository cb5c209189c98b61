#include "ir/Type.h"

#include "llvm/ADT/STLExtras.h"

namespace cuda_tidy::ir {

const Type NoType;

bool Class::isDerivedFrom(const Class &Base) const {
  return llvm::any_of(Bases, [&](const Class *Each) {
    return Each == &Base || Each->isDerivedFrom(Base);
  });
}

} // namespace cuda_tidy::ir
