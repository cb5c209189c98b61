// Finds the user's code that no parse has read, and the further parses that
// would read it.

#ifndef CUDA_TIDY_DRIVER_LINT_UNREADCODE_H
#define CUDA_TIDY_DRIVER_LINT_UNREADCODE_H

#include "driver/lint/Unit.h"
#include "driver/project/Branches.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <set>

namespace cuda_tidy::driver {

class UnreadCode {
public:
  /// Each costs a parse: of one file that fails, and of one nesting of #ifs.
  static constexpr size_t MaxTrialsOfFailure = 3, MaxNestedMacros = 3;

  /// Whether the text of a branch of a file is worth a parse.
  using Filter =
      std::function<bool(llvm::StringRef Text, llvm::StringRef File)>;

  UnreadCode(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
             Filter IsWanted)
      : Disk(std::move(Disk)), IsWanted(std::move(IsWanted)) {}

  /// Takes note of a parse. Flags are those that were added to its unit on
  /// trial.
  void add(const Unit &U, const Outcome &Result,
           llvm::ArrayRef<std::string> Flags = {});
  bool wasRead(const std::string &File) const { return Files.contains(File); }

  /// A unit with more macros defined.
  struct Trial {
    Unit Source;
    std::vector<std::string> Flags;
  };
  /// Those that would read inactive branches that are wanted. Each branch is
  /// tried once.
  std::vector<Trial> trialsForBranches();
  /// Those that might let a unit parse, likeliest first.
  std::vector<Trial> trialsForFailure(const Unit &U, const Outcome &Result);
  /// Says why a trial did not parse, for the branches that it was meant for.
  void noteFailure(const Trial &Failed, const std::string &Cause);

  /// The wanted branches that no parse has taken.
  std::vector<coverage::Gap> gaps();

private:
  struct File {
    /// Indices into its branches, of those that every parse passed over.
    std::set<size_t> Inactive;
    /// The first parse that came to each of them, if its flags were guessed.
    std::map<size_t, size_t> ReachedBy;
    std::set<size_t> Tried;
  };

  const std::vector<Branch> &branchesIn(const std::string &Path);
  /// The outermost inactive ones that are wanted.
  std::vector<size_t> unreadIn(const std::string &Path);

  const std::string &textOf(const std::string &Path);

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;
  Filter IsWanted;
  std::map<std::string, std::string> Texts;
  std::map<std::string, std::vector<Branch>> Branches;
  std::map<std::string, File> Files;
  std::map<std::pair<std::string, size_t>, bool> Wanted;
  std::vector<Trial> Parses;
  /// By the last flag of a trial.
  std::map<std::string, std::string> Failures;
};

} // namespace cuda_tidy::driver

#endif
