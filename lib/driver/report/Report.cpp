#include "driver/report/Report.h"

#include "disk/Paths.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::string Report::pathOf(StringRef File) const {
  return relativeTo(Root, File);
}

Position Report::startOf(const Span &Place) const {
  return Texts[Place.File].positionOf(Place.Offset);
}

Position Report::endOf(const Span &Place) const {
  return Texts[Place.File].positionOf(Place.end());
}

std::vector<const Finding *> Report::warnings() const {
  std::vector<const Finding *> Warnings;
  for (const Finding &F : Findings)
    if (F.Level == Severity::Warning)
      Warnings.push_back(&F);
  return Warnings;
}

ArrayRef<ReportFormat> reportFormats() {
  static constexpr ReportFormat Formats[] = {
      {"text", writeText},     {"json", writeJson},     {"sarif", writeSarif},
      {"github", writeGitHub}, {"gitlab", writeGitLab},
  };
  return Formats;
}

} // namespace cuda_tidy::driver
