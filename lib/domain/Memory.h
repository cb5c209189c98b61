// The contents of variables and buffers at one point of the program: loads,
// stores, and the merging of two such states.

#ifndef CUDA_TIDY_DOMAIN_MEMORY_H
#define CUDA_TIDY_DOMAIN_MEMORY_H

#include "domain/State.h"
#include "domain/Trace.h"
#include "domain/TypeContracts.h"
#include "ir/Module.h"

namespace cuda_tidy::domain {

/// The values that a type allows; those of 64 signed bits if it is no integer.
symbolic::Range rangeOf(const ir::Type &Type);

class Memory {
public:
  Memory(const ir::Module &Code, const TypeContracts &Types,
         FunctionTrace &Trace)
      : Builtin(Code.Builtin), Types(Types), Owner(Trace.Values),
        Terms(Owner.Terms), Trace(Trace) {}

  // Making values.
  const Value *unknown() const { return Unknown; }
  /// A value of that type with parts and symbols of which nothing is known.
  const Value *unknown(const ir::Type &Type) { return fresh(Type, {}); }
  /// Fills in a draft's width, traits and depth.
  const Int *integer(Int Draft, const ir::Type &Type = ir::NoType);
  const Int *integer(Term Number, const ir::Type &Type = ir::NoType,
                     const ir::Node *Source = nullptr);
  /// Any value as an integer; an unknown one if it is something else.
  const Int *asInt(const Value *Any, const ir::Type &Type = ir::NoType);
  const Value *fresh(const ir::Type &Type, const Origin &From,
                     const ir::Node *Read = nullptr);
  const Value *zero(const ir::Type &Type);
  Aggregate *aggregate(Origin Rest);
  const Pointer *null();
  /// A new object, and its address.
  Pointer *allocate(Object Draft, const Value *Contents);
  /// A pointer to the first of the elements at Array.
  Pointer *firstElement(const Pointer &Array, const ir::Type &Type,
                        const Buffer *Region);
  const Value *member(const Value *Address, const ir::Type &Type, Key Part);
  const Int *dimension(const Tensor &Of, Int::Measure Which, Term Index,
                       const ir::Type &Type, const ir::Node *Read);

  // Reading and writing.
  const Value *read(const Value *Whole, const Key &Part,
                    const ir::Node *Read = nullptr);
  const Value *with(const Value *Whole, const Key &Part, const Value *New);
  /// A pointer that is dereferenced is not null.
  const Value *withoutNull(const Value *Address);
  const Value *load(const Value *Address, const ir::Type &Type = ir::NoType,
                    const ir::Node *Read = nullptr);
  void store(const Value *Address, const ir::Type &Type, const Value *New);
  /// What is stored where a pointer points: the whole array, if it is in one.
  const Value *surroundings(const Pointer &Address);
  void storeSurroundings(const Pointer &Address, const Value *New);
  /// Replaces the elements of the array that a pointer is in, but not its
  /// length.
  void storeElements(const Pointer &Address, const Value *New);
  /// Changes a tensor for all who hold it.
  void changeTensor(const Value *Held,
                    llvm::function_ref<const Value *(const TensorValue &)> To);
  void release(llvm::ArrayRef<const Object *> Dead);

  // Branching and merging.
  /// What a value says as a condition.
  Condition truth(const Value *Any);
  void assume(Condition Fact);
  /// Goes on where Taken holds, and returns the state where it does not.
  State branch(Condition Taken);
  /// Merges Other into the current state. The result holds where Other did.
  Condition join(State Other);
  const Value *choose(Condition Test, const Value *Then, const Value *Else);
  const Value *map(const Value *Any,
                   llvm::function_ref<const Value *(const Value *)> Change);
  /// What is left of a value that a loop changes: pointers keep their buffer.
  const Value *havoc(const Value *Any);
  /// What a place may hold after a loop that turned Head into End.
  const Value *afterLoop(const Value *Head, const Value *End, Condition Ran);
  /// Notes that code which was not seen had the chance to check a value, and
  /// what it points to.
  void markMaybeChecked(const Value *Any, const ir::Node &Checker);

  const ir::Module::BuiltinTypes &Builtin;
  const TypeContracts &Types;
  Arena &Owner;
  symbolic::Algebra &Terms;
  State Now;
  const Frame *Where = nullptr;
  /// How often the contents of anything but a local variable or a temporary
  /// were read. A call that reads none depends on its arguments alone.
  size_t OutsideReads = 0;

private:
  const Value *supply(const Origin &From, const Key &Part,
                      const ir::Node *Read);
  const Value *supplySymbol(const Origin &From, const Key &Part,
                            const ir::Node *Read);
  llvm::StringRef nameOf(const Origin &From, const Key &Part);
  bool isTensorList(const ir::Type &Type, unsigned Depth = 0) const;
  const Value *contentsOf(const Object &Target);
  const Value *afterChanges(const Value *Any);
  const Value *update(const Value *Whole, llvm::ArrayRef<Key> Route,
                      const Value *New);
  const Value *chooseAggregate(Condition Test, const Aggregate &Then,
                               const Aggregate &Else);

  FunctionTrace &Trace;
  unsigned Objects = 0;
  bool HasChangedTensors = false;
  const Value *Unknown = Owner.make<Value>();
  /// The parts that origins have supplied, so that each is supplied once.
  llvm::DenseMap<std::pair<const Origin *, Key::Identity>, const Value *>
      Supplied;
};

} // namespace cuda_tidy::domain

#endif
