include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

foreach(folder api checks entries)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kb/${folder}/*.yaml)
  cuda_tidy_embed(${CMAKE_CURRENT_BINARY_DIR}/${folder}.inc ${PROJECT_SOURCE_DIR} ${files})
endforeach()

cuda_tidy_library(cudaTidyKb
  SOURCES
    Builtin.cpp
    ByteSize.cpp
    Check.cpp
    CheckingNames.cpp
    ContractReader.cpp
    Contracts.cpp
    Entry.cpp
    Formula.cpp
    Knowledge.cpp
    NearNames.cpp
    Pattern.cpp
    Text.cpp
    UserKnowledge.cpp
    Yaml.cpp
    YamlReader.cpp
  LINK re2::re2 yaml-cpp::yaml-cpp)
target_include_directories(cudaTidyKb PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
