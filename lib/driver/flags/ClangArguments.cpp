#include "driver/flags/ClangArguments.h"

#include "disk/Paths.h"
#include "driver/Installation.h"
#include "kb/Contracts.h"
#include "clang/Basic/Cuda.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <set>

using namespace llvm;

namespace cuda_tidy::driver {

/// Where the build names none: the oldest with thread block clusters.
constexpr unsigned DefaultArchitecture = 90;

/// Libraries that builds name with -I, though they are no part of the project.
constexpr StringRef LibraryPrefixes[] = {
    "ATen/",    "c10/",  "torch/",    "thrust/", "cub/",
    "cutlass/", "cute/", "pybind11/", "Eigen/",  "unsupported/Eigen/"};

/// Errors in clang that nvcc and GCC let pass.
constexpr StringRef LenientAbout[] = {
    "c++11-narrowing",
    "register",
    "invalid-constexpr",
    "non-pod-varargs",
    "reserved-user-defined-literal",
    "missing-template-arg-list-after-template-kw",
    "unknown-cuda-version",
    "unknown-warning-option"};

/// Options that write a file, or read more options from one, and that clangd
/// does not drop itself. The value is the next word, unless it is joined.
constexpr StringRef OptionsWithFile[] = {"-MJ",
                                         "-gen-cdb-fragment-path",
                                         "--config",
                                         "-diagnostic-log-file",
                                         "-serialize-diagnostic-file",
                                         "--serialize-diagnostics",
                                         "-serialize-diagnostics",
                                         "--offload-arch-tool",
                                         "--nvptx-arch-tool",
                                         "--amdgpu-arch-tool",
                                         "-fmodules-cache-path"};

/// These fill a module cache.
constexpr StringRef ModuleSwitches[] = {"-fmodules", "-fimplicit-modules"};

/// The newest GPU that this clang knows, up to Wanted.
static std::string closestArchitecture(unsigned Wanted) {
  for (unsigned Number = Wanted; Number > 50; --Number)
    if (std::string Name = "sm_" + utostr(Number);
        clang::StringToOffloadArch(Name) != clang::OffloadArch::UNKNOWN)
      return Name;
  return "sm_50";
}

static std::vector<std::string>
toolkitFolders(const std::optional<Toolkit> &Kit) {
  if (!Kit)
    return {};
  std::vector<std::string> Folders = expandPattern(Kit->Root, "include/cccl");
  // Naming /usr/include would put it before the C++ library's own headers.
  if (Kit->Root != "/usr")
    Folders.push_back(Kit->includeFolder());
  append_range(Folders, Kit->OtherFolders);
  return Folders;
}

static std::vector<std::string> cudaArguments(const BuildFlags &Flags,
                                              Pass Side, const Toolkit &Kit) {
  std::set<unsigned> Targets(Flags.Architectures.begin(),
                             Flags.Architectures.end());
  if (Targets.empty())
    Targets.insert(DefaultArchitecture);
  auto TargetList =
      map_range(Targets, [](unsigned N) { return utostr(N * 10); });
  const std::string &Headers = Installation::get().CompatibilityHeaders;
  std::vector<std::string> Arguments{
      "-xcuda",
      Side == Pass::Host ? "--cuda-host-only" : "--cuda-device-only",
      "--cuda-gpu-arch=" + closestArchitecture(*Targets.rbegin()),
      // Clang would insist on a whole toolkit. Its headers are enough.
      "--cuda-path=" + Kit.Root,
      "-nocudainc",
      "-nocudalib",
      // It selects the launch API, and for a version that clang does not know,
      // the one that CUDA 10 dropped.
      "-Xclang",
      "-target-sdk-version=12.0",
      // Only then may a kernel launch another.
      "-fgpu-rdc",
      "-D__CUDA_ARCH_LIST__=" + join(TargetList, ","),
      "-DCUDA_TIDY_TOOLKIT_CUDA_H=\"" + pathIn(Kit.includeFolder(), "cuda.h") +
          "\"",
      "-iquote",
      pathIn(Headers, "quoted"),
      "-include",
      pathIn(Headers, "nvcc_compatibility.h"),
      "-DCUDA_TIDY_TOOLKIT_MAJOR=" + utostr(Kit.Major),
      "-DCUDA_TIDY_TOOLKIT_MINOR=" + utostr(Kit.Minor),
  };
  if (const std::string Newest = utostr(*Targets.rbegin());
      Side == Pass::Device &&
      is_contained(Flags.SpecificArchitectures, *Targets.rbegin()))
    Arguments.insert(Arguments.end(),
                     {"-D__CUDA_ARCH_FEAT_SM" + Newest + "_ALL",
                      "-D__CUDA_ARCH_SPECIFIC__=" + Newest + "0",
                      "-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Newest + "0"});
  return Arguments;
}

/// The contents of the project's own folders that are called like a library's.
static std::vector<std::string> namesakesOf(StringRef Prefix,
                                            ArrayRef<std::string> Arguments) {
  std::vector<std::string> Headers;
  StringRef Flag;
  for (const std::string &Folder : Arguments)
    if (is_contained({"-I", "-iquote"}, std::exchange(Flag, Folder)) &&
        sys::fs::is_directory(pathIn(Folder, Prefix)) &&
        !kb::Contracts::builtin().isLibraryHeader(Folder, Prefix))
      for (const std::string &Entry : entriesOf(pathIn(Folder, Prefix)))
        Headers.push_back((Prefix + sys::path::filename(Entry)).str());
  return Headers;
}

static std::string standardFor(const BuildFlags &Flags, Language Lang) {
  // One set of flags may serve both C and C++ files.
  bool IsForCxx = StringRef(Flags.Standard).contains("++");
  if (!Flags.Standard.empty() && IsForCxx == (Lang != Language::C))
    return Flags.Standard;
  return Lang == Language::C ? "gnu17" : "gnu++17";
}

std::vector<std::string> clangArguments(const BuildFlags &Flags, Language Lang,
                                        Pass Side,
                                        const std::optional<Toolkit> &Kit) {
  const Installation &Here = Installation::get();
  std::vector<std::string> Arguments;
  if (Lang == Language::Cuda) {
    Arguments = cudaArguments(Flags, Side, *Kit);
  } else {
    Arguments = {Lang == Language::C ? "-xc" : "-xc++"};
    append_range(Arguments, Flags.HostArguments);
  }
  Arguments.push_back("-std=" + standardFor(Flags, Lang));
  append_range(Arguments, Flags.Arguments);

  for (const std::string &Folder : toolkitFolders(Kit))
    Arguments.insert(Arguments.end(), {"-isystem", Folder});
  // conda's clang has a system root of its own, without the user's libraries.
  if (sys::fs::exists(pathIn(parentOf(parentOf(Here.Clang)), "conda-meta")))
    for (const std::string &Folder :
         {std::string("local/include"),
          ("include/" + Triple(sys::getProcessTriple()).getArchName() +
           "-linux-gnu")
              .str(),
          std::string("include")})
      Arguments.insert(Arguments.end(), {"-idirafter", "/usr/" + Folder});
  Arguments.insert(Arguments.end(),
                   {"-idirafter", pathIn(Here.CompatibilityHeaders, "fallback"),
                    "-resource-dir=" + Here.ResourceFolder,
                    // An assert states a fact, also where the build drops it.
                    "-UNDEBUG"});
  for (StringRef Prefix : LibraryPrefixes) {
    Arguments.push_back(("--system-header-prefix=" + Prefix).str());
    for (const std::string &Own : namesakesOf(Prefix, Flags.Arguments))
      Arguments.push_back("--no-system-header-prefix=" + Own);
  }
  for (StringRef Warning : LenientAbout)
    Arguments.push_back(("-Wno-" + Warning).str());
  return Arguments;
}

/// Also where it is handed on, as in "-Xclang=-MJ" and "-Wp,-MJ,file".
static bool hasSideEffect(StringRef Word) {
  if (Word.consume_front("-Wp,"))
    return any_of(split(Word, ','), hasSideEffect);
  for (StringRef Carrier : {"-Xclang=", "-clang:", "/clang:"})
    Word.consume_front(Carrier);
  return is_contained(ModuleSwitches, Word) ||
         any_of(OptionsWithFile,
                [&](StringRef Name) { return Word.starts_with(Name); });
}

std::vector<std::string> disarmed(ArrayRef<std::string> Command) {
  std::vector<std::string> Kept;
  const std::string *Files = find(Command, "--");
  for (const std::string *Word = Command.begin(); Word < Files; ++Word) {
    // Such as -Xclang and -Xarch_host, which hand on the next word.
    size_t Carriers = StringRef(*Word).starts_with("-X") && Word + 1 < Files;
    if (!hasSideEffect(*Word) && !hasSideEffect(Word[Carriers])) {
      Kept.push_back(*Word);
      continue;
    }
    Word += Carriers;
    if (is_contained(OptionsWithFile, *Word))
      Word += std::min<size_t>(1 + Carriers, Files - Word - 1);
  }
  // Clang reads options from beside the compiler that is named, and looks there
  // and under -B for a program that lists the GPUs.
  Kept.insert(Kept.end(),
              {"--start-no-unused-arguments", "--no-default-config",
               "--nvptx-arch-tool=/dev/null", "--amdgpu-arch-tool=/dev/null",
               "--end-no-unused-arguments"});
  Kept.insert(Kept.end(), Files, Command.end());
  return Kept;
}

std::vector<std::string> libraryFolders(const std::optional<Toolkit> &Kit) {
  std::vector<std::string> Folders = toolkitFolders(Kit);
  Folders.insert(
      Folders.end(),
      {pathIn(Installation::get().ResourceFolder, "include"), "/usr/include"});
  for (const std::string &System :
       expandPattern("/usr/include", "*/sys/types.h"))
    Folders.push_back(parentOf(parentOf(System)));
  return Folders;
}

} // namespace cuda_tidy::driver
