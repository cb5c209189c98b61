// A run as one page that needs no server: the findings by priority and file,
// then what was not decided, then the entries that they cite.

#include "driver/Console.h"
#include "driver/Json.h"
#include "driver/report/HtmlAssets.h"
#include "driver/report/Report.h"
#include "driver/rewrite/FixPlan.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

constexpr unsigned ContextLines = 3;
/// A generated file may be one line, with any number of findings on it.
constexpr size_t MaxLineBytes = 1000;

/// Safe in an element and in a quoted attribute.
std::string escaped(StringRef Text) {
  std::string Result;
  raw_string_ostream Out(Result);
  interleave(
      split(Text, '\t'),
      [&](StringRef Part) { printHTMLEscaped(printable(asUtf8(Part)), Out); },
      [&] { Out << '\t'; });
  return Result;
}

class Page {
public:
  Page(const Report &R, raw_ostream &Out) : R(R), Out(Out) {}

  void write() {
    Out << html::Head << "<h1>cuda-tidy report</h1>\n";
    writeSummary();
    writeFilters();
    using enum coverage::Priority;
    writeFindings(High, "High priority: defects");
    writeFindings(Normal, "Normal priority: hazards");
    writeFindings(Low, "Low priority: remote hazards");
    writeOpenPlaces();
    writeEntries();
    Out << html::Script;
  }

private:
  size_t sitesThat(coverage::Verdict Is) const {
    return count_if(R.Sites,
                    [&](const coverage::Site &Each) { return Each.Is == Is; });
  }

  void writeSummary() {
    using enum coverage::Verdict;
    Out << formatv(
        "<p id=\"summary\">{0}. Of {1}, {2} proven, {3} failing and "
        "<a href=\"#open\">{4} undecided</a>. {5} not analysed.</p>\n",
        counted(Warnings.size(), "finding"), counted(R.Sites.size(), "site"),
        sitesThat(Proven), sitesThat(Fails), sitesThat(Undecided),
        counted(R.Failures.size(), "file"));
  }

  void writeFilters() {
    Out << "<form><input name=\"words\" type=\"search\" aria-label=\"Filter\" "
           "placeholder=\"File or message\">\n<select name=\"check\" "
           "aria-label=\"Check\"><option value=\"\">All checks</option>";
    std::map<StringRef, size_t> Checks;
    for (const Finding *F : Warnings)
      ++Checks[F->Check];
    for (const auto &[Name, Count] : Checks)
      Out << formatv("<option value=\"{0}\">{0} ({1})</option>", escaped(Name),
                     Count);
    Out << "</select>\n";
    for (const StringRef Name : {"high", "normal", "low"})
      Out << formatv("<label><input name=\"{0}\" type=\"checkbox\" checked> "
                     "{0}</label>\n",
                     Name);
    Out << "<label><input name=\"expand\" type=\"checkbox\"> expand all</label>"
           "\n<output name=\"shown\"></output></form>\n";
  }

  void writeFindings(coverage::Priority Is, StringRef Title) {
    std::map<std::string, std::vector<const Finding *>> ByFile;
    for (const Finding *F : Warnings)
      if (F->Ranked.Is == Is)
        ByFile[R.pathOf(F->Main.Place.File)].push_back(F);
    if (ByFile.empty())
      return;
    Out << "<section class=\"group\"><h2>" << Title << "</h2>\n";
    for (const auto &[Path, Findings] : ByFile) {
      Out << "<section class=\"group\"><h3>" << escaped(Path) << "</h3>\n";
      for (const Finding *F : Findings)
        writeFinding(*F, Path);
      Out << "</section>\n";
    }
    Out << "</section>\n";
  }

  void writeFinding(const Finding &F, StringRef Path) {
    Out << formatv("<details data-path=\"{0}\" data-priority=\"{1}\" "
                   "data-check=\"{2}\"><summary><code>{3}</code> {4} "
                   "<code>[{2}]</code></summary>\n",
                   escaped(Path), byPriority(F, "high", "normal", "low"),
                   escaped(F.Check), R.startOf(F.Main.Place).Line,
                   escaped(F.Main.Text));
    writeSource(F.Main.Place, ContextLines);
    const Message *Fix = F.fix(/*FromNotes=*/true);
    Out << "<ol>";
    for (const Message &Note : F.Notes) {
      Out << "<li>" << placeOf(Note.Place) << ' ' << escaped(Note.Text);
      if (&Note != Fix)
        writeSource(Note.Place, 0);
      Out << "</li>\n";
    }
    Out << "</ol>";
    if (Fix) {
      Out << (Fix == &F.Main ? "<p><code>--fix</code> makes this change:</p>"
                             : "<p><code>--fix-notes</code> makes this change. "
                               "Read it first:</p>");
      writeDiff(Fix->Fix);
    }
    const auto [Cited, IsNew] = Entries.try_emplace(F.Entry);
    if (IsNew)
      Cited->second = entryOf(F);
    if (Cited->second)
      Out << formatv("<p>Why it fails: <a href=\"#{0}\">{0}</a></p>",
                     escaped(F.Entry));
    Out << "</details>\n";
  }

