// What holds of private fields and of globals, because every function that
// stores them sees to it.

#ifndef CUDA_TIDY_RULES_INVARIANTS_H
#define CUDA_TIDY_RULES_INVARIANTS_H

#include "analysis/Analysis.h"

namespace cuda_tidy::rules {

class Invariants {
public:
  explicit Invariants(analysis::Analysis &Seen) : Seen(Seen) {}

  /// Facts about the fields and globals that a run reads.
  std::vector<symbolic::Condition> of(const analysis::Run &Reader);

private:
  /// Sorted. Empty if not all of them are known.
  using Writers = std::vector<const analysis::Run *>;

  const Writers &writersOf(const clang::ValueDecl &Stored);
  bool addConstructors(const clang::FieldDecl &Field, Writers &Into) const;
  bool addAssigners(const clang::ValueDecl &Stored, Writers &Into) const;
  Writers within(const analysis::Run &Reader, const Writers &OfBase) const;
  symbolic::Condition leftBy(const analysis::Run &Writer,
                             llvm::ArrayRef<analysis::StoredInput> Read) const;
  symbolic::Condition initially(const analysis::StoredInput &Global) const;

  analysis::Analysis &Seen;
  std::map<const clang::Decl *, Writers> KnownWriters;
};

} // namespace cuda_tidy::rules

#endif
