add_subdirectory(kb)
add_subdirectory(driver)
