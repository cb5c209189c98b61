add_subdirectory(kb)
