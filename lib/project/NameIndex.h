// Answers from the outlines of a project's files which of them could define or
// use a name.

#ifndef CUDA_TIDY_PROJECT_NAMEINDEX_H
#define CUDA_TIDY_PROJECT_NAMEINDEX_H

#include "project/Lookup.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace cuda_tidy::project {

/// How many folders the paths of two files share.
size_t closeness(llvm::StringRef Left, llvm::StringRef Right);

class NameIndex {
public:
  explicit NameIndex(std::vector<Outline> All);

  llvm::ArrayRef<Outline> outlines() const { return Files; }
  bool lists(llvm::StringRef File) const { return Ids.contains(File); }
  /// The nearest come first.
  std::vector<std::string> find(const Lookup &Asked) const;
  /// Whether another source may use what this one defines.
  bool isUsedByOthers(llvm::StringRef Source) const;

private:
  using FileId = uint32_t;
  using Found = llvm::SmallSetVector<FileId, 8>;
  struct Defined {
    FileId In;
    const Definition *Is;
  };
  struct Search;

  void resolveIncludes();
  void findWaysToDevice();
  std::optional<FileId> idOf(llvm::StringRef Path) const;
  llvm::ArrayRef<Defined> definitionsOf(Word Name) const;
  llvm::ArrayRef<FileId> sourcesNaming(Word Name) const;
  bool includes(FileId File, FileId Header) const;
  std::vector<FileId> includersOf(FileId Header) const;

  std::vector<Outline> Files;
  llvm::StringMap<FileId> Ids;
  std::vector<bool> HasMain;
  std::vector<llvm::SmallVector<FileId, 0>> Includes, Includers;
  llvm::DenseMap<Word, llvm::SmallVector<Defined, 1>> Definitions;
  /// The sources that mention each name, and the headers' definitions that do.
  llvm::DenseMap<Word, llvm::SmallVector<FileId, 2>> InSources;
  llvm::DenseMap<Word, llvm::SmallVector<Defined, 0>> InHeaders;
  /// The definitions that use the device, or call one that does.
  llvm::DenseSet<const Definition *> LeadToDevice;
};

} // namespace cuda_tidy::project

#endif
