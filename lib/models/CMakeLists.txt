cuda_tidy_library(cudaTidyModels
  SOURCES CappedGrids.cpp ContractCall.cpp Launches.cpp Library.cpp LibraryModels.cpp ListEffects.cpp
          MemoryEffects.cpp MemoryUses.cpp PointerEffects.cpp Ranges.cpp Routines.cpp StoredValues.cpp
          FlatUses.cpp HostLoops.cpp TensorCall.cpp TensorMakers.cpp TensorQuestions.cpp TensorShapes.cpp
          TensorViews.cpp TupleEffects.cpp UnseenCalls.cpp ValueEffects.cpp
  LINK cudaTidyInterp
  PRECOMPILE [["interp/Machine.h"]])
