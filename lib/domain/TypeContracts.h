// Finds what contracts say of a class.

#ifndef CUDA_TIDY_DOMAIN_TYPECONTRACTS_H
#define CUDA_TIDY_DOMAIN_TYPECONTRACTS_H

#include "ir/Type.h"
#include "kb/Contracts.h"
#include "llvm/ADT/DenseMap.h"

namespace cuda_tidy::domain {

class TypeContracts {
public:
  explicit TypeContracts(const kb::Contracts &Contracts)
      : Contracts(Contracts) {}

  /// Null unless the type is a tensor.
  const kb::TensorType *tensorType(const ir::Type &Type) const {
    return of(Type).Tensor;
  }
  /// Whether contracts give it a length.
  bool isList(const ir::Type &Type) const { return of(Type).IsList; }
  /// Whether contracts construct it from a pointer, for which it then stands.
  bool isSmartPointer(const ir::Type &Type) const {
    return of(Type).IsSmartPointer;
  }
  /// Whether its fields are limits of the hardware.
  bool isHardware(const ir::Type &Type) const { return of(Type).IsHardware; }

private:
  struct Meaning {
    const kb::TensorType *Tensor = nullptr;
    bool IsList = false, IsSmartPointer = false, IsHardware = false;
  };

  Meaning of(const ir::Type &Type) const;

  const kb::Contracts &Contracts;
  mutable llvm::DenseMap<const ir::Class *, Meaning> Meanings;
};

} // namespace cuda_tidy::domain

#endif
