#include "driver/Installation.h"

#include "disk/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

static Installation locate() {
  std::string Program = sys::fs::getMainExecutable("cuda-tidy", nullptr);
  std::string Prefix = parentOf(parentOf(Program));
  // The archive and the wheel bring clang's headers along.
  std::string Bundled = pathIn(Prefix, "lib/cuda-tidy/clang");
  std::string Packages = parentOf(Prefix);
  const bool IsWheel = StringRef(Packages).ends_with("-packages");
  return {Program,
          pathIn(Prefix, "lib/libCudaTidy.so"),
          pathIn(Prefix, "bin/cuda-tidy-clangd"),
          pathIn(Prefix, "share/cuda-tidy/include"),
          sys::fs::exists(Bundled) ? Bundled : CUDA_TIDY_RESOURCE_DIR,
          CUDA_TIDY_CLANG,
          pathIn(Prefix, "share/cuda-tidy/setup"),
          IsWheel ? Packages : ""};
}

const Installation &Installation::get() {
  static const Installation Found = locate();
  return Found;
}

} // namespace cuda_tidy::driver
