#include "FindingCheck.h"

#include "NoLint.h"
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
  std::vector<const rules::Finding *> Shown;
  std::optional<NoLint> Comments;
  for (const rules::Finding &Found : Shared->findings(Kin, StrictMode)) {
    if (!Wording.Warnings.contains(Found.Is))
      continue;
    if (!Comments)
      Comments.emplace(*Result.SourceManager);
    // One under NOLINT is only counted: it must take neither the findings of
    // its cause with it, nor edits that others need.
    if (Comments->covers(Found.Place, Wording.Name))
      report({.Findings = {&Found}});
    else
      Shown.push_back(&Found);
  }
  for (const rules::Cause &Each :
       rules::gatherCauses(std::move(Shown), *Result.SourceManager))
    report(Each);
  if (IsFirst)
    reportTroubles(*Result.SourceManager);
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
         Found.Witness;
}

std::string FindingCheck::describeFix(const rules::Finding &Found) const {
  return fix::fill(Kin.Fixes.at(Found.Fix.Does), Found.Fix.Details);
}

std::string FindingCheck::describeEdits(const rules::Cause &Found) const {
  constexpr size_t MaxNamed = 3;
  SmallVector<std::string> Steps;
  for (const rules::Finding *Each : Found.Findings)
    if (Each->Fix.Edits && !llvm::is_contained(Steps, describeFix(*Each)))
      Steps.push_back(describeFix(*Each));
  if (const size_t Count = Steps.size(); Count > MaxNamed) {
    Steps.truncate(MaxNamed - 1);
    Steps.push_back("mend " + std::to_string(Count - Steps.size()) + " more");
  }
  return llvm::join(Steps, "; ");
}

void FindingCheck::report(const rules::Cause &Found) {
  const rules::Finding &First = *Found.Findings[0];
  bool Safe = Found.Safe;
  OfferedEdits None;
  const std::vector<FixItHint> Hints =
      (Tidy.areDiagsSelfContained() ? None : Shared->Offered)
          .offer(Found.Edits, Safe);
  Safe &= !Hints.empty();

  diag(First.Place, "%0 (kb: %1)")
      << describe(First)
      << (First.Entry.empty() ? Kin.Entry : StringRef(First.Entry))
      << (Safe ? ArrayRef(Hints) : ArrayRef<FixItHint>());
  for (const rules::Finding *Each : Found.Findings) {
    // Baselines know a gathered finding by these first words.
    if (Each != &First)
      diag(Each->Place, "same cause: %0", DiagnosticIDs::Note)
          << describe(*Each);
    for (const rules::Note &Detail : Each->Notes)
      diag(Detail.Place, "%0", DiagnosticIDs::Note)
          << fix::fill(Kin.Notes.at(Detail.Shows), Detail.Details);
    if (!Each->Fix.Edits)
      diag(Each->Place, "%0", DiagnosticIDs::Note) << describeFix(*Each);
  }
  if (!Safe && Found.Edits)
    diag(First.Place, "%0", DiagnosticIDs::Note)
        << describeEdits(Found) << ArrayRef(Hints);
}

} // namespace cuda_tidy
