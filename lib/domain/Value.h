// The values that the interpreter computes with. They are immutable, and live
// as long as their trace.

#ifndef CUDA_TIDY_DOMAIN_VALUE_H
#define CUDA_TIDY_DOMAIN_VALUE_H

#include "ir/Node.h"
#include "symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/PointerUnion.h"

namespace cuda_tidy::domain {

using symbolic::Condition;
using symbolic::Integer;
using symbolic::Provenance;
using symbolic::Term;

struct Tensor;

/// One call of a function.
struct Frame {
  const ir::Function *Function = nullptr;
  const ir::Node *Call = nullptr;
  const Frame *Caller = nullptr;
  /// The calls between it and the trace's root, those of lambdas aside.
  unsigned Depth = 0;
  bool OnDevice = false;

  /// The frame of the function that a lambda's frame is called from.
  const Frame &outsideLambdas() const;
  /// The same for all instantiations of that function.
  ir::Place identity() const { return outsideLambdas().Function->At; }
  /// The calls that lead to it from the root, innermost first. Those of lambdas
  /// are left out.
  llvm::SmallVector<const ir::Node *, 0> calls() const;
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
  enum class Opcode : uint8_t {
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
  enum Trait : uint8_t {
    NarrowProduct = 1,
    WideProduct = 2,
    Narrowing = 4,
    Stride = 8,
    SizeOf = 16,
    /// Those that may give a wrong value.
    MayWrap = NarrowProduct | WideProduct | Narrowing,
  };

  /// What a leaf measures, if it was asked of a tensor or a list.
  enum class Measure : uint8_t { None, Size, Stride, Total, Length };

  Opcode Op = Opcode::Leaf;
  Measure Measures = Measure::None;
  uint8_t Traits = 0;
  bool Signed = true;
  unsigned Bits = 64;
  /// The length of its history.
  unsigned Depth = 0;
  Term Number;
  const Int *Left = nullptr, *Right = nullptr;
  const ir::Node *Source = nullptr;
  const Frame *Where = nullptr;
  const ir::Declaration *Holder = nullptr;
  /// Where branches met, what makes it Left.
  Condition Test;
  /// The tensor that it measures.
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
  const ir::Variable *Declaration = nullptr;
  /// Its contents until something is stored.
  const Value *Initial = nullptr;
  /// Later objects of a trace have higher numbers.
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
  const ir::Node *Site = nullptr;
  /// The tensor as written at the site.
  const ir::Node *Receiver = nullptr;
  const Frame *Where = nullptr;
};

/// A part of a library's object that contracts speak of. The properties of
/// descriptors, which contracts name themselves, are numbered from Property on.
enum class Slot : unsigned {
  None,
  Length,
  HasValue,
  Contents,
  Format,
  Dtype,
  Property
};

/// Names a part of an aggregate: a field, a slot, or an element by its offset
/// in bytes.
struct Key {
  const ir::Variable *Field = nullptr;
  Slot Hidden = Slot::None;
  Term Offset;
  const ir::Type *Type = &ir::NoType;

  static Key field(const ir::Variable &Field) {
    return {.Field = &Field, .Type = Field.Type};
  }
  static Key slot(Slot Which, const ir::Type &Type = ir::NoType) {
    return {.Hidden = Which, .Type = &Type};
  }
  static Key element(Term Offset, const ir::Type &Type) {
    return {.Offset = Offset, .Type = &Type};
  }

  /// What tells it from the other parts of its aggregate.
  using Identity =
      std::tuple<const ir::Variable *, Slot, const symbolic::Polynomial *>;
  Identity identity() const { return {Field, Hidden, Offset.node()}; }
  bool operator==(const Key &Other) const {
    return identity() == Other.identity();
  }
};

/// An address. Lvalues and references are pointers too.
struct Pointer : ValueOf<Value::Kind::Pointer> {
  /// Null for a null pointer.
  const Object *Target = nullptr;
  /// From the object to the part of it that is pointed to, or into.
  llvm::ArrayRef<Key> Route;
  /// In bytes, if it points into an array.
  Term Offset;
  /// The sum of what was added to it.
  const Int *Steps = nullptr;
  const Buffer *Region = nullptr;
  Condition NonNull;
  /// The address of the user's field that it was last loaded from, if any.
  const Pointer *LoadedFrom = nullptr;

  bool isInSameArrayAs(const Pointer &Other) const {
    return Target && Target == Other.Target && Route == Other.Route;
  }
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
    Havocked,
    Sizes,
    Strides
  };

  Kind Gives = Kind::Symbols;
  Provenance Source = Provenance::Unknown;
  bool Untrusted = false;
  /// State of an object or of the program, not something a caller passes.
  bool Private = false;
  /// Reached through a subscript that is not a constant.
  bool Indexed = false;
  const Origin *Parent = nullptr;
  /// The field that holds this struct by value, if one does.
  const ir::Variable *HeldBy = nullptr;
  /// The field or global that holds it, or a pointer to it.
  const ir::Variable *ReadFrom = nullptr;
  /// How the root function would write it, such as "shape.dims[0]"; else empty.
  llvm::StringRef Name;
  /// The parts are those that Name points to.
  bool Pointee = false;
  /// Name is a pointer, and not a reference.
  bool Arrow = false;
  /// How many merged or havocked origins lie below it.
  unsigned Depth = 0;
  /// The same part of "any element" of the lists on the way here.
  const Value *General = nullptr;
  const Value *Same = nullptr;
  Condition Test;
  const Aggregate *First = nullptr, *Second = nullptr;
  const Tensor *Of = nullptr;
  /// The expression that gave the whole.
  const ir::Node *Read = nullptr;
  /// The width of a bit-field, else 0.
  unsigned Bits = 0;
};

/// A struct, an array or a container.
struct Aggregate : ValueOf<Value::Kind::Aggregate> {
  using Entry = std::pair<Key, const Value *>;

  /// Later entries hide earlier ones that they may overlap.
  llvm::ArrayRef<Entry> Entries;
  const Origin *Rest = nullptr;
};

struct TensorValue : ValueOf<Value::Kind::Tensor> {
  const Tensor *Layout = nullptr;
  /// The fields of a tensor struct that its contract does not cover.
  const Aggregate *Fields = nullptr;
  /// Once it is changed in place: holds what it has become, for all its copies.
  mutable const Object *Changed = nullptr;
};

/// A function, or a lambda with the addresses of what it captured.
struct Callable : ValueOf<Value::Kind::Callable> {
  const ir::Function *Function = nullptr;
  llvm::ArrayRef<std::pair<const ir::Variable *, const Value *>> Captures;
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

} // namespace cuda_tidy::domain

#endif
