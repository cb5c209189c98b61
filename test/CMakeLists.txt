# The fuzzers have sanitizers of their own.
if(NOT CUDA_TIDY_SANITIZE)
  add_subdirectory(fuzz)
endif()
add_subdirectory(unit)

add_library(OwnCode MODULE lint/OwnCode.cpp)
target_link_libraries(OwnCode PRIVATE cudaTidyOptions)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(CUDA_TIDY_LIT NAMES lit lit.py REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit
  PATHS /usr/lib/llvm-${LLVM_VERSION_MAJOR}/build/utils/lit)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ${CUDA_TIDY_LIT} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lit SYMBOLIC)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
