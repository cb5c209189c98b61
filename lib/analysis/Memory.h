// The contents of variables and buffers at one point of the program: loads,
// stores, and the merging of two such states.

#ifndef CUDA_TIDY_ANALYSIS_MEMORY_H
#define CUDA_TIDY_ANALYSIS_MEMORY_H

#include "analysis/Library.h"
#include "analysis/Observations.h"
#include "analysis/State.h"

namespace cuda_tidy::analysis {

class Memory {
public:
  Memory(clang::ASTContext &Context, Library &Libraries, Store &Owner,
         Run &Seen)
      : Context(Context), Libraries(Libraries), Owner(Owner),
        Terms(Owner.Terms), Seen(Seen), Geometry(*Seen.Geometry) {}

  // Making values.
  const Value *unknown() const { return Unknown; }
  /// Fills in a draft's width, traits and depth.
  const Int *integer(Int Draft, clang::QualType Type);
  const Int *integer(Term Number, clang::QualType Type,
                     const clang::Expr *Source = nullptr);
  /// Any value as an integer; a lost one if it is something else.
  const Int *asInt(const Value *Any, clang::QualType Type);
  const Value *fresh(clang::QualType Type, const Origin &From,
                     const clang::Expr *Read = nullptr);
  const Value *lost(clang::QualType Type) { return fresh(Type, {}); }
  const Value *zero(clang::QualType Type);
  const Aggregate *aggregate(Origin Rest);
  const Pointer *null();
  /// A new object, and its address.
  const Pointer *allocate(Object Draft, const Value *Contents);
  /// A pointer to the first of the elements at Array.
  Pointer *firstElement(const Pointer &Array, clang::QualType Type,
                        const Buffer *Region);
  const Value *member(const Value *Address, clang::QualType Type, Key Part);
  const Int *dimension(const Tensor &Of, Int::Measure Which, Term Index,
                       clang::QualType Type, const clang::Expr *Read);
  symbolic::Range rangeOf(clang::QualType Type) const;
  /// 1 for a type that has no size.
  int64_t sizeOf(clang::QualType Type) const;

  // Reading and writing.
  const Value *read(const Value *Whole, const Key &Part,
                    const clang::Expr *Read = nullptr);
  const Value *with(const Value *Whole, const Key &Part, const Value *New);
  /// A pointer that is dereferenced is not null.
  const Value *withoutNull(const Value *Address);
  const Value *load(const Value *Address, clang::QualType Type,
                    const clang::Expr *Read = nullptr);
  void store(const Value *Address, clang::QualType Type, const Value *New);
  /// What is stored where a pointer points: the whole array, if it is in one.
  const Value *surroundings(const Pointer &Address);
  void storeSurroundings(const Pointer &Address, const Value *New);
  /// Replaces the elements of the array that a pointer is in, but not its
  /// length.
  void storeElements(const Pointer &Address, const Value *New);
  void release(llvm::ArrayRef<const Object *> Dead);

  // Merging.
  const Value *choose(Condition Test, const Value *Then, const Value *Else);
  const Value *map(const Value *Any,
                   llvm::function_ref<const Value *(const Value *)> Change);
  /// Merges Other into the current state. The result holds where Other did.
  Condition join(State Other);
  /// What is left of a value that a loop changes: pointers keep their buffer.
  const Value *blur(const Value *Any);
  /// What a place may hold after a loop that turned Head into End.
  const Value *afterLoop(const Value *Head, const Value *End, Condition Ran);

  const clang::ASTContext &context() const { return Context; }
  symbolic::Algebra &terms() const { return Terms; }
  Store &owner() const { return Owner; }

  State Now;
  const Frame *Where = nullptr;

private:
  const Value *supply(const Origin &From, const Key &Part,
                      const clang::Expr *Read);
  const Value *supplySymbol(const Origin &From, const Key &Part,
                            const clang::Expr *Read);
  llvm::StringRef nameOf(const Origin &From, const Key &Part);
  const Value *contentsOf(const Object &Target) const;
  const Value *update(const Value *Whole, llvm::ArrayRef<Key> Route,
                      const Value *New);
  const Value *chooseAggregate(Condition Test, const Aggregate &Then,
                               const Aggregate &Else);

  clang::ASTContext &Context;
  Library &Libraries;
  Store &Owner;
  symbolic::Algebra &Terms;
  Run &Seen;
  Tensors &Geometry;
  unsigned Objects = 0;
  const Value *Unknown = Owner.make<Value>();
};

} // namespace cuda_tidy::analysis

#endif
