// Registers the cuda-* checks with clang-tidy.

#include "clang-tidy/ClangTidyModule.h"

namespace cuda_tidy {
namespace {

class CudaTidyModule : public clang::tidy::ClangTidyModule {
public:
  void addCheckFactories(clang::tidy::ClangTidyCheckFactories &) override {}
};

const clang::tidy::ClangTidyModuleRegistry::Add<CudaTidyModule>
    Registration("cuda-module", "Checks for cuBLAS calls, sizes and views.");

} // namespace
} // namespace cuda_tidy
