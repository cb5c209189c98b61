#include "driver/report/Report.h"

#include "disk/Paths.h"
#include "kb/UserKnowledge.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::string Report::pathOf(StringRef File) const {
  return relativeTo(Root, File);
}

Position Report::startOf(const Span &Place) const {
  return Texts[Place.File].positionOf(Place.Offset);
}

Position Report::endOf(const Span &Place) const {
  return Texts[Place.File].positionOf(Place.end());
}

std::vector<const Finding *> Report::warnings() const {
  std::vector<const Finding *> Warnings;
  for (const Finding &F : Findings)
    if (F.Level == Severity::Warning)
      Warnings.push_back(&F);
  return Warnings;
}

const Finding *Report::mostUrgent() const {
  const std::vector<const Finding *> All = warnings();
  const auto First = std::ranges::min_element(All, {}, [](const Finding *F) {
    return std::tuple(F->Ranked.Is, F->Ranked.IsLowerBound, F->Ranked.Bytes);
  });
  return First == All.end() ? nullptr : *First;
}

StringRef byPriority(const Finding &F, StringRef High, StringRef Normal,
                     StringRef Low) {
  return std::array{High, Normal, Low}[to_underlying(F.Ranked.Is)];
}

std::optional<kb::Entry> entryOf(const Finding &F) {
  auto Known = expectedToOptional(kb::knowledgeIn(parentOf(F.Main.Place.File)));
  const kb::Entry *Entry = Known ? (*Known)->entry(F.Entry) : nullptr;
  return Entry ? std::optional(*Entry) : std::nullopt;
}

std::string helpFrom(const kb::Entry &Entry) {
  auto English = [](const kb::Localized &Text) {
    return Text.in(kb::Language::English);
  };
  std::string Help =
      English(Entry.headline()) + "\n\n" + English(Entry.RootCause) + "\n";
  for (auto [Title, List] : {std::pair("What helps", &Entry.Workarounds),
                             std::pair("What does not", &Entry.DeadEnds)}) {
    if (!List->empty())
      Help += "\n" + std::string(Title) + ":\n";
    for (const kb::Advice &Advice : *List)
      Help += "- " + English(Advice.Action) + "\n";
  }
  return Help + "\nMore: cuda-tidy explain " + Entry.Id;
}

ArrayRef<ReportFormat> reportFormats() {
  static constexpr ReportFormat Formats[] = {
      {"text", writeText},     {"json", writeJson},     {"sarif", writeSarif},
      {"github", writeGitHub}, {"gitlab", writeGitLab}, {"html", writeHtml},
  };
  return Formats;
}

} // namespace cuda_tidy::driver
