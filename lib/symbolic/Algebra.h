// Owns and interns the terms and conditions of one translation unit.

#ifndef CUDA_TIDY_SYMBOLIC_ALGEBRA_H
#define CUDA_TIDY_SYMBOLIC_ALGEBRA_H

#include "symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/TinyPtrVector.h"
#include <deque>

namespace cuda_tidy::symbolic {

class Algebra {
public:
  /// A term or condition beyond any of these becomes a lost symbol.
  static constexpr unsigned MaxMonomials = 48;
  static constexpr unsigned MaxDegree = 12;
  static constexpr unsigned MaxSymbols = 64;
  static constexpr unsigned MaxDepth = 48;

  Algebra();
  Algebra(const Algebra &) = delete;
  Algebra &operator=(const Algebra &) = delete;

  Term number(Integer Value);
  Term symbol(Range Bounds, Knowledge Known);
  /// A new condition about which nothing else is known.
  Condition flag(Knowledge Known) { return symbol({0, 1}, Known) >= 1; }
  Condition truth(bool Value) const { return Value ? True : False; }
  Condition all(llvm::ArrayRef<Condition> Parts);
  Condition any(llvm::ArrayRef<Condition> Parts);
  /// For a symbol whose standing is clear only after it has been used.
  void reclassify(const Atom *Symbol, Knowledge Known);
  bool hitLimit() const { return HitLimit; }

  Term term(const Atom *Factor);
  Term sum(llvm::SmallVector<Monomial, 1> Parts);
  Term compound(Atom::Kind Shape, Term First, Term Second, Condition Test,
                Range Bounds);
  Condition compare(Predicate::Kind Shape, Term Value);

private:
  /// Clear of the two keys that DenseMap keeps for itself.
  static uint32_t keyOf(size_t Hash) {
    return static_cast<uint32_t>(Hash) >> 1;
  }
  Term giveUp(Range Bounds);
  Condition combine(Predicate::Kind Shape, llvm::ArrayRef<Condition> Parts);
  Condition intern(Predicate Draft);

  std::deque<Atom> Atoms;
  std::deque<Polynomial> Polynomials;
  std::deque<Predicate> Predicates;
  // Nodes by the hash of their contents.
  template <typename Node>
  using Index = llvm::DenseMap<uint32_t, llvm::TinyPtrVector<const Node *>>;
  Index<Atom> AtomIndex;
  Index<Polynomial> PolynomialIndex;
  Index<Predicate> PredicateIndex;
  llvm::SmallVector<Term, 0> SmallNumbers;
  Condition True, False;
  bool HitLimit = false;
};

} // namespace cuda_tidy::symbolic

#endif
