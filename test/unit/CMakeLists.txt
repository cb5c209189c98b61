find_package(GTest REQUIRED)

# cuda_tidy_unit_test(NAME SOURCES ... [LINK ...])
#
# lit runs each test of the program. LLVM and GoogleTest's main() are linked.
function(cuda_tidy_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE
    cudaTidyOptions ${ARG_LINK} GTest::gtest_main LLVM)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/test/unit)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} SUFFIX .gtest)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
