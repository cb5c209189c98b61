// Turns the verdicts of one translation unit into fixes.

#ifndef CUDA_TIDY_FIX_FIXWRITER_H
#define CUDA_TIDY_FIX_FIXWRITER_H

#include "fix/blas/ArgumentUses.h"
#include "fix/size/SizeFixes.h"
#include "rules/Causes.h"

namespace cuda_tidy::fix {

/// The fixes of the findings of one cause, and the edits that are offered now.
struct Proposal {
  /// One for each finding. Those that are not part of Edits have none.
  std::vector<Fix> Fixes;
  Patch Edits;
  bool Harmless = false;
};

class FixWriter {
public:
  FixWriter(rules::RuleContext &Rules, const lower::LoweredUnit &Unit,
            const clang::Preprocessor &Macros)
      : Ctx(Rules, Unit, Macros) {}

  /// Offers the harmless fixes alone if there are any: the others are offered
  /// once those are made.
  Proposal propose(const rules::Cause &Findings);

private:
  Fix write(const rules::Finding &Found);
  Fix write(const rules::BlasVerdict &Found);
  Fix write(const rules::SizeVerdict &Found);
  Fix write(const rules::ViewVerdict &Found);
  const Occurrences &occurrences() { return Text ? *Text : Text.emplace(Ctx); }

  FixContext Ctx;
  // Each indexes the whole unit, so it is made only for a finding that needs
  // it.
  std::optional<Occurrences> Text;
  std::optional<ArgumentUses> BlasUses;
  std::optional<SizeFixes> Sizes;
};

} // namespace cuda_tidy::fix

#endif
