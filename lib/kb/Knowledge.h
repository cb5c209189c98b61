// Entries and contracts together, built up one folder of files at a time.

#ifndef CUDA_TIDY_KB_KNOWLEDGE_H
#define CUDA_TIDY_KB_KNOWLEDGE_H

#include "kb/Contracts.h"
#include "kb/Entry.h"

namespace cuda_tidy::kb {

struct KnowledgeFile {
  std::string Path, Bytes;

  bool operator==(const KnowledgeFile &) const = default;
};

class Knowledge {
public:
  /// The contents of kb/api/ and kb/entries/.
  static const Knowledge &builtin();

  /// Adds the files of one folder. An id may occur once among them, and
  /// replaces the entry of that id from an earlier folder.
  llvm::Error addFolder(llvm::ArrayRef<KnowledgeFile> Files);

  /// The entry with this id or alias.
  const Entry *entry(llvm::StringRef Name) const;

  Contracts Apis;
  /// By id.
  std::map<std::string, Entry, std::less<>> Entries;

private:
  llvm::Expected<std::vector<Entry>> addFile(const KnowledgeFile &File);
  llvm::Error checkReferences() const;
};

} // namespace cuda_tidy::kb

#endif
