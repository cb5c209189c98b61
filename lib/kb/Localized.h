// A text in each language that cuda-tidy explains things in.

#ifndef CUDA_TIDY_KB_LOCALIZED_H
#define CUDA_TIDY_KB_LOCALIZED_H

#include <string>

namespace cuda_tidy::kb {

enum class Language { English, Chinese };

struct Localized {
  std::string English, Chinese;

  /// The text in the Wanted language, or else in the one that it has.
  const std::string &in(Language Wanted) const {
    return English.empty() || (Wanted == Language::Chinese && !Chinese.empty())
               ? Chinese
               : English;
  }
  bool empty() const { return English.empty() && Chinese.empty(); }
};

} // namespace cuda_tidy::kb

#endif
