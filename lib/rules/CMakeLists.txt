cuda_tidy_library(cudaTidyRules
  SOURCES Causes.cpp FailureExit.cpp Forwarding.cpp Guard.cpp Invariants.cpp Judge.cpp
          blas/CallModel.cpp blas/Calls.cpp blas/Claims.cpp blas/Recast.cpp
          blas/Remedies.cpp blas/Wrappers.cpp
          size/Limit.cpp size/Narrowings.cpp size/ProductSurvey.cpp size/Products.cpp
          size/RangeGuard.cpp size/Widening.cpp size/WideningEdits.cpp size/Witness.cpp
          view/Borrowing.cpp view/Copies.cpp view/Layout.cpp view/Pitch.cpp
          view/Remedies.cpp view/TensorText.cpp view/Views.cpp
  LINK cudaTidyAnalysis cudaTidyFix
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
             <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>)
