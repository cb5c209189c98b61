// How code can fare, and the kinds of finding. Each kind has one wording, in
// one check.

#ifndef CUDA_TIDY_RULES_PROBLEM_H
#define CUDA_TIDY_RULES_PROBLEM_H

namespace cuda_tidy::rules {

/// How one place in the code fares in one run.
enum class Outcome { Unseen, Safe, Blind, Fails };

enum class Problem {
  LeadingDimTooSmall,
  LeadingDimTooSmallTransposed,
  LeadingDimTooSmallRowOrder,
  LeadingDimZero,
  LeadingDimInBytes,
  LeadingDimIgnoresPitch,
  LeadingDimUnproven,
  RowMajorCall,
  FlagsDoNotFit,
  SizesDoNotFit,
  OutputsOverlap,
  StrideInBytes,
  StrideOfOtherOperand,
  MissingBroadcast,
  AttributeSize,
  PastAllocation,
  PointerArrayTooShort,
  NegativeSize,
  ShapeNotCompared,
  ShapesDisagree,
  CallUndecided,

  ProductAllocates,
  ProductCopies,
  ProductStrides,
  ProductSizesGrid,
  ProductOffsetsHost,
  ProductWidened,
  ProductIndexes,
  ProductBounds,
  ProductDivided,
  DeclarationOverflows,
  DeclarationIndexes,
  TotalNarrowed,
  ValueNarrowed,
  InputProductWraps,
  ExtentProductWraps,
  ProductUndecided,
  IndexUndecided,
  WideProductUndecided,
  NarrowingUndecided,

  ViewUsedDense,
  StrideNotPassed,
  OriginalInPlaceOfCopy,
  LayoutInherited,
  PitchNotPassed,
  ViewUndecided,
  CopyDiscarded,
  CopyDangles,
  WritesLost,
  StridesOfOriginal,
  LayoutUnchecked,
  StrideUnchecked,
  LayoutUndecided,
};

} // namespace cuda_tidy::rules

#endif
