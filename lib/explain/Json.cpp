#include "explain/Json.h"

#include "kb/Text.h"
#include "kb/YamlReader.h"

using namespace llvm;
using llvm::json::Array;
using llvm::json::Object;

namespace cuda_tidy::explain {
namespace {

json::Value textOrNull(const std::string &Text) {
  return Text.empty() ? json::Value(nullptr) : Text;
}

Object
withTexts(Object Fields,
          std::initializer_list<std::pair<StringRef, kb::Localized>> Texts) {
  for (const auto &[Key, Text] : Texts) {
    Fields[Key] = Text.English;
    Fields[(Key + "_zh").str()] = textOrNull(Text.Chinese);
  }
  return Fields;
}

template <typename Range, typename Conversion>
Array arrayOf(const Range &Items, Conversion Convert) {
  Array Result;
  for (const auto &Item : Items)
    Result.push_back(Convert(Item));
  return Result;
}

Array patternsJson(ArrayRef<kb::Pattern> Patterns) {
  return arrayOf(Patterns, std::mem_fn(&kb::Pattern::Source));
}

Array adviceJson(ArrayRef<kb::Advice> All, StringRef DetailKey) {
  return arrayOf(All, [&](const kb::Advice &Advice) {
    return withTexts(Object{{"condition", textOrNull(Advice.Condition)},
                            {"example", textOrNull(Advice.Example)},
                            {"sources", Advice.Sources}},
                     {{"action", Advice.Action}, {DetailKey, Advice.Detail}});
  });
}

Object versionJson(const kb::AffectedVersion &Version) {
  return Object{{"version", Version.Name},
                {"status", textOrNull(Version.Status)},
                {"introduced", textOrNull(Version.Introduced)},
                {"deprecated", textOrNull(Version.Deprecated)},
                {"removed", textOrNull(Version.Removed)},
                {"behavior_change", textOrNull(Version.BehaviorChange)}};
}

Object relatedJson(ArrayRef<kb::RelatedError> All) {
  Object Graph;
  for (const kb::RelatedError &Related : All)
    Graph.try_emplace(Related.Relation, Array())
        .first->second.getAsArray()
        ->push_back(withTexts(Object{{"error_id", Related.Name}},
                              {{"distinction", Related.Note}}));
  return Graph;
}

Object entrySummary(const kb::Entry &Entry) {
  return withTexts(
      Object{{"id", Entry.Id},
             {"checks", Entry.Checks},
             {"defined_at",
              textOrNull(Entry.Builtin ? "" : kb::printable(Entry.Place))}},
      {{"title", Entry.headline()}});
}

Object checkSummary(const kb::Check &Check) {
  return withTexts(Object{{"name", Check.Name},
                          {"kind", Check.IsDefect ? "defect" : "hazard"},
                          {"entry", Check.Entry}},
                   {{"summary", Check.Summary}});
}

Object argumentJson(const RefusedArgument &Argument) {
  return withTexts(
      Object{{"routine", Argument.Routine}, {"parameter", Argument.Parameter}},
      {{"explanation", Argument.Explanation}});
}

Object evidenceJson(const Evidence &Found) {
  return Object{{"line", Found.Seen.Line},
                {"text", Found.Seen.Text},
                {"arguments", arrayOf(Found.Arguments, argumentJson)}};
}

Object candidateJson(const Candidate &Match) {
  Object Result = entrySummary(*Match.Entry);
  Result["matched"] = Match.OwnMessage ? "message" : "symptom";
  Result["evidence"] = arrayOf(Match.Found, evidenceJson);
  return Result;
}

} // namespace

Object indexJson(const kb::Knowledge &Known) {
  return Object{
      {"entries", arrayOf(make_second_range(Known.Entries), entrySummary)},
      {"checks",
       arrayOf(make_second_range(kb::builtinChecks()), checkSummary)}};
}

Object entryJson(const kb::Entry &Entry) {
  Object BySystem;
  for (const auto &[System, Remark] : Entry.BySystem)
    BySystem[System] = Remark;
  const auto Verification = [](const kb::Verification &Each) {
    return withTexts({}, {{"claim", Each.Claim}, {"how", Each.How}});
  };
  return withTexts(
      Object{{"id", Entry.Id},
             {"aliases", Entry.Aliases},
             {"tags", Entry.Tags},
             {"error_code", textOrNull(Entry.ErrorCode)},
             {"regex", patternsJson(Entry.Patterns)},
             {"symptoms", patternsJson(Entry.Symptoms)},
             {"checks", Entry.Checks},
             {"versions", arrayOf(Entry.Versions, versionJson)},
             {"os_specific", std::move(BySystem)},
             {"dead_ends", adviceJson(Entry.DeadEnds, "why_fails")},
             {"workarounds", adviceJson(Entry.Workarounds, "how")},
             {"transition_graph", relatedJson(Entry.Related)},
             {"official_doc_url", textOrNull(Entry.DocumentationUrl)},
             {"official_doc_section", textOrNull(Entry.DocumentationSection)},
             {"verification", arrayOf(Entry.Verified, Verification)}},
      {{"title", Entry.Title},
       {"signature", Entry.Signature},
       {"root_cause", Entry.RootCause},
       {"other_causes", Entry.OtherCauses}});
}

Object checkJson(const kb::Check &Check) {
  Object Result = checkSummary(Check);
  Result["example"] = Check.Example;
  Result["corrected"] = Check.Corrected;
  Result["fix_on"] = Check.FixIsSafe ? "warning" : "note";
  Result["strict_example"] = textOrNull(Check.StrictExample);
  Result["limits"] = arrayOf(Check.Limits, [](const kb::Localized &Limit) {
    return withTexts({}, {{"text", Limit}});
  });
  return withTexts(std::move(Result), {{"finds", Check.Finds},
                                       {"why", Check.Why},
                                       {"fix", Check.Fix},
                                       {"strict_mode", Check.StrictMode}});
}

Object candidatesJson(ArrayRef<Candidate> Candidates) {
  return Object{{"candidates", arrayOf(Candidates, candidateJson)}};
}

void printJson(Object Document, raw_ostream &Out) {
  Document["version"] = kb::FormatVersion;
  json::OStream(Out, /*IndentSize=*/2).value(std::move(Document));
  Out << '\n';
}

} // namespace cuda_tidy::explain
