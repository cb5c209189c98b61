#include "OfferedEdits.h"

using namespace clang;

namespace cuda_tidy {

std::vector<FixItHint> OfferedEdits::offer(const fix::Patch &Edits,
                                           bool &Safe) {
  const auto KeyOf = [](const fix::Edit &Each) {
    return std::tuple(Each.Range.getBegin(), Each.Range.getEnd(), Each.Text);
  };
  std::vector<fix::Edit> New;
  for (const fix::Edit &Each : Edits.edits()) {
    if (const auto Earlier = Offered.find(KeyOf(Each));
        Earlier != Offered.end())
      Safe &= Earlier->second;
    else
      New.push_back(Each);
  }
  llvm::stable_sort(New, [](const fix::Edit &Left, const fix::Edit &Right) {
    return std::pair(Left.Range.getBegin(), Left.Goes) <
           std::pair(Right.Range.getBegin(), Right.Goes);
  });

  // Tools do not agree on the order of two hints at one place.
  std::vector<FixItHint> Hints;
  for (const fix::Edit &Each : New) {
    Offered[KeyOf(Each)] = Safe;
    if (Hints.empty() ||
        Hints.back().RemoveRange.getBegin() != Each.Range.getBegin())
      Hints.emplace_back();
    Hints.back().RemoveRange = Each.Range;
    Hints.back().CodeToInsert += Each.Text;
  }
  return Hints;
}

} // namespace cuda_tidy
