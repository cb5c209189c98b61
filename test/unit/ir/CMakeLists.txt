cuda_tidy_unit_test(IrTests SOURCES ModuleTest.cpp LINK cudaTidyProject)
