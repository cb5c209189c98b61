#include "driver/flags/Toolkit.h"

#include "disk/Paths.h"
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

static std::optional<Toolkit> toolkitWithHeadersIn(StringRef Root) {
  // Some packages have the runtime's headers but not the compiler's.
  if (!sys::fs::exists(pathIn(Root, "include/crt/host_defines.h")))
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
  return Toolkit{realPath(Root), Version / 1000, Version % 1000 / 10};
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
  for (const std::string &Prefix : usualPrefixes())
    if (std::optional<Toolkit> Found = toolkitAt(Prefix))
      return *Found;
  return createStringError("no CUDA Toolkit found (see 'cuda-tidy doctor')");
}

} // namespace cuda_tidy::driver
