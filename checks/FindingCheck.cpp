#include "FindingCheck.h"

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
  for (const rules::Finding &Found : Shared->findings(Kin, StrictMode))
    if (const auto Text = Wording.Warnings.find(Found.Is);
        Text != Wording.Warnings.end())
      report(Found, Text->second);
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

/// clang-tidy drops both of two fixes that overlap, and makes an insertion
/// twice, so an edit goes with the first fix that needs it.
std::vector<FixItHint> FindingCheck::hintsFor(const rules::Remedy &Fix,
                                              bool &Safe) {
  std::map<SourceLocation, FixItHint> Hints;
  for (const fix::Edit &Each :
       Fix.Edits ? Fix.Edits.edits() : ArrayRef<fix::Edit>()) {
    const auto Earlier = llvm::find_if(Shared->Offered, [&](const auto &Entry) {
      return Entry.first == Each;
    });
    if (Earlier != Shared->Offered.end() && !Tidy.areDiagsSelfContained()) {
      Safe &= Earlier->second;
      continue;
    }
    FixItHint &Hint = Hints[Each.Range.getBegin()];
    const bool Inserts = Each.Range.getBegin() == Each.Range.getEnd();
    if (!Inserts || Hint.isNull())
      Hint.RemoveRange = Each.Range;
    // Whole lines go before an edit of the statement that follows them.
    const bool GoesFirst =
        Inserts && (StringRef(Each.Text).contains('\n') ||
                    Hint.RemoveRange.getEnd() != Each.Range.getEnd());
    Hint.CodeToInsert.insert(GoesFirst ? 0 : Hint.CodeToInsert.size(),
                             Each.Text);
  }
  for (const fix::Edit &Each :
       Fix.Edits ? Fix.Edits.edits() : ArrayRef<fix::Edit>())
    Shared->Offered.emplace_back(Each, Safe);
  return {llvm::make_second_range(Hints).begin(),
          llvm::make_second_range(Hints).end()};
}

void FindingCheck::report(const rules::Finding &Found, StringRef Text) {
  const size_t OfferedBefore = Shared->Offered.size();
  bool Safe = Found.Fix.Safe;
  const std::vector<FixItHint> Hints = hintsFor(Found.Fix, Safe);
  const unsigned SuppressedBefore = Tidy.getStats().ErrorsIgnoredNOLINT;
  Safe &= !Hints.empty();

  diag(Found.Place, "%0 %1 (kb: %2)")
      << fix::fill(Text, Found.Details) << Found.Witness
      << (Found.Entry.empty() ? Kin.Entry : StringRef(Found.Entry))
      << (Safe ? ArrayRef(Hints) : ArrayRef<FixItHint>());
  // A warning under NOLINT must not take edits with it that others need.
  if (Tidy.getStats().ErrorsIgnoredNOLINT != SuppressedBefore)
    Shared->Offered.resize(OfferedBefore);
  for (const rules::Note &Each : Found.Notes)
    diag(Each.Place, "%0", DiagnosticIDs::Note)
        << fix::fill(Kin.Notes.at(Each.Shows), Each.Details);
  if (!Safe)
    diag(Found.Place, "%0", DiagnosticIDs::Note)
        << fix::fill(Kin.Fixes.at(Found.Fix.Does), Found.Fix.Details)
        << ArrayRef(Hints);
}

} // namespace cuda_tidy
