#include "driver/index/ParsedProject.h"

#include "disk/Paths.h"
#include "disk/Serialization.h"
#include "driver/RawTokens.h"
#include "driver/lint/UnreadCode.h"
#include "ir/Serialization.h"
#include "project/Limits.h"
#include "project/StoredIndex.h"

using namespace llvm;

namespace cuda_tidy::driver {

static bool mentions(StringRef Text, project::Word Name) {
  const std::string Source = Text.str();
  for (RawTokens Raw(Source); const std::optional<RawToken> Token = Raw.next();)
    if (Token->isWord() && project::wordFor(Token->Text) == Name)
      return true;
  return false;
}

ParsedProject::Lowered &ParsedProject::lower(const Unit &U) {
  const auto [Slot, IsNew] = Outcomes.try_emplace(serialize(U));
  if (IsNew)
    Slot->second.Result = Modules.Lower(U);
  return Slot->second;
}

const ParsedProject::Reading &ParsedProject::read(const std::string &Source,
                                                  project::Word Name) {
  const auto [Slot, IsNew] = Readings.try_emplace({Source, Name});
  Reading &Found = Slot->second;
  if (!IsNew)
    return Found;
  const std::optional<std::vector<Unit>> &Ways = Files.unitsOf(Source);
  Found.Parses = Ways.has_value();
  if (!Ways)
    return Found;
  // A call may lie behind a macro that only the build defines.
  UnreadCode Unread(Disk, [&](StringRef Text, StringRef) {
    return Name && mentions(Text, Name);
  });
  for (const auto [Way, Plain] : enumerate(*Ways)) {
    const auto Try = [&](const UnreadCode::Trial &Parse) {
      Lowered &New = lower(Parse.Source);
      Found.Tried.push_back(
          {Parse.Flags, static_cast<uint32_t>(Way), New.Result.Stamp});
      if (!New.Result.Failure.empty())
        return false;
      Unread.add(Parse.Source, New.Result, Parse.Flags);
      Found.Usable.push_back(&New);
      return true;
    };
    Found.Parses &=
        Try({Plain}) ||
        any_of(Unread.trialsForFailure(Plain, lower(Plain).Result), Try);
    for (size_t Round = 0; Round < UnreadCode::MaxNestedMacros; ++Round)
      for_each(Unread.trialsForBranches(), Try);
  }
  return Found;
}

uint64_t ParsedProject::planOf(const std::string &Source) {
  const std::optional<std::vector<Unit>> &Ways = Files.unitsOf(Source);
  return Ways ? digestOf(serialize(*Ways)) : 0;
}

std::vector<std::string> ParsedProject::find(project::Lookup Wanted) {
  if (!Wanted.Header.empty())
    Wanted.Header = realPath(Wanted.Header);
  std::vector<std::string> Found = Names.find(Wanted);
  Asked.Searches.push_back({std::move(Wanted), digestOf(serialize(Found))});
  return Found;
}

project::Excerpt ParsedProject::ask(const std::string &Source,
                                    const project::Question &Wanted) {
  using enum project::Excerpt::State;
  const Reading &Parses = read(Source, Wanted.Name);
  project::Excerpt Found{Parses.Parses ? Read : Unreadable};
  for (Lowered *Each : Parses.Usable) {
    if (Each->Module.expired())
      if (auto Code = expectedToOptional(ir::deserialize(Each->Result.Module)))
        Each->Module = Recent.emplace_back(
            std::make_shared<project::StoredModule>(std::move(*Code)));
    if (auto Module = Each->Module.lock())
      Found.add(std::move(Module), Wanted);
    else
      Found.Is = Unreadable;
  }
  while (Recent.size() > project::limit::RecentModules)
    Recent.pop_front();
  Asked.Imports.push_back(
      {Source, Wanted, planOf(Source), Parses.Tried, Found.digest()});
  return Found;
}

bool ParsedProject::findsTheSame(const Trail &Earlier) const {
  return all_of(Earlier.Searches, [&](const Trail::Search &Each) {
    return digestOf(serialize(Names.find(Each.Asked))) == Each.Digest;
  });
}

bool ParsedProject::isUntouched(const Trail::Import &Earlier) {
  return planOf(Earlier.File) == Earlier.Plan &&
         all_of(Earlier.Parses, [&](const Trail::Parse &Each) {
           Unit U = (*Files.unitsOf(Earlier.File))[Each.Way];
           append_range(U.Arguments, Each.Flags);
           const auto [Slot, IsNew] = Stamps.try_emplace(serialize(U));
           if (IsNew)
             Slot->second = Modules.StampOf(U);
           return Each.Stamp && Slot->second == Each.Stamp;
         });
}

bool ParsedProject::isUntouched(const Trail &Earlier) {
  return all_of(Earlier.Imports,
                [&](const Trail::Import &Each) { return isUntouched(Each); });
}

bool ParsedProject::answersTheSame(Trail &Earlier) {
  // A worker starts with what its parent knew before other workers ran.
  Stamps.clear();
  for (Trail::Import &Each : Earlier.Imports) {
    if (isUntouched(Each))
      continue;
    ask(Each.File, Each.Asked);
    Trail::Import Now = std::move(takeTrail().Imports.back());
    if (Now.Digest != Each.Digest)
      return false;
    Each = std::move(Now);
  }
  return true;
}

void ParsedProject::publish(const Store &Cache, const std::string &Source,
                            project::Word Name) {
  const Reading &Found = read(Source, Name);
  if (Name && Found.Usable == read(Source, 0).Usable)
    return;
  project::IndexedFile Indexed{Found.Parses};
  std::set<std::string> Read{Source};
  for (const Lowered *Each : Found.Usable) {
    Indexed.Modules.push_back(Each->Result.Module);
    for (const FileVisit &Visit : Each->Result.Visits)
      Read.insert(Visit.File);
  }
  InputChecker Now(Disk);
  for (const std::string &File : Read)
    Indexed.Inputs.push_back(
        {File, Aspect::Content, Now.stateOf(File, Aspect::Content)});
  project::storeFile(Cache, Source, Name, Indexed);
}

} // namespace cuda_tidy::driver
