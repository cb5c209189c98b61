#include "driver/lint/LibraryBodies.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cuda_tidy::driver {
namespace {

bool isInLibrary(const Decl *D) {
  return D->getASTContext().getSourceManager().isInSystemHeader(
      D->getLocation());
}

/// Whether something is the user's, or a library's template for the user's.
class UserCodeFinder {
public:
  bool reaches(const Decl *D) {
    if (auto It = Known.find(D); It != Known.end())
      return It->second;
    bool Reaches = !isInLibrary(D) || reaches(argumentsOf(D)) ||
                   (!D->getDeclContext()->getRedeclContext()->isFileContext() &&
                    reaches(cast<Decl>(D->getDeclContext())));
    return Known[D] = Reaches;
  }

private:
  static ArrayRef<TemplateArgument> argumentsOf(const Decl *D) {
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
      return Class->getTemplateArgs().asArray();
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      if (const TemplateArgumentList *List =
              Function->getTemplateSpecializationArgs())
        return List->asArray();
    return {};
  }

  bool reaches(ArrayRef<TemplateArgument> Arguments) {
    return any_of(Arguments, [&](const TemplateArgument &Argument) {
      switch (Argument.getKind()) {
      case TemplateArgument::Type:
        return reaches(Argument.getAsType());
      case TemplateArgument::Pack:
        return reaches(Argument.getPackAsArray());
      case TemplateArgument::Integral:
        return reaches(Argument.getIntegralType());
      default:
        return true;
      }
    });
  }

  bool reaches(QualType Written) {
    const Type *T = Written.getCanonicalType()->getBaseElementTypeUnsafe();
    if (const TagDecl *Tag = T->getAsTagDecl())
      return reaches(Tag);
    if (T->isPointerType() || T->isReferenceType())
      return reaches(T->getPointeeType());
    if (const auto *Function = dyn_cast<FunctionProtoType>(T))
      return reaches(Function->getReturnType()) ||
             any_of(Function->param_types(),
                    [&](QualType Parameter) { return reaches(Parameter); });
    return !T->isBuiltinType();
  }

  llvm::DenseMap<const Decl *, bool> Known;
};

class LibraryBodySkipper : public SemaConsumer {
  void InitializeSema(Sema &S) override { Semantics = &S; }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return !Function->isTemplated() && isInLibrary(Function);
  }

  // Clang queues instantiations for the end of the file. Those that it needs
  // for a constant or a return type it makes at once, so the rest can go.
  bool HandleTopLevelDecl(DeclGroupRef) override {
    // A precompiled header hands over some declarations before parsing starts.
    if (!Semantics)
      return true;
    auto &Queue = Semantics->PendingInstantiations;
    auto Fresh = Queue.end();
    while (Fresh != Queue.begin() &&
           Judged.insert(std::prev(Fresh)->first).second)
      --Fresh;
    Queue.erase(std::remove_if(Fresh, Queue.end(),
                               [&](const auto &Pending) {
                                 return isa<FunctionDecl>(Pending.first) &&
                                        !UserCode.reaches(Pending.first);
                               }),
                Queue.end());
    return true;
  }

  Sema *Semantics = nullptr;
  UserCodeFinder UserCode;
  llvm::DenseSet<const Decl *> Judged;
};

} // namespace

std::unique_ptr<ASTConsumer> createLibraryBodySkipper() {
  return std::make_unique<LibraryBodySkipper>();
}

} // namespace cuda_tidy::driver
