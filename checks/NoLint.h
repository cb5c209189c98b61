// Tells whether a NOLINT comment covers a place, without warning there.

#ifndef CUDA_TIDY_CHECKS_NOLINT_H
#define CUDA_TIDY_CHECKS_NOLINT_H

#include "clang-tidy/NoLintDirectiveHandler.h"

namespace cuda_tidy {

/// clang-tidy answers only for a diagnostic in flight, so this raises one in an
/// engine of its own.
class NoLint : clang::DiagnosticConsumer {
public:
  explicit NoLint(clang::SourceManager &Sources);

  bool covers(clang::SourceLocation Place, llvm::StringRef Check);

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Probe) override;

  clang::DiagnosticOptions Options;
  clang::DiagnosticsEngine Engine;
  clang::tidy::NoLintDirectiveHandler Comments;
  llvm::StringRef AskedCheck;
  bool Covered = false;
};

} // namespace cuda_tidy

#endif
