// What the checks share for one translation unit: one analysis, each family's
// findings, and the edits that were already offered.

#ifndef CUDA_TIDY_CHECKS_SESSION_H
#define CUDA_TIDY_CHECKS_SESSION_H

#include "OfferedEdits.h"
#include "Wording.h"
#include "analysis/Analysis.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuda_tidy {

class Session {
public:
  /// Notes the asserts that NDEBUG erases. Only the first call counts.
  void watch(clang::Preprocessor &Macros);
  /// Analyses the unit. True for the first caller, who reports its troubles.
  bool start(clang::ASTContext &Context, llvm::StringRef File);
  llvm::ArrayRef<rules::Finding> findings(const Family &Of, bool Strict);

  /// Why the user's contracts could not be read; empty if they could.
  std::string ContractError;
  /// Null after such an error.
  std::unique_ptr<analysis::Analysis> Seen;
  OfferedEdits Offered;

private:
  clang::Preprocessor *Macros = nullptr;
  analysis::ErasedAsserts Asserts;
  std::shared_ptr<const kb::Contracts> Contracts;
  std::optional<fix::Source> Text;
  std::map<std::pair<const Family *, bool>, std::vector<rules::Finding>>
      Findings;
};

} // namespace cuda_tidy

#endif
