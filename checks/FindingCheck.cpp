#include "FindingCheck.h"

#include "CoverageRecord.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang;

namespace cuda_tidy {

constexpr unsigned DefaultGibibytes = rules::RuleOptions().LargeBuffer >> 30;

FindingCheck::FindingCheck(const Family &Kin, const CheckWording &Wording,
                           tidy::ClangTidyContext *Context,
                           std::shared_ptr<Session> Shared)
    : ClangTidyCheck(Wording.Name, Context), Kin(Kin), Wording(Wording),
      Tidy(*Context), Shared(std::move(Shared)),
      Manual(kb::builtinChecks().find(Wording.Name)->second),
      Judging{.Strict = isOn("StrictMode"),
              .LargeBuffer = uint64_t(Options.getLocalOrGlobal(
                                 "LowPriorityGiB", DefaultGibibytes))
                             << 30},
      ShowsLow(isOn("ShowLowPriority")), Verbose(isOn("CudaTidyVerbose")) {
  this->Shared->enable(Kin, Judging);
}

// Not clang-tidy's own reader of a bool: GCC, which builds conda's LLVM, gives
// that function another symbol than clang looks for.
bool FindingCheck::isOn(StringRef Option) const {
  const StringRef Text = Options.getLocalOrGlobal(Option).value_or("false");
  if (long long Number = 0; !Text.getAsInteger(10, Number))
    return Number != 0;
  const std::optional<bool> Value = llvm::yaml::parseBool(Text);
  if (!Value)
    configurationDiag("invalid configuration value '%0' for option '%1.%2'; "
                      "expected a bool")
        << Text << Wording.Name << Option;
  return Value.value_or(false);
}

void FindingCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) {
  Options.store(Stored, "StrictMode", llvm::toStringRef(Judging.Strict));
  if (&Kin != &sizeFamily() || Manual.IsDefect)
    return;
  Options.store(Stored, "LowPriorityGiB", Judging.LargeBuffer >> 30);
  Options.store(Stored, "ShowLowPriority", llvm::toStringRef(ShowsLow));
}

void FindingCheck::registerPPCallbacks(const SourceManager &,
                                       Preprocessor *Macros, Preprocessor *) {
  Shared->watch(*Macros);
}

void FindingCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void FindingCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  const SourceManager &Files = *Result.SourceManager;
  const SourceLocation FileStart =
      Files.getLocForStartOfFile(Files.getMainFileID());
  if (llvm::Error Fault = Shared->start(*Result.Context, Tidy.getCurrentFile()))
    diag(FileStart, "%0", DiagnosticIDs::Error) << toString(std::move(Fault));
  if (!Shared->isReady())
    return;
  reportFindings(Shared->results(Kin, Judging));
  reportTroubles(FileStart);
}

void FindingCheck::reportFindings(FamilyResults &Results) {
  std::vector<const rules::Finding *> Shown;
  for (const rules::Finding &Found : Results.Rules.Findings) {
    if (!Wording.Warnings.contains(Found.Is))
      continue;
    // One under NOLINT is only counted: it must take neither the findings of
    // its cause with it, nor edits that others need.
    if (!Shared->isSilenced(Found.At, Wording.Name))
      Shown.push_back(&Found);
    else if (isWanted(Found))
      warn(Found, {});
  }
  for (const rules::Cause &Each : rules::gatherCauses(std::move(Shown)))
    if (isWanted(*Each[0]))
      report(Each, Results.Fixes.propose(Each));
  if (coverage::Recorder::current() &&
      !std::exchange(Results.SitesRecorded, true))
    recordSites(Shared->unit(), Shared->sites(Kin, Judging), Kin.Name);
}

void FindingCheck::reportTroubles(SourceLocation FileStart) {
  const lower::LoweredUnit &Unit = Shared->unit();
  const Troubles New = Shared->takeTroubles();
  for (const models::Library::Misfit &Each : New.Misfits)
    diag(FileStart, "%0: '%1' has no parameter '%2'", DiagnosticIDs::Error)
        << Each.Place << Each.Declaration->QualifiedName << Each.Parameter;
  recordGaps(Unit, New.Unfinished);
  if (!Verbose)
    return;
  for (const ir::Function *Each : New.Truncated)
    diag(Unit.locationOf(Each->At),
         "the analysis of %0 reached a limit of steps or depth, so some "
         "calls were not followed",
         DiagnosticIDs::Remark)
        << &Unit.syntaxOf(*Each);
  if (New.HitTermLimit)
    diag(FileStart,
         "some values in this file were too large to follow, and count as "
         "unknown",
         DiagnosticIDs::Remark);
}

