// Finds the .cuda-tidy/ folders that apply to a file, and adds what they say to
// the built-in knowledge.
//
// These functions are thread-safe, and see each change to the folders. An error
// reads "file:line: cause".

#ifndef CUDA_TIDY_KB_USERKNOWLEDGE_H
#define CUDA_TIDY_KB_USERKNOWLEDGE_H

#include "kb/Knowledge.h"

namespace cuda_tidy::kb {

/// The files of each .cuda-tidy/ from the root down to Directory. A cache of
/// results has to depend on them.
llvm::Expected<std::vector<std::vector<KnowledgeFile>>>
readUserFolders(llvm::StringRef Directory);

/// What is known in Directory. Nearer folders override farther ones.
llvm::Expected<std::shared_ptr<const Knowledge>>
knowledgeIn(llvm::StringRef Directory);

/// The contracts that apply to a source file, which need not exist.
llvm::Expected<std::shared_ptr<const Contracts>>
contractsFor(llvm::StringRef SourcePath);

} // namespace cuda_tidy::kb

#endif
