// Finds the object that a pointer is kept in, with the integers beside it. In a
// matrix class those are its extents and its pitch.

#ifndef CUDA_TIDY_DOMAIN_OWNINGOBJECT_H
#define CUDA_TIDY_DOMAIN_OWNINGOBJECT_H

#include "domain/Memory.h"

namespace cuda_tidy::domain {

/// The fields of a class and of its bases.
llvm::SmallVector<const ir::Variable *> allFields(const ir::Class &Class);

bool endsInUsersField(const Pointer &Address);
/// Whether it is a pointer to numbers or to void, or a list of numbers.
bool mayPointToData(const ir::Type &Type, const TypeContracts &Types);

/// Whether a field may hold the data of a class that is small enough to be a
/// matrix or a vector.
bool isDataOfSmallClass(const ir::Variable &Field, const TypeContracts &Types);

/// Null unless the value points into such data.
const OwningObject *owningObject(Memory &Mem, const Value *Data);

} // namespace cuda_tidy::domain

#endif
