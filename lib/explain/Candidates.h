// Finds the entries that a log may be a case of, and ranks them.

#ifndef CUDA_TIDY_EXPLAIN_CANDIDATES_H
#define CUDA_TIDY_EXPLAIN_CANDIDATES_H

#include "explain/RefusedArgument.h"
#include "kb/Knowledge.h"

namespace cuda_tidy::explain {

struct Evidence {
  Excerpt Seen;
  /// What the contracts make of it.
  std::vector<RefusedArgument> Arguments;
};

struct Candidate {
  const kb::Entry *Entry = nullptr;
  /// The log has one of the entry's own messages, and not just a symptom.
  bool OwnMessage = false;
  /// In the log's order.
  std::vector<Evidence> Found;
};

/// Best first: an entry's own message before a symptom, a user's entry before a
/// built-in one, and then the earlier in the log, since errors breed errors.
std::vector<Candidate> findCandidates(const Log &Text,
                                      const kb::Knowledge &Known);

} // namespace cuda_tidy::explain

#endif
