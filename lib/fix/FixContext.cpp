#include "fix/FixContext.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy::fix {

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
