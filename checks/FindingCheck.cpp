#include "FindingCheck.h"

#include "CoverageRecord.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy {

FindingCheck::FindingCheck(const Family &Kin, const CheckWording &Wording,
                           tidy::ClangTidyContext *Context,
                           std::shared_ptr<Session> Shared)
    : ClangTidyCheck(Wording.Name, Context), Kin(Kin), Wording(Wording),
      Tidy(*Context), Shared(std::move(Shared)),
      StrictMode(Options.getLocalOrGlobal("StrictMode", false)),
      Verbose(Options.getLocalOrGlobal("CudaTidyVerbose", false)) {}

void FindingCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) {
  Options.store(Stored, "StrictMode", StrictMode);
}

void FindingCheck::registerPPCallbacks(const SourceManager &,
                                       Preprocessor *Macros, Preprocessor *) {
  Shared->watch(*Macros);
}

void FindingCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void FindingCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  const bool IsFirst = Shared->start(*Result.Context, Tidy.getCurrentFile());
  if (Shared->Seen)
    reportFindings(Shared->results(Kin, StrictMode), *Result.SourceManager);
  if (IsFirst)
    reportTroubles(*Result.SourceManager);
}

void FindingCheck::reportFindings(FamilyResults &Results,
                                  SourceManager &Files) {
  std::vector<const rules::Finding *> Shown;
  for (const rules::Finding &Found : Results.Rules.Findings) {
    if (!Wording.Warnings.contains(Found.Is))
      continue;
    // One under NOLINT is only counted: it must take neither the findings of
    // its cause with it, nor edits that others need.
    if (Shared->Comments->covers(Found.Place, Wording.Name))
      warn(Found, {});
    else
      Shown.push_back(&Found);
  }
  for (const rules::Cause &Each :
       rules::gatherCauses(std::move(Shown), Files)) {
    report(Each, Results.Fixes.propose(Each));
    recordWarning(Each, Wording.Name, Files);
  }
  if (!std::exchange(Results.SitesRecorded, true))
    recordSites(Results.Rules.Sites, Kin.Name, Files);
}

void FindingCheck::reportTroubles(const SourceManager &Files) {
  const SourceLocation Start =
      Files.getLocForStartOfFile(Files.getMainFileID());
  if (!Shared->Seen) {
    diag(Start, "%0", DiagnosticIDs::Error) << Shared->ContractError;
    return;
  }
  for (const analysis::Library::Misfit &Each : Shared->Seen->Libraries.Misfits)
    diag(Start, "%0: '%1' has no parameter '%2'", DiagnosticIDs::Error)
        << Each.Place << analysis::contractName(*Each.Declaration)
        << Each.Parameter;
  recordGaps(*Shared->Seen, Files);
  if (!Verbose)
    return;
  for (const analysis::Run &Each : Shared->Seen->Runs)
    if (Each.Truncated)
      diag(Each.Root->getLocation(),
           "the analysis of %0 reached a limit of steps or depth, so some "
           "calls were not followed",
           DiagnosticIDs::Remark)
          << Each.Root;
  if (Shared->Seen->Owner.Terms.hitLimit())
    diag(Start,
         "some values in this file were too large to follow, and count as "
         "unknown",
         DiagnosticIDs::Remark);
}

std::string FindingCheck::describe(const rules::Finding &Found) const {
  return fix::fill(Wording.Warnings.at(Found.Is), Found.Details) + " " +
         (Found.Why ? cuda_tidy::describe(*Found.Why) : Found.Witness);
}

std::string FindingCheck::describe(const fix::Fix &Step) const {
  return fix::fill(Kin.Fixes.at(Step.Kind), Step.Details);
}

std::string FindingCheck::describeEdits(const fix::Proposal &Offer) const {
  constexpr size_t MaxNamed = 3;
  SmallVector<std::string> Steps;
  for (const fix::Fix &Each : Offer.Fixes)
    if (Each.Edits && !llvm::is_contained(Steps, describe(Each)))
      Steps.push_back(describe(Each));
  if (const size_t Count = Steps.size(); Count > MaxNamed) {
    Steps.truncate(MaxNamed - 1);
    Steps.push_back("mend " + std::to_string(Count - Steps.size()) + " more");
  }
  return llvm::join(Steps, "; ");
}

void FindingCheck::warn(const rules::Finding &Found,
                        ArrayRef<FixItHint> Hints) {
  diag(Found.Place, "%0 (kb: %1)")
      << describe(Found)
      << (Found.Entry.empty() ? Kin.Entry : StringRef(Found.Entry)) << Hints;
}

void FindingCheck::report(const rules::Cause &Found,
                          const fix::Proposal &Offer) {
  const rules::Finding &First = *Found[0];
  bool Harmless = Offer.Harmless;
  OfferedEdits None;
  const std::vector<FixItHint> Hints =
      (Tidy.areDiagsSelfContained() ? None : Shared->Offered)
          .offer(Offer.Edits, Harmless);
  Harmless &= !Hints.empty();

  warn(First, Harmless ? ArrayRef(Hints) : ArrayRef<FixItHint>());
  for (const auto [Each, Step] : llvm::zip(Found, Offer.Fixes)) {
    // Baselines know a gathered finding by these first words.
    if (Each != &First)
      diag(Each->Place, "same cause: %0", DiagnosticIDs::Note)
          << describe(*Each);
    for (const rules::Note &Detail : Each->Notes)
      diag(Detail.Place, "%0", DiagnosticIDs::Note)
          << fix::fill(Kin.Notes.at(Detail.Shows), Detail.Details);
    if (!Step.Edits)
      diag(Each->Place, "%0", DiagnosticIDs::Note) << describe(Step);
  }
  if (!Harmless && Offer.Edits)
    diag(First.Place, "%0", DiagnosticIDs::Note)
        << describeEdits(Offer) << ArrayRef(Hints);
}

} // namespace cuda_tidy
