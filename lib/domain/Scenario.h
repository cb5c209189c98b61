// The ways in which a rule can have a function run again, to learn more than
// its own trace shows.

#ifndef CUDA_TIDY_DOMAIN_SCENARIO_H
#define CUDA_TIDY_DOMAIN_SCENARIO_H

#include "ir/Node.h"
#include "llvm/ADT/SmallVector.h"

namespace cuda_tidy::domain {

/// A function, and how it has the object that a scenario is about.
struct ObjectUser {
  enum class Has { AsThis, AsParameter, AsResult, AsGlobal };

  const ir::Function *Function = nullptr;
  Has How = Has::AsThis;
  unsigned Position = 0;
  /// It is left out unless it turns out to allocate.
  bool MustAllocate = false;
};

struct Scenario {
  /// These run first, on any arguments, and leave the object for the root.
  std::vector<ObjectUser> SetUp;
  /// The root does not run unless they have allocated something.
  bool NeedsBuffers = true;
  ObjectUser Root;
  /// Null for globals.
  const ir::Type *Object = nullptr;

  /// The root's other objects of these constructors' classes are built by them.
  llvm::SmallVector<const ir::Function *, 1> Constructors = {};

  /// If set, this argument of a call has another value.
  const ir::Node *Changed = nullptr;
  int64_t ChangedTo = 0;

  /// The trace keeps how the buffers in objects are stepped through.
  bool RecordsLayouts = false;
};

} // namespace cuda_tidy::domain

#endif
