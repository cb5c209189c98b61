#include "driver/project/IgnoreRules.h"

#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>

using namespace llvm;

namespace cuda_tidy::driver {

static std::vector<std::string> componentsOf(StringRef Path) {
  SmallVector<StringRef> Parts;
  Path.split(Parts, '/', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return {Parts.begin(), Parts.end()};
}

static bool matches(ArrayRef<std::string> Pattern, ArrayRef<std::string> Path) {
  if (Pattern.empty() || Path.empty())
    return Pattern.empty() && Path.empty();
  if (Pattern.front() == "**")
    return Pattern.size() == 1 || matches(Pattern.drop_front(), Path) ||
           matches(Pattern, Path.drop_front());
  return fnmatch(Pattern.front().c_str(), Path.front().c_str(), 0) == 0 &&
         matches(Pattern.drop_front(), Path.drop_front());
}

void IgnoreRules::add(StringRef Folder, StringRef Text) {
  for (StringRef Line : splitLines(withoutByteOrderMark(Text))) {
    Line = Line.rtrim("\r\n");
    while (Line.ends_with(" ") && !Line.ends_with("\\ "))
      Line = Line.drop_back();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    bool Negated = Line.consume_front("!");
    bool FoldersOnly = Line.consume_back("/");
    std::vector<std::string> Components = componentsOf(Line);
    if (!Line.contains('/'))
      Components.insert(Components.begin(), "**");
    // Each "**" in a row would multiply the ways to match.
    auto BothSpan = [](StringRef A, StringRef B) {
      return A == "**" && B == "**";
    };
    Components.erase(llvm::unique(Components, BothSpan), Components.end());
    if (!Line.empty())
      Rules.push_back({Folder.str(), Components, Negated, FoldersOnly});
  }
}

bool IgnoreRules::ignores(StringRef Path, bool IsFolder) const {
  std::vector<std::string> Components = componentsOf(Path);
  for (const Rule &R : reverse(Rules)) {
    if ((R.FoldersOnly && !IsFolder) || !isWithin(Path, R.Folder))
      continue;
    size_t Depth = StringRef(R.Folder).rtrim('/').count('/');
    if (matches(R.Components, ArrayRef(Components).drop_front(Depth)))
      return !R.Negated;
  }
  return false;
}

} // namespace cuda_tidy::driver
