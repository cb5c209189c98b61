cuda_tidy_library(cudaTidyRules
  SOURCES Causes.cpp Doubt.cpp Forwarding.cpp Invariants.cpp RuleContext.cpp Sites.cpp
          SourceReader.cpp
          blas/CallModel.cpp blas/Calls.cpp blas/Claims.cpp blas/Proof.cpp
          blas/WholeCall.cpp blas/Wrappers.cpp
          size/Limit.cpp size/Narrowings.cpp size/ProductSurvey.cpp size/Products.cpp
          size/Witness.cpp
          view/Copies.cpp view/Layout.cpp view/Names.cpp view/Pitch.cpp view/Views.cpp
  LINK cudaTidyAnalysis
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
             <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>)
