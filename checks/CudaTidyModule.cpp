// Registers the cuda-* checks with clang-tidy.

#include "FindingCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include <mutex>

#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang::tidy;

namespace cuda_tidy {
namespace {

/// The checks of one context share a session, which ends with the last of them.
class Sessions {
public:
  std::shared_ptr<Session> of(const ClangTidyContext *Context) {
    const std::lock_guard Guard(Lock);
    std::erase_if(Open,
                  [](const auto &Entry) { return Entry.second.expired(); });
    std::shared_ptr<Session> Shared = Open[Context].lock();
    if (!Shared)
      Open[Context] = Shared = std::make_shared<Session>();
    return Shared;
  }

private:
  std::mutex Lock;
  std::map<const ClangTidyContext *, std::weak_ptr<Session>> Open;
};

class CudaTidyModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    const auto Shared = std::make_shared<Sessions>();
    for (const Family *Kin : {&blasFamily(), &sizeFamily(), &viewFamily()})
      for (const CheckWording &Check : Kin->Checks)
        Factories.registerCheckFactory(
            Check.Name,
            [Shared, Kin, &Check](llvm::StringRef, ClangTidyContext *Context) {
              return std::make_unique<FindingCheck>(*Kin, Check, Context,
                                                    Shared->of(Context));
            });
  }
};

const ClangTidyModuleRegistry::Add<CudaTidyModule>
    Registration("cuda-module", "Checks for cuBLAS calls, sizes and views.");

} // namespace
} // namespace cuda_tidy
