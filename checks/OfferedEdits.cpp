#include "OfferedEdits.h"

using namespace clang;

namespace cuda_tidy {

bool OfferedEdits::clashes(const fix::Edit &New) const {
  auto First = ByBegin.lower_bound(New.Range.getBegin());
  if (First != ByBegin.begin())
    --First;
  return std::any_of(
      First, ByBegin.upper_bound(New.Range.getEnd()),
      [&](const auto &Old) { return Old.second.conflictsWith(New); });
}

std::vector<FixItHint> OfferedEdits::offer(const fix::Patch &Edits,
                                           bool &Harmless) {
  const auto KeyOf = [](const fix::Edit &Each) {
    return std::tuple(Each.Range.getBegin(), Each.Range.getEnd(), Each.Text);
  };
  // One that clashes with an earlier fix waits until that is made.
  for (const fix::Edit &Each : Edits.edits())
    if (clashes(Each))
      return {};
  std::vector<fix::Edit> New;
  for (const fix::Edit &Each : Edits.edits()) {
    if (const auto Earlier = Offered.find(KeyOf(Each));
        Earlier != Offered.end())
      Harmless &= Earlier->second;
    else
      New.push_back(Each);
  }
  llvm::stable_sort(New, [](const fix::Edit &Left, const fix::Edit &Right) {
    const auto Order = [](const fix::Edit &Each) {
      return std::tuple(Each.Range.getBegin(), Each.rank(),
                        StringRef(Each.Text).starts_with("#include")
                            ? StringRef(Each.Text)
                            : "~");
    };
    return Order(Left) < Order(Right);
  });

  // Tools do not agree on the order of two hints at one place.
  std::vector<FixItHint> Hints;
  for (const fix::Edit &Each : New) {
    Offered[KeyOf(Each)] = Harmless;
    ByBegin.emplace(Each.Range.getBegin(), Each);
    if (Hints.empty() ||
        Hints.back().RemoveRange.getBegin() != Each.Range.getBegin())
      Hints.emplace_back();
    Hints.back().RemoveRange = Each.Range;
    Hints.back().CodeToInsert += Each.Text;
  }
  return Hints;
}

} // namespace cuda_tidy
