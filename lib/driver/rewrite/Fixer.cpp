#include "driver/rewrite/Fixer.h"

#include "driver/rewrite/Drafts.h"
#include "driver/rewrite/FixPlan.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr unsigned MaxRounds = 8;

/// Drops the findings that have no fix, and then the units that have none.
static void keepFixable(std::vector<UnitFindings> &Units, bool FromNotes) {
  for (UnitFindings &U : Units)
    erase_if(U.Findings, [&](const Finding &F) {
      return F.Level != Severity::Warning || !F.fix(FromNotes);
    });
  erase_if(Units, [](const UnitFindings &U) { return U.Findings.empty(); });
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

/// Returns whether there was any.
static bool dropBrokenUnits(std::vector<UnitFindings> &Units,
                            ArrayRef<Outcome> Outcomes,
                            std::vector<Failure> &Refusals) {
  std::set<std::string> Broken;
  for (auto [U, Result] : zip(Units, Outcomes))
    if (!Result.Failure.empty() && Broken.insert(U.Source.File).second)
      Refusals.push_back(
          {U.Source.File, "its fixes would break it: " + Result.Failure});
  erase_if(Units, [&](const UnitFindings &U) {
    return Broken.contains(U.Source.File);
  });
  return !Broken.empty();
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
  // A fix that does not cure its warning must not be made over and over.
  std::multiset<std::string> Tried;

  keepFixable(Units, Policy.FromNotes);
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    std::vector<Finding> Findings = findingsOf(Units);
    std::multiset<std::string> Wordings;
    for (const Finding &F : Findings)
      Wordings.insert(F.Main.Text);
    if (Made.Count > 0 && std::ranges::includes(Wordings, Tried))
      break;

    FixPlan Plan = planFixes(Findings, Policy.FromNotes, TextOf);
    ChangedFiles.merge(Plan.ChangedFiles);
    if (Plan.NewTexts.empty())
      break;
    Plan.NewTexts.insert(Made.NewTexts.begin(), Made.NewTexts.end());
    std::vector<Outcome> Outcomes = lintDrafts(Units, Settings, Plan.NewTexts);
    if (dropBrokenUnits(Units, Outcomes, Made.Refusals))
      continue;

    Made.NewTexts = std::move(Plan.NewTexts);
    Made.Count += Plan.Fixed;
    if (Policy.OnlyGiven)
      break;
    Tried = std::move(Wordings);
    for (auto [U, Result] : zip(Units, Outcomes))
      U.Findings = std::move(Result.Findings);
    keepFixable(Units, Policy.FromNotes);
  }
  for (const std::string &File : ChangedFiles)
    Made.Refusals.push_back({File, "it changed while it was being linted"});
  return Made;
}

} // namespace cuda_tidy::driver
