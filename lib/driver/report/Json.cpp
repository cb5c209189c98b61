// Findings as JSON of our own, which docs/command.md describes.

#include "driver/Json.h"
#include "driver/report/Report.h"
#include "driver/rewrite/FixPlan.h"
#include "driver/select/Fingerprint.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr int Version = 1;

static json::Object describe(const Message &M, const Report &R) {
  json::Array Edits;
  for (const Edit &E : fitsJson(M.Fix) ? ArrayRef(M.Fix) : ArrayRef<Edit>())
    Edits.push_back(json::Object{{"path", asUtf8(R.pathOf(E.Old.File))},
                                 {"offset", E.Old.Offset},
                                 {"length", E.Old.Length},
                                 {"text", textOf(E, R.Texts[E.Old.File])}});
  Position Start = R.startOf(M.Place);
  return json::Object{{"path", asUtf8(R.pathOf(M.Place.File))},
                      {"line", Start.Line},
                      {"column", Start.Column},
                      {"message", asUtf8(M.Text)},
                      {"fix", std::move(Edits)}};
}

void writeJson(const Report &R, raw_ostream &Out) {
  json::Array Findings, Errors;
  for (auto [F, Fingerprint] : zip(R.warnings(), uniqueFingerprintsOf(R))) {
    json::Object Described = describe(F->Main, R);
    Described["check"] = F->Check;
    Described["entry"] = asUtf8(F->entry());
    Described["fingerprint"] = Fingerprint;
    json::Array Notes;
    for (const Message &Note : F->Notes)
      Notes.push_back(describe(Note, R));
    Described["notes"] = std::move(Notes);
    Findings.push_back(std::move(Described));
  }
  for (const Failure &F : R.Failures)
    Errors.push_back(json::Object{{"path", asUtf8(R.pathOf(F.File))},
                                  {"message", asUtf8(F.Cause)}});
  Out << formatJson(json::Object{{"version", Version},
                                 {"findings", std::move(Findings)},
                                 {"errors", std::move(Errors)}});
}

} // namespace cuda_tidy::driver
