#include "project/NameIndex.h"

#include "project/Limits.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy::project {

size_t closeness(StringRef Left, StringRef Right) {
  const auto Parted = std::ranges::mismatch(Left, Right).in1;
  return std::count(Left.begin(), Parted, '/');
}

static bool names(const Definition &Body, Word Name) {
  return std::ranges::binary_search(Body.Mentions, Name);
}

NameIndex::NameIndex(std::vector<Outline> All)
    : Files(std::move(All)), HasMain(Files.size()), Includes(Files.size()),
      Includers(Files.size()) {
  const Word Main = wordFor("main");
  for (FileId Id = 0; Id < Files.size(); ++Id) {
    const Outline &File = Files[Id];
    Ids[File.Path] = Id;
    const auto AddToSource = [&](ArrayRef<Word> Mentions) {
      for (const Word Name : Mentions)
        if (auto &In = InSources[Name]; In.empty() || In.back() != Id)
          In.push_back(Id);
    };
    if (File.IsSource)
      AddToSource(File.Mentions);
    for (const Definition &Each : File.Definitions) {
      Definitions[Each.Name].push_back({Id, &Each});
      if (Each.Name == Main && !Each.Scope && !Each.IsMacro)
        HasMain[Id] = true;
      if (File.IsSource)
        AddToSource(Each.Mentions);
      else
        for (const Word Name : Each.Mentions)
          InHeaders[Name].push_back({Id, &Each});
    }
  }
  resolveIncludes();
  findWaysToDevice();
}

/// An #include leads to the nearest files whose paths end as it does.
void NameIndex::resolveIncludes() {
  // By their name, alone and behind each of the folders above them.
  StringMap<SmallVector<FileId, 1>> ByFolderAndName;
  for (const auto [Id, File] : enumerate(Files))
    for (StringRef Folder = File.Path;
         !(Folder = sys::path::parent_path(Folder)).empty();)
      ByFolderAndName[(Folder + "//" + sys::path::filename(File.Path)).str()]
          .push_back(Id);
  for (const auto [Id, File] : enumerate(Files))
    for (const StringRef Written : File.Includes) {
      const std::string Tail = ("/" + Written.ltrim("./")).str();
      const size_t Before = Includes[Id].size();
      for (StringRef Folder = File.Path;
           Includes[Id].size() == Before &&
           !(Folder = sys::path::parent_path(Folder)).empty();)
        if (const auto Named = ByFolderAndName.find(
                (Folder + "//" + sys::path::filename(Written)).str());
            Named != ByFolderAndName.end())
          for (const FileId Header : Named->second)
            if (StringRef(Files[Header].Path).ends_with(Tail)) {
              Includes[Id].push_back(Header);
              Includers[Header].push_back(Id);
            }
    }
}

void NameIndex::findWaysToDevice() {
  DenseMap<Word, SmallVector<const Definition *, 2>> Callers;
  SmallVector<const Definition *> Open;
  for (const Outline &File : Files)
    for (const Definition &Each : File.Definitions) {
      if (Each.UsesDevice)
        Open.push_back(&Each);
      for (const Word Name : Each.Mentions)
        if (const size_t Count = definitionsOf(Name).size();
            Count > 0 && Count <= limit::Namesakes)
          Callers[Name].push_back(&Each);
    }
  while (!Open.empty())
    if (const Definition *Next = Open.pop_back_val();
        LeadToDevice.insert(Next).second)
      append_range(Open, std::exchange(Callers[Next->Name], {}));
}

std::optional<NameIndex::FileId> NameIndex::idOf(StringRef Path) const {
  const auto Id = Ids.find(Path);
  return Id == Ids.end() ? std::nullopt : std::optional(Id->second);
}

ArrayRef<NameIndex::Defined> NameIndex::definitionsOf(Word Name) const {
  const auto All = Definitions.find(Name);
  return All == Definitions.end() ? ArrayRef<Defined>() : ArrayRef(All->second);
}

ArrayRef<NameIndex::FileId> NameIndex::sourcesNaming(Word Name) const {
  const auto All = InSources.find(Name);
  return All == InSources.end() ? ArrayRef<FileId>() : ArrayRef(All->second);
}

bool NameIndex::includes(FileId File, FileId Header) const {
  Found Read;
  Read.insert(File);
  for (size_t Next = 0; Next < Read.size() && !Read.contains(Header); ++Next)
    for (const FileId Each : Includes[Read[Next]])
      Read.insert(Each);
  return Read.contains(Header);
}

std::vector<NameIndex::FileId> NameIndex::includersOf(FileId Header) const {
  Found All;
  All.insert(Header);
  for (size_t Next = 0; Next < All.size(); ++Next)
    for (const FileId Each : Includers[All[Next]])
      All.insert(Each);
  return {All.begin(), All.end()};
}

struct NameIndex::Search {
  const NameIndex &Index;
  const Lookup &Asked;
  const std::optional<FileId> From = Index.idOf(Asked.From),
                              Header = Index.idOf(Asked.Header);
  Found Result = {};
  DenseSet<const Definition *> Followed = {};

  size_t closenessOf(FileId File) const {
    return closeness(Asked.From, Index.Files[File].Path);
  }

  bool isOver() const {
    return Asked.For == Lookup::Kind::AnyUser && !Result.empty();
  }

