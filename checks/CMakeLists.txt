cuda_tidy_library(cudaTidyChecks OBJECT SOURCES CudaTidyModule.cpp)

add_library(CudaTidy MODULE)
target_link_libraries(CudaTidy PRIVATE cudaTidyChecks)
