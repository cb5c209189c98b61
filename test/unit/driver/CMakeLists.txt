cuda_tidy_unit_test(DriverTests
  SOURCES
    BuildFlagsTest.cpp
    FixPlanTest.cpp
    IgnoreRulesTest.cpp
    LineDiffTest.cpp
    OutlineTest.cpp
    TidyConfigTest.cpp
  LINK cudaTidyDriver)
target_precompile_headers(DriverTests PRIVATE <gtest/gtest.h> <llvm/Support/Error.h>)
