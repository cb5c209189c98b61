// Polynomials over symbols, and conditions on them. Both are interned, so equal
// values are the same object: m*n is n*m.

#ifndef CUDA_TIDY_SYMBOLIC_TERM_H
#define CUDA_TIDY_SYMBOLIC_TERM_H

#include "symbolic/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace cuda_tidy::symbolic {

class Algebra;
struct Atom;
struct Polynomial;
struct Predicate;

/// Atoms in order of creation, each once.
using Symbols = llvm::SmallVector<const Atom *, 4>;

struct Monomial {
  Integer Coefficient;
  /// In order of creation; a square lists its atom twice.
  llvm::SmallVector<const Atom *, 3> Factors;

  bool operator==(const Monomial &) const = default;
};

/// An integer with no width: it never wraps.
class Term {
public:
  Term() = default;
  explicit Term(const Polynomial *Node) : Node(Node) {}

  explicit operator bool() const { return Node; }
  const Polynomial *operator->() const { return Node; }
  const Polynomial *node() const { return Node; }
  bool operator==(const Term &) const = default;

  std::optional<Integer> constant() const;
  bool is(Integer Value) const { return constant() == Value; }
  /// The atom, if the term is one atom alone.
  const Atom *atom() const;

private:
  const Polynomial *Node = nullptr;
};

class Condition {
public:
  Condition() = default;
  explicit Condition(const Predicate *Node) : Node(Node) {}

  const Predicate *operator->() const { return Node; }
  const Predicate *node() const { return Node; }
  bool operator==(const Condition &) const = default;

  bool isTrue() const;
  bool isFalse() const;

private:
  const Predicate *Node = nullptr;
};

/// Where the value of a symbol comes from.
enum class Provenance {
  /// Any value of its range that the facts allow can really occur.
  Input,
  /// Like an input, but tied to others in ways that were not followed, as a sum
  /// gathered by a loop is. A question may choose to treat it as an input.
  Estimate,
  /// The analysis gave up on it.
  Unknown
};

struct Atom {
  enum class Kind { Symbol, Quotient, Remainder, Select };

  Kind Shape = Kind::Symbol;
  unsigned Id = 0;
  unsigned Depth = 0;
  Range Bounds;
  Provenance Source = Provenance::Unknown;
  /// Numerator and denominator, or the values if Test holds and if it does not.
  Term First, Second;
  Condition Test;
  Symbols Mentions;
  /// The term that is this atom alone.
  Term Alone;
  /// See AtomSet.
  mutable unsigned Mark = 0;

  bool isSymbol() const { return Shape == Kind::Symbol; }
};

struct Polynomial {
  Algebra *Owner = nullptr;
  unsigned Depth = 0;
  /// Sorted, with the constant first. Zero has none.
  llvm::SmallVector<Monomial, 1> Sum;
  Range Bounds;
  Symbols Mentions;
};

struct Predicate {
  /// True is an All of nothing, and false an Any of nothing.
  enum class Kind { NonNegative, Zero, NonZero, All, Any };

  Algebra *Owner = nullptr;
  Kind Shape = Kind::All;
  unsigned Id = 0;
  unsigned Depth = 0;
  Term Value;
  llvm::SmallVector<Condition, 2> Parts;
  Symbols Mentions;
  mutable const Predicate *Negation = nullptr;

  bool isComparison() const { return bool(Value); }
};

Term operator+(Term Left, Term Right);
Term operator-(Term Left, Term Right);
Term operator*(Term Left, Term Right);
Term operator/(Term Left, Term Right);
Term operator%(Term Left, Term Right);
Term operator+(Term Left, Integer Right);
Term operator-(Term Left, Integer Right);
Term operator*(Term Left, Integer Right);
Term select(Condition Test, Term Then, Term Else);
Term minimum(Term Left, Term Right);
Term maximum(Term Left, Term Right);
/// The quotient, if Divisor is one monomial that divides each of Dividend's.
std::optional<Term> divideExactly(Term Dividend, Term Divisor);

Condition operator>=(Term Left, Term Right);
Condition operator>=(Term Left, Integer Right);
Condition operator<=(Term Left, Integer Right);
inline Condition operator<=(Term Left, Term Right) { return Right >= Left; }
Condition operator>(Term Left, Term Right);
inline Condition operator<(Term Left, Term Right) { return Right > Left; }
Condition equals(Term Left, Term Right);
Condition equals(Term Left, Integer Right);
Condition operator!(Condition Test);
Condition operator&&(Condition Left, Condition Right);
Condition operator||(Condition Left, Condition Right);
inline Condition implies(Condition If, Condition Then) { return !If || Then; }
Condition select(Condition Test, Condition Then, Condition Else);
/// 1 or 0.
Term asTerm(Condition Test);

void addSymbols(Symbols &Into, llvm::ArrayRef<const Atom *> More);
bool shareSymbol(llvm::ArrayRef<const Atom *> Left,
                 llvm::ArrayRef<const Atom *> Right);

} // namespace cuda_tidy::symbolic

#endif
