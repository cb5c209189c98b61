cuda_tidy_library(cudaTidyDisk SOURCES AtomicWrite.cpp Inputs.cpp Paths.cpp Store.cpp)
