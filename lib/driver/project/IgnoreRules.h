// The patterns of .gitignore files. Git is not asked: an unpacked release has
// the files but no repository.

#ifndef CUDA_TIDY_DRIVER_PROJECT_IGNORERULES_H
#define CUDA_TIDY_DRIVER_PROJECT_IGNORERULES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuda_tidy::driver {

class IgnoreRules {
public:
  /// Adds the lines of an ignore file in Folder. Later rules win.
  void add(llvm::StringRef Folder, llvm::StringRef Text);
  bool ignores(llvm::StringRef Path, bool IsFolder) const;

private:
  struct Rule {
    std::string Folder;
    std::vector<std::string> Components;
    bool Negated;
    bool FoldersOnly;
  };
  std::vector<Rule> Rules;
};

} // namespace cuda_tidy::driver

#endif
