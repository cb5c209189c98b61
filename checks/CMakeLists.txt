cuda_tidy_library(cudaTidyChecks OBJECT CLANG
  SOURCES BlasWording.cpp CoverageRecord.cpp CudaTidyModule.cpp DoubtWording.cpp
          FindingCheck.cpp NoLint.cpp OfferedEdits.cpp Session.cpp
          SizeWording.cpp ViewWording.cpp Wording.cpp
  LINK cudaTidyFix)

add_library(CudaTidy MODULE)
target_link_libraries(CudaTidy PRIVATE cudaTidyChecks)
