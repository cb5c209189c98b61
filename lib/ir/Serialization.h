// Turns a module into bytes and back. The bytes are MessagePack, so paths and
// source text need not be UTF-8.

#ifndef CUDA_TIDY_IR_SERIALIZATION_H
#define CUDA_TIDY_IR_SERIALIZATION_H

#include "ir/Module.h"
#include "llvm/Support/Error.h"

namespace cuda_tidy::ir {

/// With the place and spelling of every node, so that no syntax tree is needed
/// again.
std::string serialize(const Module &Code);

/// Refuses bytes that are damaged, or of another version of the format. They
/// are a cache's: the remedy is to lower the source again.
llvm::Expected<std::unique_ptr<Module>> deserialize(llvm::StringRef Bytes);

} // namespace cuda_tidy::ir

#endif
