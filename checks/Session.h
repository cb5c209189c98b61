// What the checks share for one translation unit: one analysis, each family's
// findings, and the edits that were already offered.

#ifndef CUDA_TIDY_CHECKS_SESSION_H
#define CUDA_TIDY_CHECKS_SESSION_H

#include "NoLint.h"
#include "OfferedEdits.h"
#include "Wording.h"
#include "fix/FixWriter.h"

namespace cuda_tidy {

/// One family's findings, and what their fixes are worked out from.
struct FamilyResults {
  FamilyResults(analysis::Analysis &Seen, const rules::SourceReader &Text,
                const clang::Preprocessor &Macros, bool Strict)
      : Rules(Seen, Text, Strict), Fixes(Rules, Macros) {}

  rules::RuleContext Rules;
  fix::FixWriter Fixes;
  bool SitesRecorded = false;
};

class Session {
public:
  /// Notes the asserts that NDEBUG erases. Only the first call counts.
  void watch(clang::Preprocessor &Macros);
  /// Analyses the unit. True for the first caller, who reports its troubles.
  bool start(clang::ASTContext &Context, llvm::StringRef File);
  /// Needs an analysis.
  FamilyResults &results(const Family &Of, bool Strict);

  /// Why the user's contracts could not be read; empty if they could.
  std::string ContractError;
  /// Null after such an error.
  std::unique_ptr<analysis::Analysis> Seen;
  OfferedEdits Offered;
  std::optional<NoLint> Comments;

private:
  clang::Preprocessor *Macros = nullptr;
  analysis::ErasedAsserts Asserts;
  std::shared_ptr<const kb::Contracts> Contracts;
  std::optional<rules::SourceReader> Text;
  std::map<std::pair<const Family *, bool>, FamilyResults> Results;
};

} // namespace cuda_tidy

#endif
