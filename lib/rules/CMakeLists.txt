cuda_tidy_library(cudaTidyRules
  SOURCES CallerPolicy.cpp Causes.cpp Doubt.cpp Forwarding.cpp Invariants.cpp
          RuleContext.cpp Sites.cpp StatedLimits.cpp Symbols.cpp
          blas/BufferExtent.cpp blas/CallModel.cpp blas/CallRule.cpp
          blas/Calls.cpp blas/Claims.cpp blas/Proof.cpp blas/WholeCall.cpp
          blas/SquareSetUp.cpp blas/WrapperBlame.cpp blas/Wrappers.cpp
          blas/Duties.cpp blas/ObjectClaims.cpp blas/OwnContract.cpp
          blas/SetUpCalls.cpp blas/Siblings.cpp blas/Tells.cpp
          objects/Density.cpp objects/Layouts.cpp objects/SetUps.cpp
          size/Buffers.cpp size/Example.cpp size/FirstWrap.cpp size/PlausibleInput.cpp
          size/PreferredValues.cpp
          size/Limit.cpp size/NarrowingRecords.cpp
          size/NarrowingSurvey.cpp size/Narrowings.cpp size/ProductCauses.cpp
          size/ProductProblems.cpp size/ProductSurvey.cpp size/ProductUses.cpp
          size/Products.cpp size/Sizes.cpp size/Sweep.cpp size/Totals.cpp
          view/Copies.cpp view/Layout.cpp view/Members.cpp view/Names.cpp view/PassedStrides.cpp
          view/PaddedObjects.cpp view/Pitch.cpp view/Views.cpp
  LINK cudaTidyAnalysis
  PRECOMPILE <llvm/ADT/MapVector.h> [["rules/RuleContext.h"]])
