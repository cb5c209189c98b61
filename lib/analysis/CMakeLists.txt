cuda_tidy_library(cudaTidyAnalysis
  SOURCES Analysis.cpp Calls.cpp Changes.cpp CheckingCalls.cpp Effects.cpp Expressions.cpp
          Library.cpp ListEffects.cpp ListView.cpp Loops.cpp Memory.cpp MemoryEffects.cpp
          MemoryMerging.cpp MemoryValues.cpp OpaqueCalls.cpp Operators.cpp Path.cpp
          Program.cpp Routines.cpp Statements.cpp Tensor.cpp TensorEffects.cpp
          TensorGeometry.cpp UserDeclarations.cpp Uses.cpp Value.cpp
  LINK cudaTidyKb cudaTidySymbolic
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
             <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>)
