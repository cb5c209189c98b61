// All that a run has to tell, and the formats in which it can tell it.

#ifndef CUDA_TIDY_DRIVER_REPORT_REPORT_H
#define CUDA_TIDY_DRIVER_REPORT_REPORT_H

#include "coverage/Coverage.h"
#include "driver/Finding.h"
#include "driver/SourceText.h"
#include "kb/Entry.h"
#include "llvm/Support/raw_ostream.h"

namespace cuda_tidy::driver {

struct Report {
  /// Paths are shown as seen from here.
  std::string Root;
  std::vector<Finding> Findings;
  std::vector<Failure> Failures;
  std::vector<coverage::Site> Sites;
  /// The failures too.
  std::vector<coverage::Gap> Skipped;
  bool ListsSites = false;
  /// As they were before any fix.
  mutable SourceTexts Texts;

  std::string pathOf(llvm::StringRef File) const;
  Position startOf(const Span &Place) const;
  Position endOf(const Span &Place) const;
  std::vector<const Finding *> warnings() const;
  /// Of the highest priority, the one that needs the least memory; or null.
  const Finding *mostUrgent() const;
};

/// Picks a format's word for a priority.
llvm::StringRef byPriority(const Finding &F, llvm::StringRef High,
                           llvm::StringRef Normal, llvm::StringRef Low);

/// The knowledge-base entry that a finding cites.
std::optional<kb::Entry> entryOf(const Finding &F);
/// An entry's cause and advice, as plain text.
std::string helpFrom(const kb::Entry &Entry);

struct ReportFormat {
  llvm::StringRef Name;
  void (*Write)(const Report &, llvm::raw_ostream &);
};

/// The first is the default.
llvm::ArrayRef<ReportFormat> reportFormats();

void writeText(const Report &R, llvm::raw_ostream &Out);
void writeJson(const Report &R, llvm::raw_ostream &Out);
void writeSarif(const Report &R, llvm::raw_ostream &Out);
void writeGitHub(const Report &R, llvm::raw_ostream &Out);
void writeGitLab(const Report &R, llvm::raw_ostream &Out);
void writeHtml(const Report &R, llvm::raw_ostream &Out);

} // namespace cuda_tidy::driver

#endif
