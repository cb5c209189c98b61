#include "driver/flags/PyTorch.h"

#include "disk/Paths.h"
#include "driver/Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::vector<std::string> pythonPrefixes(StringRef ProjectRoot) {
  const std::string &Packages = Installation::get().Packages;
  std::vector<std::string> Prefixes{
      environment("CUDA_TIDY_TORCH"),
      environment("VIRTUAL_ENV"),
      environment("CONDA_PREFIX"),
      Packages.empty() ? "" : realPath(pathIn(Packages, "../../..")),
      pathIn(ProjectRoot, ".venv"),
      pathIn(ProjectRoot, "venv")};
  // pre-commit puts an environment of its own before the user's. A virtual
  // environment's Python is a link to the one with the headers.
  const std::string Path = environment("PATH");
  for (const StringRef Folder : split(Path, ':'))
    if (const std::string Python = pathIn(Folder, "python3");
        sys::fs::can_execute(Python))
      for (const std::string &Program : {Python, realPath(Python)})
        Prefixes.push_back(parentOf(parentOf(Program)));
  for (StringRef Pattern : {".local", ".pyenv/versions/*"})
    append_range(Prefixes, expandPattern(environment("HOME"), Pattern));
  Prefixes.insert(Prefixes.end(), {"/usr/local", "/usr"});
  Prefixes.push_back(
      pathIn(userFolder("XDG_DATA_HOME", ".local/share"), "torch"));
  erase(Prefixes, "");
  return Prefixes;
}

/// The first folder, in any of the layouts, that holds Landmark.
static std::string findFolder(ArrayRef<std::string> Prefixes,
                              ArrayRef<StringRef> Layouts, StringRef Landmark) {
  for (const std::string &Prefix : Prefixes)
    for (StringRef Layout : Layouts)
      for (const std::string &Folder : expandPattern(Prefix, Layout))
        if (sys::fs::exists(pathIn(Folder, Landmark)))
          return realPath(Folder);
  return "";
}

PythonHeaders findPythonHeaders(StringRef ProjectRoot) {
  std::vector<std::string> Prefixes = pythonPrefixes(ProjectRoot);
  PythonHeaders Found;
  Found.Torch = findFolder(Prefixes,
                           {"lib/python3*/site-packages/torch",
                            "lib/python3*/dist-packages/torch", ""},
                           "include/ATen/ATen.h");
  if (!Found.Torch.empty())
    Prefixes.insert(Prefixes.begin(), Found.Torch);
  Found.Python = findFolder(Prefixes, {"include/python3*"}, "Python.h");
  Found.Pybind = findFolder(
      Prefixes, {"include", "lib/python3*/site-packages/pybind11/include"},
      "pybind11/pybind11.h");
  Found.Nanobind = findFolder(
      Prefixes, {"include", "lib/python3*/site-packages/nanobind/include"},
      "nanobind/nanobind.h");
  return Found;
}

static void addSystemFolder(std::vector<std::string> &Flags, StringRef Folder) {
  // Naming /usr/include would put it before the C++ library's own headers.
  if (!Folder.empty() && Folder != "/usr/include")
    Flags.insert(Flags.end(), {"-isystem", Folder.str()});
}

std::vector<std::string> PythonHeaders::bindingFlags() const {
  std::vector<std::string> Flags;
  addSystemFolder(Flags, Python);
  addSystemFolder(Flags, Pybind);
  addSystemFolder(Flags, Nanobind);
  return Flags;
}

std::vector<std::string> PythonHeaders::extensionFlags(Language Lang) const {
  std::vector<std::string> Flags = bindingFlags();
  if (Torch.empty())
    return Flags;
  addSystemFolder(Flags, pathIn(Torch, "include"));
  addSystemFolder(Flags, pathIn(Torch, "include/torch/csrc/api/include"));
  Flags.insert(Flags.end(), {"-DTORCH_API_INCLUDE_EXTENSION_H",
                             "-DTORCH_EXTENSION_NAME=extension"});
  // A CPU build has the CUDA headers, but for the one that CMake writes.
  if (!sys::fs::exists(
          pathIn(Torch, "include/c10/cuda/impl/cuda_cmake_macros.h")))
    Flags.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
  if (Lang == Language::Cuda)
    Flags.insert(Flags.end(), {"-D__CUDA_NO_HALF_OPERATORS__",
                               "-D__CUDA_NO_HALF_CONVERSIONS__",
                               "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
                               "-D__CUDA_NO_HALF2_OPERATORS__"});
  return Flags;
}

bool isTorchHeader(StringRef Header) {
  return is_contained({"ATen", "c10", "torch"}, Header.split('/').first);
}

StringRef heavierTorchHeader(StringRef Some, StringRef Other) {
  for (const StringRef Each :
       {"torch/extension.h", "torch/torch.h", "torch/all.h", "torch/script.h",
        "torch/types.h", "ATen/ATen.h"})
    if (Each == Some || Each == Other)
      return Each;
  return "";
}

bool isBindingHeader(StringRef Header) {
  return Header == "Python.h" || Header.starts_with("pybind11/") ||
         Header.starts_with("nanobind/");
}

} // namespace cuda_tidy::driver
