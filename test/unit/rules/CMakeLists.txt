cuda_tidy_unit_test(RulesTests SOURCES CallersTest.cpp LINK cudaTidyRules)
