// Writes the arguments with which clang parses a file as its build would.

#ifndef CUDA_TIDY_DRIVER_FLAGS_CLANGARGUMENTS_H
#define CUDA_TIDY_DRIVER_FLAGS_CLANGARGUMENTS_H

#include "driver/flags/BuildFlags.h"
#include "driver/flags/Toolkit.h"

namespace cuda_tidy::driver {

/// All but the program's name and the file's. CUDA needs a toolkit.
std::vector<std::string> clangArguments(const BuildFlags &Flags, Language Lang,
                                        Pass Side,
                                        const std::optional<Toolkit> &Kit);

/// A whole command that clangd has from the project, changed so that parsing by
/// it runs no program and writes no file.
std::vector<std::string> disarmed(llvm::ArrayRef<std::string> Command);

/// The folders in which clang finds headers that belong to no project.
std::vector<std::string> libraryFolders(const std::optional<Toolkit> &Kit);

} // namespace cuda_tidy::driver

#endif
