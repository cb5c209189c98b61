#include "project/Importer.h"

#include "project/Limits.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace cuda_tidy::project {

using enum Lookup::Kind;

/// The identifier by which code calls it, or "" if it is called without one.
static StringRef writtenName(const ir::Declaration &Named) {
  const auto *Function = dyn_cast<ir::Function>(&Named);
  if (Function && Function->isConstructor())
    return Function->Parent->Name;
  const bool IsOperator =
      Function && (Function->Overloads != ir::Function::Operator::None ||
                   Named.Name.starts_with("operator "));
  return IsOperator ? "operator" : Named.Name;
}

static bool isCalledByName(const ir::Function &Function) {
  return writtenName(Function) != "operator" &&
         Function.Acts != ir::Function::Role::Destructor;
}

/// Whether a caller can give it anything that a site might depend on.
static bool takesSizes(const ir::Function &Callee) {
  return Callee.This || any_of(Callee.Parameters, [](const ir::Variable *Each) {
           const ir::Type &Type = Each->Type->withoutReference();
           return Type.isInteger() || Type.isRecord() ||
                  (Type.isPointer() && !Type.pointee().isChar());
         });
}

Importer::Importer(ir::Module &Code, Project &Files, std::string Source)
    : Code(Code), Files(Files), Source(std::move(Source)), Links(Code) {}

std::string Importer::sourceOf(const ir::Declaration &Named) const {
  const std::string &Other = Code.Files[Named.At.File].ImportedFrom;
  return Other.empty() ? Source : Other;
}

Lookup Importer::lookupFor(Lookup::Kind For,
                           const ir::Declaration &Named) const {
  Lookup New{For, sourceOf(Named), wordFor(writtenName(Named))};
  if (const auto *Function = dyn_cast<ir::Function>(&Named)) {
    New.Parameters = Function->Parameters.size();
    if (const auto [Outer, Own] = Named.QualifiedName.rsplit("::");
        !Own.empty())
      New.Scope = wordFor(Outer.substr(Outer.find_last_of(':') + 1));
  }
  // Only a file that sees a class can name its members.
  if (Named.Parent && Named.Parent->At)
    New.Header = Code.Files[Named.Parent->At.File].Path;
  return New;
}

Question Importer::questionFor(Need For, const ir::Declaration &About) const {
  return {For, questionKey(Code, About), wordFor(writtenName(About))};
}

void Importer::ask(Need For, const ir::Declaration &About, bool All) {
  Inquiry &State = Inquiries[{&About, For}];
  const bool WantsMore = All && !std::exchange(State.WantsAll, true);
  if (!State.IsStarted || !State.Left.empty() ||
      (WantsMore && For == Need::Overriders))
    Asked.insert({&About, For});
}

Sight Importer::sightOf(Need For, const ir::Declaration &About) const {
  const auto State = Inquiries.find({&About, For});
  return State == Inquiries.end() ? Sight() : State->second.Known;
}

bool Importer::isNamedElsewhere(const ir::Declaration &Named, bool ByIncluder) {
  const auto [Slot, IsNew] = NamedElsewhere.try_emplace({&Named, ByIncluder});
  if (IsNew) {
    Lookup Any = lookupFor(AnyUser, Named);
    if (ByIncluder)
      Any.Header = Code.Files[Named.At.File].Path;
    Slot->second = !Files.find(std::move(Any)).empty();
  }
  return Slot->second;
}

std::optional<Excerpt> Importer::read(const std::string &File,
                                      const Question &Asked, Sight &Into) {
  if (File == Source)
    return std::nullopt;
  if (!FilesRead.contains(File) &&
      (FilesRead.size() >= limit::Files || NodesLinkedFrom >= limit::Nodes)) {
    Into = {Sight::Kind::TooManyFiles};
    return std::nullopt;
  }
  FilesRead.insert(File);
  Excerpt Found = Files.ask(File, Asked);
  if (Found.Is == Excerpt::State::Read)
    return Found;
  if (Found.Is == Excerpt::State::Unreadable)
    Into = {Sight::Kind::Unreadable, File};
  else if (Into.isWhole())
    Into = {Sight::Kind::Partial};
  return std::nullopt;
}

