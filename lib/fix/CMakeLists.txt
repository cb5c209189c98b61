cuda_tidy_library(cudaTidyFix SOURCES Patch.cpp Source.cpp)
