add_executable(cuda-tidy CudaTidy.cpp)
target_link_libraries(cuda-tidy PRIVATE cudaTidyChecks cudaTidyDriver cudaTidyExplain)

add_custom_target(products DEPENDS cuda-tidy CudaTidy)
