# The parsers once more, instrumented; the rest comes from the library.
set(parsers Json.cpp flags/BuildFlags.cpp flags/CompilationDatabase.cpp
  project/IgnoreRules.cpp select/Baseline.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/lib/driver/)
cuda_tidy_library(cudaTidyDriverFuzzed OBJECT CLANG SOURCES ${parsers})
set_target_properties(cudaTidyDriverFuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(cudaTidyDriverFuzzed PUBLIC
  -O0 ${sanitizers} -fno-sanitize-recover=all -fno-sanitize=vptr)

add_executable(DriverFuzzer DriverFuzzer.cpp)
target_link_libraries(DriverFuzzer PRIVATE cudaTidyDriverFuzzed cudaTidyDriver ${sanitizers})
set_target_properties(DriverFuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
