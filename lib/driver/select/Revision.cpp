#include "driver/select/Revision.h"

#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "driver/project/Git.h"
#include "driver/project/ProjectRoot.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr StringLiteral DepthAdvice =
    "a shallow clone needs more history ('fetch-depth: 0' in GitHub Actions, "
    "'GIT_DEPTH: 0' in GitLab)";

static std::string fetchAdvice(const std::string &Commit) {
  return "in a partial clone, run 'git diff --stat " + Commit + "' first";
}

Expected<std::shared_ptr<Revision>> Revision::mergeBaseWith(StringRef Name,
                                                            StringRef Folder) {
  std::optional<std::string> Repository = repositoryOf(Folder);
  if (!Repository)
    return createStringError("--since needs a git repository, and " + Folder +
                             " is in none");
  Expected<std::string> Named =
      git(*Repository, {"rev-parse", "--verify", "--end-of-options",
                        (Name + "^{commit}").str()});
  if (!Named)
    return createStringError("--since: cannot find the commit '" + Name +
                             "'; " + DepthAdvice + "; " +
                             toString(Named.takeError()));
  auto Parted = expectedToOptional(
      git(*Repository, {"merge-base", StringRef(*Named).trim(), "HEAD"}));
  if (!Parted)
    return createStringError("--since: HEAD and '" + Name +
                             "' have no commit in common; " + DepthAdvice);

  auto Base = std::make_shared<Revision>();
  Base->Repository = *Repository;
  Base->Commit = StringRef(*Parted).trim();
  std::string Renames;
  if (Error Problem =
          joinErrors(Base->list(*Repository, Base->Commit),
                     git(*Repository, {"diff-index", "--cached",
                                       "--find-renames", "--diff-filter=AR",
                                       "--name-status", "-z", Base->Commit})
                         .moveInto(Renames)))
    return createStringError("--since: " + toString(std::move(Problem)) + "; " +
                             fetchAdvice(Base->Commit));
  SmallVector<StringRef> Fields;
  StringRef(Renames).split(Fields, '\0');
  // "A", and a name; or "R", an old name and a new one.
  for (ArrayRef<StringRef> Rest = Fields; Rest.size() >= 3;
       Rest = Rest.drop_front(Rest[0] == "A" ? 2 : 3))
    if (Rest[0] == "A")
      Base->Added.insert(pathIn(*Repository, Rest[1]));
    else if (auto Old = Base->Files.find(pathIn(*Repository, Rest[1]));
             Old != Base->Files.end())
      Base->Files.insert({pathIn(*Repository, Rest[2]), Old->second});
  return Base;
}

Error Revision::list(const std::string &Folder, const std::string &Id) {
  Expected<std::string> Listing =
      git(Folder, {"ls-tree", "-r", "-t", "-z", Id});
  if (!Listing)
    return Listing.takeError();
  for (StringRef Line : split(*Listing, '\0')) {
    // "MODE TYPE ID\tPATH"
    const auto [Head, Path] = Line.split('\t');
    const Object Found{Folder, Head.rsplit(' ').second.str()};
    if (Head.starts_with("100"))
      Files[pathIn(Folder, Path)] = Found;
    else if (Head.starts_with("120"))
      Links[pathIn(Folder, Path)] = Found;
    else if (Head.starts_with("160"))
      Submodules[pathIn(Folder, Path)] = Found;
    else if (Head.starts_with("040"))
      Folders.insert(pathIn(Folder, Path));
  }
  return Error::success();
}

std::optional<Revision::Object> Revision::find(StringRef File) {
  if (!Submodules.empty()) {
    const std::vector<std::string> Above = foldersAbove(File);
    for (const std::string &Folder : reverse(Above))
      if (auto Link = Submodules.find(Folder);
          Link != Submodules.end() && sys::fs::exists(pathIn(Folder, ".git"))) {
        const std::string Id = Link->second.Id;
        Submodules.erase(Link);
        if (Error Problem = list(Folder, Id))
          Problems.push_back(
              "--since: the submodule " + relativeTo(Repository, Folder) +
              " lacks its old commit " + Id + "; " + DepthAdvice.str() + "; " +
              toString(std::move(Problem)));
      }
  }
  const auto Found = Files.find(File);
  return Found == Files.end() ? std::nullopt : std::optional(Found->second);
}

