// Findings as SARIF 2.1.0. Clang's own writer has neither fixes nor help.

#include "disk/Paths.h"
#include "driver/Json.h"
#include "driver/report/Report.h"
#include "driver/rewrite/FixPlan.h"
#include "driver/select/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

constexpr StringLiteral RootId = "%SRCROOT%";

std::string uriOf(StringRef Path) {
  std::string Uri = sys::path::is_absolute(Path) ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Uri;
}

/// In a message, {0} is a placeholder and [a](1) is a link.
json::Object messageOf(StringRef Text) {
  bool LooksLikeLink = Text.contains("](");
  std::string Literal;
  for (char C : asUtf8(Text)) {
    if (C == '{' || C == '}')
      Literal += C;
    else if (LooksLikeLink && (C == '[' || C == ']'))
      Literal += '\\';
    Literal += C;
  }
  return json::Object{{"text", Literal}};
}

class SarifWriter {
public:
  explicit SarifWriter(const Report &R) : R(R) {}

  json::Object run() {
    json::Array Results;
    for (auto [F, Fingerprint] : zip(R.warnings(), uniqueFingerprintsOf(R)))
      Results.push_back(result(*F, Fingerprint));
    json::Object Driver{{"name", "cuda-tidy"},
                        {"version", CUDA_TIDY_VERSION},
                        {"rules", std::move(Rules)}};
    std::string RootUri = uriOf(StringRef(R.Root).rtrim('/').str() + "/");
    return json::Object{
        {"tool", json::Object{{"driver", std::move(Driver)}}},
        {"invocations", json::Array{invocation()}},
        {"originalUriBaseIds",
         json::Object{{RootId, json::Object{{"uri", RootUri}}}}},
        {"columnKind", "unicodeCodePoints"},
        {"results", std::move(Results)}};
  }

private:
  json::Object artifact(StringRef File) const {
    json::Object Artifact{{"uri", uriOf(R.pathOf(File))}};
    if (isWithin(File, R.Root))
      Artifact["uriBaseId"] = RootId;
    return Artifact;
  }

  json::Object region(const Span &Bytes) const {
    Position Start = R.startOf(Bytes), End = R.endOf(Bytes);
    return json::Object{{"startLine", Start.Line},
                        {"startColumn", Start.CodePoint},
                        {"endLine", End.Line},
                        {"endColumn", End.CodePoint}};
  }

  json::Object location(const Message &M) const {
    if (M.Place.File.empty())
      return {};
    Span Shown = M.Place;
    for (const Span &Highlight : M.Highlights)
      if (Highlight.File == Shown.File && Highlight.Offset == Shown.Offset)
        Shown = Highlight;
    return json::Object{
        {"physicalLocation",
         json::Object{{"artifactLocation", artifact(Shown.File)},
                      {"region", region(Shown)}}}};
  }

  json::Object fix(const Message &M) const {
    std::map<std::string, json::Array> ByFile;
    for (const Edit &E : M.Fix) {
      // Columns mean little in a file of unknown encoding.
      json::Object Deleted = region(E.Old);
      Deleted["byteOffset"] = E.Old.Offset;
      Deleted["byteLength"] = E.Old.Length;
      ByFile[E.Old.File].push_back(json::Object{
          {"deletedRegion", std::move(Deleted)},
          {"insertedContent",
           json::Object{{"text", textOf(E, R.Texts[E.Old.File])}}}});
    }
    json::Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(
          json::Object{{"artifactLocation", artifact(File)},
                       {"replacements", std::move(Replacements)}});
    return json::Object{{"description", messageOf(M.Text)},
                        {"artifactChanges", std::move(Changes)}};
  }

  json::Object result(const Finding &F, const std::string &Fingerprint) {
    json::Array Related, Fixes;
    for (auto [Index, Note] : enumerate(F.Notes)) {
      json::Object Location = location(Note);
      Location["id"] = Index + 1;
      Location["message"] = messageOf(Note.Text);
      Related.push_back(std::move(Location));
    }
    if (const Message *Carrier = F.fix(/*FromNotes=*/true);
        Carrier && fitsJson(Carrier->Fix))
      Fixes.push_back(fix(*Carrier));
    return json::Object{{"ruleId", F.Check},
                        {"ruleIndex", ruleIndex(F)},
                        {"level", byPriority(F, "error", "warning", "note")},
                        {"message", messageOf(F.Main.Text)},
                        {"locations", json::Array{location(F.Main)}},
                        {"relatedLocations", std::move(Related)},
                        {"partialFingerprints",
                         json::Object{{"cudaTidyStatement/v1", Fingerprint}}},
                        {"fixes", std::move(Fixes)}};
  }

  size_t ruleIndex(const Finding &F) {
    auto [It, IsNew] = RuleIndices.try_emplace(F.Check, Rules.size());
    if (!IsNew)
      return It->second;
    json::Object Rule{{"id", F.Check}};
    if (const std::optional<kb::Entry> Entry = entryOf(F)) {
      Rule["shortDescription"] =
          messageOf(Entry->headline().in(kb::Language::English));
      Rule["fullDescription"] =
          messageOf(Entry->RootCause.in(kb::Language::English));
      Rule["help"] = messageOf(helpFrom(*Entry));
    }
    Rules.push_back(std::move(Rule));
    return It->second;
  }

  json::Object invocation() const {
    json::Array Notifications;
    for (const Failure &F : R.Failures) {
      json::Object File{{"physicalLocation",
                         json::Object{{"artifactLocation", artifact(F.File)}}}};
      Notifications.push_back(
          json::Object{{"level", "error"},
                       {"message", messageOf("not analysed: " + F.Cause)},
                       {"locations", json::Array{std::move(File)}}});
    }
    return json::Object{
        {"executionSuccessful", R.Failures.empty()},
        {"toolExecutionNotifications", std::move(Notifications)}};
  }

  const Report &R;
  json::Array Rules;
  StringMap<size_t> RuleIndices;
};

} // namespace

void writeSarif(const Report &R, raw_ostream &Out) {
  Out << formatJson(json::Object{
      {"$schema",
       "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
       "sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", json::Array{SarifWriter(R).run()}}});
}

} // namespace cuda_tidy::driver