void Importer::link(const Excerpt &Found, const std::string &File, Need For) {
  for (const Excerpt::Part &Each : Found.Parts) {
    if (Each.Answers.empty())
      continue;
    if (ModulesLinked.insert(Each.From.get()).second)
      NodesLinkedFrom += Each.From->code().Nodes.size();
    const size_t Before = Code.Nodes.size();
    for (const ir::Declaration *Linked : Links.link(Each, File))
      if (const auto *Caller = dyn_cast<ir::Function>(Linked);
          Caller && For == Need::Callers)
        HasLinked |= AskedCallers.insert(Caller).second &&
                     (Caller->IsImported || Caller->HasUnseenCalls);
    HasLinked |= Code.Nodes.size() > Before || For == Need::Writers;
  }
}

/// The nearest definition is the one that is meant. Of two that are equally
/// near, neither is.
Sight Importer::importBody(const ir::Function &Callee, const Lookup &Definers) {
  const std::vector<std::string> Candidates = Files.find(Definers);
  const Question Body = questionFor(Need::Body, Callee);
  Sight Known;
  std::optional<std::pair<std::string, Excerpt>> Chosen;
  for (const std::string &File : Candidates) {
    if (Chosen && (!Chosen->second.defines() ||
                   closeness(Definers.From, File) <
                       closeness(Definers.From, Chosen->first)))
      break;
    std::optional<Excerpt> Found = read(File, Body, Known);
    if (!Found || Found->empty())
      continue;
    if (Chosen)
      return {Sight::Kind::Ambiguous, File};
    Chosen.emplace(File, std::move(*Found));
  }
  // A file that could not be read may be a rival too.
  if (Chosen && (Known.isWhole() || !Chosen->second.defines())) {
    link(Chosen->second, Chosen->first, Need::Body);
    return {};
  }
  return Known;
}

/// A header may define a template's constructor that this file does not use.
/// The files that define other methods, or that name the class, may.
Sight Importer::importBodyOrInstance(const ir::Function &Callee) {
  Sight Known = importBody(Callee, lookupFor(Definers, Callee));
  if (Callee.Body || !Callee.isConstructor() || !Callee.IsCopied ||
      !Known.isWhole())
    return Known;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Near;
  for (const ir::Function *Each : Callee.Parent->UnseenMutators)
    if (Each->Body && Each->IsImported)
      Near.insert(sourceOf(*Each));
  for (const std::string &Each : Files.find(lookupFor(Users, Callee)))
    Near.insert(Each);
  for (const std::string &File :
       Near.getArrayRef().take_front(limit::IncludersOfDefinition))
    if (!Callee.Body)
      if (const auto Found = read(File, questionFor(Need::Body, Callee), Known))
        link(*Found, File, Need::Body);
  return Callee.Body ? Sight() : Known;
}

/// Whether a file that calls a function has another definition as near to it as
/// the one that this module has.
bool Importer::hasRival(const ir::Function &Callee, const std::string &Caller) {
  Lookup Others = lookupFor(Definers, Callee);
  const std::string Definer = std::exchange(Others.From, Caller);
  return any_of(Files.find(Others), [&](const std::string &File) {
    if (File == Definer || closeness(Caller, File) < closeness(Caller, Definer))
      return false;
    Sight Unused;
    const auto Found = read(File, questionFor(Need::Body, Callee), Unused);
    return Found && Found->defines();
  });
}