std::string Revision::targetOf(StringRef Link) {
  const auto Found = Links.find(Link);
  if (Found == Links.end())
    return "";
  const auto [Slot, IsNew] = Targets.try_emplace(Link);
  if (IsNew)
    Slot->second =
        expectedToOptional(git(Found->second.Repository,
                               {"cat-file", "blob", Found->second.Id}))
            .value_or("");
  return Slot->second;
}

/// Spares a process for each file that is unchanged.
static bool isBlob(StringRef Text, StringRef Id) {
  const std::string Bytes = "blob " + utostr(Text.size()) + '\0' + Text.str();
  const ArrayRef<uint8_t> Data = arrayRefFromStringRef(Bytes);
  constexpr size_t Sha1Digits = 40;
  return Id == (Id.size() == Sha1Digits
                    ? toHex(SHA1::hash(Data), /*LowerCase=*/true)
                    : toHex(SHA256::hash(Data), /*LowerCase=*/true));
}

const std::string *Revision::otherTextOf(StringRef File) {
  const auto [Slot, IsNew] = Texts.try_emplace(File);
  std::optional<std::string> &Text = Slot->second;
  if (const std::optional<Object> Blob = IsNew ? find(File) : std::nullopt)
    if (const auto Now = expectedToOptional(readFile(File));
        !Now || !isBlob(*Now, Blob->Id)) {
      Text = expectedToOptional(
          git(Blob->Repository, {"cat-file", "blob", Blob->Id}));
      if (!Text) {
        Text.emplace();
        Problems.push_back("--since: git lacks the old text of " +
                           relativeTo(Repository, File) + "; " +
                           fetchAdvice(Commit));
      }
    }
  return Text ? &*Text : nullptr;
}

namespace {

class RevisionFileSystem : public vfs::ProxyFileSystem {
public:
  explicit RevisionFileSystem(std::shared_ptr<Revision> Base)
      : ProxyFileSystem(vfs::getRealFileSystem()), Base(std::move(Base)) {}

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::string Real = resolve(Path.str());
    if (Base->lacks(Real))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    ErrorOr<vfs::Status> Found =
        isReplaced(Real) ? Old.status(Real) : ProxyFileSystem::status(Real);
    if (!Found && Base->hasFolder(Real)) {
      Old.addFile(pathIn(Real, ".git"), 0, MemoryBuffer::getMemBuffer(""));
      Found = Old.status(Real);
    }
    return Found ? vfs::Status::copyWithNewName(*Found, Path) : Found;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::string Real = resolve(Path.str());
    if (Base->lacks(Real))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return vfs::File::getWithPath(isReplaced(Real)
                                      ? Old.openFileForRead(Real)
                                      : ProxyFileSystem::openFileForRead(Real),
                                  Path);
  }

private:
  /// Also of a file that is no longer there, and through the links of that
  /// time.
  std::string resolve(const std::string &Path, unsigned Links = 0) {
    constexpr unsigned MaxLinks = 8;
    SmallString<256> Named(
        pathIn(realPath(parentOf(Path)), sys::path::filename(Path)));
    sys::path::remove_dots(Named, /*remove_dot_dot=*/true);
    if (const std::string Target = Base->targetOf(Named);
        !Target.empty() && Links < MaxLinks)
      return resolve(pathIn(parentOf(Named), Target), Links + 1);
    return Base->has(Named) ? Named.str().str() : realPath(Named);
  }

  bool isReplaced(const std::string &File) {
    const std::string *Text =
        isWithin(File, Base->repository()) ? Base->otherTextOf(File) : nullptr;
    if (Text)
      Old.addFile(File, 0, MemoryBuffer::getMemBuffer(*Text));
    return Text;
  }

  std::shared_ptr<Revision> Base;
  vfs::InMemoryFileSystem Old;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> diskAt(std::shared_ptr<Revision> Base) {
  return makeIntrusiveRefCnt<RevisionFileSystem>(std::move(Base));
}

} // namespace cuda_tidy::driver
