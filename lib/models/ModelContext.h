// What the models share within one trace.

#ifndef CUDA_TIDY_MODELS_MODELCONTEXT_H
#define CUDA_TIDY_MODELS_MODELCONTEXT_H

#include "interp/Machine.h"
#include "models/Library.h"

namespace cuda_tidy::models {

using namespace interp;

/// The launch that device code is running in.
struct RunningLaunch {
  LaunchShape Shape;
  /// threadIdx, blockIdx, blockDim and gridDim along each axis, once read.
  Term Variables[4][3];
};

struct ModelContext {
  Machine &Running;
  const Library &Libraries;
  /// Null in host code.
  RunningLaunch *Launched = nullptr;
  /// A getter gives the same for the same object.
  llvm::DenseMap<std::pair<const ir::Function *, const Value *>, const Value *>
      Getters = decltype(Getters)();
  llvm::DenseMap<const ir::Type *, bool> IsDtype = decltype(IsDtype)();
  /// The places where host code was seen to step through each tensor's memory.
  llvm::DenseSet<std::pair<const Buffer *, const Node *>> HostAccesses =
      decltype(HostAccesses)();
  /// A pointer into a tensor or a pitched allocation has been made.
  bool HasStridedMemory = false;
};

} // namespace cuda_tidy::models

#endif
