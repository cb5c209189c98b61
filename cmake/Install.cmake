# What `cmake --install` and the packages hold.
#
# The component "bundled" adds LLVM's libraries and clang's headers. Only the
# archive has it, so that it runs where no LLVM is installed. The component
# "wheel" adds only the headers, since its programs link LLVM statically.

set(programs cuda-tidy)
if(TARGET cuda-tidy-clangd)
  list(APPEND programs cuda-tidy-clangd)
endif()

set_target_properties(${programs} PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib/cuda-tidy/lib" INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(CudaTidy PROPERTIES
  INSTALL_RPATH "$ORIGIN/cuda-tidy/lib" INSTALL_RPATH_USE_LINK_PATH ON)
foreach(target IN LISTS programs)
  # An RPATH, unlike a RUNPATH, also finds the libraries' own libraries.
  target_link_options(${target} PRIVATE -Wl,--disable-new-dtags)
endforeach()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME product)
install(TARGETS ${programs} RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
install(TARGETS CudaTidy DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-tidy DESTINATION share
  USE_SOURCE_PERMISSIONS)
install(FILES cmake/CudaTidyConfig.cmake DESTINATION lib/cmake/CudaTidy)
install(FILES LICENSE DESTINATION share/doc/cuda-tidy)
install(DIRECTORY docs/ DESTINATION share/doc/cuda-tidy)
install(DIRECTORY kb/schema DESTINATION share/cuda-tidy)

# In a folder named lib, since LLVM's libraries look in $ORIGIN/../lib alone.
install(RUNTIME_DEPENDENCY_SET libraries
  DESTINATION lib/cuda-tidy/lib COMPONENT bundled EXCLUDE_FROM_ALL
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
foreach(component bundled wheel)
  install(DIRECTORY ${CUDA_TIDY_RESOURCE_DIR}/include/
    DESTINATION lib/cuda-tidy/clang/include COMPONENT ${component} EXCLUDE_FROM_ALL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "Finds cuBLAS, size-overflow and non-contiguous-view bugs in CUDA code")
set(CPACK_PACKAGE_CONTACT "The cuda-tidy authors")
set(CPACK_PACKAGE_FILE_NAME
  cuda-tidy-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL product bundled)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${LLVM_VERSION_MAJOR}-dev, g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}, git")
include(CPack)
