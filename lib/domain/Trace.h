// What the interpreter saw on its way through one function and its callees. The
// rules judge it.

#ifndef CUDA_TIDY_DOMAIN_TRACE_H
#define CUDA_TIDY_DOMAIN_TRACE_H

#include "domain/Scenario.h"
#include "domain/Tensor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"

namespace cuda_tidy::domain {

struct ProgramPoint {
  const ir::Node *At = nullptr;
  const Frame *Where = nullptr;
  PathCondition Path;
  /// Later points of a trace have higher numbers.
  unsigned Order = 0;
};

/// The call in frame Outer that leads to a point; null if none does.
const ir::Node *callIn(const Frame &Outer, const ProgramPoint &When);

/// A value that the code could name at some point: a variable, or its field.
struct Named {
  const Frame *Where;
  const ir::Variable *Variable;
  const ir::Variable *Field;
  const Value *Holds;
};

/// A launch whose grid stops growing at a cap, of a kernel that gives each
/// thread a fixed share of the data.
struct CappedGrid {
  /// The kernel's test of its index against the count.
  const ir::Node *Test = nullptr;
  /// The launch's argument that is the count, if the grid can be made from it.
  const ir::Node *Count = nullptr;
  Integer PerBlock = 0;
  /// The most blocks that it gets.
  Integer Cap = 0;
};

/// What keeps a value from passing a limit unharmed.
enum class Bottleneck : uint8_t {
  /// It is converted to a type of fewer bits.
  Conversion,
  /// A counter of fewer bits has to reach it.
  CounterBound,
  /// It is the next value of a grid-stride loop's counter.
  CounterStep,
  /// It counts the elements that a capped grid has to cover.
  Grid
};

struct SizeUse : ProgramPoint {
  enum class Kind {
    Allocation,
    Copy,
    Stride,
    Grid,
    DeviceOffset,
    HostOffset,
    HostSubscript,
    Widened,
    /// It has to pass through a Bottleneck.
    Narrowed,
    Divided,
    Compared,
    /// An offset into a small buffer, or a size that the hardware limits.
    Small
  };

  Kind As;
  const Int *Size;
  /// The divisor, or the other side of the comparison. For a stride, the bytes
  /// that each of its units adds to the whole batch.
  const Int *Other = nullptr;
  /// The offset counts from the start of a buffer.
  bool Whole = false;
  /// What a comparison says if it is true.
  Condition Says;
  // These are for Narrowed.
  Bottleneck By = Bottleneck::Conversion;
  /// The largest value that passes.
  Integer Limit = 0;
  const CappedGrid *Grid = nullptr;
};

/// An integer variable or field, or one element of an array of them.
struct Scalar {
  const ir::Variable *Variable = nullptr;
  std::optional<unsigned> Element;

  explicit operator bool() const { return Variable; }
  const ir::Variable *operator->() const { return Variable; }
  bool operator==(const Scalar &) const = default;
  std::string name() const;
};

/// An object that keeps a pointer to data, and what its integer fields hold.
struct OwningObject {
  struct Integer {
    Scalar Field;
    Term Number;
  };

  const ir::Variable *Data;
  /// Where it lies.
  const Object *Target;
  llvm::ArrayRef<Key> Route;
  llvm::SmallVector<Integer, 4> Integers = {};

  bool isSameAs(const OwningObject &Other) const {
    return Target == Other.Target && Route == Other.Route;
  }
};

/// A step into an object's data, or the allocation that a function leaves
/// there.
struct LayoutUse : ProgramPoint {
  const OwningObject *Of;
  /// In bytes. Null for an allocation.
  Term Offset;
  const Buffer *Allocated = nullptr;
};

/// A copy or a kernel that takes an object's data for a dense block, whose
/// sides are two of the object's fields.
struct FlatUse : ProgramPoint {
  const OwningObject *Of;
  std::array<OwningObject::Integer, 2> Sides;
  int64_t ElementBytes;
  bool Writes;
  /// Null for a copy.
  const ir::Function *Kernel = nullptr;
  /// The symbols in all the kernel's offsets into the data.
  symbolic::Symbols StepsBy;
};

/// A test of sizes in a callee, which refuses to go on unless it holds. The
/// path is the one before it.
struct Demand : ProgramPoint {
  Condition Holds;
  /// It fails whatever the values are, and the program ends there.
  bool EndsPath = false;
};

/// An argument of a BLAS call, or a property of a descriptor that it is given.
struct BlasArgument {
  const ir::Node *Written = nullptr;
  const Value *Holds = nullptr;
  const ir::Type *Type = &ir::NoType;
  llvm::StringRef Parameter;
  /// For an operand.
  const OwningObject *KeptIn = nullptr;
};

struct BlasCall : ProgramPoint {
  const kb::Routine *Contract;
  const ir::Function *Callee;
  /// By the names that the contract uses.
  llvm::StringMap<BlasArgument> Arguments;
  std::vector<Named> Scope;
};

/// A pointer that a loop puts into a table, as for a batched routine.
struct TableEntry {
  const Pointer *Table, *Member;
};

/// A descriptor's attribute, set from a value of the wrong size.
struct AttributeMismatch : ProgramPoint {
  llvm::StringRef Attribute;
  int64_t Wanted, Given;
  const ir::Node *Address;
};

/// Pointers into tensors or pitched memory that leave the host code together,
/// or one that the host code steps through.
struct MemoryUse : ProgramPoint {
  enum class Kind { Kernel, Function, Blas, Copy, Kept, HostLoop };
  enum class Access { FirstElement, Read, Unknown, Written };

