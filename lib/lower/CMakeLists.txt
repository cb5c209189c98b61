cuda_tidy_library(cudaTidyLower CLANG
  SOURCES Calls.cpp Declarations.cpp ErasedAsserts.cpp Expressions.cpp LibraryFiles.cpp
          LoweredUnit.cpp Lowering.cpp SourceReader.cpp Statements.cpp SyntaxIndex.cpp
          SyntaxSpeller.cpp TestedResults.cpp Types.cpp UserDeclarations.cpp
  LINK cudaTidyIr cudaTidyKb
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
             <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>)
