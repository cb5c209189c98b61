#include "driver/rewrite/Patch.h"

#include "driver/Console.h"
#include "driver/LineDiff.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr size_t ContextLines = 3;

/// A patch ends lines at "\n" alone, whatever the file's custom.
static std::vector<StringRef> patchLines(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.substr(Lines.back().size()))
    Lines.push_back(Text.take_front(Text.split('\n').first.size() + 1));
  return Lines;
}

static void writeName(StringRef Marker, const std::string &Name,
                      raw_ostream &Out) {
  Out << Marker;
  if (printable(Name) != Name || StringRef(Name).contains('"'))
    Out.write('"').write_escaped(Name) << "\"\n";
  else
    Out << Name << (StringRef(Name).contains(' ') ? "\t\n" : "\n");
}

static void writeLines(char Marker, ArrayRef<StringRef> Lines, size_t Begin,
                       size_t End, raw_ostream &Out) {
  for (StringRef Line : Lines.slice(Begin, End - Begin)) {
    if (Marker != ' ')
      Out.changeColor(Marker == '-' ? raw_ostream::RED : raw_ostream::GREEN);
    Out << Marker << Line;
    if (Marker != ' ')
      Out.resetColor();
    if (!Line.ends_with("\n"))
      Out << "\n\\ No newline at end of file\n";
  }
}

static void writeHunk(ArrayRef<Change> Changes, ArrayRef<StringRef> Old,
                      ArrayRef<StringRef> New, raw_ostream &Out) {
  const Change &First = Changes.front(), &Last = Changes.back();
  size_t Before = std::min(ContextLines, First.OldBegin);
  size_t After = std::min(ContextLines, Old.size() - Last.OldEnd);
  auto Range = [&](size_t Begin, size_t End) {
    size_t Count = Before + End - Begin + After;
    return (Twine(Begin - Before + (Count > 0)) + "," + Twine(Count)).str();
  };
  Out << "@@ -" << Range(First.OldBegin, Last.OldEnd) << " +"
      << Range(First.NewBegin, Last.NewEnd) << " @@\n";

  size_t Written = First.OldBegin - Before;
  for (const Change &C : Changes) {
    writeLines(' ', Old, Written, C.OldBegin, Out);
    writeLines('-', Old, C.OldBegin, C.OldEnd, Out);
    writeLines('+', New, C.NewBegin, C.NewEnd, Out);
    Written = C.OldEnd;
  }
  writeLines(' ', Old, Written, Written + After, Out);
}

void writePatch(StringRef Path, StringRef OldText, StringRef NewText,
                raw_ostream &Out) {
  std::vector<StringRef> Old = patchLines(OldText), New = patchLines(NewText);
  std::vector<Change> All = diffLines(Old, New);
  if (All.empty())
    return;
  Out.enable_colors(wantsColor(Out));
  writeName("--- ", "a/" + Path.ltrim('/').str(), Out);
  writeName("+++ ", "b/" + Path.ltrim('/').str(), Out);
  for (ArrayRef<Change> Rest = All; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() &&
           Rest[Count].OldBegin - Rest[Count - 1].OldEnd <= 2 * ContextLines)
      ++Count;
    writeHunk(Rest.take_front(Count), Old, New, Out);
    Rest = Rest.drop_front(Count);
  }
}

} // namespace cuda_tidy::driver
