// What a rule found, as data. The checks put it into words.

#ifndef CUDA_TIDY_RULES_FINDING_H
#define CUDA_TIDY_RULES_FINDING_H

#include "fix/Patch.h"

namespace cuda_tidy::rules {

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

  ViewUsedDense,
  StrideNotPassed,
  OriginalInPlaceOfCopy,
  LayoutInherited,
  PitchNotPassed,
  CopyDiscarded,
  CopyDangles,
  WritesLost,
  StridesOfOriginal,
  LayoutUnchecked,
  StrideUnchecked,
};

enum class Evidence {
  RoutineCall,
  CalledFrom,
  PassedOn,
  ValueSet,
  Allocation,
  AlsoWrong,
  Product,
  SizeUse,
  AlsoNarrowed,
  ViewMade,
  LayoutChosen,
  SameLayout,
  CopyMade,
  PointerTaken,
  DenseUse,
  RowStep,
};

enum class Mend {
  ReplaceArgument,
  StoreArgument,
  SwapOperands,
  FlipFlags,
  CorrectSizes,
  GrowAllocation,
  CheckShape,
  CheckArgument,
  Retype,
  Widen,
  GuardRange,
  CopyDense,
  UseCopy,
  AllocateDense,
  CheckDense,
  CheckSameLayout,
  CheckStrides,
  MatchStrides,
  PassOwnStrides,
  KeepCopy,
  KeepResult,
  CopyBack,
  DropCopy,
  PassPitch,
  AllocateUnpadded,
};

using Words = std::vector<std::string>;

struct Note {
  clang::SourceLocation Place;
  Evidence Shows;
  Words Details;
};

struct Remedy {
  Mend Does = Mend::Widen;
  Words Details;
  /// Empty or spoiled where no text can be edited.
  fix::Patch Edits;
  /// It cannot turn a right result into a wrong one.
  bool Safe = false;
};

struct Finding {
  /// Something that findings may have in common, within a function or a run.
  using Source = std::pair<const void *, const void *>;

  Problem Is;
  clang::SourceLocation Place;
  Words Details;
  /// The values for which it fails, such as "k=2, n=1".
  std::string Witness;
  std::vector<Note> Notes;
  Remedy Fix;
  /// The entry to cite in place of the check's own.
  std::string Entry;
  /// Findings of one check that share a source have one cause.
  std::vector<Source> Sources;
};

} // namespace cuda_tidy::rules

#endif
