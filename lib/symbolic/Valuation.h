// Evaluates terms and conditions when each symbol has a value or a range.

#ifndef CUDA_TIDY_SYMBOLIC_VALUATION_H
#define CUDA_TIDY_SYMBOLIC_VALUATION_H

#include "symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include <array>

namespace cuda_tidy::symbolic {

class Valuation {
public:
  /// A symbol that was never set has the range it was created with.
  void set(const Atom *Symbol, Range Bounds);
  Range of(const Atom *Factor) const;
  Range of(Term Value) const;
  /// Nothing if it depends on where in their ranges the symbols lie.
  std::optional<bool> of(Condition Test) const;

  /// Narrows the ranges by what the facts say. False if they contradict.
  bool tighten(llvm::ArrayRef<Condition> Facts);

  /// From here on, its work does not depend on what it was asked before.
  void forgetResults();
  /// How many monomials it has evaluated.
  size_t work() const { return Work; }

private:
  /// The symbols that some work read, and when. A symbol gets its bit when it
  /// is first met, and those past the width share bits.
  struct Reads {
    uint64_t Symbols = 0;
    unsigned Version = 0;
  };
  struct Setting {
    Range Bounds;
    std::optional<uint8_t> Bit;
  };
  struct Cached {
    Range Bounds;
    Reads From;
  };
  static constexpr unsigned Bits = 64;

  Setting &settingOf(const Atom *Symbol) const;
  bool isCurrent(Reads Earlier) const;
  /// A shared part is evaluated again only if one of its symbols has changed.
  template <typename Evaluation>
  Range cached(const void *Node, Evaluation Evaluate) const;
  Range ofCompound(const Atom *Factor) const;
  Range of(const Monomial &Part) const;
  /// 0, 1 or both.
  Range truthOf(Condition Test) const;
  bool tighten(Condition Fact, bool &Changed);
  bool tightenAtLeastZero(Term Value, bool &Changed);

  mutable llvm::SmallDenseMap<const Atom *, Setting, 16> Given;
  mutable llvm::DenseMap<const void *, Cached> Cache;
  /// By bit, the version that its symbol's last change made.
  std::array<unsigned, Bits> ChangedAt = {};
  unsigned Version = 1;
  mutable unsigned SymbolsMet = 0;
  mutable uint64_t SymbolsRead = 0;
  mutable size_t Work = 0;
};

} // namespace cuda_tidy::symbolic

#endif
