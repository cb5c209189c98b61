#include "driver/flags/Toolkit.h"

#include "disk/Paths.h"
#include "driver/Installation.h"
#include "driver/flags/PyTorch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::string Toolkit::version() const {
  return (Twine(Major) + "." + Twine(Minor)).str();
}

std::string Toolkit::includeFolder() const { return pathIn(Root, "include"); }

std::string Toolkit::find(StringRef Header) const {
  for (const std::string &Folder : OtherFolders)
    if (sys::fs::exists(pathIn(Folder, Header)))
      return pathIn(Folder, Header);
  return pathIn(includeFolder(), Header);
}

static std::optional<Toolkit>
toolkitWithHeadersIn(StringRef Root, std::vector<std::string> Others = {}) {
  Toolkit Found{.Root = realPath(Root), .OtherFolders = std::move(Others)};
  // Some packages have the runtime's headers but not the compiler's.
  if (!sys::fs::exists(Found.find("crt/host_defines.h")))
    return std::nullopt;
  auto Header = MemoryBuffer::getFile(pathIn(Root, "include/cuda.h"));
  if (!Header)
    return std::nullopt;
  StringRef Digits =
      (*Header)->getBuffer().split("#define CUDA_VERSION").second;
  Digits = Digits.ltrim();
  unsigned Version = 0;
  if (Digits.consumeInteger(10, Version))
    return std::nullopt;
  Found.Major = Version / 1000;
  Found.Minor = Version % 1000 / 10;
  return Found;
}

/// From CUDA 13 on, NVIDIA's wheels share one folder, such as nvidia/cu13.
/// Before that each has its own.
static std::optional<Toolkit> toolkitOfWheels(StringRef Packages) {
  for (const std::string &Root : expandPattern(Packages, "nvidia/cu1*"))
    if (std::optional<Toolkit> Found = toolkitWithHeadersIn(Root))
      return Found;
  std::vector<std::string> Parts = expandPattern(Packages, "nvidia/*/include");
  const std::string Runtime = pathIn(Packages, "nvidia/cuda_runtime");
  erase_if(Parts, [&](StringRef Each) {
    return isWithin(Each, Runtime) || Each.contains("/nvidia/cu1");
  });
  return toolkitWithHeadersIn(Runtime, std::move(Parts));
}

std::optional<Toolkit> toolkitAt(StringRef Prefix) {
  if (Prefix.empty())
    return std::nullopt;
  for (StringRef Layout : {"", "targets/*"})
    for (const std::string &Root : expandPattern(Prefix, Layout))
      if (std::optional<Toolkit> Found = toolkitWithHeadersIn(Root))
        return Found;
  return std::nullopt;
}

static std::vector<std::string> usualPrefixes() {
  std::vector<std::string> Prefixes{environment("CUDA_HOME"),
                                    environment("CUDA_PATH"),
                                    environment("CUDAToolkit_ROOT")};
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    Prefixes.push_back(parentOf(parentOf(realPath(*Nvcc))));
  Prefixes.push_back(environment("CONDA_PREFIX"));
  for (StringRef Pattern :
       {"usr/local/cuda", "usr/local/cuda-*", "opt/cuda", "usr"})
    append_range(Prefixes, expandPattern("/", Pattern));
  Prefixes.push_back(
      pathIn(userFolder("XDG_DATA_HOME", ".local/share"), "cuda"));
  return Prefixes;
}

Expected<Toolkit> findToolkit() {
  if (std::string Chosen = environment("CUDA_TIDY_TOOLKIT"); !Chosen.empty()) {
    if (std::optional<Toolkit> Found = toolkitAt(Chosen))
      return *Found;
    return createStringError("CUDA_TIDY_TOOLKIT is " + Chosen +
                             ", which holds no CUDA headers");
  }
  // Those that were installed beside cuda-tidy are meant for it.
  if (const std::string &Packages = Installation::get().Packages;
      !Packages.empty())
    if (std::optional<Toolkit> Found = toolkitOfWheels(Packages))
      return *Found;
  for (const std::string &Prefix : usualPrefixes())
    if (std::optional<Toolkit> Found = toolkitAt(Prefix))
      return *Found;
  for (const std::string &Prefix : pythonPrefixes(realPath(".")))
    for (const std::string &Packages :
         expandPattern(Prefix, "lib/python3*/site-packages"))
      if (std::optional<Toolkit> Found = toolkitOfWheels(Packages))
        return *Found;
  return createStringError("no CUDA Toolkit found (see 'cuda-tidy doctor')");
}

} // namespace cuda_tidy::driver
