#include "driver/select/Baseline.h"

#include "driver/Json.h"
#include "driver/select/Fingerprint.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr int64_t Version = 2;
constexpr StringLiteral VersionKey = "cuda-tidy-baseline";

static bool fromJSON(const json::Value &Value, BaselineEntry &E,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("path", E.Path) && Fields.map("check", E.Check) &&
         Fields.map("fingerprint", E.Fingerprint) &&
         Fields.mapOptional("message", E.Message) &&
         Fields.mapOptional("whole", E.IsWhole);
}

static json::Value toJSON(const BaselineEntry &E) {
  json::Object Fields{{"path", E.Path},
                      {"check", E.Check},
                      {"fingerprint", E.Fingerprint},
                      {"message", E.Message}};
  if (E.IsWhole)
    Fields["whole"] = true;
  return Fields;
}

namespace {
struct Document {
  int64_t Version = 0;
  std::vector<BaselineEntry> Entries;
};

bool fromJSON(const json::Value &Value, Document &D, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map(VersionKey, D.Version) &&
         (D.Version < 1 || D.Version > Version ||
          Fields.map("findings", D.Entries));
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
  if (Parsed->Version < 1 || Parsed->Version > Version)
    return createStringError("a baseline of version " + Twine(Parsed->Version) +
                             ", and this cuda-tidy reads versions 1 to " +
                             Twine(Version));
  Baseline Known;
  Known.Entries = std::move(Parsed->Entries);
  for (BaselineEntry &E : Known.Entries)
    E.IsWhole |= Parsed->Version == 1;
  return Known;
}

std::string Baseline::text() const {
  return formatJson(
      json::Object{{VersionKey, Version}, {"findings", json::Array(Entries)}});
}

void Baseline::update(const Report &R, Coverage Covers) {
  std::vector<BaselineEntry> Found;
  StringSet<> Fingerprints;
  Fingerprinter Digests(R);
  for (const Finding *F : R.warnings())
    for (const Message *Member : F->members()) {
      Fingerprints.insert(Digests.of(*F, Member->Place));
      for (const Span &Fault : Member->faults()) {
        const auto Note = find_if(
            F->Notes, [&](const Message &M) { return M.Place == Fault; });
        const Message &Says =
            Fault == Member->Place || Note == F->Notes.end() ? *Member : *Note;
        Found.push_back({asUtf8(R.pathOf(Fault.File)), F->Check,
                         Digests.of(*F, Fault), asUtf8(Says.Text)});
        Fingerprints.insert(Found.back().Fingerprint);
      }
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
  std::map<std::pair<std::string, bool>, int> Unmatched;
  for (const BaselineEntry &E : Entries)
    ++Unmatched[{E.Fingerprint, E.IsWhole}];

  Fingerprinter Digests(R);
  const auto IsKnown = [&](const Finding &F, const Message *Member) {
    const auto Take = [&](const Span &Place, bool IsWhole) {
      int &Left = Unmatched[{Digests.of(F, Place), IsWhole}];
      const bool Found = Left > 0;
      Left -= Found;
      return Found;
    };
    // Any of its places may have been the one that led it.
    size_t Whole = !is_contained(Member->faults(), Member->Place) &&
                   Take(Member->Place, true),
           Missing = 0;
    for (const Span &Fault : Member->faults()) {
      if (Take(Fault, false))
        continue;
      ++(Take(Fault, true) ? Whole : Missing);
    }
    return Whole > 0 || Missing == 0;
  };
  erase_if(R.Findings, [&](const Finding &F) {
    return F.Level == Severity::Warning &&
           count_if(F.members(), [&](const Message *Member) {
             return !IsKnown(F, Member);
           }) == 0;
  });

  std::vector<BaselineEntry> Stale;
  for (const BaselineEntry &E : Entries)
    if (Unmatched[{E.Fingerprint, E.IsWhole}]-- > 0 && Covers(E))
      Stale.push_back(E);
  return Stale;
}

} // namespace cuda_tidy::driver
