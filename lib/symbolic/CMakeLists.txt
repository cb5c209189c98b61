cuda_tidy_library(cudaTidySymbolic
  SOURCES Algebra.cpp Conditions.cpp Import.cpp Memo.cpp Proof.cpp Prover.cpp
          Range.cpp Rewrite.cpp Search.cpp Valuation.cpp)
