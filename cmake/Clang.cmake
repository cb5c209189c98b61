# Finds the parts of Clang that the programs link.
#
# Not find_package(Clang): Debian's fails unless every clang tool is installed.

if(NOT LLVM_VERSION_MAJOR MATCHES "^(19|22)$")
  message(FATAL_ERROR "cuda-tidy needs LLVM 19 or 22, and found "
    "${LLVM_PACKAGE_VERSION}. Set LLVM_DIR, or build with tools/build.")
endif()

# cuda_tidy_clang_libraries(VARIABLE NAME...)
#
# Sets VARIABLE to the libraries' paths, or to nothing if one is missing.
function(cuda_tidy_clang_libraries variable)
  set(paths)
  foreach(name IN LISTS ARGN)
    unset(path)
    find_library(path ${name} PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH NO_CACHE)
    if(NOT path)
      set(${variable} "" PARENT_SCOPE)
      return()
    endif()
    list(APPEND paths ${path})
  endforeach()
  set(${variable} ${paths} PARENT_SCOPE)
endfunction()

cuda_tidy_clang_libraries(libraries clangTidyUtils clangTidy clang-cpp)
if(NOT libraries)
  message(FATAL_ERROR "${LLVM_LIBRARY_DIRS} lacks clang-tidy's libraries. "
    "Run tools/setup toolchain.")
endif()
add_library(cudaTidyClang INTERFACE)
# The shared libraries hold every back end, and would double the wheel's size.
option(CUDA_TIDY_STATIC_LLVM "Link only the parts of LLVM that are used" OFF)
if(CUDA_TIDY_STATIC_LLVM)
  file(GLOB libraries
    ${LLVM_LIBRARY_DIRS}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIRS}/libLLVM[A-Z]*.a)
  target_link_libraries(cudaTidyClang INTERFACE
    -Wl,--gc-sections -Wl,--start-group ${libraries} -Wl,--end-group
    $<$<BOOL:${LLVM_ENABLE_ZLIB}>:-l:libz.so.1>
    $<$<BOOL:${LLVM_ENABLE_ZSTD}>:-l:libzstd.so.1>
    $<$<BOOL:${LLVM_WITH_Z3}>:-lz3>)
  target_link_directories(cudaTidyClang INTERFACE ${LLVM_LIBRARY_DIRS})
else()
  target_link_libraries(cudaTidyClang INTERFACE ${libraries} LLVM)
endif()

file(REAL_PATH ${LLVM_LIBRARY_DIRS}/clang/${LLVM_VERSION_MAJOR} CUDA_TIDY_RESOURCE_DIR)

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND EXISTS ${LLVM_TOOLS_BINARY_DIR}/ld.lld)
  add_link_options(-fuse-ld=lld)
endif()
