// Treats an array, a vector, a span or a list of sizes as a list.

#ifndef CUDA_TIDY_DOMAIN_LISTVIEW_H
#define CUDA_TIDY_DOMAIN_LISTVIEW_H

#include "domain/Memory.h"

namespace cuda_tidy::domain {

class ListView {
public:
  /// Nothing unless the type is an array, or a class whose elements contracts
  /// can reach.
  static std::optional<ListView> of(Memory &Mem, const Value *Address,
                                    const ir::Type &Type);
  /// The first argument of a class template, if that is one type.
  static const ir::Type &elementType(const ir::Type &Container);
  /// The part of a list that holds its length.
  static Key lengthKey(const Memory &Mem) {
    return Key::slot(Slot::Length, *Mem.Builtin.Size);
  }

  const Int *length() const;
  /// The address of an element.
  const Value *element(Term Index) const;
  /// The address of the first element, which knows where the list ends.
  const Value *begin() const;

  Memory &Mem;
  const Value *Address;
  const ir::Type &Type, &Element;
};

} // namespace cuda_tidy::domain

#endif
