add_subdirectory(symbolic)
add_subdirectory(kb)
add_subdirectory(driver)
add_subdirectory(explain)
