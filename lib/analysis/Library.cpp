#include "analysis/Library.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::analysis {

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
  return Names;
}

bool Library::containsFile(FileID File) {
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
    Result = containsFile(Includer) ||
             Known.isLibraryHeader(Searched.empty() ? "." : Searched, Written);
  }
  return Files[File] = Result;
}

bool Library::contains(SourceLocation Place) {
  return Place.isInvalid() ||
         containsFile(Sources.getFileID(Sources.getExpansionLoc(Place)));
}

bool Library::contains(const Decl &Declaration) {
  const auto *Function = dyn_cast<FunctionDecl>(&Declaration);
  return (Function && Function->getBuiltinID() && !Function->hasBody()) ||
         contains(Declaration.getLocation());
}

const FunctionDecl *Library::bodyOf(const FunctionDecl &Function) {
  const FunctionDecl *Definition = nullptr;
  const bool Usable = Function.hasBody(Definition) && !contains(*Definition) &&
                      !Definition->isInvalidDecl() && Definition->getBody();
  return Usable ? Definition : nullptr;
}

static bool isUsersContract(StringRef Place) {
  return !Place.starts_with("kb/api/");
}

Library::Contract Library::findContract(const NamedDecl &Declaration) {
  const std::string Name = contractName(Declaration);
  const auto *Function = dyn_cast<FunctionDecl>(&Declaration);
  const kb::Function *Plain = Known.function(Name);
  if (!Function)
    return {.Function = Plain};

  const SmallVector<StringRef, 16> Parameters = parameterNames(*Function);
  const std::vector<const kb::Routine *> Routines = Known.routines(Name);
  std::optional<Misfit> Unfit;
  for (const kb::Routine *Routine : Routines) {
    const auto Missing = Known.missingParameter(*Routine, Parameters);
    // Another of the user's contracts may be for this overload; a built-in one
    // is no excuse.
    if (!Missing && Unfit && !isUsersContract(Routine->Place))
      Misfits.push_back(*Unfit);
    if (!Missing)
      return {.Routine = Routine};
    if (!Unfit && isUsersContract(Routine->Place))
      Unfit = {&Declaration, Routine->Place, *Missing};
  }
  if (Unfit)
    Misfits.push_back(*Unfit);
  if (!Plain || !isUsersContract(Plain->Place))
    // A user's own "min" or "read" means what its body says.
    return {.Function = bodyOf(*Function) ? nullptr : Plain};
  for (const auto &[Role, Parameter] : Plain->Roles)
    if (!Known.findParameter(Parameter, Parameters)) {
      Misfits.push_back({&Declaration, Plain->Place, Parameter});
      return {};
    }
  return {.Function = Plain};
}

Library::Contract Library::contractOf(const NamedDecl &Declaration) {
  const Decl *First = Declaration.getCanonicalDecl();
  if (const auto Found = Contracts.find(First); Found != Contracts.end())
    return Found->second;
  return Contracts[First] = findContract(Declaration);
}

static bool hasArgument(const RecordDecl &Record, const kb::NameSet &Wanted) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  return Instance &&
         llvm::any_of(Instance->getTemplateArgs().asArray(),
                      [&](const TemplateArgument &Argument) {
                        if (Argument.getKind() != TemplateArgument::Type)
                          return false;
                        const TagDecl *Tag =
                            Argument.getAsType()->getAsTagDecl();
                        return Tag && Wanted.contains(contractName(*Tag));
                      });
}

const kb::TensorType *Library::tensorType(QualType Type) {
  const RecordDecl *Record = Type.isNull() ? nullptr : Type->getAsRecordDecl();
  if (!Record)
    return nullptr;
  const auto [Slot, IsNew] = TensorTypes.try_emplace(Record);
  if (IsNew)
    if (const kb::TensorType *Found = Known.tensorType(contractName(*Record));
        Found && (!Found->TemplateArgument ||
                  hasArgument(*Record, *Found->TemplateArgument)))
      Slot->second = Found;
  return Slot->second;
}

bool Library::isList(const RecordDecl &Record) {
  const auto [Slot, IsNew] = Lists.try_emplace(&Record);
  if (IsNew) {
    const kb::Function *Size = Known.function(contractName(Record) + "::size");
    Slot->second = Size && Size->Does == kb::Effect::Length;
  }
  return Slot->second;
}

bool Library::isHardwareType(QualType Type) const {
  const RecordDecl *Record = Type->getAsRecordDecl();
  return Record && Record->getIdentifier() &&
         Known.HardwareTypes.contains(Record->getName());
}

} // namespace cuda_tidy::analysis
