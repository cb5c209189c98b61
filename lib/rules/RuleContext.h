// What all rules of one family need: the traces, the facts at a point of one,
// and a place for their findings.

#ifndef CUDA_TIDY_RULES_RULECONTEXT_H
#define CUDA_TIDY_RULES_RULECONTEXT_H

#include "rules/Finding.h"
#include "rules/Invariants.h"
#include "rules/Symbols.h"
#include "rules/objects/Layouts.h"
#include "symbolic/Prover.h"
#include <set>

namespace cuda_tidy::rules {

using domain::Frame;
using domain::FunctionTrace;
using domain::Int;
using domain::PathCondition;
using domain::Tensor;
using symbolic::Atom;
using symbolic::Condition;
using symbolic::Facts;
using symbolic::Integer;
using symbolic::Provenance;
using symbolic::Term;
using symbolic::Valuation;
using Role = domain::SymbolInfo::Role;

struct RuleOptions {
  bool Strict = false;
  /// A hazard that needs a buffer of so many bytes has low priority.
  uint64_t LargeBuffer = uint64_t(32) << 30;
  /// Whether the limits that a team has stated count.
  bool UsesLimits = true;

  auto operator<=>(const RuleOptions &) const = default;
};

class RuleContext : public RuleOptions {
public:
  RuleContext(analysis::Analysis &Traces, RuleOptions Options)
      : RuleOptions(Options), Traces(Traces), Stored(Traces) {}

  /// The facts of a path, with what holds of tensors, fields and globals.
  Facts factsAt(const FunctionTrace &In, PathCondition Path);
  /// Call after asking a tensor for a size that the code did not ask for.
  void refreshAxioms(const FunctionTrace &In) { Axioms.erase(&In); }
  /// Call before a trace may be freed.
  void forget(const FunctionTrace &In);

  /// Keeps a finding, unless one of its kind is already at its place, or all
  /// of it lies in other files.
  void report(Finding New);
  bool wantsSites() const { return Strict || ListsSites; }

  analysis::Analysis &Traces;
  bool ListsSites = false;
  /// Whether a NOLINT covers a place. Such a fault is reported alone, so that
  /// it hides no other.
  std::function<bool(ir::Place, Problem)> IsSilenced = [](ir::Place, Problem) {
    return false;
  };
  std::vector<Finding> Findings;
  std::vector<SiteVerdict> Sites;
  Layouts Learnt;
  /// For each place that steps through memory, its smallest element in any
  /// instantiation. Empty until a hazard is measured.
  llvm::DenseMap<ir::Place, int64_t> ElementBytes;
  /// The traces of scenarios that findings point into.
  std::vector<std::unique_ptr<FunctionTrace>> Scenarios;

private:
  Invariants Stored;
  llvm::DenseMap<const FunctionTrace *, std::vector<Condition>> Axioms,
      StoredFacts;
  std::set<std::tuple<ir::Place, Problem, std::string>> Reported;
};

} // namespace cuda_tidy::rules

#endif
