#include "driver/rewrite/FixPlan.h"

#include "disk/Inputs.h"

using namespace llvm;

namespace cuda_tidy::driver {

static bool insertsLines(const Edit &E) {
  StringRef Text = StringRef(E.Text).rtrim(" \t");
  return E.Old.Length == 0 && (Text.ends_with("\n") || Text.ends_with("\r"));
}

static bool conflict(const Edit &A, const Edit &B) {
  if (A == B)
    return false;
  // Two insertions at one place have no right order, unless both are lines.
  if (A.Old == B.Old)
    return !insertsLines(A) || !insertsLines(B);
  return A.Old.Offset < B.Old.end() && B.Old.Offset < A.Old.end();
}

std::string applyEdits(std::vector<Edit> Edits, const SourceText &File) {
  stable_sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.Old.Offset, A.Old.Length) <
           std::tie(B.Old.Offset, B.Old.Length);
  });
  StringRef Old = File.bytes();
  // Clang puts a first #include at offset 0, but a byte order mark stays first.
  size_t Copied = Old.size() - withoutByteOrderMark(Old).size();
  std::string New = Old.take_front(Copied).str();
  for (const Edit &E : Edits) {
    New += Old.slice(Copied, E.Old.Offset);
    New += textOf(E, File);
    Copied = std::max<size_t>(Copied, E.Old.end());
  }
  return New + Old.substr(Copied).str();
}

std::string textOf(const Edit &E, const SourceText &File) {
  std::string Text;
  for (StringRef Line : splitLines(E.Text)) {
    bool EndsLine = Line.consume_back("\r\n") || Line.consume_back("\n");
    Text += Line;
    if (EndsLine)
      Text += File.lineEndAt(E.Old.Offset);
  }
  return Text;
}

/// Two files that include one header may each add lines to it, in one edit or
/// in several.
static void dropRepeatedIncludes(std::vector<Edit> &Edits) {
  std::set<std::string> Added;
  for (Edit &E : Edits) {
    std::string Kept;
    for (StringRef Line : splitLines(E.Text))
      if (!Line.starts_with("#include ") ||
          Added.insert(Line.rtrim().str()).second)
        Kept += Line;
    E.Text = std::move(Kept);
  }
}

FixPlan planFixes(ArrayRef<Finding> Findings, bool FromNotes,
                  function_ref<StringRef(StringRef)> TextOf) {
  FixPlan Plan;
  std::map<std::string, std::vector<Edit>> Accepted;
  auto IsStale = [&](const Edit &E) {
    bool Changed = digestOf(TextOf(E.Old.File)) != E.FileDigest;
    if (Changed)
      Plan.ChangedFiles.insert(E.Old.File);
    return Changed;
  };
  auto Overlaps = [&](const Edit &E) {
    return any_of(Accepted[E.Old.File],
                  [&](const Edit &Other) { return conflict(E, Other); });
  };

  for (const Finding &F : Findings) {
    const Message *Carrier = F.fix(FromNotes);
    if (!Carrier || any_of(Carrier->Fix, IsStale) ||
        any_of(Carrier->Fix, Overlaps))
      continue;
    Plan.Fixed.push_back(&F);
    for (const Edit &E : Carrier->Fix)
      if (!is_contained(Accepted[E.Old.File], E))
        Accepted[E.Old.File].push_back(E);
  }
  for (std::vector<Edit> &Edits : make_second_range(Accepted))
    dropRepeatedIncludes(Edits);
  for (auto &[File, Edits] : Accepted)
    if (!Edits.empty())
      Plan.NewTexts[File] =
          applyEdits(std::move(Edits), SourceText(TextOf(File).str()));
  return Plan;
}

} // namespace cuda_tidy::driver
