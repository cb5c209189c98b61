include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

file(GLOB contracts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kb/api/*.yaml)
cuda_tidy_embed(${CMAKE_CURRENT_BINARY_DIR}/Contracts.inc ${PROJECT_SOURCE_DIR} ${contracts})

cuda_tidy_library(cudaTidyKb
  SOURCES BuiltinContracts.cpp ContractReader.cpp Contracts.cpp Formula.cpp Yaml.cpp
  LINK yaml-cpp)
target_include_directories(cudaTidyKb PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
