// Git is asked only about commits and the index. A diff against the work tree
// would run the filters that the repository names.

#include "driver/select/ChangedLines.h"

#include "driver/Paths.h"
#include "driver/project/ProjectRoot.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {

static Expected<std::string> git(StringRef Repository,
                                 ArrayRef<StringRef> Arguments) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Output, Errors;
  std::error_code Code =
      sys::fs::createTemporaryFile("cuda-tidy", "out", Output);
  FileRemover OutputRemover(Output);
  if (!Code)
    Code = sys::fs::createTemporaryFile("cuda-tidy", "err", Errors);
  FileRemover ErrorsRemover(Errors);
  if (Code)
    return createStringError("cannot create a temporary file: " +
                             Code.message());

  // FileRemover does nothing if the run is interrupted while git works.
  sys::RemoveFileOnSignal(Output);
  sys::RemoveFileOnSignal(Errors);

  std::vector<StringRef> Command{*Program, "-C", Repository, "-c",
                                 "core.fsmonitor=false"};
  append_range(Command, Arguments);
  // A partial clone would fetch what it lacks, by whichever command the
  // repository names. Older gits know only the second variable.
  std::vector<StringRef> Environment{"GIT_NO_LAZY_FETCH=1",
                                     "GIT_ALLOW_PROTOCOL="};
  for (char **Entry = environ; *Entry; ++Entry)
    if (!is_contained({"GIT_NO_LAZY_FETCH", "GIT_ALLOW_PROTOCOL"},
                      StringRef(*Entry).split('=').first))
      Environment.emplace_back(*Entry);
  if (sys::ExecuteAndWait(*Program, Command, Environment,
                          {"", Output.str(), Errors.str()}) == 0)
    return readFile(Output);
  std::string Message = expectedToOptional(readFile(Errors)).value_or("");
  return createStringError("git says: " + StringRef(Message).split('\n').first);
}

static std::string fetchAdvice(const std::string &Commit) {
  return "in a partial clone, run 'git diff --stat " + Commit + "' first";
}

static std::vector<StringRef> linesWithoutEnds(StringRef Text) {
  std::vector<StringRef> Lines = splitLines(withoutByteOrderMark(Text));
  for (StringRef &Line : Lines)
    Line = Line.rtrim("\r\n");
  return Lines;
}

Expected<ChangedLines> ChangedLines::since(StringRef Revision,
                                           StringRef Folder) {
  std::optional<std::string> Repository = repositoryOf(Folder);
  if (!Repository)
    return createStringError("--since needs a git repository, and " + Folder +
                             " is in none");
  Expected<std::string> Named =
      git(*Repository, {"rev-parse", "--verify", "--end-of-options",
                        (Revision + "^{commit}").str()});
  if (!Named)
    return createStringError("--since: cannot find the commit '" + Revision +
                             "' (is the clone shallow?); " +
                             toString(Named.takeError()));
  auto Base = expectedToOptional(
      git(*Repository, {"merge-base", StringRef(*Named).trim(), "HEAD"}));

  ChangedLines Lines;
  Lines.Repository = *Repository;
  Lines.Commit = StringRef(Base.value_or(*Named)).trim();
  Expected<std::string> Renames = git(
      *Repository, {"diff-index", "--cached", "--find-renames",
                    "--diff-filter=R", "--name-status", "-z", Lines.Commit});
  if (!Renames)
    return createStringError("--since: " + toString(Renames.takeError()) +
                             "; " + fetchAdvice(Lines.Commit));
  SmallVector<StringRef> Fields;
  StringRef(*Renames).split(Fields, '\0');
  for (size_t Status = 0; Status + 2 < Fields.size(); Status += 3)
    Lines.OldNames[Fields[Status + 2]] = Fields[Status + 1];
  return Lines;
}

std::vector<Change> ChangedLines::changesIn(StringRef File, StringRef Text) {
  std::string Name = relativeTo(Repository, File);
  if (OldNames.contains(Name))
    Name = OldNames.lookup(Name);
  std::string Object = Commit + ":" + Name;
  auto Old = expectedToOptional(git(Repository, {"cat-file", "blob", Object}));
  if (!Old &&
      expectedToOptional(git(Repository, {"rev-parse", "--verify", Object})))
    Problems.push_back("--since: git lacks the old text of " + Name + "; " +
                       fetchAdvice(Commit));
  // A file that the commit lacks is new as a whole.
  return diffLines(linesWithoutEnds(Old.value_or("")), linesWithoutEnds(Text));
}

bool ChangedLines::touch(const Span &Place, SourceTexts &Texts) {
  // A note may lie in a library's header.
  if (!isWithin(Place.File, Repository))
    return false;
  const SourceText &Text = Texts[Place.File];
  auto [It, IsNew] = Changes.try_emplace(Place.File);
  if (IsNew)
    It->second = changesIn(Place.File, Text.bytes());
  unsigned First = Text.positionOf(Place.Offset).Line - 1;
  unsigned Last = Text.positionOf(Place.end()).Line - 1;
  return any_of(It->second, [&](const Change &C) {
    return C.NewBegin < C.NewEnd && C.NewBegin <= Last && First < C.NewEnd;
  });
}

bool ChangedLines::touch(const Finding &F, SourceTexts &Texts) {
  auto IsChanged = [&](const Span &Place) { return touch(Place, Texts); };
  // Nothing tells that a file outside the repository is old.
  return !isWithin(F.Main.Place.File, Repository) ||
         any_of(F.messages(), [&](const Message *M) {
           return IsChanged(M->Place) || any_of(M->Highlights, IsChanged);
         });
}

} // namespace cuda_tidy::driver
