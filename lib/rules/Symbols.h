// What the code calls the symbols of a trace, and who may have checked them.

#ifndef CUDA_TIDY_RULES_SYMBOLS_H
#define CUDA_TIDY_RULES_SYMBOLS_H

#include "domain/Trace.h"
#include "symbolic/Valuation.h"

namespace cuda_tidy::rules {

struct NamedValue {
  std::string Name;
  symbolic::Integer Value;

  bool operator==(const NamedValue &) const = default;
};

/// Values for which a site fails.
using Witness = std::vector<NamedValue>;

/// Empty for a symbol that the code never names. A variable that is declared
/// only after a place does not name it there.
std::string nameOf(const domain::FunctionTrace &In,
                   const symbolic::Atom *Symbol, ir::Place At = {});
/// For those of the symbols that have a name and a value, each once. None goes
/// by a name that means another variable in Scope.
Witness witnessOf(const domain::FunctionTrace &In,
                  const symbolic::Valuation &Values,
                  llvm::ArrayRef<const symbolic::Atom *> Symbols,
                  llvm::ArrayRef<domain::Named> Scope = {});

/// The unseen code that may have checked it, or null.
const ir::Node *checkerOf(const domain::FunctionTrace &In,
                          domain::PathCondition Path,
                          const symbolic::Atom *Symbol);
const ir::Node *checkerOf(domain::PathCondition Path,
                          const domain::Tensor &Subject);

} // namespace cuda_tidy::rules

#endif
