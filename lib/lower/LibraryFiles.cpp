#include "lower/LibraryFiles.h"

#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::lower {

static std::string ownName(const NamedDecl &Declaration) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Declaration))
    return Constructor->getParent()->getNameAsString();
  if (const auto *Tag = dyn_cast<TagDecl>(&Declaration))
    if (const TypedefNameDecl *Alias = Tag->getTypedefNameForAnonDecl())
      return Alias->getNameAsString();
  return Declaration.getNameAsString();
}

std::string contractName(const NamedDecl &Declaration) {
  std::string Name = ownName(Declaration);
  for (const DeclContext *Scope = Declaration.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Outer = dyn_cast<NamedDecl>(Scope);
    if (!Outer || Scope->isInlineNamespace())
      continue;
    if (const std::string Prefix = ownName(*Outer); !Prefix.empty())
      Name.insert(0, Prefix + "::");
  }
  return Name;
}

SmallVector<StringRef, 16> parameterNames(const FunctionDecl &Function) {
  SmallVector<StringRef, 16> Names(Function.getNumParams());
  for (const FunctionDecl *Each : Function.getFirstDecl()->redecls())
    for (auto [Name, Parameter] : llvm::zip(Names, Each->parameters()))
      if (Name.empty() && Parameter->getIdentifier())
        Name = Parameter->getName();
  const auto NameOf = [](const ParmVarDecl *Each) {
    return Each->getIdentifier() ? Each->getName() : "";
  };
  const size_t Count = Names.size();
  for (const FunctionDecl *Each : Function.getFirstDecl()->redecls())
    if (const auto Own = llvm::map_range(Each->parameters(), NameOf);
        Each->getNumParams() == Count && llvm::any_of(Own, [&](StringRef Name) {
          return !Name.empty() && !llvm::is_contained(Names, Name);
        }))
      llvm::append_range(Names, Own);
  return Names;
}

bool LibraryFiles::containsFile(FileID File) const {
  if (const auto Found = Files.find(File); Found != Files.end())
    return Found->second;
  const SourceLocation Include = Sources.getIncludeLoc(File);
  bool Result = Sources.isInSystemHeader(Sources.getLocForStartOfFile(File));
  if (!Result && Include.isFileID() && Include.isValid()) {
    // The name as written, since a user's folder may well be called "torch".
    const auto [Includer, Offset] = Sources.getDecomposedLoc(Include);
    const StringRef Written =
        Sources.getBufferData(Includer).substr(Offset).ltrim("<\"").take_until(
            [](char Letter) { return StringRef(">\"\n").contains(Letter); });
    StringRef Searched =
        Sources.getFilename(Sources.getLocForStartOfFile(File));
    Searched.consume_back(Written);
    Result =
        containsFile(Includer) ||
        Contracts.isLibraryHeader(Searched.empty() ? "." : Searched, Written);
  }
  return Files[File] = Result;
}

bool LibraryFiles::contains(SourceLocation Place) const {
  return Place.isInvalid() ||
         containsFile(Sources.getFileID(Sources.getExpansionLoc(Place)));
}

bool LibraryFiles::contains(const Decl &Declaration) const {
  const auto *Function = dyn_cast<FunctionDecl>(&Declaration);
  return (Function && Function->getBuiltinID() && !Function->hasBody()) ||
         contains(Declaration.getLocation());
}

const FunctionDecl *LibraryFiles::bodyOf(const FunctionDecl &Function) const {
  const FunctionDecl *Definition = nullptr;
  const bool Usable = Function.hasBody(Definition) && !contains(*Definition) &&
                      !Definition->isInvalidDecl() && Definition->getBody();
  return Usable ? Definition : nullptr;
}

} // namespace cuda_tidy::lower
