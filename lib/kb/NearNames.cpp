#include "kb/NearNames.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::kb {

std::vector<StringRef> nearNames(StringRef Name, ArrayRef<StringRef> Known) {
  constexpr size_t MaxLength = 200, ShortestPart = 4;
  if (Name.size() > MaxLength)
    return {};
  const unsigned MaxEdits = (Name.size() + 2) / 3;
  std::vector<std::pair<unsigned, StringRef>> Near;
  for (const StringRef Candidate : Known) {
    const unsigned Edits = Name.edit_distance_insensitive(Candidate);
    if (Edits <= MaxEdits ||
        (Name.size() >= ShortestPart && Candidate.contains_insensitive(Name)))
      Near.emplace_back(Edits, Candidate);
  }
  sort(Near);
  const auto Names = make_second_range(Near);
  return {Names.begin(), Names.end()};
}

std::string suggestion(StringRef Name, ArrayRef<StringRef> Known) {
  const std::vector<StringRef> Near = nearNames(Name, Known);
  return Near.empty() ? "" : "; did you mean '" + Near.front().str() + "'?";
}

} // namespace cuda_tidy::kb
