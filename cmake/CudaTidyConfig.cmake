# What find_package(CudaTidy) gives to a project that is to be linted.

get_filename_component(_cuda_tidy_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(CudaTidy_EXECUTABLE "${_cuda_tidy_prefix}/bin/cuda-tidy")
set(CudaTidy_PLUGIN "${_cuda_tidy_prefix}/lib/libCudaTidy.so")
unset(_cuda_tidy_prefix)

# cuda_tidy_add_target(NAME [ARGUMENT...])
#
# Adds a target that lints the current source folder with this build's flags.
# Call it after the targets are defined. Arguments go to cuda-tidy.
function(cuda_tidy_add_target name)
  _cuda_tidy_export_commands("${CMAKE_CURRENT_SOURCE_DIR}")
  add_custom_target(${name}
    COMMAND "${CudaTidy_EXECUTABLE}" -p "${CMAKE_BINARY_DIR}" ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
endfunction()

function(_cuda_tidy_export_commands folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cuda_tidy_export_commands("${child}")
  endforeach()
endfunction()
