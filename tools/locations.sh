# shellcheck shell=bash disable=SC2034
# Says where the checkout, the build, the downloads and LLVM are.

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=${CUDA_TIDY_BUILD_DIR:-$root/build}
# Outside the checkout, so that every clone shares it. The command looks here too.
downloads=${XDG_DATA_HOME:-$HOME/.local/share}/cuda-tidy

is_complete_llvm() {
  [[ -x $1/bin/clang++ && -x $1/bin/clang-tidy && -e $1/lib/libclangTidy.a &&
    -e $1/include/clang-tidy/ClangTidyCheck.h && -e $1/lib/libclang-cpp.so &&
    -e $1/lib/cmake/llvm/LLVMConfig.cmake ]]
}

# Prints the prefix of a supported LLVM that has clang-tidy's development files.
find_llvm() {
  local major prefix
  for major in ${CUDA_TIDY_LLVM:-22 19}; do
    for prefix in "$major" "/usr/lib/llvm-$major" "/usr/lib64/llvm$major" \
      "$downloads/llvm-$major"; do
      if [[ $prefix == /* ]] && is_complete_llvm "$prefix"; then
        echo "$prefix"
        return
      fi
    done
  done
  return 1
}