  std::string placeOf(const Span &Place) const {
    return formatv("<code>{0}:{1}</code>", escaped(R.pathOf(Place.File)),
                   R.startOf(Place).Line);
  }

  void writeLine(StringRef Tag, const Twine &Margin, StringRef Text) {
    Text = withoutByteOrderMark(Text).rtrim("\r\n");
    Out << formatv("<{0} data-line=\"{1}\">{2}{3}</{0}>", Tag, Margin.str(),
                   escaped(Text.take_front(MaxLineBytes)),
                   Text.size() > MaxLineBytes ? "&hellip;" : "");
  }

  void writeSource(const Span &Place, unsigned Context) {
    const unsigned At = R.startOf(Place).Line;
    Out << "<pre>";
    for (unsigned Line = At - std::min(Context, At - 1); Line <= At + Context;
         ++Line)
      if (const StringRef Text = R.Texts[Place.File].lines(Line, Line);
          !Text.empty())
        writeLine(Line == At ? "mark" : "span", Twine(Line), Text);
    Out << "</pre>\n";
  }

  /// Each run of edits that share a line is shown by itself.
  void writeDiff(std::vector<Edit> Edits) {
    std::ranges::stable_sort(Edits, {}, [](const Edit &Each) {
      return std::pair(StringRef(Each.Old.File), Each.Old.Offset);
    });
    for (ArrayRef<Edit> Left = Edits; !Left.empty();) {
      size_t Count = 1;
      while (Count < Left.size() && Left[Count].Old.File == Left[0].Old.File &&
             R.startOf(Left[Count].Old).Line <=
                 R.endOf(Left[Count - 1].Old).Line)
        ++Count;
      writeHunk(Left.take_front(Count));
      Left = Left.drop_front(Count);
    }
  }

  void writeHunk(std::vector<Edit> Edits) {
    const Span Start = Edits[0].Old;
    const SourceText &File = R.Texts[Start.File];
    const StringRef Before =
        File.lines(R.startOf(Start).Line, R.endOf(Edits.back().Old).Line);
    const size_t Skipped = Before.data() - File.bytes().data();
    // The file may have changed since it was analysed.
    if (Start.Offset < Skipped ||
        Edits.back().Old.end() > Skipped + Before.size())
      return;
    for (Edit &Each : Edits)
      Each.Old.Offset -= Skipped;
    const std::string After = applyEdits(Edits, SourceText(Before.str()));
    const std::vector<StringRef> Old = splitLines(Before),
                                 New = splitLines(After);
    Out << placeOf(Start) << "<pre class=\"diff\">";
    for (const StringRef Line : Old)
      if (!is_contained(New, Line))
        writeLine("del", "-", Line);
    for (const StringRef Line : New)
      writeLine(is_contained(Old, Line) ? "span" : "ins",
                is_contained(Old, Line) ? "" : "+", Line);
    Out << "</pre>\n";
  }

  void writeOpenPlaces() {
    std::map<std::string, std::vector<std::pair<unsigned, std::string>>> ByFile;
    const auto Add = [&](const coverage::Place &At, const std::string &Why) {
      ByFile[R.pathOf(At.File)].emplace_back(
          R.startOf({At.File, At.Offset}).Line, Why);
    };
    for (const coverage::Site &Each : R.Sites)
      if (Each.Is == coverage::Verdict::Undecided)
        Add(Each.At, Each.Family + " site undecided: " + Each.Reason);
    for (const coverage::Gap &Each : R.Skipped)
      Add(Each.At, "skipped: " + Each.Reason);
    Out << "<h2 id=\"open\">Not decided</h2>\n"
        << (ByFile.empty() ? "<p>Every site has a verdict.</p>\n" : "");
    for (auto &[Path, Places] : ByFile) {
      stable_sort(Places, less_first());
      Out << formatv("<details class=\"group\"><summary><code>{0}</code> "
                     "({1})</summary><ul>\n",
                     escaped(Path), Places.size());
      for (const auto &[Line, Why] : Places)
        Out << formatv("<li data-path=\"{0}\"><code>{1}</code> {2}</li>\n",
                       escaped(Path), Line, escaped(Why));
      Out << "</ul></details>\n";
    }
  }

  void writeEntries() {
    for (const auto &[Id, Entry] : Entries) {
      if (!Entry)
        continue;
      Out << formatv("<h2 id=\"{0}\">{0}</h2>\n<pre class=\"entry\">",
                     escaped(Id));
      printHTMLEscaped(asUtf8(helpFrom(*Entry)), Out);
      Out << "</pre>\n";
    }
  }

  const Report &R;
  raw_ostream &Out;
  const std::vector<const Finding *> Warnings = R.warnings();
  /// Those that were cited so far, by their ids.
  std::map<std::string, std::optional<kb::Entry>> Entries;
};

} // namespace

void writeHtml(const Report &R, raw_ostream &Out) { Page(R, Out).write(); }

} // namespace cuda_tidy::driver
