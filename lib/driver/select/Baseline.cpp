#include "driver/select/Baseline.h"

#include "driver/Json.h"
#include "driver/select/Fingerprint.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr int64_t Version = 1;
constexpr StringLiteral VersionKey = "cuda-tidy-baseline";

static bool fromJSON(const json::Value &Value, BaselineEntry &E,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("path", E.Path) && Fields.map("check", E.Check) &&
         Fields.map("fingerprint", E.Fingerprint) &&
         Fields.mapOptional("message", E.Message);
}

static json::Value toJSON(const BaselineEntry &E) {
  return json::Object{{"path", E.Path},
                      {"check", E.Check},
                      {"fingerprint", E.Fingerprint},
                      {"message", E.Message}};
}

namespace {
struct Document {
  int64_t Version = 0;
  std::vector<BaselineEntry> Entries;
};

bool fromJSON(const json::Value &Value, Document &D, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map(VersionKey, D.Version) &&
         (D.Version != Version || Fields.map("findings", D.Entries));
}
} // namespace

Expected<Baseline> Baseline::load(StringRef Path) {
  Expected<std::string> Text = readDocument(Path);
  if (!Text)
    return Text.takeError();
  Expected<Baseline> Parsed = parse(*Text);
  if (!Parsed)
    return createFileError(Path, Parsed.takeError());
  return Parsed;
}

Expected<Baseline> Baseline::parse(StringRef Json) {
  Expected<Document> Parsed = parseJson<Document>(Json, "baseline");
  if (!Parsed)
    return createStringError("not a baseline: " + toString(Parsed.takeError()));
  if (Parsed->Version != Version)
    return createStringError("a baseline of version " + Twine(Parsed->Version) +
                             ", and this cuda-tidy reads version " +
                             Twine(Version));
  Baseline Known;
  Known.Entries = std::move(Parsed->Entries);
  return Known;
}

std::string Baseline::text() const {
  return formatJson(
      json::Object{{VersionKey, Version}, {"findings", json::Array(Entries)}});
}

void Baseline::update(const Report &R, Coverage Covers) {
  std::vector<BaselineEntry> Found;
  StringSet<> Fingerprints;
  for (auto [F, OfMembers] : zip(R.warnings(), fingerprintsOf(R)))
    for (auto [Member, Fingerprint] : zip(F->members(), OfMembers)) {
      Found.push_back({asUtf8(R.pathOf(Member->Place.File)), F->Check,
                       Fingerprint, asUtf8(Member->Text)});
      Fingerprints.insert(Fingerprint);
    }
  erase_if(Entries, [&](const BaselineEntry &E) {
    return Covers(E) || Fingerprints.contains(E.Fingerprint);
  });
  append_range(Entries, Found);
  stable_sort(Entries, [](const BaselineEntry &A, const BaselineEntry &B) {
    return A.Path < B.Path;
  });
}

std::vector<BaselineEntry> Baseline::subtractFrom(Report &R,
                                                  Coverage Covers) const {
  StringMap<int> Unmatched;
  for (const BaselineEntry &E : Entries)
    ++Unmatched[E.Fingerprint];

  const auto Fingerprints = fingerprintsOf(R);
  const StringMap<std::string> Aliases = aliasesOf(R);
  auto OfMembers = Fingerprints.begin();
  std::vector<Finding> New;
  for (Finding &F : R.Findings) {
    bool IsNew = F.Level != Severity::Warning;
    if (!IsNew)
      for (const std::string &Own : *OfMembers++) {
        const bool ByAlias = Unmatched[Own] <= 0 && Aliases.contains(Own);
        IsNew |= Unmatched[ByAlias ? Aliases.at(Own) : Own]-- <= 0;
      }
    if (IsNew)
      New.push_back(std::move(F));
  }
  R.Findings = std::move(New);

  std::vector<BaselineEntry> Stale;
  for (const BaselineEntry &E : Entries)
    if (Unmatched[E.Fingerprint]-- > 0 && Covers(E))
      Stale.push_back(E);
  return Stale;
}

} // namespace cuda_tidy::driver