void Importer::importCallers(const ir::Function &Callee, Inquiry &State) {
  // A base's body may be anywhere, and its callers may still come here.
  const bool HasOneDefinition =
      Callee.Body && !Callee.IsCopied && !Callee.IsVirtual;
  size_t Batch =
      State.WantsAll || State.IsStarted ? limit::Files : limit::FirstCallers;
  if (!State.IsStarted && !isCalledByName(Callee)) {
    State.Known = {Sight::Kind::Partial};
  } else if (!State.IsStarted) {
    State.Left =
        Files.find(lookupFor(HasOneDefinition ? Callers : Users, Callee));
    // An alias, a member or braces construct it without its class's name.
    if (Callee.isConstructor())
      for (std::string &Each : Files.find(lookupFor(Includers, Callee)))
        if (!is_contained(State.Left, Each))
          State.Left.push_back(std::move(Each));
    std::ranges::reverse(State.Left);
  }
  const Question Calls = questionFor(Need::Callers, Callee);
  for (; !State.Left.empty() && Batch > 0; State.Left.pop_back()) {
    const std::string &File = State.Left.back();
    const std::optional<Excerpt> Found = read(File, Calls, State.Known);
    if (!Found || Found->empty() ||
        (HasOneDefinition && Found->defines() && File != sourceOf(Callee)))
      continue;
    if (HasOneDefinition && hasRival(Callee, File)) {
      State.Known = {Sight::Kind::Ambiguous, File};
      continue;
    }
    link(*Found, File, Need::Callers);
    --Batch;
  }
  // Its other callers lie beside it.
  if (Callee.IsImported && !State.IsStarted)
    if (const auto Found = read(sourceOf(Callee), Calls, State.Known))
      link(*Found, sourceOf(Callee), Need::Callers);
  if (!takesSizes(Callee) && State.Known.isBlocked())
    State.Known = {Sight::Kind::Partial};
}

Sight Importer::importOverriders(const ir::Function &Virtual, bool All) {
  Lookup Any = lookupFor(All ? Definers : DefinersWithSites, Virtual);
  Any.Scope = 0;
  std::vector<std::string> Candidates = Files.find(Any);
  if (Candidates.size() > limit::Overriders)
    return {Sight::Kind::Partial};
  // A template's overriders exist only in the files that instantiate it.
  if (All && Virtual.IsImported)
    Candidates.push_back(sourceOf(Virtual));
  Sight Known;
  for (const std::string &File : Candidates)
    if (const auto Found =
            read(File, questionFor(Need::Overriders, Virtual), Known))
      link(*Found, File, Need::Overriders);
  return Known;
}

/// Those of a private field are its class's constructors, and the methods that
/// name it.
Sight Importer::importFieldWriters(const ir::Variable &Field) {
  const ir::Class &Owner = *Field.Parent;
  if (Owner.HasFriends && !Field.Type->IsConst && isNamedElsewhere(Field))
    return {Sight::Kind::Partial};
  SmallVector<const ir::Function *> Needed;
  copy_if(Owner.Constructors, std::back_inserter(Needed),
          [](const ir::Function *Each) { return !Each->Body; });
  for (const ir::Function *Method : Owner.UnseenMutators) {
    if (Method->Body || Field.Type->IsConst)
      continue;
    Lookup Naming = lookupFor(DefinersNaming, *Method);
    Naming.Subject = wordFor(Field.Name);
    if (!Files.find(Naming).empty())
      Needed.push_back(Method);
    else if (!Method->IsPureVirtual &&
             Files.find(lookupFor(Definers, *Method)).empty())
      return {Sight::Kind::Partial};
  }
  for (const ir::Function *Each : Needed) {
    if (!Each->Body)
      importBody(*Each, lookupFor(Definers, *Each));
    if (!Each->Body)
      return {Sight::Kind::Partial};
  }
  return {};
}