  struct Operand {
    const Pointer *Address;
    Condition Guard;
    Access Does = Access::Unknown;
    /// The kernel stores through it, if only to the first element.
    bool Stores = false;
    /// The copy that it points into has been destroyed.
    bool Dangles = false;
    /// The step between its rows, if the callee takes one.
    const Int *RowStep = nullptr;
    /// The strides by which the kernel is seen to step through it; for pitched
    /// memory, the offsets.
    llvm::SmallVector<const Int *, 0> WalkedBy = decltype(WalkedBy)();
    /// The argument that gives a copy its RowStep.
    const ir::Node *RowStepText = nullptr;

    bool isOnlyRead() const {
      return (Does == Access::FirstElement || Does == Access::Read) && !Stores;
    }
  };

  Kind By;
  const ir::Function *Callee = nullptr;
  std::vector<Operand> Operands;
  /// The integers that go with them.
  std::vector<const Int *> Integers;
  /// Tensors whose whole list of strides goes with them.
  std::vector<const Tensor *> WithStrides;
  /// How many values were searched for all this.
  unsigned Gathered = 0;
  std::vector<Named> Scope;
};

struct TensorEvent : ProgramPoint {
  /// How a tensor leaves its function, if that is all that happens to it.
  enum class Exit { None, AsResult, InParameter };

  const Tensor *Subject;
  Exit Leaves = Exit::None;
};

/// An integer field or global whose value a trace took from outside.
struct StoredInput {
  /// Null for a global.
  const Origin *Object;
  const ir::Variable *Declaration;
  Term Symbol;
  /// If the field is a struct, the part of it that was read.
  const ir::Variable *Part = nullptr;
};

/// How far a trace went. It is small, and is kept when the trace is freed.
struct TraceSummary {
  const ir::Function *Root = nullptr;
  /// The root, and the functions and lambdas whose bodies it ran.
  llvm::SmallPtrSet<const ir::Function *, 4> Followed;
  /// The lambdas that it made, whether or not it called them.
  llvm::SmallVector<const ir::Node *, 0> Lambdas;
  /// The functions of other files that it gave a size, a tensor or an object,
  /// or that may end a path.
  llvm::SmallSetVector<const ir::Function *, 2> UnseenCallees;
  unsigned Steps = 0;
  /// A call was not followed, for want of depth, steps or memory.
  bool Truncated = false;
  /// Such a call was of more than a helper, and so may lead to any site.
  bool MissedSites = false;
  /// It ended before its function did, for the same reason.
  bool Unfinished = false;
  /// Its root calls itself, and that call was not followed.
  bool IsRecursive = false;
};

/// Each trace has terms of its own, which must not be mixed with another's.
struct FunctionTrace : TraceSummary {
  // A rule's question adds terms, and may ask a tensor for a new size.
  mutable Arena Values;
  mutable Tensors Geometry{Values};

  Scenario Plan;
  std::vector<SizeUse> SizeUses;
  std::vector<BlasCall> BlasCalls;
  /// What the user's contract for the root says of its own parameters.
  std::optional<BlasCall> OwnContract;
  std::vector<TableEntry> TableEntries;
  std::vector<Demand> Demands;
  std::vector<LayoutUse> LayoutUses;
  std::vector<FlatUse> FlatUses;
  /// Lost values that are sizes in their own right: a getter's count of
  /// elements, a side of a library's matrix, or the answer to a query for a
  /// workspace.
  std::vector<const symbolic::Atom *> Measures;
  std::vector<AttributeMismatch> AttributeMismatches;
  std::vector<MemoryUse> MemoryUses;
  /// A dense copy was made and thrown away.
  std::vector<TensorEvent> Discards;
  /// What each round of a host loop adds to a running offset, by its symbol.
  llvm::DenseMap<const symbolic::Atom *, Term> StepsPerRound;
  /// A method such as `mul_` wrote a tensor's elements.
  std::vector<TensorEvent> WritesInPlace;
  /// A tensor's contents were read, or handed to someone who may read them.
  std::vector<TensorEvent> Handovers;
  /// Strides that went to code which was not seen, and may reach a kernel.
  std::vector<std::pair<ProgramPoint, const Value *>> StridesGiven;
  /// The path on which each product was formed.
  llvm::DenseMap<const Int *, PathCondition> Products;
  /// Where the root returns; unset if it never does.
  std::optional<PathCondition> Exit;
  /// Bounds on unknown launch variables, and on what a loop shrinks. They are
  /// kept out of the path condition, because a fact with an unknown symbol
  /// blocks counterexamples.
  std::vector<Condition> UnknownBounds;
  std::vector<StoredInput> StoredInputs;
  /// The root's integer parameters.
  std::vector<std::pair<const ir::Variable *, Term>> Parameters;
  /// What is left when a 32-bit product is taken from a size.
  std::vector<const Int *> Differences;
  /// What the globals that it named, and the fields of its object, hold at the
  /// exit. The key is a declaration and a part, as in StoredInput.
  llvm::DenseMap<std::pair<const ir::Variable *, const ir::Variable *>, Term>
      LeftStored;
  /// The calls by which it took a tensor's pointer.
  std::vector<const ir::Node *> PointersTaken;
  /// The root returns a 32-bit product, which a caller may take for a size.
  bool ReturnsProduct = false;

  symbolic::Algebra &terms() const { return Values.Terms; }
  SymbolInfo about(const symbolic::Atom *Symbol) const {
    return Values.about(Symbol);
  }
};

} // namespace cuda_tidy::domain

#endif
