// Runs clang's parser, and spares it the function bodies of libraries.

#ifndef CUDA_TIDY_DRIVER_LINT_FRONTEND_H
#define CUDA_TIDY_DRIVER_LINT_FRONTEND_H

#include "clang/Frontend/FrontendAction.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cuda_tidy::driver {

/// Skips the bodies in system headers, which the checks never read.
class SkimmingAction : public clang::ASTFrontendAction {
protected:
  virtual std::unique_ptr<clang::ASTConsumer>
  createConsumer(clang::CompilerInstance &Compiler, llvm::StringRef File) = 0;

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    llvm::StringRef File) final;
};

struct MemoryFile {
  llvm::StringRef Path;
  llvm::StringRef Bytes;
};

/// Returns whether File parsed with no error. The syntax tree is never freed:
/// a worker exits soon after.
bool runFrontend(std::unique_ptr<clang::FrontendAction> Action,
                 llvm::StringRef File, llvm::ArrayRef<std::string> Arguments,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                 llvm::ArrayRef<MemoryFile> InMemory,
                 clang::DiagnosticConsumer &Diagnostics);

} // namespace cuda_tidy::driver

#endif
