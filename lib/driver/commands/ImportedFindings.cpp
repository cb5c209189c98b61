#include "driver/commands/ImportedFindings.h"

#include "disk/Paths.h"
#include "driver/lint/Checks.h"

using namespace llvm;

namespace cuda_tidy::driver {

using Fault = std::tuple<std::string, std::string, unsigned>;

static std::vector<Fault> faultsOf(const Finding &Found) {
  std::vector<Fault> All{
      {Found.Check, Found.Main.Place.File, Found.Main.Place.Offset}};
  for (const Message *Member : Found.members())
    for (const Span &Each : Member->faults())
      All.emplace_back(Found.Check, Each.File, Each.Offset);
  return All;
}

static void addOwnFaults(ArrayRef<Outcome> Outcomes, std::set<Fault> &Into) {
  for (const Outcome &Result : Outcomes)
    for (const Finding &Each : Result.Findings)
      if (Each.ImportedFrom.empty())
        for (Fault &Place : faultsOf(Each))
          Into.insert(std::move(Place));
}

void dropImportedRepeats(MutableArrayRef<Outcome> Outcomes,
                         const UnitPlan &Plan, const UnitRequest &Request,
                         const LintSettings &Settings) {
  std::map<std::string, std::vector<std::string>> ChecksOf;
  for (const Outcome &Result : Outcomes)
    for (const Finding &Each : Result.Findings)
      if (!Each.ImportedFrom.empty())
        ChecksOf.try_emplace(Each.ImportedFrom);
  if (ChecksOf.empty())
    return;

  std::vector<Unit> OfOtherShards;
  for (auto &[Source, Checks] : ChecksOf) {
    // It has been parsed, so its configuration can be read.
    if (const auto Config = expectedToOptional(
            loadTidyConfig(parentOf(Source), Request.Config)))
      Checks = checksMatching(Config->Checks);
    if (binary_search(Plan.InAllShards, Source) &&
        !binary_search(Plan.Found.Files, Source))
      append_range(OfOtherShards, Plan.unitsOf(Source, Request));
  }
  std::set<Fault> Reported;
  addOwnFaults(Outcomes, Reported);
  addOwnFaults(lintUnits(OfOtherShards, Settings), Reported);
  for (Outcome &Result : Outcomes)
    erase_if(Result.Findings, [&](const Finding &Each) {
      return !Each.ImportedFrom.empty() &&
             (!is_contained(ChecksOf[Each.ImportedFrom], Each.Check) ||
              any_of(faultsOf(Each), [&](const Fault &Place) {
                return Reported.contains(Place);
              }));
    });
}

} // namespace cuda_tidy::driver
