// What the interpreter saw on its way through one function and its callees. The
// rules judge it.

#ifndef CUDA_TIDY_ANALYSIS_OBSERVATIONS_H
#define CUDA_TIDY_ANALYSIS_OBSERVATIONS_H

#include "analysis/Tensor.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class FieldDecl;
class LambdaExpr;
} // namespace clang

namespace cuda_tidy::analysis {

struct Moment {
  const clang::Expr *At = nullptr;
  const Frame *Where = nullptr;
  Path Known;
  /// Later moments of a run have higher numbers.
  unsigned Order = 0;
};

/// A value that the code could name at some moment: a variable, or its field.
struct Named {
  const Frame *Where;
  const clang::ValueDecl *Variable;
  const clang::FieldDecl *Field;
  const Value *Holds;
};

struct SizeUse : Moment {
  enum class Kind {
    Allocation,
    Copy,
    Stride,
    Grid,
    DeviceOffset,
    HostOffset,
    HostSubscript,
    Widened,
    Narrowed,
    Divided,
    Compared,
    /// An offset into a small buffer, or a size that the hardware limits.
    Small
  };

  Kind As;
  const Int *Size;
  /// The divisor, or the other side of the comparison.
  const Int *Other = nullptr;
  /// The offset counts from the start of a buffer.
  bool Whole = false;
  /// What a comparison says if it is true.
  Condition Says;
};

/// An argument of a BLAS call, or a property of a descriptor that it is given.
struct BlasArgument {
  const clang::Expr *Written = nullptr;
  const Value *Holds = nullptr;
  clang::QualType Type;
  llvm::StringRef Parameter;
};

struct BlasCall : Moment {
  const kb::Routine *Contract;
  const clang::FunctionDecl *Callee;
  /// By the names that the contract uses.
  llvm::StringMap<BlasArgument> Arguments;
  std::vector<Named> Scope;
};

/// A descriptor's attribute, set from a value of the wrong size.
struct AttributeMismatch : Moment {
  llvm::StringRef Attribute;
  int64_t Wanted, Given;
  const clang::Expr *Address;
};

/// Pointers into tensors or pitched memory that leave the host code together.
struct MemoryUse : Moment {
  enum class Kind { Kernel, Function, Blas, Copy, Kept };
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
    /// The strides by which the kernel is seen to step through it.
    llvm::SmallVector<const Int *, 0> WalkedBy = decltype(WalkedBy)();
    /// The argument that gives a copy its RowStep.
    const clang::Expr *RowStepText = nullptr;
  };

  Kind By;
  const clang::FunctionDecl *Callee = nullptr;
  std::vector<Operand> Operands;
  /// The integers that go with them.
  std::vector<const Int *> Integers;
  /// Tensors whose whole list of strides goes with them.
  std::vector<const Tensor *> WithStrides;
  /// How many values were searched for all this.
  unsigned Gathered = 0;
  std::vector<Named> Scope;
};

struct TensorEvent : Moment {
  const Tensor *Subject;
};

/// An integer field or global whose value a run took from outside.
struct StoredInput {
  /// Null for a global.
  const Origin *Object;
  const clang::ValueDecl *Declaration;
  Term Symbol;
  /// If the field is a struct, the part of it that was read.
  const clang::ValueDecl *Part = nullptr;
};

struct Run {
  const clang::FunctionDecl *Root = nullptr;
  Tensors *Geometry = nullptr;
  std::vector<SizeUse> SizeUses;
  std::vector<BlasCall> BlasCalls;
  std::vector<AttributeMismatch> AttributeMismatches;
  std::vector<MemoryUse> MemoryUses;
  /// A dense copy was made and thrown away.
  std::vector<TensorEvent> Discards;
  /// A tensor's contents were read, or handed to someone who may read them.
  std::vector<TensorEvent> Handovers;
  /// Strides that went to code which was not seen, and may reach a kernel.
  std::vector<std::pair<Moment, const Value *>> StridesGiven;
  /// The path on which each product was formed.
  llvm::DenseMap<const Int *, Path> Products = decltype(Products)();
  llvm::DenseSet<const clang::FunctionDecl *> Followed = decltype(Followed)();
  /// Where the root returns; unset if it never does.
  std::optional<Path> Exit;
  /// What is still known of lost launch variables, and of what a loop shrinks.
  /// On a path, these would hide all that is known.
  std::vector<Condition> LostBounds;
  std::vector<StoredInput> StoredInputs;
  /// What the globals that it named, and the fields of its object, hold there.
  /// The key is a declaration and a part, as in StoredInput.
  llvm::DenseMap<std::pair<const clang::Decl *, const clang::Decl *>, Term>
      LeftStored = decltype(LeftStored)();
  /// A call was not followed, for want of depth or steps.
  bool Truncated = false;
  /// It ended before its function did, for the same reason.
  bool Unfinished = false;
  /// Its root calls itself, and that call was not followed.
  bool IsRecursive = false;
  /// Those that it made, whether or not it called them.
  std::vector<const clang::LambdaExpr *> Lambdas;
  /// The calls by which it took a tensor's pointer.
  std::vector<const clang::Expr *> PointersTaken;
};

} // namespace cuda_tidy::analysis

#endif
