#include "kb/Knowledge.h"

#include "kb/NearNames.h"
#include "kb/YamlReader.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::kb {

Expected<std::vector<Entry>> Knowledge::addFile(const KnowledgeFile &File) {
  Expected<YamlNode> Root = parseYaml(File.Path, File.Bytes);
  if (!Root)
    return Root.takeError();
  YamlReader Reader(File.Path);
  std::vector<Entry> Read;
  if (!(*Root)["id"].isNull()) {
    Read.push_back(readEntry(Reader, *Root));
  } else {
    if (Error Fault = Apis.addDocument(File.Path, *Root))
      return Fault;
    for (const YamlNode &Node : Reader.list((*Root)["entries"]))
      Read.push_back(readEntry(Reader, Node));
  }
  if (Error Fault = Reader.takeError())
    return Fault;
  return Read;
}

Error Knowledge::addFolder(ArrayRef<KnowledgeFile> Files) {
  StringMap<std::string> Places;
  for (const KnowledgeFile &File : Files) {
    Expected<std::vector<Entry>> Read = addFile(File);
    if (!Read)
      return Read.takeError();
    for (Entry &New : *Read) {
      if (const auto [First, IsFirst] = Places.try_emplace(New.Id, New.Place);
          !IsFirst)
        return faultAt(New.Place, "duplicate id '" + New.Id +
                                      "', first used at " + First->second);
      Entry &Slot = Entries[New.Id];
      // The checks cite the id, whichever text stands behind it.
      if (New.Checks.empty())
        New.Checks = std::move(Slot.Checks);
      Slot = std::move(New);
    }
  }
  return checkReferences();
}

Error Knowledge::checkReferences() const {
  for (const Routine &Contract : Apis.Routines)
    if (!Contract.Entry.empty() && !Entries.contains(Contract.Entry))
      return faultAt(
          Contract.Place,
          "there is no entry '" + Contract.Entry + "'" +
              suggestion(Contract.Entry,
                         to_vector_of<StringRef>(make_first_range(Entries))));
  for (const Numbering &Table : Apis.Numberings)
    if (Apis.routines(Table.Routine).empty())
      return faultAt(Table.Place,
                     "no contract names the routine '" + Table.Routine + "'");
  return Error::success();
}

const Entry *Knowledge::entry(StringRef Name) const {
  if (const auto Found = Entries.find(Name); Found != Entries.end())
    return &Found->second;
  for (const Entry &Candidate : make_second_range(Entries))
    if (is_contained(Candidate.Aliases, Name))
      return &Candidate;
  return nullptr;
}

} // namespace cuda_tidy::kb
