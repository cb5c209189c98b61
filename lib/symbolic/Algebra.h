// Owns and interns the terms and conditions of one trace.

#ifndef CUDA_TIDY_SYMBOLIC_ALGEBRA_H
#define CUDA_TIDY_SYMBOLIC_ALGEBRA_H

#include "symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/TinyPtrVector.h"
#include "llvm/Support/Allocator.h"
#include <vector>

namespace cuda_tidy::symbolic {

class Algebra {
public:
  /// A term or condition beyond any of these becomes an unknown symbol.
  static constexpr unsigned MaxMonomials = 48;
  static constexpr unsigned MaxDegree = 12;
  static constexpr unsigned MaxSymbols = 64;
  static constexpr unsigned MaxDepth = 48;

  Algebra();
  Algebra(const Algebra &) = delete;
  Algebra &operator=(const Algebra &) = delete;

  Term number(Integer Value);
  Term symbol(Range Bounds, Provenance Source);
  /// A new condition about which nothing else is known.
  Condition flag(Provenance Source) { return symbol({0, 1}, Source) >= 1; }
  Condition truth(bool Value) const { return Value ? True : False; }
  Condition all(llvm::ArrayRef<Condition> Parts);
  Condition any(llvm::ArrayRef<Condition> Parts);
  /// For a symbol whose standing is clear only after it has been used.
  void reclassify(const Atom *Symbol, Provenance Source);
  bool hitLimit() const { return HitLimit; }
  /// Without the few terms that outgrow their nodes.
  size_t bytesTaken() const {
    return AtomsById.size() * sizeof(Atom) +
           (AtomsById.size() + PolynomialIndex.size()) * sizeof(Polynomial) +
           PredicateCount * sizeof(Predicate);
  }

  /// Left + Scale * Right + Constant, with no terms in between.
  Term linear(Term Left, Integer Scale, Term Right, Integer Constant = 0);
  unsigned newMark() { return ++Marks; }
  Term sum(llvm::SmallVector<Monomial, 8> Parts);
  Term compound(Atom::Kind Shape, Term First, Term Second, Condition Test,
                Range Bounds);
  Condition compare(Predicate::Kind Shape, Term Value);

private:
  /// Clear of the two keys that DenseMap keeps for itself.
  static uint32_t keyOf(size_t Hash) {
    return static_cast<uint32_t>(Hash) >> 1;
  }
  Term giveUp(Range Bounds);
  /// Parts are sorted, and no two are alike.
  Term intern(llvm::ArrayRef<Monomial> Parts);
  Term add(Atom Draft);
  Condition combine(Predicate::Kind Shape, llvm::ArrayRef<Condition> Parts);
  Condition intern(Predicate Draft);

  llvm::SpecificBumpPtrAllocator<Atom> Atoms;
  llvm::SpecificBumpPtrAllocator<Polynomial> Polynomials;
  llvm::SpecificBumpPtrAllocator<Predicate> Predicates;
  std::vector<Atom *> AtomsById;
  unsigned PredicateCount = 0;
  // Nodes by the hash of their contents.
  template <typename Node>
  using Index = llvm::DenseMap<uint32_t, llvm::TinyPtrVector<const Node *>>;
  Index<Atom> AtomIndex;
  Index<Polynomial> PolynomialIndex;
  Index<Predicate> PredicateIndex;
  llvm::SmallVector<Term, 0> SmallNumbers;
  Condition True, False;
  unsigned Marks = 0;
  bool HitLimit = false;
};

/// A set that marks its atoms, so only the newest one may be used.
class AtomSet {
public:
  explicit AtomSet(Algebra &Terms) : Mark(Terms.newMark()) {}

  bool contains(const Atom *Member) const { return Member->Mark == Mark; }
  bool insert(const Atom *Member) {
    return std::exchange(Member->Mark, Mark) != Mark;
  }

private:
  unsigned Mark;
};

} // namespace cuda_tidy::symbolic

#endif
