add_executable(cuda-tidy CudaTidy.cpp)
target_link_libraries(cuda-tidy PRIVATE cudaTidyChecks cudaTidyDriver cudaTidyExplain)

add_custom_target(products DEPENDS cuda-tidy CudaTidy)

if(TARGET cudaTidyClangd)
  add_executable(cuda-tidy-clangd CudaTidyClangd.cpp)
  target_link_libraries(cuda-tidy-clangd PRIVATE
    cudaTidyChecks cudaTidyClangdHooks cudaTidyDriver)
  add_dependencies(products cuda-tidy-clangd)
endif()

# `cuda-tidy doctor` points to these, also where there is no checkout.
foreach(script setup locations.sh)
  configure_file(${script} ${PROJECT_BINARY_DIR}/share/cuda-tidy/${script} COPYONLY)
endforeach()
