#include "fix/FixContext.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy::fix {

models::Library::Contract FixContext::contractOf(const ValueDecl *Named) const {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Named);
  const ir::Declaration *Lowered = Function ? Unit.find(*Function)
                                   : Named  ? Unit.find(*Named)
                                            : nullptr;
  return Lowered ? Traces.Libraries.contractOf(*Lowered)
                 : models::Library::Contract();
}

bool FixContext::isRisky(const Expr *Product) const {
  if (RiskyNodes != Traces.RiskyProducts.size()) {
    RiskyNodes = Traces.RiskyProducts.size();
    for (const ir::Node *Each : Traces.RiskyProducts)
      if (!Each->IsImported)
        Risky.insert(syntax(Each));
  }
  return Risky.contains(Product);
}

bool FixContext::isOnlyCalled(const FunctionDecl &Function) const {
  if (const ir::Function *Lowered = Unit.find(Function))
    return Traces.Program.isOnlyCalled(*Lowered);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return !(Method && Method->isVirtual()) && Code.usesOf(Function).empty();
}

ArrayRef<const IdentifierInfo *> FixContext::usersUnaryMacros() const {
  if (UnaryMacros)
    return *UnaryMacros;
  UnaryMacros.emplace();
  for (const IdentifierInfo *Name : llvm::make_first_range(Macros.macros()))
    if (const MacroInfo *Macro = Macros.getMacroInfo(Name);
        Macro && Macro->getNumParams() == 1 && !Macro->isVariadic() &&
        !Libraries.contains(Macro->getDefinitionLoc()))
      UnaryMacros->push_back(Name);
  return *UnaryMacros;
}

const RawNames &FixContext::namesAround(SourceLocation Place) const {
  const SourceManager &Files = AST.getSourceManager();
  const FileID File = Files.getFileID(Files.getFileLoc(Place));
  return Names.try_emplace(File, AST, File).first->second;
}

bool FixContext::claimName(const FunctionDecl &In, const std::string &Name,
                           SourceLocation Statement,
                           const std::string &For) const {
  const SourceManager &Files = AST.getSourceManager();
  const PlacedText Purpose(Files.getFileLoc(Statement), For);
  return Claimed.try_emplace({Files.getFileLoc(In.getEndLoc()), Name}, Purpose)
             .first->second == Purpose;
}

} // namespace cuda_tidy::fix
