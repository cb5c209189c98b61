// Reads the flags of nvcc, GCC or clang, and keeps what bears on parsing.

#ifndef CUDA_TIDY_DRIVER_FLAGS_BUILDFLAGS_H
#define CUDA_TIDY_DRIVER_FLAGS_BUILDFLAGS_H

#include "driver/project/FileKind.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy::driver {

/// A CUDA file is compiled twice: only the device pass defines __CUDA_ARCH__.
enum class Pass { Host, Device };

/// Who wrote the flags. Of a project's, only known ones are kept, since others
/// could load a plugin or write a file. The user's all reach clang.
enum class FlagSource { Nvcc, HostCompiler, User };

struct BuildFlags {
  std::optional<Language> Lang;
  std::optional<Pass> OnlyPass;
  /// As in -std=.
  std::string Standard;
  /// Compute capabilities, such as 80.
  std::vector<unsigned> Architectures;
  /// Those with the features of just that GPU, as in sm_90a.
  std::vector<unsigned> SpecificArchitectures;
  std::string ToolkitPrefix;
  /// In clang's spelling, with absolute paths.
  std::vector<std::string> Arguments;
  /// Those that clang takes only outside CUDA, such as -mavx2.
  std::vector<std::string> HostArguments;

  /// Adds flags whose paths are relative to Folder.
  llvm::Error add(llvm::ArrayRef<std::string> Flags, llvm::StringRef Folder,
                  FlagSource Source);
  /// Adds a whole command, perhaps with ccache or the like in front.
  llvm::Error addCommand(llvm::ArrayRef<std::string> Command,
                         llvm::StringRef Folder);
};

bool runsNvcc(llvm::ArrayRef<std::string> Command);

/// Splits a command into words as a POSIX shell would, expanding nothing.
std::vector<std::string> splitCommand(llvm::StringRef Command);

} // namespace cuda_tidy::driver

#endif