  bool mayLink(FileId File) const {
    return Index.Files[File].IsSource &&
           !(From && ((Index.HasMain[File] && Index.HasMain[*From]) ||
                      Index.includes(*From, File))) &&
           (!Header || Index.includes(File, *Header));
  }

  bool add(FileId File) {
    if (!mayLink(File))
      return false;
    Result.insert(File);
    return true;
  }

  void sortNearestFirst(std::vector<FileId> &Some) const {
    sort(Some, [&](FileId Left, FileId Right) {
      return std::pair(closenessOf(Right), Left) <
             std::pair(closenessOf(Left), Right);
    });
  }

  void addIncluders(FileId Included, size_t Most) {
    std::vector<FileId> All = Index.includersOf(Included);
    sortNearestFirst(All);
    for (const FileId Each : All)
      if (Most > 0 && add(Each))
        --Most;
  }

  bool matches(const Definition &Each) const {
    return !Each.IsMacro && !Each.IsInternal &&
           (!Asked.Scope || !Each.Scope || Each.Scope == Asked.Scope);
  }

  bool isWanted(const Definition &Each) const {
    if (Asked.For == Lookup::Kind::DefinersWithSites)
      return Each.MakesSize || Index.LeadToDevice.contains(&Each);
    return Asked.For == Lookup::Kind::Definers || names(Each, Asked.Subject);
  }

  void addDefiners() {
    const ArrayRef<Defined> All = Index.definitionsOf(Asked.Name);
    // If one is wanted, its rivals are too: they decide whether it is meant.
    if (none_of(All, [&](Defined Each) {
          return matches(*Each.Is) && isWanted(*Each.Is);
        }))
      return;
    for (const auto [In, Each] : All)
      if (matches(*Each) && Index.Files[In].IsSource)
        add(In);
      else if (matches(*Each) && !(From && Index.includes(*From, In)))
        addIncluders(In, limit::IncludersOfDefinition);
  }

  /// Whether a file has the function from a definition nearer than ours.
  bool hasOwnDefinition(FileId User) const {
    const StringRef Path = Index.Files[User].Path;
    return any_of(Index.definitionsOf(Asked.Name), [&](Defined Rival) {
      return Rival.In != From && Index.Files[Rival.In].IsSource &&
             !Rival.Is->IsMacro &&
             (Rival.In == User || !Rival.Is->IsInternal) &&
             Rival.Is->Scope == Asked.Scope &&
             Rival.Is->Parameters == Asked.Parameters &&
             closeness(Path, Index.Files[Rival.In].Path) > closenessOf(User);
    });
  }

  /// Returns whether there was any. Through is the header that gives the name.
  bool addUsers(Word Name, std::optional<FileId> Through) {
    bool HasUser = false;
    for (const FileId Each : Index.sourcesNaming(Name))
      if (!isOver() && (!Through || Index.includes(Each, *Through)) &&
          !(Asked.For == Lookup::Kind::Callers && hasOwnDefinition(Each)))
        HasUser |= add(Each);
    const auto Bodies = Index.InHeaders.find(Name);
    if (Bodies == Index.InHeaders.end())
      return HasUser;
    for (const auto [In, Each] : Bodies->second) {
      if (isOver() || (Through && !Index.includes(In, *Through)) ||
          (Header && !Index.includes(In, *Header)) ||
          !Followed.insert(Each).second)
        continue;
      const bool IsUsed = addUsers(Each->Name, In);
      // A function that nothing calls is still a caller. Any includer has it.
      if (!IsUsed && !Each->IsMacro && !(From && Index.includes(*From, In)))
        addIncluders(In, 1);
      HasUser |= IsUsed;
    }
    return HasUser;
  }
};

std::vector<std::string> NameIndex::find(const Lookup &Asked) const {
  using enum Lookup::Kind;
  Search Running{*this, Asked};
  if (is_contained({Users, AnyUser, Callers}, Asked.For))
    Running.addUsers(Asked.Name, std::nullopt);
  else if (Asked.For == Lookup::Kind::Includers && Running.Header)
    Running.addIncluders(*Running.Header, Files.size());
  else if (Asked.For != Lookup::Kind::Includers)
    Running.addDefiners();
  std::vector<FileId> Sorted(Running.Result.begin(), Running.Result.end());
  Running.sortNearestFirst(Sorted);
  std::vector<std::string> Paths;
  Paths.reserve(Sorted.size());
  for (const FileId Each : Sorted)
    Paths.push_back(Files[Each].Path);
  return Paths;
}

bool NameIndex::isUsedByOthers(StringRef Source) const {
  const std::optional<FileId> Own = idOf(Source);
  if (!Own || !Files[*Own].IsSource)
    return false;
  const auto IsOther = [&](FileId File) {
    return File != *Own && Files[File].IsSource &&
           !(HasMain[File] && HasMain[*Own]);
  };
  // Others need its callers as well as its callees.
  const auto IsDefinedElsewhere = [&](Word Name) {
    return any_of(definitionsOf(Name), [&](Defined Each) {
      return IsOther(Each.In) && !Each.Is->IsInternal && !Each.Is->IsMacro;
    });
  };
  return any_of(Files[*Own].Definitions, [&](const Definition &Each) {
    return (!Each.IsInternal && !Each.IsMacro &&
            (any_of(sourcesNaming(Each.Name), IsOther) ||
             InHeaders.contains(Each.Name))) ||
           any_of(Each.Mentions, IsDefinedElsewhere);
  });
}

} // namespace cuda_tidy::project
