// `cuda-tidy doctor`: says what was found, what is missing, and what mends it.

#include "disk/Paths.h"
#include "driver/Console.h"
#include "driver/Installation.h"
#include "driver/commands/CommandLine.h"
#include "driver/commands/Commands.h"
#include "driver/flags/ClangArguments.h"
#include "driver/flags/CommandPlanner.h"
#include "driver/lint/Linter.h"
#include "driver/project/ProjectRoot.h"
#include "driver/project/TidyConfig.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

constexpr StringLiteral Usage = R"(Usage: cuda-tidy doctor [FOLDER] [OPTION...]

Says what cuda-tidy finds for the project in FOLDER, what is missing, and which
command mends it. Exits with 2 if CUDA files cannot be linted there.
)";

/// Whether CUDA files can be linted without it.
enum class Need { Required, Optional };

class Doctor {
public:
  Doctor(std::string Folder, FlagOptions Flags)
      : Folder(std::move(Folder)), Planner(std::move(Flags)) {}

  int examine() {
    found("cuda-tidy", CUDA_TIDY_VERSION ", LLVM " LLVM_VERSION_STRING);
    examineFile("clang's headers", pathIn(Here.ResourceFolder, "include"),
                Need::Required, setup("toolchain"));
    examineToolkit();
    examinePython();
    examineDatabase();
    examineConfig();
    examineCache();
    examineFile("plugin", Here.Plugin, Need::Optional, "reinstall cuda-tidy");
    examineFile("language server", Here.Clangd, Need::Optional,
                "rebuild with an LLVM that has libclangdMain.a");
    return CanLint ? ExitClean : ExitTrouble;
  }

private:
  static void print(StringRef Status, StringRef Part, const Twine &Detail) {
    outs() << formatv("{0,-8} {1,-16} {2}\n", Status, Part,
                      printable(Detail.str()));
  }

  static void found(StringRef Part, const Twine &Detail) {
    print("ok", Part, Detail);
  }

  void missing(StringRef Part, Need How, const Twine &Detail,
               const Twine &Remedy) {
    CanLint &= How == Need::Optional;
    print(How == Need::Required ? "MISSING" : "absent", Part, Detail);
    print("", "", "-> " + Remedy);
  }

  std::string setup(StringRef Part) const {
    std::string Command;
    raw_string_ostream Out(Command);
    sys::printArg(Out, Here.SetupScript, /*Quote=*/false);
    return Command + " " + Part.str();
  }

  void examineFile(StringRef Part, StringRef Path, Need How, StringRef Remedy) {
    if (sys::fs::exists(Path))
      found(Part, Path);
    else
      missing(Part, How, "no " + Path, Remedy);
  }

  void examineToolkit() {
    std::string Remedy = (Installation::get().Packages.empty()
                              ? setup("cuda")
                              : "pip install 'cuda-tidy[cuda13]'") +
                         "   (or set CUDA_TIDY_TOOLKIT)";
    Expected<Toolkit> Kit = findToolkit();
    if (!Kit)
      return missing("CUDA Toolkit", Need::Required, toString(Kit.takeError()),
                     Remedy);
    found("CUDA Toolkit", Kit->version() + " in " + Kit->Root);
    examineFile("cuBLAS", Kit->find("cublas_v2.h"), Need::Optional, Remedy);

    // Only a parse shows that the C++ library and the toolkit are whole.
    Unit Empty{"/dev/null",
               clangArguments({}, Language::Cuda, Pass::Device, *Kit),
               "Checks: '*'"};
    std::string Failure = lintUnits(Empty, LintSettings()).front().Failure;
    if (Failure.empty())
      found("trial parse", "an empty CUDA file parses");
    else
      missing("trial parse", Need::Required, Failure,
              "sudo apt-get install g++; " + Remedy);
  }

  void examinePython() {
    PythonHeaders Python = findPythonHeaders(projectRootOf(Folder));
    for (const auto &[Part, Path] : {std::pair("PyTorch", Python.Torch),
                                     std::pair("Python.h", Python.Python),
                                     std::pair("pybind11", Python.Pybind)})
      if (Path.empty())
        missing(Part, Need::Optional, "only extensions need it",
                setup("torch") + "   (or activate their environment)");
      else
        found(Part, Path);
  }

  void examineDatabase() {
    constexpr StringLiteral Remedy =
        "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON   (or bear -- make)";
    Expected<const CompilationDatabase *> Database =
        Planner.databaseFor(pathIn(Folder, "any.cu"));
    if (!Database)
      missing("database", Need::Required, toString(Database.takeError()),
              Remedy);
    else if (!*Database)
      missing("database", Need::Optional,
              "none that builds CUDA, so flags are guessed", Remedy);
    else
      found("database",
            (*Database)->path() + ", " + counted((*Database)->size(), "file"));
  }

  void examineConfig() {
    if (Expected<TidyConfig> Config = loadTidyConfig(Folder, {}))
      found("checks", Config->Checks);
    else
      missing("checks", Need::Required, toString(Config.takeError()),
              "mend that file");
  }

  void examineCache() {
    Expected<Store> Cache = Store::forUser();
    if (!Cache)
      missing("cache", Need::Required, toString(Cache.takeError()),
              "unset CUDA_TIDY_CACHE_MB");
    else if (!Cache->isWritable())
      missing("cache", Need::Optional,
              Cache->folder() + " is not writable, so runs are slower",
              "set XDG_CACHE_HOME");
    else
      found("cache", Cache->folder() + ", up to " +
                         utostr(Cache->maxBytes() >> 20) + " MB");
  }

  const Installation &Here = Installation::get();
  std::string Folder;
  CommandPlanner Planner;
  bool CanLint = true;
};

} // namespace

int runDoctor(ArrayRef<const char *> Arguments) {
  FlagOptions Flags;
  CommandLine Command{Usage,
                      {{"-p", "BUILD", &Flags.BuildPath,
                        "compile_commands.json, or its folder"}}};
  if (std::optional<int> Exit = Command.parse(Arguments))
    return *Exit;
  std::string Folder =
      realPath(Command.Paths.empty() ? "." : Command.Paths.front());
  if (Command.Paths.size() > 1 || !sys::fs::is_directory(Folder))
    return fail(createStringError("doctor takes one folder, which must exist"));
  return Doctor(Folder, Flags).examine();
}

} // namespace cuda_tidy::driver
