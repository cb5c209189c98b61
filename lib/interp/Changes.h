// Finds, from the text alone, what a loop may change.

#ifndef CUDA_TIDY_INTERP_CHANGES_H
#define CUDA_TIDY_INTERP_CHANGES_H

#include "ir/Node.h"
#include "llvm/ADT/DenseMap.h"
#include <functional>
#include <map>

namespace cuda_tidy::interp {

struct Change {
  enum class Kind { Up, Down, Scale, Assign, Other };

  /// A place; or a pointer, if the change is to what it points to.
  const ir::Node *Target;
  Kind How;
  bool ThroughPointer = false;
  /// What is added or subtracted; null for 1.
  const ir::Node *Step = nullptr;
};

class ChangeFinder {
public:
  /// Whether a function may write through its arguments, if a contract says.
  using Contract = std::function<std::optional<bool>(const ir::Function &)>;

  explicit ChangeFinder(Contract Writes) : Writes(std::move(Writes)) {}

  /// One change for each variable, and one for each other place.
  const std::vector<Change> &within(const ir::Node &Statement);

private:
  void collect(const ir::Node *Root, std::vector<Change> &Into);
  void collectCall(const ir::Node &Call, std::vector<Change> &Into);
  bool mayWriteArguments(const ir::Function &Function);

  Contract Writes;
  std::map<const ir::Node *, std::vector<Change>> Statements;
  llvm::DenseMap<const ir::Function *, bool> Writers;
};

} // namespace cuda_tidy::interp

#endif
