#include "NoLint.h"

#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace cuda_tidy {

NoLint::NoLint(SourceManager &Sources)
#if LLVM_VERSION_MAJOR >= 22
    : Engine(new DiagnosticIDs, Options, this, /*ShouldOwnClient=*/false) {
#else
    : Engine(new DiagnosticIDs, new DiagnosticOptions(Options), this,
             /*ShouldOwnClient=*/false) {
#endif
  Engine.setSourceManager(&Sources);
}

bool NoLint::covers(SourceLocation Place, StringRef Check) {
  AskedCheck = Check;
  Covered = false;
  Engine.Report(Place,
                Engine.getCustomDiagID(DiagnosticsEngine::Warning, "probe"));
  return Covered;
}

void NoLint::HandleDiagnostic(DiagnosticsEngine::Level Level,
                              const Diagnostic &Probe) {
  // clang-tidy reports unmatched NOLINTBEGIN comments itself.
  SmallVector<tooling::Diagnostic, 1> Unmatched;
  Covered =
      Comments.shouldSuppress(Level, Probe, AskedCheck, Unmatched,
                              /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
}

} // namespace cuda_tidy
