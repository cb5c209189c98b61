// Answers questions about a path: a claim holds, fails for these values, or is
// unknown.

#ifndef CUDA_TIDY_SYMBOLIC_PROVER_H
#define CUDA_TIDY_SYMBOLIC_PROVER_H

#include "symbolic/Search.h"

namespace cuda_tidy::symbolic {

struct Answer {
  enum class Verdict {
    Holds,
    Fails,
    /// No proof and no counterexample, although it has no unknown symbol.
    Undecided,
    /// It depends on a symbol that the analysis gave up on.
    DependsOnUnknown
  };

  Verdict Result;
  /// If it fails: values of inputs under which the claim evaluates to false,
  /// and the facts that bear on it to true.
  Valuation Counterexample;
};

struct Question {
  Preferences Preferred = Preferences();
  bool AssignEstimates = false;
  /// Lower the values that the search took above their preferred ones.
  bool Smallest = false;
  /// If false, no proof is tried for a claim that depends on an unknown symbol.
  bool ProveDespiteUnknown = true;
  /// The values then agree with all that is known, but may never occur.
  bool AssignUnknown = false;
  /// These count as inputs, whatever their provenance.
  llvm::ArrayRef<const Atom *> Free = {};
};

class Facts {
public:
  Facts() = default;
  explicit Facts(llvm::ArrayRef<Condition> Known);

  Facts &add(Condition Fact);
  Facts with(Condition Fact) const { return Facts(*this).add(Fact); }
  llvm::ArrayRef<Condition> all() const { return Known; }

  Answer decide(Condition Claim, const Question &How = {}) const;
  std::optional<Valuation> refute(Condition Claim,
                                  const Question &How = {}) const;
  bool prove(Condition Claim) const;
  /// A counterexample with values for more inputs, as far as some are found.
  /// `n - 1 >= n` fails without a value for `n`, but a reader wants one.
  Valuation completed(Valuation Values,
                      llvm::ArrayRef<const Atom *> Wanted) const;
  /// Ranges, as narrow as the facts easily make them, for these symbols.
  Valuation ranges(llvm::ArrayRef<const Atom *> About) const;
  Range rangeOf(Term Value) const { return ranges(Value->Mentions).of(Value); }

private:
  llvm::SmallVector<Condition, 16> Known;
};

} // namespace cuda_tidy::symbolic

#endif
