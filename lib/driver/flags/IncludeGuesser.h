// Guesses a file's include folders from its #include lines, where no build
// tells them.

#ifndef CUDA_TIDY_DRIVER_FLAGS_INCLUDEGUESSER_H
#define CUDA_TIDY_DRIVER_FLAGS_INCLUDEGUESSER_H

#include "driver/project/IncludeLines.h"
#include "llvm/ADT/StringMap.h"

namespace cuda_tidy::driver {

struct IncludeNeeds {
  std::vector<std::string> Flags;
  bool UsesTorch = false;
  bool UsesBindings = false;
  bool UsesCxx20 = false;
  /// The heaviest of PyTorch's that it includes, itself or through others.
  llvm::StringRef TorchHeader;
};

class IncludeGuesser {
public:
  /// A header in one of LibraryFolders is never looked for in the project.
  IncludeGuesser(std::string ProjectRoot,
                 std::vector<std::string> LibraryFolders)
      : Root(std::move(ProjectRoot)),
        LibraryFolders(std::move(LibraryFolders)) {}

  /// What File needs beyond the include folders among GivenFlags.
  IncludeNeeds guess(llvm::StringRef File,
                     llvm::ArrayRef<std::string> GivenFlags);

private:
  const std::vector<IncludeLine> &includesOf(llvm::StringRef File);
  bool isLibraryHeader(llvm::StringRef Header);
  /// Whether a header that is called like a library's is the project's.
  bool isOwn(llvm::StringRef Header, const std::optional<std::string> &Found,
             llvm::StringRef Includer);
  /// The project's folder that holds Header and is closest to Includer.
  std::optional<std::string> folderHolding(llvm::StringRef Header,
                                           llvm::StringRef Includer);

  std::string Root;
  std::vector<std::string> LibraryFolders;
  llvm::StringMap<std::vector<IncludeLine>> Includes;
  llvm::StringMap<bool> LibraryHeaders;
  /// The project's files by their names. Most runs never need it.
  std::optional<llvm::StringMap<std::vector<std::string>>> FilesByName;
};

} // namespace cuda_tidy::driver

#endif
