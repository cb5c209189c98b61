# How every target of the project is compiled.

add_library(cudaTidyOptions INTERFACE)
target_include_directories(cudaTidyOptions INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(cudaTidyOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(cudaTidyOptions INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  # libstdc++ 12 calls a function that it deprecates, in std::stable_sort.
  -Wno-deprecated-declarations
  $<$<BOOL:${CUDA_TIDY_WERROR}>:-Werror>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  # Without it ccache never finds a precompiled header again.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

if(CUDA_TIDY_SANITIZE)
  # The shared runtime, which stock clang-tidy can preload for the plugin.
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE CUDA_TIDY_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET CUDA_TIDY_SANITIZER_RUNTIME PARENT_PATH runtime_folder)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  target_compile_options(cudaTidyOptions INTERFACE ${sanitizers} -O1 -gline-tables-only)
  target_link_options(cudaTidyOptions INTERFACE ${sanitizers} -shared-libasan
    LINKER:-rpath,${runtime_folder})
endif()

# cuda_tidy_library(NAME [OBJECT] [CLANG] SOURCES ... [LINK ...] [PRECOMPILE HEADER...])
#
# Only a library that says CLANG may include clang's headers.
#
# LLVM and Clang are not linked here: the plugin takes them from the clang-tidy
# that loads it, and each program links them itself.
function(cuda_tidy_library name)
  cmake_parse_arguments(ARG "OBJECT;CLANG" "" "SOURCES;LINK;PRECOMPILE" ${ARGN})
  if(ARG_OBJECT)
    add_library(${name} OBJECT ${ARG_SOURCES})
  else()
    add_library(${name} STATIC ${ARG_SOURCES})
  endif()
  target_link_libraries(${name} PUBLIC cudaTidyOptions ${ARG_LINK})
  if(NOT ARG_CLANG)
    target_compile_options(${name} PRIVATE
      "SHELL:-include \"${PROJECT_SOURCE_DIR}/cmake/NoClang.h\"")
  endif()
  if(ARG_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE ${ARG_PRECOMPILE})
  endif()
endfunction()
