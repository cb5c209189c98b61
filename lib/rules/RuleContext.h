// What all rules need: the facts at a moment, names for symbols, and whether a
// function's callers excuse it.

#ifndef CUDA_TIDY_RULES_RULECONTEXT_H
#define CUDA_TIDY_RULES_RULECONTEXT_H

#include "analysis/Analysis.h"
#include "rules/Finding.h"
#include "rules/Invariants.h"
#include "rules/SourceReader.h"
#include "symbolic/Prover.h"
#include <set>

namespace cuda_tidy::rules {

using analysis::Frame;
using analysis::Int;
using analysis::Run;
using analysis::Tensor;
using symbolic::Atom;
using symbolic::Condition;
using symbolic::Facts;
using symbolic::Integer;
using symbolic::Term;
using symbolic::Valuation;
using Role = analysis::SymbolInfo::Role;

class RuleContext {
public:
  RuleContext(analysis::Analysis &Seen, const SourceReader &Text, bool Strict)
      : Seen(Seen), Text(Text), Terms(Seen.Owner.Terms), Strict(Strict),
        Stored(Seen) {}

  Facts factsAt(const Run &In, analysis::Path Known);
  /// Call after asking a tensor for a size that the code did not ask for.
  void refreshAxioms(const Run &In) { Axioms.erase(&In); }
  analysis::SymbolInfo about(const Atom *Symbol) const {
    return Seen.Owner.about(Symbol);
  }
  /// The unseen code that may have checked it, or null.
  const clang::Stmt *checkerOf(analysis::Path Known, const Atom *Symbol) const;
  const clang::Stmt *checkerOf(analysis::Path Known,
                               const Tensor &Subject) const;

  /// Empty for a symbol that the code never names.
  /// A variable that is declared only after Place does not name it there.
  std::string nameOf(const Atom *Symbol,
                     clang::SourceLocation Place = {}) const;
  /// "k=2, n=1", for those of the symbols that have names.
  std::string witness(const Valuation &Values,
                      llvm::ArrayRef<const Atom *> Symbols) const;
  /// Where to warn about an expression: in the user's text if any of it is.
  clang::SourceLocation placeOf(const clang::Expr &Expression) const;
  bool covers(const clang::Expr &Outer, clang::SourceLocation Place) const;

  struct Excuses {
    /// Callers whose values were lost excuse it.
    bool Blind;
    /// A function that other files can call is not excused by callers that
    /// happen to pass small constants.
    bool OpenToOtherFiles;
  };
  /// For what fails in a run: null if the runs of all callers excuse it, else
  /// the outermost run in which it is seen to fail on a way into the program.
  const Run *exposure(const Run &Failing, Excuses By,
                      llvm::function_ref<Outcome(const Run &)> OutcomeIn,
                      unsigned Depth = 0) const;
  bool isOpenToOtherFiles(const clang::FunctionDecl &Function) const;
  /// Whether every use of a function is a direct call.
  bool isOnlyCalled(const clang::FunctionDecl &Function) const;

  /// Keeps a finding, unless one of its kind is already at its place.
  void report(Finding New);
  bool wantsSites() const { return Strict || ListsSites; }

  analysis::Analysis &Seen;
  const SourceReader &Text;
  symbolic::Algebra &Terms;
  const bool Strict;
  bool ListsSites = false;
  /// Whether a NOLINT covers a place. Such a fault is reported alone, so that
  /// it hides no other.
  std::function<bool(clang::SourceLocation, Problem)> IsSilenced;
  std::vector<Finding> Findings;
  std::vector<SiteVerdict> Sites;

private:
  Invariants Stored;
  mutable llvm::DenseMap<const clang::FunctionDecl *, bool> OnlyCalled;
  llvm::DenseMap<const Run *, std::vector<Condition>> Axioms, StoredFacts;
  std::set<std::pair<clang::SourceLocation, Problem>> Reported;
};

/// The call in frame Outer that leads to a moment; null if none does.
const clang::Expr *callIn(const Frame &Outer, const analysis::Moment &When);

} // namespace cuda_tidy::rules

#endif
