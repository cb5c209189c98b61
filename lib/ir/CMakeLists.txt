cuda_tidy_library(cudaTidyIr SOURCES Module.cpp Node.cpp Printer.cpp Serialization.cpp Type.cpp)
