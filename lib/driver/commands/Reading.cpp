#include "driver/commands/Reading.h"

#include "driver/lint/UnreadCode.h"
#include "driver/project/FileKind.h"
#include "driver/project/SiteScan.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::driver {

namespace {

class Reader {
public:
  Reader(const UnitPlan &Plan, const LintSettings &Settings)
      : Plan(Plan), Settings(Settings), Unread(Settings.Disk, mayHaveSites) {}

  void read(ArrayRef<Unit> Units) {
    std::vector<Outcome> Outcomes = lintUnits(Units, Settings);
    std::vector<Trial> Parses;
    for (const Unit &U : Units)
      Parses.push_back({U});
    retryFailures(Parses, Outcomes);
    for (auto [Parse, Result] : zip(Parses, Outcomes))
      if (Result.Failure.empty() || !isOptional(Parse.Source.File))
        keep(Parse, std::move(Result));
      else if (fileMayHaveSites(Parse.Source.File))
        Unparsed.emplace(Parse.Source.File, Result.Failure);
    for (size_t Round = 0; Round < UnreadCode::MaxNestedMacros; ++Round)
      readBranches();
  }

  bool wasRead(const std::string &File) const {
    return Unread.wasRead(File) || Unparsed.contains(File);
  }

  Reading finish() {
    All.Gaps = Unread.gaps();
    for (const auto &[File, Cause] : Unparsed)
      if (!Unread.wasRead(File))
        All.Gaps.push_back({{File},
                            "no linted file includes this header, and it does "
                            "not parse alone: " +
                                Cause});
    return std::move(All);
  }

private:
  using Trial = UnreadCode::Trial;

  /// A header need not parse alone, unless it is named and has something to
  /// find.
  bool isOptional(const std::string &File) const {
    return isHeader(File) && !File.ends_with(".cuh")
               ? !is_contained(Plan.Found.Named, File) ||
                     !fileMayHaveSites(File)
               : is_contained(Plan.Found.IncludedHeaders, File);
  }

  std::vector<Outcome> lint(ArrayRef<Trial> Trials) const {
    std::vector<Unit> Units;
    for (const Trial &Each : Trials)
      Units.push_back(Each.Source);
    return lintUnits(Units, Settings);
  }

  void retryFailures(MutableArrayRef<Trial> Parses,
                     MutableArrayRef<Outcome> Outcomes) {
    for (size_t Round = 0; Round < UnreadCode::MaxTrialsOfFailure; ++Round) {
      std::vector<Trial> Trials;
      std::vector<size_t> Positions;
      for (auto [Index, Parse, Result] : enumerate(Parses, Outcomes))
        if (!Result.Failure.empty())
          if (auto Options = Unread.trialsForFailure(Parse.Source, Result);
              Round < Options.size()) {
            Trials.push_back(std::move(Options[Round]));
            Positions.push_back(Index);
          }
      for (auto [Index, Tried, Result] : zip(Positions, Trials, lint(Trials)))
        if (Result.Failure.empty())
          std::tie(Parses[Index], Outcomes[Index]) = std::tie(Tried, Result);
    }
  }

  void readBranches() {
    const std::vector<Trial> Trials = Unread.trialsForBranches();
    for (auto [Tried, Result] : zip(Trials, lint(Trials)))
      if (Result.Failure.empty())
        keep(Tried, Result);
      else
        Unread.noteFailure(Tried, Result.Failure);
  }

  void keep(const Trial &Parse, Outcome Result) {
    if (Result.Failure.empty())
      Unread.add(Parse.Source, Result, Parse.Flags);
    if (!Parse.Flags.empty())
      if (auto &Files = All.Guesses[join(Parse.Flags, " ")];
          !is_contained(Files, Parse.Source.File))
        Files.push_back(Parse.Source.File);
    All.Units.push_back(Parse.Source);
    All.Outcomes.push_back(std::move(Result));
  }

  const UnitPlan &Plan;
  const LintSettings &Settings;
  UnreadCode Unread;
  std::map<std::string, std::string> Unparsed;
  Reading All;
};

} // namespace

Reading readAll(UnitPlan &Plan, const UnitRequest &Request,
                const LintSettings &Settings) {
  Reader Progress(Plan, Settings);
  Progress.read(Plan.Units);
  // Some #include names these, but it may be inactive, or in a file that is not
  // linted.
  std::vector<std::string> Headers;
  for (const std::string &File : Plan.Found.IncludedHeaders)
    if (!Progress.wasRead(File) && fileMayHaveSites(File))
      Headers.push_back(File);
  Progress.read(Plan.add(Headers, Request));
  return Progress.finish();
}

} // namespace cuda_tidy::driver
