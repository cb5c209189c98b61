// Types, as far as the analysis tells them apart. A module has one object for
// each, so equal types are the same object.

#ifndef CUDA_TIDY_IR_TYPE_H
#define CUDA_TIDY_IR_TYPE_H

#include "ir/Place.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <tuple>
#include <vector>

namespace cuda_tidy::ir {

struct Class;
struct Function;
struct Variable;

struct Type {
  enum class Kind : uint8_t {
    /// No type is known, or none is asked for.
    None,
    Void,
    Bool,
    Char,
    Integer,
    Enum,
    ScopedEnum,
    Floating,
    Pointer,
    Reference,
    Array,
    Record,
    /// Such as nullptr_t, or a pointer to a member.
    OtherScalar,
    Other
  };

  uint32_t Id = 0;
  Kind Is = Kind::None;
  bool IsConst = false;
  bool IsSigned = false;
  /// It depends on the arguments of a template that was not instantiated.
  bool IsDependent = false;
  /// Of an integer or an enumeration whose width is known, else 0.
  uint32_t Bits = 0;
  /// 0 if it has no size.
  int64_t Bytes = 0;
  /// Of an array of fixed size.
  std::optional<int64_t> Length;
  /// What a pointer or reference points to, or an array holds.
  const Type *Element = nullptr;
  /// Null if it has no qualifier.
  const Type *Unqualified = nullptr;
  const Class *Record = nullptr;
  std::vector<const Variable *> Enumerators;
  /// Of a type that the language provides, or an enumeration.
  llvm::StringRef Name;

  bool isNone() const { return Is == Kind::None; }
  bool isVoid() const { return Is == Kind::Void; }
  bool isBool() const { return Is == Kind::Bool; }
  bool isChar() const { return Is == Kind::Char; }
  bool isFloating() const { return Is == Kind::Floating; }
  bool isPointer() const { return Is == Kind::Pointer; }
  bool isReference() const { return Is == Kind::Reference; }
  bool isArray() const { return Is == Kind::Array; }
  bool isRecord() const { return Is == Kind::Record; }
  bool isEnum() const { return Is == Kind::Enum || Is == Kind::ScopedEnum; }
  /// As in C++, a scoped enumeration is no integer.
  bool isInteger() const {
    return isBool() || isChar() || Is == Kind::Integer || Is == Kind::Enum;
  }
  bool isNumber() const { return isInteger() || isEnum() || isFloating(); }
  bool isScalar() const {
    return isNumber() || isPointer() || Is == Kind::OtherScalar;
  }

  /// NoType unless it is a pointer or a reference.
  const Type &pointee() const;
  const Type &withoutReference() const {
    return isReference() ? *Element : *this;
  }
  const Type &unqualified() const { return Unqualified ? *Unqualified : *this; }
  /// The step between elements of this type: 1 if it has no size, as for void.
  int64_t stepBytes() const { return std::max<int64_t>(Bytes, 1); }

  static auto fields(auto &T) {
    return std::tie(T.Is, T.IsConst, T.IsSigned, T.IsDependent, T.Bits, T.Bytes,
                    T.Length, T.Element, T.Unqualified, T.Record, T.Enumerators,
                    T.Name);
  }
};

/// The one type of the kind None.
extern const Type NoType;

inline const Type &Type::pointee() const {
  return isPointer() || isReference() ? *Element : NoType;
}

/// A class, struct or union.
struct Class {
  uint32_t Id = 0;
  llvm::StringRef Name;
  /// With its namespaces and without template arguments, as contracts write it.
  llvm::StringRef QualifiedName;
  bool IsLibrary = false;
  bool IsComplete = false;
  bool IsUnion = false;
  bool IsEmpty = false;
  bool HasBases = false;
  /// Its destructor has work to do.
  bool NeedsDestruction = false;
  /// A library's are listed only if they are public.
  std::vector<const Variable *> Fields;

  /// The first argument of a template, if that is a type or a pack of them.
  const Type *FirstArgument = &NoType;
  bool FirstArgumentIsPack = false;
  /// The qualified names of the classes and enumerations among its arguments.
  std::vector<llvm::StringRef> ArgumentNames;

  // The rest is filled in only for the user's classes.
  Place At;
  std::vector<const Class *> Bases;
  /// Those that the user declares, but for the ones that only hand on values:
  /// copies, moves, and those that delegate or are deleted.
  std::vector<const Function *> Constructors;
  bool DeclaresConstructor = false;
  bool InheritsConstructors = false;
  bool HasFriends = false;
  /// The methods that may change the object, and had no body in its file.
  std::vector<const Function *> UnseenMutators;
  /// One that the user wrote.
  const Function *Destructor = nullptr;
  /// Of a lambda's class.
  const Function *CallOperator = nullptr;

  bool isDerivedFrom(const Class &Base) const;

  static auto fields(auto &C) {
    return std::tie(C.Name, C.QualifiedName, C.IsLibrary, C.IsComplete,
                    C.IsUnion, C.IsEmpty, C.HasBases, C.NeedsDestruction,
                    C.Fields, C.FirstArgument, C.FirstArgumentIsPack,
                    C.ArgumentNames, C.At, C.Bases, C.Constructors,
                    C.DeclaresConstructor, C.InheritsConstructors, C.HasFriends,
                    C.UnseenMutators, C.Destructor, C.CallOperator);
  }
};

} // namespace cuda_tidy::ir

#endif
