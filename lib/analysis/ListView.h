// Treats an array, a vector, a span or a list of sizes as a list.

#ifndef CUDA_TIDY_ANALYSIS_LISTVIEW_H
#define CUDA_TIDY_ANALYSIS_LISTVIEW_H

#include "analysis/Memory.h"

namespace cuda_tidy::analysis {

class ListView {
public:
  /// Nothing unless the type is an array, or a class whose elements contracts
  /// can reach.
  static std::optional<ListView> of(Memory &Mem, Library &Libraries,
                                    const Value *Address, clang::QualType Type);
  /// The first type argument of a class template.
  static clang::QualType elementType(clang::QualType Container);
  /// The part of a list that holds its length.
  static Key lengthKey(const clang::ASTContext &Context);

  const Int *length() const;
  /// The address of an element.
  const Value *element(Term Index) const;
  /// The address of the first element, which knows where the list ends.
  const Value *begin() const;

  const Value *Address;
  clang::QualType Type, Element;

private:
  ListView(Memory &Mem, const Value *Address, clang::QualType Type,
           clang::QualType Element)
      : Address(Address), Type(Type), Element(Element), Mem(&Mem) {}

  Memory *Mem;
};

} // namespace cuda_tidy::analysis

#endif
