#include "CoverageRecord.h"

#include "Wording.h"
#include "coverage/Coverage.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy {

using coverage::Recorder;

static coverage::Place placeOf(SourceLocation At, const SourceManager &Files) {
  At = Files.getFileLoc(At);
  return {Files.getFilename(At).str(), Files.getFileOffset(At)};
}

void recordSites(ArrayRef<rules::SiteVerdict> Sites, StringRef Family,
                 const SourceManager &Files) {
  using enum coverage::Verdict;
  if (coverage::Record *Into = Recorder::current())
    for (const auto &[Place, Failing, Why] : Sites)
      Into->Sites.push_back({placeOf(Place, Files), Family.str(),
                             Failing ? Fails
                             : Why   ? Undecided
                                     : Proven,
                             Why ? describe(*Why) : ""});
}

void recordWarning(const rules::Cause &Findings, StringRef Check,
                   const SourceManager &Files) {
  if (coverage::Record *Into = Recorder::current())
    for (const rules::Finding *Each : Findings) {
      Into->Warnings.push_back(
          {placeOf(Each->Place, Files), Check.str(), Each != Findings[0]});
      for (const SourceLocation Fault : Each->faults())
        Into->Warnings.back().Faults.push_back(placeOf(Fault, Files));
    }
}

void recordGaps(const analysis::Analysis &Seen, const SourceManager &Files) {
  if (coverage::Record *Into = Recorder::current())
    for (const analysis::Run &Each : Seen.Runs)
      if (Each.Unfinished)
        Into->Gaps.push_back({placeOf(Each.Root->getLocation(), Files),
                              describe({rules::Doubt::Kind::Budget,
                                        {rules::functionName(*Each.Root)}}) +
                                  ", and its end was not read"});
}

} // namespace cuda_tidy
