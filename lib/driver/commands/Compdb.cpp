// `cuda-tidy compdb`: writes a database that stock clang tools can use.

#include "disk/Paths.h"
#include "driver/Console.h"
#include "driver/Installation.h"
#include "driver/Json.h"
#include "driver/SourceText.h"
#include "driver/commands/CommandLine.h"
#include "driver/commands/Commands.h"
#include "driver/commands/UnitPlan.h"
#include "driver/rewrite/ReplaceFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr StringLiteral Usage =
    R"(Usage: cuda-tidy compdb [PATH...] [OPTION...] [-- COMPILER_FLAG...]

Writes FOLDER/compile_commands.json with the commands by which cuda-tidy parses
the files, for clang-tidy, run-clang-tidy and clangd. Prints FOLDER.
)";

/// Every command of ours names the compatibility headers.
constexpr StringLiteral Signature = "share/cuda-tidy/include";

static json::Object entryFor(const Unit &U) {
  json::Array Arguments{asUtf8(Installation::get().Clang)};
  // Each tool has the built-in headers of its own version.
  for (StringRef Argument : U.Arguments)
    if (!Argument.starts_with("-resource-dir="))
      Arguments.push_back(Argument.str());
  Arguments.push_back("-c");
  Arguments.push_back(U.File);
  return json::Object{{"directory", parentOf(U.File)},
                      {"file", U.File},
                      {"arguments", std::move(Arguments)}};
}

static Error writeDatabase(StringRef Folder, json::Array Entries) {
  std::string Path = pathIn(Folder, "compile_commands.json");
  // First, since "new/.." leads somewhere only then.
  if (std::error_code Code = sys::fs::create_directories(Folder))
    return createFileError(Folder, Code);
  if (sys::fs::exists(Path)) {
    Expected<std::string> Old = readFile(Path);
    if (!Old)
      return createFileError(Path, Old.takeError());
    if (!StringRef(*Old).contains(Signature))
      return createStringError(
          Path +
          " was not written by cuda-tidy; choose another folder with -o");
  }
  return replaceFile(Path, formatJson(std::move(Entries)));
}

int runCompdb(ArrayRef<const char *> Arguments) {
  UnitRequest Request;
  std::string Folder = "cuda-tidy-db";
  CommandLine Command{
      Usage,
      {{"-p", "BUILD", &Request.Flags.BuildPath,
        "the build's compile_commands.json, or its folder"},
       {"-o", "FOLDER", &Folder, "where to write (default: cuda-tidy-db)"}}};
  if (std::optional<int> Exit = Command.parse(Arguments))
    return *Exit;
  Request.Paths = std::move(Command.Paths);
  Request.Flags.Flags = std::move(Command.CompilerFlags);
  Expected<UnitPlan> Plan = planUnits(Request);
  if (!Plan)
    return fail(Plan.takeError());

  json::Array Entries;
  StringRef Previous;
  for (const Unit &U : Plan->Units) {
    if (std::exchange(Previous, U.File) == U.File)
      continue;
    if (json::isUTF8(U.File + join(U.Arguments, " ")))
      Entries.push_back(entryFor(U));
    else
      Plan->Found.Failures.push_back(
          {U.File, "its path or a flag is not UTF-8, which JSON cannot hold"});
  }
  reportFailures(Plan->Found.Failures);
  if (Entries.empty())
    return ExitTrouble;
  if (Error Problem = writeDatabase(Folder, std::move(Entries)))
    return fail(std::move(Problem));
  outs() << Folder << '\n';
  return Plan->Found.Failures.empty() ? ExitClean : ExitTrouble;
}

} // namespace cuda_tidy::driver
