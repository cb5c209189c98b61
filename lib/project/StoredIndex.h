// What `cuda-tidy index` leaves in the cache for the plugin and the editor,
// which cannot parse other files.

#ifndef CUDA_TIDY_PROJECT_STOREDINDEX_H
#define CUDA_TIDY_PROJECT_STOREDINDEX_H

#include "disk/Inputs.h"
#include "disk/Store.h"
#include "project/Project.h"

namespace cuda_tidy::project {

/// The modules of one source file.
struct IndexedFile {
  bool Parses = true;
  std::vector<std::string> Modules;
  /// The user's files that they were made from.
  std::vector<Input> Inputs;

  static auto fields(auto &F) {
    return std::tie(F.Parses, F.Modules, F.Inputs);
  }
};

void storeOutlines(const Store &Cache, llvm::StringRef Root,
                   llvm::ArrayRef<Outline> Files);
/// Name is that for which the file was parsed with more macros, or 0.
void storeFile(const Store &Cache, llvm::StringRef Source, Word Name,
               const IndexedFile &Indexed);

/// Null unless the user's cache has an index that lists the file.
std::unique_ptr<Project> openIndex(llvm::StringRef File);

} // namespace cuda_tidy::project

#endif
