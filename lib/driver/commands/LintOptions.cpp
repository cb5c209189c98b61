#include "driver/commands/LintOptions.h"

#include "driver/Console.h"
#include "driver/Installation.h"
#include "driver/commands/Commands.h"
#include "driver/lint/Checks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr unsigned DefaultSeconds = 300;

constexpr StringLiteral Usage =
    R"(Usage: cuda-tidy [PATH...] [OPTION...] [-- COMPILER_FLAG...]
       cuda-tidy index | compdb | doctor | clangd | explain  [--help]

Finds cuBLAS, size-overflow and non-contiguous-view bugs in CUDA, C and C++.
Lints each file and folder, or the working directory.
Exits with 0 if all is clean, 1 on findings, 2 if something was not analysed.
)";

static Expected<const ReportFormat *> formatNamed(StringRef Name) {
  for (const ReportFormat &Format : reportFormats())
    if (Format.Name == Name)
      return &Format;
  auto Names =
      map_range(reportFormats(), [](const ReportFormat &F) { return F.Name; });
  return createStringError("--format is '" + Name + "', not one of " +
                           join(Names, ", "));
}

/// A misspelt name would turn a check off, or leave it on, in silence.
static Error validateChecks(StringRef Globs) {
  SmallVector<StringRef> Parts;
  SplitString(Globs, Parts, ", ");
  for (StringRef Glob : Parts)
    if (checksMatching(Glob.ltrim('-')).empty())
      return createStringError("--checks: '" + Glob +
                               "' matches no check; see --list-checks");
  if (!Globs.empty() && checksMatching(("*," + Globs).str()).empty())
    return createStringError("--checks leaves no check to run");
  return Error::success();
}

static Error validate(const LintOptions &Options) {
  if (Options.Limits.Processes == 0)
    return createStringError("-j needs at least 1");
  if (Options.Diff && Options.Format != reportFormats().begin())
    return createStringError("--diff prints a patch, so it takes no --format");
  if (!Options.NewBaseline.empty() &&
      (Options.Fix || Options.FixNotes || Options.Diff ||
       !Options.Since.empty() || !Options.Baseline.empty()))
    return createStringError(
        "--write-baseline records all findings as they are, so it goes "
        "with none of --fix, --diff, --since and --baseline");
  if (Options.dumps() && (Options.Fix || Options.FixNotes || Options.Diff ||
                          !Options.NewBaseline.empty()))
    return createStringError(
        "--dump-ir and --dump-trace report nothing, so they go with none of "
        "--fix, --diff and --write-baseline");
  return validateChecks(Options.Request.Config.Checks);
}

static int print(Expected<std::string> Answer) {
  if (!Answer)
    return fail(Answer.takeError());
  outs() << *Answer << '\n';
  return ExitClean;
}

static Expected<std::string> toolkitRoot() {
  Expected<Toolkit> Found = findToolkit();
  if (!Found)
    return Found.takeError();
  return Found->Root;
}

CommandLine LintOptions::commandLine() {
  return {
      Usage,
      {
          {"-p", "BUILD", &Request.Flags.BuildPath,
           "compile_commands.json, or its folder"},
          {"--checks", "GLOBS", &Request.Config.Checks,
           "such as '-*,cuda-blas-*'"},
          {"--strict", "", &Request.Config.Strict,
           "warn unless proven right (StrictMode)"},
          {"--all", "", &All, "also show findings of low priority"},
          {"--coverage", "", &Coverage,
           "list each site's verdict, and skipped code"},
          {"--fix", "", &Fix, "apply the fixes that cannot break right code"},
          {"--fix-notes", "", &FixNotes, "apply the fixes on notes too"},
          {"--diff", "", &Diff, "print the fixes as a patch; write nothing"},
          {"--format", "NAME", &FormatName,
           "text, json, sarif, github, gitlab or html"},
          {"--since", "REV", &Since, "only findings that are new since REV"},
          {"--baseline", "FILE", &Baseline,
           "only findings that FILE does not list"},
          {"--write-baseline", "FILE", &NewBaseline,
           "record today's findings in FILE"},
          {"--shard", "I/N", &Part, "lint part I of N, counted from 1"},
          {"-j", "N", &Limits.Processes,
           "files at a time (default: all cores)"},
          {"--timeout", "SECONDS", &Limits.Seconds,
           "for each file (default: 300; 0: none)"},
          {"--no-cache", "", &NoCache, "neither read nor write the cache"},
          {"--verbose", "", &Request.Config.Verbose,
           "show flags, and where the analysis gave up"},
          {"--dump-ir", "FUNCTION", &DumpIr,
           "print the IR of a function, or of a glob"},
          {"--dump-trace", "FUNCTION", &DumpTrace,
           "print what the analysis sees in it"},
          {"--list-checks", "", &ListChecks, "print the checks' names"},
          {"--print-plugin", "", &PrintPlugin,
           "print the clang-tidy plugin's path"},
          {"--print-toolkit", "", &PrintToolkit,
           "print the CUDA Toolkit's root"},
          {"--version", "", &PrintVersion, "print the version"},
      }};
}

std::optional<size_t>
findSubcommand(ArrayRef<const char *> Arguments,
               function_ref<bool(StringRef)> IsSubcommand) {
  LintOptions Unused;
  const std::vector<Option> Options = Unused.commandLine().Options;
  for (size_t At = 0; At < Arguments.size(); ++At) {
    const StringRef Word = Arguments[At];
    if (IsSubcommand(Word))
      return At;
    if (!Word.starts_with("-") || Word == "--")
      break;
    const auto Known =
        find_if(Options, [&](const Option &O) { return O.Name == Word; });
    const StringRef Next = At + 1 < Arguments.size() ? Arguments[At + 1] : "-";
    // Any other option may be the subcommand's own, and have a value.
    const bool MayBeItsOwn = !Word.contains('=') &&
                             (Word.size() == 2 || Word.starts_with("--")) &&
                             !Next.starts_with("-") && !IsSubcommand(Next);
    At += Known != Options.end() ? !Known->ValueName.empty() : MayBeItsOwn;
  }
  return std::nullopt;
}

std::optional<int> LintOptions::parse(ArrayRef<const char *> Arguments,
                                      CommandLine Command) {
  Limits = {hardware_concurrency().compute_thread_count(), DefaultSeconds};
  if (std::optional<int> Exit = Command.parse(Arguments))
    return Exit;
  Request.Paths = std::move(Command.Paths);
  Request.Flags.Flags = std::move(Command.CompilerFlags);

  if (Error Mistake = formatNamed(FormatName).moveInto(Format))
    return fail(std::move(Mistake));
  if (Error Mistake = Shard::parse(Part).moveInto(Request.Part))
    return fail(std::move(Mistake));
  if (Error Mistake = validate(*this))
    return fail(std::move(Mistake));

  if (ListChecks)
    return print(join(checksMatching("*," + Request.Config.Checks), "\n"));
  if (PrintPlugin)
    return print(Installation::get().Plugin);
  if (PrintToolkit)
    return print(toolkitRoot());
  if (PrintVersion)
    return print("cuda-tidy " CUDA_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING
                 ")");
  return std::nullopt;
}

} // namespace cuda_tidy::driver
