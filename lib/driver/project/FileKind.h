// What a file's name says about its language.

#ifndef CUDA_TIDY_DRIVER_PROJECT_FILEKIND_H
#define CUDA_TIDY_DRIVER_PROJECT_FILEKIND_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cuda_tidy::driver {

enum class Language { C, Cxx, Cuda };

/// A header of any name may hold kernels, so all are read as CUDA.
inline Language languageOf(llvm::StringRef File) {
  llvm::StringRef Extension = llvm::sys::path::extension(File);
  if (Extension == ".c")
    return Language::C;
  return llvm::is_contained({".cc", ".cpp", ".cxx", ".c++", ".C"}, Extension)
             ? Language::Cxx
             : Language::Cuda;
}

inline bool isCudaSource(llvm::StringRef File) { return File.ends_with(".cu"); }

/// Whether a build would compile the file, rather than include it.
inline bool isSource(llvm::StringRef File) {
  return isCudaSource(File) || languageOf(File) != Language::Cuda;
}

inline bool isHeader(llvm::StringRef File) {
  return llvm::is_contained({".cuh", ".h", ".hh", ".hpp", ".hxx", ".h++",
                             ".inc", ".inl", ".ipp", ".tcc", ".tpp"},
                            llvm::sys::path::extension(File));
}

} // namespace cuda_tidy::driver

#endif
