// What is known at a point of the program because it was reached.

#ifndef CUDA_TIDY_DOMAIN_PATHCONDITION_H
#define CUDA_TIDY_DOMAIN_PATHCONDITION_H

#include "domain/Arena.h"
#include <variant>

namespace cuda_tidy::domain {

/// An immutable list; copies share their history.
class PathCondition {
public:
  /// A symbol, a tensor, or all that comes from an origin.
  using Subject = std::variant<std::monostate, const symbolic::Atom *,
                               const Tensor *, const Origin *>;

  PathCondition() : Last(nullptr) {}
  bool operator==(const PathCondition &) const = default;

  PathCondition assuming(Condition Fact, Arena &Owner) const;
  /// Notes that code which was not seen had the chance to check something.
  PathCondition withMaybeChecked(Subject What, const ir::Node &Checker,
                                 Arena &Owner) const;
  /// This path, and the facts that Later added to it which Keep accepts.
  PathCondition adopting(PathCondition Later,
                         llvm::function_ref<bool(Condition)> Keep,
                         Arena &Owner) const;

  /// Oldest first, and only those added after Since.
  llvm::SmallVector<Condition, 16> facts(PathCondition Since = {}) const;
  /// The code that may have checked it, or null.
  const ir::Node *checkerOf(Subject What) const;
  /// Cheap, and far weaker than the prover.
  std::optional<bool> decides(Condition Test) const;
  std::optional<Integer> valueOf(Term Number) const;

  static PathCondition common(PathCondition Left, PathCondition Right);
  /// The path after one of two that exclude each other, and a condition that
  /// tells the left one from the right.
  static std::pair<PathCondition, Condition>
  join(PathCondition Left, PathCondition Right, Arena &Owner);

private:
  /// A fact, or else something that may have been checked.
  struct Link {
    Condition Fact;
    Subject Checked;
    const ir::Node *Checker = nullptr;
    const Link *Previous = nullptr;
    /// The nearest earlier link that has a Checker.
    const Link *PreviousCheck = nullptr;
    unsigned Length = 0;
    /// No fact from here back mentions a symbol with this Id or a later one.
    unsigned Horizon = 0;
  };

  PathCondition extended(Link Next, Arena &Owner) const;
  const Link *lastCheck() const {
    return !Last || Last->Checker ? Last : Last->PreviousCheck;
  }
  llvm::SmallVector<Condition> factsOnly(const symbolic::Atom *Symbol) const;
  unsigned length() const { return Last ? Last->Length : 0; }

  const Link *Last;
};

} // namespace cuda_tidy::domain

#endif
