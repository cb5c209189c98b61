cuda_tidy_unit_test(DomainTests SOURCES MemoryTest.cpp LINK cudaTidyDomain)
