// What holds of private fields and of globals, because every function that
// stores them sees to it.

#ifndef CUDA_TIDY_RULES_INVARIANTS_H
#define CUDA_TIDY_RULES_INVARIANTS_H

#include "analysis/Analysis.h"
#include <map>

namespace cuda_tidy::rules {

class Invariants {
public:
  explicit Invariants(analysis::Analysis &Traces) : Traces(Traces) {}

  /// Facts about the fields and globals that a trace reads, in its own terms.
  std::vector<symbolic::Condition> of(const domain::FunctionTrace &Reader);

private:
  using Writers = std::vector<const ir::Function *>;

  /// Sorted by Id. Empty unless all of them are known and were run to the end.
  const Writers &writersOf(const ir::Variable &Stored);
  bool areComplete(const Writers &Functions);
  Writers writersFor(const ir::Function &Reader, const Writers &OfBase);

  analysis::Analysis &Traces;
  std::map<const ir::Variable *, Writers> WritersByVariable;
};

} // namespace cuda_tidy::rules

#endif
