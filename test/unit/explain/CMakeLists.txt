cuda_tidy_unit_test(ExplainTests
  SOURCES CandidatesTest.cpp LayoutTest.cpp
  LINK cudaTidyExplain)
