// The values that the interpreter computes with. They are immutable, and live
// as long as the analysis.

#ifndef CUDA_TIDY_ANALYSIS_VALUE_H
#define CUDA_TIDY_ANALYSIS_VALUE_H

#include "symbolic/Term.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class Expr;
class FunctionDecl;
class ValueDecl;
} // namespace clang

namespace cuda_tidy::analysis {

using symbolic::Condition;
using symbolic::Integer;
using symbolic::Knowledge;
using symbolic::Term;

struct Tensor;

/// One call of a function.
struct Frame {
  const clang::FunctionDecl *Function = nullptr;
  const clang::Expr *Call = nullptr;
  const Frame *Caller = nullptr;
  unsigned Depth = 0;
  bool OnDevice = false;

  /// The frame of the function that a lambda's frame is called from.
  const Frame &outsideLambdas() const;
  /// The same for all instantiations of that function.
  const void *identity() const;
};

struct Value {
  enum class Kind {
    Unknown,
    Int,
    Pointer,
    Aggregate,
    Tensor,
    Callable,
    Choice
  };
  Kind Shape = Kind::Unknown;
};

template <Value::Kind K> struct ValueOf : Value {
  ValueOf() : Value{K} {}
  static bool classof(const Value *Any) { return Any->Shape == K; }
};

/// An integer, and the computation that it came from.
struct Int : ValueOf<Value::Kind::Int> {
  enum class Op {
    Leaf,
    Add,
    Subtract,
    Multiply,
    Divide,
    /// A remainder or a mask, which forgets how large its operand was.
    Reduce,
    Convert,
    /// Left, stored in Holder: a variable, a field, or a function's result.
    Held,
    /// Left or Right.
    Either,
    /// A loop's counter, which starts at Left.
    Counter,
    /// Some other function of its operands.
    Other
  };

  /// What the computation contains, so that few of them need to be walked.
  enum Trait : unsigned {
    NarrowProduct = 1,
    WideProduct = 2,
    Narrowing = 4,
    Stride = 8,
    SizeOf = 16,
  };

  Term Number;
  Op Made = Op::Leaf;
  const Int *Left = nullptr, *Right = nullptr;
  const clang::Expr *Source = nullptr;
  const Frame *Where = nullptr;
  const clang::ValueDecl *Holder = nullptr;
  /// Where branches met, what makes it Left.
  Condition Test;
  unsigned Bits = 64;
  bool Signed = true;
  unsigned Traits = 0;
  unsigned Depth = 0;

  /// What a leaf measures, if it was asked of a tensor or a list.
  enum class Measure { None, Size, Stride, Total, Length };
  Measure Measures = Measure::None;
  const Tensor *Of = nullptr;
  /// Unset if it could be any dimension.
  std::optional<int64_t> Dimension;

  /// Skips conversions and variables.
  const Int &core() const;
  /// Visits each step of the computation once, while Visit returns true for the
  /// step that uses it.
  void walk(llvm::function_ref<bool(const Int &)> Visit) const;
  /// Visits the tensors' strides that it is computed from.
  void forEachStride(llvm::function_ref<void(const Int &)> Visit) const;
};

/// A variable, an allocation, or what a pointer from outside points to.
struct Object {
  enum class Lifetime { Local, Temporary, Outside };
  Lifetime Lives = Lifetime::Outside;
  const clang::ValueDecl *Declaration = nullptr;
  /// Its contents until something is stored.
  const Value *Initial = nullptr;
  /// Later objects of a run have higher numbers.
  unsigned Id = 0;
};

/// What is known of the memory around a pointer.
struct Buffer {
  /// Shared memory, or an array of fixed size.
  bool Small = false;
  const Int *Bytes = nullptr;
  /// In bytes, of an allocation with padded rows.
  const Int *Pitch = nullptr, *Width = nullptr;
  const Tensor *Of = nullptr;
  /// The allocation, or the call that took the pointer from its tensor.
  const clang::Expr *Site = nullptr;
  /// The tensor as written at the site.
  const clang::Expr *Receiver = nullptr;
  const Frame *Where = nullptr;
};

/// Names a part of an aggregate: a field, or an element by its byte offset.
struct Key {
  const void *Field = nullptr;
  Term Offset;
  clang::QualType Type;
  /// Set if Field is a field that the code declares.
  const clang::ValueDecl *Declared = nullptr;

