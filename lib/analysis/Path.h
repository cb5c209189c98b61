// What is known at a point of the program because it was reached.

#ifndef CUDA_TIDY_ANALYSIS_PATH_H
#define CUDA_TIDY_ANALYSIS_PATH_H

#include "analysis/Store.h"

namespace cuda_tidy::analysis {

/// An immutable list; copies share their history.
class Path {
public:
  Path() : Last(nullptr) {}
  Path assuming(Condition Fact, Store &Owner) const;
  /// Notes that code which was not seen had the chance to check a symbol, a
  /// tensor, or all that comes from an origin.
  Path vetting(const void *Subject, const clang::Stmt &Checker,
               Store &Owner) const;
  /// This path, and the facts that Later added to it which Keep accepts.
  Path adopting(Path Later, llvm::function_ref<bool(Condition)> Keep,
                Store &Owner) const;

  /// Oldest first, and only those added after Since.
  llvm::SmallVector<Condition, 16> facts(Path Since = {}) const;
  /// The code that may have checked it, or null.
  const clang::Stmt *checkerOf(const void *Subject) const;
  /// Cheap, and far weaker than the prover.
  std::optional<bool> decides(Condition Test) const;
  std::optional<Integer> valueOf(Term Number) const;

  static Path common(Path Left, Path Right);
  /// The path after one of two that exclude each other, and a condition that
  /// tells the left one from the right.
  static std::pair<Path, Condition> join(Path Left, Path Right, Store &Owner);

private:
  struct Link {
    Condition Fact;
    const void *Vetted;
    const clang::Stmt *Checker;
    const Link *Previous;
    unsigned Length;
    /// No fact from here back mentions a symbol with this Id or a later one.
    unsigned Horizon;
  };

  Path extended(Condition Fact, const void *Vetted, const clang::Stmt *Checker,
                Store &Owner) const;
  llvm::SmallVector<Condition> factsOnly(const symbolic::Atom *Symbol) const;
  unsigned length() const { return Last ? Last->Length : 0; }

  const Link *Last;
};

} // namespace cuda_tidy::analysis

#endif
