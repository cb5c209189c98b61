// Turns the paths on the command line into the files to lint.

#ifndef CUDA_TIDY_DRIVER_PROJECT_SOURCESEARCH_H
#define CUDA_TIDY_DRIVER_PROJECT_SOURCESEARCH_H

#include "driver/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cuda_tidy::driver {

struct Sources {
  /// Real paths, sorted.
  std::vector<std::string> Files;
  /// The paths that were given, of each kind.
  std::vector<std::string> Named, Folders;
  /// The folders' headers that some #include leads to.
  std::vector<std::string> IncludedHeaders;
  std::vector<Failure> Failures;
  /// C and C++ files that were found, but that the build does not compile.
  std::vector<std::string> LeftOut;
};

/// Whether it is of a copy of a library, such as CUTLASS, that the project
/// carries.
bool isInLibrary(llvm::StringRef File);

/// A file is taken as it is. A folder gives its CUDA sources, its C and C++
/// sources for which IsBuilt holds, and the headers that nothing includes, if
/// they may have sites.
Sources findSources(llvm::ArrayRef<std::string> Paths,
                    llvm::function_ref<bool(llvm::StringRef)> IsBuilt);

/// One of Count parts of a run, counted from 1.
struct Shard {
  unsigned Index = 1;
  unsigned Count = 1;

  static llvm::Expected<Shard> parse(llvm::StringRef Text);
  /// Deals the files out in turn, so that every folder is spread evenly.
  std::vector<std::string> select(llvm::ArrayRef<std::string> Files) const;
};

} // namespace cuda_tidy::driver

#endif