  bool operator==(const Key &Other) const {
    return Field == Other.Field && Offset == Other.Offset;
  }
};

/// The parts of library types that contracts speak of.
namespace part {
inline constexpr char Length = 0, HasValue = 0, Contents = 0, Format = 0;
} // namespace part

/// An address. Lvalues and references are pointers too.
struct Pointer : ValueOf<Value::Kind::Pointer> {
  /// Null for a null pointer.
  const Object *Target = nullptr;
  llvm::SmallVector<Key, 2> Path;
  /// In bytes, if it points into an array.
  Term Offset;
  /// The sum of what was added to it.
  const Int *Steps = nullptr;
  const Buffer *Region = nullptr;
  Condition NonNull;
};

struct Aggregate;

/// Supplies the parts of an aggregate that were never stored.
struct Origin {
  enum class Kind {
    /// New symbols.
    Symbols,
    Zero,
    /// Each element is Same.
    Repeat,
    /// The parts of First if Test holds, else of Second.
    Either,
    /// The parts of First, after a loop changed them.
    Blurred,
    Sizes,
    Strides
  };

  Kind Gives = Kind::Symbols;
  Knowledge Known = Knowledge::Lost;
  bool Untrusted = false;
  /// State of an object or of the program, not something a caller passes.
  bool Private = false;
  /// Reached through a subscript that is not a constant.
  bool Indexed = false;
  const Origin *Parent = nullptr;
  /// The field that holds this struct by value, if one does.
  const clang::ValueDecl *HeldBy = nullptr;
  /// How the root function would write it, such as "shape.dims[0]"; else empty.
  llvm::StringRef Name;
  /// The parts are those that Name points to.
  bool Pointee = false;
  /// Name is a pointer, and not a reference.
  bool Arrow = false;
  /// How many merged or blurred origins lie below it.
  unsigned Depth = 0;
  /// The same part of "any element" of the lists on the way here.
  const Value *General = nullptr;
  const Value *Same = nullptr;
  Condition Test;
  const Aggregate *First = nullptr, *Second = nullptr;
  const Tensor *Of = nullptr;
  /// The expression that gave the whole.
  const clang::Expr *Read = nullptr;
  /// The width of a bit-field, else 0.
  unsigned Bits = 0;
  mutable llvm::SmallDenseMap<const void *, const Value *, 4> Given =
      decltype(Given)();
};

/// A struct, an array or a container.
struct Aggregate : ValueOf<Value::Kind::Aggregate> {
  /// Later entries hide earlier ones that they may overlap.
  llvm::SmallVector<std::pair<Key, const Value *>, 4> Entries;
  const Origin *Rest = nullptr;
};

struct TensorValue : ValueOf<Value::Kind::Tensor> {
  const Tensor *Layout = nullptr;
  /// The fields of a tensor struct that its contract does not cover.
  const Aggregate *Fields = nullptr;
};

/// A function, or a lambda with the addresses of what it captured.
struct Callable : ValueOf<Value::Kind::Callable> {
  const clang::FunctionDecl *Function = nullptr;
  llvm::SmallVector<std::pair<const clang::ValueDecl *, const Value *>>
      Captures;
  const Value *This = nullptr;
};

/// One of two values that are not integers.
struct Choice : ValueOf<Value::Kind::Choice> {
  Condition Test;
  const Value *Then = nullptr, *Else = nullptr;
  unsigned Leaves = 2;
};

/// Visits the values that Any may be, each with the condition under which it
/// is.
void forEachAlternative(
    const Value *Any, Condition Guard,
    llvm::function_ref<void(const Value *, Condition)> Visit);

/// Visits Any and the values stored in it, but does not follow pointers.
void forEachPart(const Value *Any, Condition Guard,
                 llvm::function_ref<void(const Value *, Condition)> Visit);

} // namespace cuda_tidy::analysis

#endif
