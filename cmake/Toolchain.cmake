# Builds with the clang of a supported LLVM, and installs one if there is none.

set(root ${CMAKE_CURRENT_LIST_DIR}/..)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CUDA_TIDY_LLVM_PREFIX)
if(NOT CUDA_TIDY_LLVM_PREFIX)
  execute_process(COMMAND ${root}/tools/setup toolchain COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND bash -c "source \"$0\" && find_llvm" ${root}/tools/locations.sh
    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(CUDA_TIDY_LLVM_PREFIX ${found} CACHE PATH "The LLVM to build with")
endif()

set(CMAKE_C_COMPILER ${CUDA_TIDY_LLVM_PREFIX}/bin/clang)
set(CMAKE_CXX_COMPILER ${CUDA_TIDY_LLVM_PREFIX}/bin/clang++)
set(LLVM_DIR ${CUDA_TIDY_LLVM_PREFIX}/lib/cmake/llvm CACHE PATH "")
list(APPEND CMAKE_PREFIX_PATH ${CUDA_TIDY_LLVM_PREFIX})
# GCC builds conda's LLVM, and names some templates as clang did up to 17.
if(EXISTS ${CUDA_TIDY_LLVM_PREFIX}/conda-meta)
  set(CMAKE_CXX_FLAGS_INIT -fclang-abi-compat=17)
endif()
