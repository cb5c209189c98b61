#include "driver/flags/CompilationDatabase.h"

#include "disk/Paths.h"
#include "driver/Json.h"
#include "driver/SourceText.h"
#include "driver/flags/BuildFlags.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

struct Entry {
  std::string Directory;
  std::string File;
  std::vector<std::string> Words;
};

bool fromJSON(const json::Value &Value, Entry &E, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  if (!Fields || !Fields.map("directory", E.Directory) ||
      !Fields.map("file", E.File))
    return false;
  if (Value.getAsObject()->get("arguments"))
    return Fields.map("arguments", E.Words);
  std::string Command;
  if (!Fields.map("command", Command))
    return false;
  E.Words = splitCommand(Command);
  return true;
}

} // namespace

Expected<CompilationDatabase> CompilationDatabase::load(StringRef Path) {
  Expected<std::string> Text = readDocument(Path);
  if (!Text)
    return Text.takeError();
  return parse(*Text, Path);
}

Expected<CompilationDatabase> CompilationDatabase::parse(StringRef Json,
                                                         StringRef Path) {
  auto Entries = parseJson<std::vector<Entry>>(Json, "entry");
  if (!Entries)
    return createFileError(Path,
                           createStringError("not a compilation database: " +
                                             toString(Entries.takeError())));
  CompilationDatabase Database;
  Database.Path = Path;
  for (Entry &E : *Entries) {
    // `ninja -t compdb` lists link steps and phony targets too.
    if (!isSource(E.File) || E.Words.empty())
      continue;
    std::string Folder = pathIn(parentOf(Path), E.Directory);
    Database.add(realPath(pathIn(Folder, E.File)),
                 {Folder, std::move(E.Words)});
  }
  return Database;
}

void CompilationDatabase::add(const std::string &File, BuildCommand Command) {
  BuildsCuda |= isCudaSource(File);
  std::vector<BuildCommand> &Known = Commands[File];
  // bear also records the host compiler's runs inside nvcc.
  bool IsNvcc = runsNvcc(Command.Words);
  if (!Known.empty() && IsNvcc != runsNvcc(Known.front().Words)) {
    if (!IsNvcc)
      return;
    Known.clear();
  }
  Known.push_back(std::move(Command));
}

ArrayRef<BuildCommand> CompilationDatabase::commandsFor(StringRef File) const {
  auto It = Commands.find(File);
  return It == Commands.end() ? ArrayRef<BuildCommand>() : ArrayRef(It->second);
}

const BuildCommand *CompilationDatabase::commandNear(StringRef File) const {
  const BuildCommand *Nearest = nullptr;
  ptrdiff_t MostShared = -1;
  for (const auto &[Other, Known] : Commands) {
    ptrdiff_t Shared = std::ranges::mismatch(File, Other).in1 - File.begin();
    if (languageOf(Other) == languageOf(File) && Shared > MostShared) {
      Nearest = &Known.front();
      MostShared = Shared;
    }
  }
  return Nearest;
}

std::vector<std::string> findDatabases(StringRef Folder, StringRef Root) {
  std::vector<std::string> Found;
  for (const std::string &Outer : foldersAbove(pathIn(Folder, "source")))
    if (isWithin(Outer, Root))
      for (std::string Build : {"", "build/", "build*/", "build/*/",
                                "cmake-build-*/", "out/build/*/"})
        for (std::string &Path :
             expandPattern(Outer, Build + "compile_commands.json"))
          if (!is_contained(Found, Path))
            Found.push_back(std::move(Path));
  return Found;
}

} // namespace cuda_tidy::driver
