#include "driver/rewrite/Fixer.h"

#include "driver/rewrite/Drafts.h"
#include "driver/rewrite/FixPlan.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr unsigned MaxRounds = 8;

/// The units stay, since a fix of a header can break any that includes it.
static void keepFixable(std::vector<UnitFindings> &Units, bool FromNotes) {
  for (UnitFindings &U : Units)
    erase_if(U.Findings, [&](const Finding &F) {
      return F.Level != Severity::Warning || !F.fix(FromNotes);
    });
}

static std::vector<Finding> findingsOf(ArrayRef<UnitFindings> Units) {
  std::vector<std::vector<Finding>> PerUnit;
  for (const UnitFindings &U : Units)
    PerUnit.push_back(U.Findings);
  return mergeFindings(std::move(PerUnit));
}

static std::vector<Outcome>
lintDrafts(ArrayRef<UnitFindings> Units, LintSettings Settings,
           const std::map<std::string, std::string> &Drafts) {
  std::vector<Unit> Sources;
  for (const UnitFindings &U : Units)
    Sources.push_back(U.Source);
  Settings.Disk = diskWithDrafts(Drafts);
  return lintUnits(Sources, Settings);
}

static bool editsOtherFile(const UnitFindings &U, bool FromNotes) {
  return any_of(U.Findings, [&](const Finding &F) {
    return any_of(F.fix(FromNotes)->Fix,
                  [&](const Edit &E) { return E.Old.File != U.Source.File; });
  });
}

/// Gives up the fixes of units that broke, or else those that can reach them.
/// Returns whether any broke.
static bool refuseBreakingFixes(std::vector<UnitFindings> &Units,
                                ArrayRef<Outcome> Outcomes, bool FromNotes,
                                std::vector<Failure> &Refusals) {
  std::map<std::string, std::string> Causes;
  std::string OfBystander;
  for (auto [U, Result] : zip(Units, Outcomes))
    if (!Result.Failure.empty() && !U.Findings.empty())
      Causes.emplace(U.Source.File,
                     "its fixes would break it: " + Result.Failure);
    else if (!Result.Failure.empty())
      OfBystander = ("its fixes would break " +
                     sys::path::filename(U.Source.File) + ": " + Result.Failure)
                        .str();
  // A source can be included too, so any fix may be to blame in the end.
  for (const bool OnlyOfHeaders : {true, false})
    if (Causes.empty() && !OfBystander.empty())
      for (const UnitFindings &U : Units)
        if (!U.Findings.empty() &&
            (!OnlyOfHeaders || editsOtherFile(U, FromNotes)))
          Causes.emplace(U.Source.File, OfBystander);
  for (UnitFindings &U : Units)
    if (Causes.contains(U.Source.File))
      U.Findings.clear();
  for (const auto &[File, Cause] : Causes)
    Refusals.push_back({File, Cause});
  return !Causes.empty();
}

Fixes workOutFixes(std::vector<UnitFindings> Units, FixPolicy Policy,
                   const LintSettings &Settings, SourceTexts &Originals) {
  Fixes Made;
  auto TextOf = [&](StringRef File) {
    auto Draft = Made.NewTexts.find(File.str());
    return Draft == Made.NewTexts.end() ? Originals[File].bytes()
                                        : StringRef(Draft->second);
  };
  std::set<std::string> ChangedFiles;
  // A fix that does not cure its warning must not be made over and over,
  // nor two that undo each other.
  std::vector<std::multiset<std::string>> Tried;

  keepFixable(Units, Policy.FromNotes);
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    std::vector<Finding> Findings = findingsOf(Units);
    std::multiset<std::string> Wordings;
    for (const Finding &F : Findings)
      Wordings.insert(F.Main.Text);
    if (any_of(Tried, [&](const std::multiset<std::string> &Earlier) {
          return std::ranges::includes(Wordings, Earlier);
        }))
      break;

    FixPlan Plan = planFixes(Findings, Policy.FromNotes, TextOf);
    ChangedFiles.merge(Plan.ChangedFiles);
    if (Plan.NewTexts.empty())
      break;
    Plan.NewTexts.insert(Made.NewTexts.begin(), Made.NewTexts.end());
    std::vector<Outcome> Outcomes = lintDrafts(Units, Settings, Plan.NewTexts);
    if (refuseBreakingFixes(Units, Outcomes, Policy.FromNotes, Made.Refusals))
      continue;

    Made.NewTexts = std::move(Plan.NewTexts);
    Made.Count += Plan.Fixed;
    if (Policy.OnlyGiven)
      break;
    Tried.push_back(std::move(Wordings));
    for (auto [U, Result] : zip(Units, Outcomes))
      if (none_of(Made.Refusals,
                  [&](const Failure &F) { return F.File == U.Source.File; }))
        U.Findings = std::move(Result.Findings);
    keepFixable(Units, Policy.FromNotes);
  }
  for (const std::string &File : ChangedFiles)
    Made.Refusals.push_back({File, "it changed while it was being linted"});
  return Made;
}

} // namespace cuda_tidy::driver
