cuda_tidy_unit_test(ModelsTests SOURCES ModelsTest.cpp LINK cudaTidyAnalysis)
