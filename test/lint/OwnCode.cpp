// A clang plugin for .ci/run that hides system headers from clang-tidy. Some
// checks walk the whole syntax tree, which is nearly all LLVM's, only to have
// their warnings there dropped.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {

class NarrowScope : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    std::vector<Decl *> Own;
    for (Decl *Each : Context.getTranslationUnitDecl()->decls())
      if (Each->getLocation().isValid() &&
          !Context.getSourceManager().isInSystemHeader(Each->getLocation()))
        Own.push_back(Each);
    Context.setTraversalScope(Own);
  }
};

class OwnCode : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<NarrowScope>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const FrontendPluginRegistry::Add<OwnCode>
    Registration("own-code", "hides system headers from clang-tidy");

} // namespace