Sight Importer::importGlobalWriters(const ir::Variable &Global) {
  const std::vector<std::string> Candidates =
      Files.find(lookupFor(Users, Global));
  if (Candidates.size() > limit::UsersOfGlobal)
    return {Sight::Kind::Partial};
  Sight Known;
  std::vector<std::pair<std::string, Excerpt>> All;
  for (const std::string &File : Candidates)
    if (auto Found = read(File, questionFor(Need::Writers, Global), Known))
      // A file with a definition of its own is of another program.
      if (!Global.IsDefinedHere || !Found->defines())
        All.emplace_back(File, std::move(*Found));
  const size_t Definitions =
      count_if(All, [](const auto &Each) { return Each.second.defines(); });
  if (!Global.IsDefinedHere && Definitions != 1)
    return {Sight::Kind::Partial};
  for (const auto &[File, Found] : All)
    link(Found, File, Need::Writers);
  return Known;
}

Sight Importer::importStores(const ir::Variable &Field) {
  const std::vector<std::string> Candidates =
      Files.find(lookupFor(Users, Field));
  if (Candidates.size() > limit::UsersOfField)
    return {Sight::Kind::Partial};
  Sight Known;
  for (const std::string &File : Candidates)
    if (const auto Found = read(File, questionFor(Need::Stores, Field), Known))
      link(*Found, File, Need::Stores);
  return Known;
}

void Importer::resolve(Subject Next) {
  const auto [About, For] = Next;
  Inquiry &State = Inquiries[Next];
  const auto *Function = dyn_cast<ir::Function>(About);
  if (For == Need::Callers)
    importCallers(*Function, State);
  else if (For == Need::Overriders)
    State.Known = importOverriders(*Function, State.WantsAll);
  else if (For == Need::Body && !Function->Body)
    State.Known = importBodyOrInstance(*Function);
  else if (For == Need::Stores)
    State.Known = importStores(cast<ir::Variable>(*About));
  else if (For == Need::Writers)
    State.Known = About->isField()
                      ? importFieldWriters(cast<ir::Variable>(*About))
                      : importGlobalWriters(cast<ir::Variable>(*About));
  State.IsStarted = true;
}

void Importer::importCallees() {
  // In the order of distance, so that the limit on files cuts off the farthest.
  SetVector<const ir::Function *> Open;
  for (const ir::Function *Root : Code.Roots)
    if (!Root->IsImported)
      Open.insert(Root);
  for (size_t Next = 0; Next < Open.size(); ++Next) {
    const ir::Function &Function = *Open[Next];
    if (Function.IsExternal && takesSizes(Function) && !Function.IsPattern &&
        ScannedForCallees.insert(&Function).second) {
      if (Function.IsVirtual && isCalledByName(Function))
        resolve({&Function, Need::Overriders});
      else if (!Function.Body)
        importBody(Function, lookupFor(DefinersWithSites, Function));
    }
    SmallPtrSet<const ir::Node *, 16> Aborting;
    forEachNode(Function.Body, [&](const ir::Node &Use) {
      if (Aborting.contains(Use.Parent) || isAbortPath(Use))
        Aborting.insert(&Use);
      else if (const auto *Callee = dyn_cast_or_null<ir::Function>(Use.Named);
               Callee && !Callee->IsLibrary && !Use.has(ir::IsGuess))
        Open.insert(Callee);
    });
  }
}

bool Importer::importAnswers() {
  const bool IsTooDeep = ++Rounds >= limit::Rounds;
  HasLinked = false;
  bool SightChanged = false;
  for (const Subject &Next : Asked.takeVector()) {
    Inquiry &State = Inquiries[Next];
    const Sight::Kind Before = State.Known.Is;
    if (Rounds > limit::Rounds)
      break;
    if (IsTooDeep)
      State = {{Sight::Kind::TooManyFiles}, /*IsStarted=*/true};
    else
      resolve(Next);
    SightChanged |= State.Known.Is != Before;
  }
  if (HasLinked)
    importCallees();
  return HasLinked || SightChanged;
}

} // namespace cuda_tidy::project
