#include "driver/flags/IncludeGuesser.h"

#include "disk/Paths.h"
#include "driver/flags/PyTorch.h"
#include "driver/project/FolderWalk.h"
#include "kb/Contracts.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

constexpr StringRef Cxx20Headers[] = {
    "barrier", "bit",     "compare", "concepts",  "coroutine",       "format",
    "latch",   "numbers", "ranges",  "semaphore", "source_location", "span"};

/// The folders that the preprocessor would search, in its order.
struct SearchPath {
  std::vector<std::string> Quoted;
  std::vector<std::string> Angled;

  std::optional<std::string> find(const IncludeLine &Line,
                                  StringRef Includer) const {
    std::vector<std::string> Folders;
    if (!Line.IsAngled) {
      Folders.push_back(parentOf(Includer));
      append_range(Folders, Quoted);
    }
    append_range(Folders, Angled);
    for (const std::string &Folder : Folders)
      if (std::string Path = pathIn(Folder, Line.Header);
          sys::fs::is_regular_file(Path))
        return realPath(Path);
    return std::nullopt;
  }
};

} // namespace

const std::vector<IncludeLine> &IncludeGuesser::includesOf(StringRef File) {
  auto [It, IsNew] = Includes.try_emplace(File);
  if (IsNew)
    It->second = includeLinesOf(File);
  return It->second;
}

bool IncludeGuesser::isLibraryHeader(StringRef Header) {
  auto [It, IsNew] = LibraryHeaders.try_emplace(Header);
  if (IsNew)
    It->second = !sys::path::has_extension(Header) ||
                 any_of(LibraryFolders, [&](StringRef Folder) {
                   return sys::fs::exists(pathIn(Folder, Header));
                 });
  return It->second;
}

std::optional<std::string> IncludeGuesser::folderHolding(StringRef Header,
                                                         StringRef Includer) {
  if (!FilesByName) {
    FilesByName.emplace();
    for (const std::string &File : walkFolder(Root).Files)
      (*FilesByName)[sys::path::filename(File)].push_back(File);
  }
  // A step down into a folder weighs more than one up: a shared include/ near
  // the top is likelier than the inside of a sibling.
  auto Distance = [&](StringRef Folder) {
    size_t Shared =
        std::ranges::mismatch(Folder, Includer).in1 - Folder.begin();
    return 2 * Folder.substr(Shared).count('/') +
           Includer.substr(Shared).count('/');
  };
  std::optional<std::string> Closest;
  for (StringRef Folder : (*FilesByName)[sys::path::filename(Header)])
    if (Folder.consume_back(Header) && Folder.ends_with("/") &&
        (!Closest || Distance(Folder) < Distance(*Closest + "/")))
      Closest = Folder.drop_back().str();
  return Closest;
}

bool IncludeGuesser::isOwn(StringRef Header,
                           const std::optional<std::string> &Found,
                           StringRef Includer) {
  const std::optional<std::string> Folder =
      Found ? StringRef(*Found)
                  .drop_back(std::min(Found->size(), Header.size()))
                  .str()
            : folderHolding(Header, Includer);
  return Folder && !kb::Contracts::builtin().isLibraryHeader(*Folder, Header);
}

IncludeNeeds IncludeGuesser::guess(StringRef File,
                                   ArrayRef<std::string> GivenFlags) {
  SearchPath Search;
  for (size_t I = 1; I < GivenFlags.size(); ++I)
    if (GivenFlags[I - 1] == "-iquote")
      Search.Quoted.push_back(GivenFlags[I]);
    else if (GivenFlags[I - 1] == "-I" || GivenFlags[I - 1] == "-isystem")
      Search.Angled.push_back(GivenFlags[I]);

  IncludeNeeds Needs;
  StringSet<> Seen{File};
  for (std::vector<std::string> Pending{File.str()}; !Pending.empty();) {
    std::string Includer = std::move(Pending.back());
    Pending.pop_back();
    for (const IncludeLine &Line : includesOf(Includer)) {
      std::optional<std::string> Found = Search.find(Line, Includer);
      const bool OfTorch =
          isTorchHeader(Line.Header) && !isOwn(Line.Header, Found, Includer);
      Needs.UsesCxx20 |= OfTorch || is_contained(Cxx20Headers, Line.Header);
      if (OfTorch)
        Needs.TorchHeader = heavierTorchHeader(Needs.TorchHeader, Line.Header);
      if (OfTorch || isBindingHeader(Line.Header)) {
        // Headers that the user points to are not mixed with others.
        (OfTorch ? Needs.UsesTorch : Needs.UsesBindings) |= !Found;
        continue;
      }
      if (!Found && !isLibraryHeader(Line.Header))
        if (auto Folder = folderHolding(Line.Header, Includer)) {
          (Line.IsAngled ? Search.Angled : Search.Quoted).push_back(*Folder);
          Needs.Flags.insert(Needs.Flags.end(),
                             {Line.IsAngled ? "-I" : "-iquote", *Folder});
          Found = Search.find(Line, Includer);
        }
      if (Found && Seen.insert(*Found).second)
        Pending.push_back(*Found);
    }
  }
  return Needs;
}

} // namespace cuda_tidy::driver
