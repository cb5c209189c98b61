cuda_tidy_library(cudaTidyProject
  SOURCES Excerpt.cpp Importer.cpp Linker.cpp NameIndex.cpp Program.cpp StoredIndex.cpp
  LINK cudaTidyDisk cudaTidyIr
  PRECOMPILE <map> <deque> <variant> <llvm/ADT/DenseSet.h> <llvm/ADT/SetVector.h>
             <llvm/ADT/StringMap.h>)
