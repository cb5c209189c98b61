cuda_tidy_library(cudaTidyAnalysis
  SOURCES Analysis.cpp CallGraph.cpp FollowPlan.cpp TracePrinter.cpp
  LINK cudaTidyModels)
