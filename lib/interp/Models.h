// What the interpreter asks of those who know libraries. It knows none itself.

#ifndef CUDA_TIDY_INTERP_MODELS_H
#define CUDA_TIDY_INTERP_MODELS_H

#include "domain/Value.h"

namespace cuda_tidy::interp {

using namespace domain;

struct Argument {
  const ir::Node *Written = nullptr;
  /// An address, if it is passed by reference.
  const Value *Passed = nullptr;
  /// Without the reference.
  const ir::Type *Type = &ir::NoType;
  bool ByReference = false;
  /// Null for the object of a method, and for variadic arguments.
  const ir::Variable *Parameter = nullptr;
};

struct Call {
  const ir::Node *At = nullptr;
  /// Null if the target is not known.
  const ir::Function *Callee = nullptr;
  /// The object of a method comes first.
  llvm::SmallVector<Argument, 8> Arguments;
  bool HasObject = false;
};

struct LaunchShape {
  /// dim3 values; null where not known.
  const Value *Grid = nullptr, *Block = nullptr, *SharedBytes = nullptr;
  const ir::Type *Type = &ir::NoType;
};

/// One for each trace.
class Models {
public:
  virtual ~Models() = default;

  virtual bool hasContract(const ir::Declaration &Named) const = 0;
  /// Does what the contract of a function or a field says, and gives the
  /// result. Null if there is none, or if it does not fit the arguments.
  virtual const Value *apply(const ir::Declaration &Named, const Call &Use) = 0;
  /// A call that is neither followed nor covered by a contract.
  virtual const Value *callUnseen(const Call &Use) = 0;
  virtual void launch(const Call &Use, const LaunchShape &Shape) = 0;
  /// A pointer to a new allocation of Count times Each bytes. Count may be
  /// null.
  virtual const Value *allocate(const ir::Node &Site, const Int *Count,
                                const Int *Each, const Value *Contents) = 0;
  /// A subscript or a dereference has come to this address.
  virtual void access(const ir::Node &, const Value *) {}
  /// The trace's root is about to run on these arguments.
  virtual void enterRoot(const Call &) {}
  /// Whether a function's contract is the user's. Its body is then still
  /// judged.
  virtual bool hasUsersContract(const ir::Function &) const { return false; }
  /// The trace's root returns, and its variables are still there.
  virtual void leaveRoot(const Value *Result) = 0;
};

} // namespace cuda_tidy::interp

#endif
