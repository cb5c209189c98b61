#include "driver/commands/Dump.h"

#include "analysis/Analysis.h"
#include "analysis/TracePrinter.h"
#include "driver/Console.h"
#include "driver/lint/Linter.h"
#include "ir/Printer.h"
#include "ir/Serialization.h"
#include "kb/UserKnowledge.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

/// The functions that one option names.
struct Selection {
  Error add(StringRef Option, StringRef Glob) {
    if (Error Mistake = Glob.empty() ? Error::success() : Names.add(Glob))
      return createStringError(Option + ": " + toString(std::move(Mistake)));
    return Error::success();
  }

  bool takes(const ir::Function &Function) {
    const bool IsNamed =
        Names.contains(Function.Name) || Names.contains(Function.QualifiedName);
    IsUsed |= IsNamed;
    return IsNamed;
  }

  kb::NameSet Names;
  bool IsUsed = false;
};

/// From the module's bytes alone, which come from the cache if they can.
Error dump(const Unit &U, StringRef Bytes, Selection &AsIr,
           Selection &AsTrace) {
  std::unique_ptr<ir::Module> Code;
  std::shared_ptr<const kb::Contracts> Contracts;
  if (Error Problem = ir::deserialize(Bytes).moveInto(Code))
    return Problem;
  if (Error Problem = kb::contractsFor(U.File).moveInto(Contracts))
    return Problem;
  analysis::Analysis Traces(*Code, *Contracts);
  for (const ir::Function *Root : Code->Roots) {
    if (AsIr.takes(*Root))
      ir::print(*Root, outs());
    if (AsTrace.takes(*Root))
      analysis::print(*Traces.traceOf(*Root), outs());
  }
  return Error::success();
}

} // namespace

int runDump(const LintOptions &Options, UnitPlan Plan) {
  Selection AsIr, AsTrace;
  LintSettings Settings{Options.Limits};
  if (Error Mistake =
          joinErrors(AsIr.add("--dump-ir", Options.DumpIr),
                     AsTrace.add("--dump-trace", Options.DumpTrace)))
    return fail(std::move(Mistake));
  if (!Options.NoCache)
    if (Error Problem = Store::forUser().moveInto(Settings.Cache))
      return fail(std::move(Problem));
  for (Unit &U : Plan.Units)
    U = U.forLowering();

  std::vector<Failure> &Failures = Plan.Found.Failures;
  for (const std::vector<Outcome> Outcomes = lintUnits(Plan.Units, Settings);
       const auto [U, Result] : zip(Plan.Units, Outcomes)) {
    if (!Result.Failure.empty())
      Failures.push_back({U.File, Result.Failure});
    if (!Result.Module.empty())
      if (Error Problem = dump(U, Result.Module, AsIr, AsTrace))
        Failures.push_back({U.File, toString(std::move(Problem))});
  }
  reportFailures(Failures);
  if (!AsIr.IsUsed && !AsTrace.IsUsed && Failures.empty())
    return fail(
        createStringError("these files define no function of that name"));
  return Failures.empty() ? ExitClean : ExitTrouble;
}

} // namespace cuda_tidy::driver
