cuda_tidy_unit_test(SymbolicTests
  SOURCES ExamplesTest.cpp PropertiesTest.cpp
  LINK cudaTidySymbolic)
