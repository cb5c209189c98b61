#include "driver/report/Sites.h"

#include "disk/Paths.h"
#include "driver/Console.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::vector<coverage::Site> mergeSites(std::vector<coverage::Site> Sites) {
  using coverage::Site;
  stable_sort(Sites, [](const Site &A, const Site &B) {
    return std::tie(A.At, A.Family, B.Is) < std::tie(B.At, B.Family, A.Is);
  });
  Sites.erase(llvm::unique(Sites,
                           [](const Site &A, const Site &B) {
                             return A.At == B.At && A.Family == B.Family;
                           }),
              Sites.end());
  return Sites;
}

StringRef nameOf(coverage::Verdict Is) {
  switch (Is) {
  case coverage::Verdict::Proven:
    return "proven";
  case coverage::Verdict::Undecided:
    return "undecided";
  case coverage::Verdict::Fails:
    return "fails";
  }
  llvm_unreachable("no such verdict");
}

void writeCoverage(const Report &R, raw_ostream &Out) {
  const std::string Here = realPath(".");
  const auto Write = [&](const coverage::Place &At, const Twine &Text) {
    const Position Start = R.startOf({At.File, At.Offset});
    Out << printable((relativeTo(Here, At.File) + ":" + Twine(Start.Line) +
                      ":" + Twine(Start.Column) + ": " + Text)
                         .str())
        << '\n';
  };
  for (const coverage::Site &Each : R.Sites)
    Write(Each.At, Each.Family + ": " + nameOf(Each.Is) +
                       (Each.Reason.empty() ? "" : ": ") + Each.Reason);
  for (const coverage::Gap &Each : R.Skipped)
    Write(Each.At, "skipped: " + Each.Reason);
}

} // namespace cuda_tidy::driver