coverage::Rank FindingCheck::rankOf(const rules::Finding &Found) const {
  using enum coverage::Priority;
  // StrictMode's doubt about a call is no proof of a defect.
  if (Manual.IsDefect && !Found.Why)
    return {High};
  const bool IsRemote = Found.Needs.isRemote();
  return {IsRemote ? Low : Normal, Found.Needs.Bytes,
          Found.Needs.Bytes > 0 && !Found.Needs.IsMeasured,
          IsRemote && !ShowsLow};
}

bool FindingCheck::isWanted(const rules::Finding &Found) const {
  return !rankOf(Found).IsHidden || coverage::Recorder::current();
}

StringRef FindingCheck::entryOf(const rules::Finding &Found) const {
  return Found.Entry.empty() ? Manual.Entry : Found.Entry;
}

std::string FindingCheck::describe(const rules::Finding &Found) const {
  Fields Texts = Kin.FieldsOf(Found);
  if (Found.Why)
    Texts["reason"] = cuda_tidy::describe(*Found.Why);
  std::string Text = fillIn(Wording.Warnings.at(Found.Is), Texts);
  if (const auto [Wrapper, Example] = Found.OfAllCallers; Wrapper)
    return "every caller of '" + Wrapper->Name.str() + "' fails here; in '" +
           Example->Name.str() + "', " + Text;
  return Text;
}

std::string FindingCheck::describe(const fix::Fix &Step) const {
  SmallVector<std::string> Arguments;
  for (const auto &[Parameter, Text] : Step.Arguments)
    Arguments.push_back((Twine("'") + Text + "' as " + Parameter).str());
  if (Step.Kind == fix::FixKind::InOtherFile)
    return "no fix is offered, since this needs an edit in another file";
  return fillIn(
      Kin.Fixes.at(Step.Kind),
      {{"subject", Step.Subject}, {"arguments", llvm::join(Arguments, ", ")}});
}

std::string FindingCheck::describeEdits(const fix::Proposal &Offer) const {
  // A longer list would hide the note's point.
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

std::string FindingCheck::warn(const rules::Finding &Found,
                               ArrayRef<FixItHint> Hints) {
  std::string Text = describe(Found) +
                     cuda_tidy::describe(Found.Needs.Is).str() +
                     " (kb: " + entryOf(Found).str() + ")";
  diag(Shared->unit().locationOf(Found.At), "%0") << Text << Hints;
  return Text;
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

  ShownWarning Shown{
      .Check = Wording.Name,
      .Text = warn(First, Harmless ? ArrayRef(Hints) : ArrayRef<FixItHint>()),
      .Entry = entryOf(First),
      .Ranked = rankOf(First)};
  unsigned Notes = 0;
  llvm::DenseSet<ir::Place> Hops;
  const auto AddNote = [&](ir::Place At, StringRef Text) {
    diag(Shared->unit().locationOf(At), "%0", DiagnosticIDs::Note) << Text;
    return Notes++;
  };
  for (const auto [Each, Step] : llvm::zip(Found, Offer.Fixes)) {
    if (Each != &First)
      Shown.MemberNotes.push_back(
          AddNote(Each->At, "same cause: " + describe(*Each)));
    for (const rules::Note &Detail : Each->Notes)
      if (const auto *Hop = std::get_if<rules::CalledHere>(&Detail.Shows); !Hop)
        AddNote(Detail.At, Kin.Describe(Detail));
      else if (Hops.insert(Detail.At).second)
        AddNote(Detail.At, cuda_tidy::describe(*Hop));
    if (!Step.Edits)
      AddNote(Each->At, describe(Step));
  }
  if (!Harmless && Offer.Edits)
    diag(Shared->unit().locationOf(First.At), "%0", DiagnosticIDs::Note)
        << describeEdits(Offer) << ArrayRef(Hints);
  recordWarning(Shared->unit(), Found, Shown);
}

} // namespace cuda_tidy
