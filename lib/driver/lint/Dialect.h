// Gets clang past constructs that only nvcc accepts. A first parse finds them
// by their errors, and the next one reads them as if they were written for
// clang. No byte moves, so places and fixes hold for the file on disk.

#ifndef CUDA_TIDY_DRIVER_LINT_DIALECT_H
#define CUDA_TIDY_DRIVER_LINT_DIALECT_H

#include "clang/Lex/Preprocessor.h"
#include <map>
#include <set>

namespace cuda_tidy::driver {

class DialectRepairs {
public:
  /// Plans a repair, if this error has one.
  void notice(const clang::Diagnostic &Error);
  /// Whether any was planned since this was last asked.
  bool takeProgress() { return std::exchange(HasNew, false); }
  /// Before the preprocessor starts.
  void applyTo(clang::Preprocessor &Reader) const;

private:
  /// By file: its text, with spaces for what clang refuses, and the commas that
  /// it misses.
  std::map<std::string, std::string> Repaired;
  /// The files and offsets of names that lack the keyword "template".
  std::set<std::pair<std::string, unsigned>> Templates;
  bool HasBracedLaunch = false;
  bool HasNew = false;
};

} // namespace cuda_tidy::driver

#endif
