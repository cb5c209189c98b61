# Builds text files into a binary.
#
# cuda_tidy_embed(OUTPUT BASE_DIR FILES...) writes OUTPUT, a list of
# {"name", R"(text)"} initialisers sorted by name, and rewrites it when a file
# changes.
function(cuda_tidy_embed output base_dir)
  set(files ${ARGN})
  list(SORT files)
  set(initialisers "")
  foreach(path IN LISTS files)
    file(RELATIVE_PATH name ${base_dir} ${path})
    file(READ ${path} text)
    string(APPEND initialisers "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(WRITE ${output}.new "${initialisers}")
  configure_file(${output}.new ${output} COPYONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()
