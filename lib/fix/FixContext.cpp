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

} // namespace cuda_tidy::fix
