cuda_tidy_library(cudaTidyProject SOURCES Program.cpp LINK cudaTidyIr)
