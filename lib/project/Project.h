// The other files of a project, as the analysis of one file can ask for them.

#ifndef CUDA_TIDY_PROJECT_PROJECT_H
#define CUDA_TIDY_PROJECT_PROJECT_H

#include "project/Excerpt.h"
#include "project/NameIndex.h"

namespace cuda_tidy::project {

/// The command parses files when they are asked for. The plugin and the editor
/// have only what `cuda-tidy index` stored.
class Project {
public:
  virtual ~Project() = default;

  /// A lookup's header may be spelled as the compiler found it.
  virtual std::vector<std::string> find(Lookup Asked) = 0;
  virtual Excerpt ask(const std::string &Source, const Question &Asked) = 0;
};

} // namespace cuda_tidy::project

#endif
