// Finds the functions that give an object its buffers, and the orders in which
// to run them before a function that uses those.

#ifndef CUDA_TIDY_RULES_OBJECTS_SETUPS_H
#define CUDA_TIDY_RULES_OBJECTS_SETUPS_H

#include "analysis/Analysis.h"

namespace cuda_tidy::rules {

/// The class of an object, or of what a pointer of any kind points to.
const ir::Type &objectType(const analysis::Analysis &Traces,
                           const ir::Type &Written);

/// How a pointer came into a trace from outside.
struct Supplier {
  /// The name of the root's parameter, or "this". A global has none.
  llvm::StringRef Argument;
  /// The outermost field on the way, or the global.
  const ir::Variable *Field = nullptr;
};
Supplier supplierOf(const domain::Pointer &Address);
/// The same for any input. Outermost is the field that was read from it, if
/// any.
Supplier supplierOf(const domain::Origin &From, const ir::Variable *Outermost);

struct SetUpPlans {
  /// One group for each way to build the object. Within a group, the scenarios
  /// differ in which function has sized the buffers last.
  std::vector<std::vector<domain::Scenario>> Groups;
  /// The fields or globals that hold the buffers, as far as code in other files
  /// could change them.
  llvm::SmallVector<const ir::Variable *> Exposed;
};

class SetUps {
public:
  explicit SetUps(analysis::Analysis &Traces) : Traces(Traces) {}

  /// For the object that the BLAS calls of a trace take most operands from.
  /// Empty if code that is not seen may size its buffers.
  SetUpPlans planFor(const domain::FunctionTrace &Reader);

private:
  analysis::Analysis &Traces;
  /// The functions with a body, by their class and by the class that they
  /// return.
  llvm::DenseMap<const ir::Class *, llvm::SmallVector<const ir::Function *>>
      Methods, Factories;
  bool IsIndexed = false;
};

} // namespace cuda_tidy::rules

#endif
