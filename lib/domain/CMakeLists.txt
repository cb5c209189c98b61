cuda_tidy_library(cudaTidyDomain
  SOURCES ListView.cpp Memory.cpp MemoryMerging.cpp MemoryValues.cpp OwningObject.cpp PathCondition.cpp
          Tensor.cpp TensorGeometry.cpp TensorOrder.cpp Trace.cpp TypeContracts.cpp Value.cpp
  LINK cudaTidyIr cudaTidyKb cudaTidySymbolic
  PRECOMPILE [["domain/Trace.h"]])
