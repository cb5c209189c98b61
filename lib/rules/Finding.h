// What a rule found, as data. The checks put it into words, and lib/fix
// into edits.

#ifndef CUDA_TIDY_RULES_FINDING_H
#define CUDA_TIDY_RULES_FINDING_H

#include "rules/Doubt.h"
#include "rules/blas/Verdicts.h"
#include "rules/size/Verdicts.h"
#include "rules/view/Verdicts.h"
#include <variant>

namespace cuda_tidy::rules {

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

using Words = std::vector<std::string>;

struct Note {
  clang::SourceLocation Place;
  Evidence Shows;
  Words Details;
};

/// Nothing is known to be wrong, so there is nothing to edit.
struct Unproven {};

/// What is wrong, in enough detail for a fix to be worked out from it.
using Verdict =
    std::variant<ProductsOverflow, ValueCut, NegativeSize, ShapesDisagree,
                 WholeCallMistake, WrongLeadingDim, WrongStride,
                 MissingBroadcast, BufferTooSmall, ShapeNotCompared,
                 WrongAttributeSize, LayoutMismatch, CopyDiscarded, WritesLost,
                 CopyDangles, StridesOfOriginal, PitchNotPassed, Unproven>;

struct Finding {
  /// Something that findings may have in common, within a function or a run.
  using Source = std::pair<const void *, const void *>;

  Problem Is;
  clang::SourceLocation Place;
  Words Details;
  /// The values for which it fails, such as "k=2, n=1".
  std::string Witness;
  std::vector<Note> Notes;
  Verdict Facts;
  /// The entry to cite in place of the check's own.
  std::string Entry;
  /// Findings of one check that share a source have one cause.
  std::vector<Source> Sources;
  /// In StrictMode, why it is undecided. It has no witness then.
  std::optional<Doubt> Why;

  /// The places that would each have to be mended.
  std::vector<clang::SourceLocation> faults() const {
    std::vector<clang::SourceLocation> Places;
    if (Is != Problem::DeclarationOverflows &&
        Is != Problem::DeclarationIndexes)
      Places.push_back(Place);
    for (const Note &Each : Notes)
      if (llvm::is_contained({Evidence::Product, Evidence::AlsoNarrowed,
                              Evidence::PointerTaken, Evidence::SameLayout},
                             Each.Shows))
        Places.push_back(Each.Place);
    return Places;
  }
};

/// A site is proven if it neither fails nor is in doubt.
struct SiteVerdict {
  clang::SourceLocation Place;
  bool Fails = false;
  std::optional<Doubt> Why;
};

} // namespace cuda_tidy::rules

#endif
