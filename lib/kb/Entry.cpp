#include "kb/Entry.h"

#include "kb/Check.h"
#include "kb/NearNames.h"
#include "kb/YamlReader.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

constexpr size_t MaxPatterns = 64;

/// What generated records say about themselves. Their rates and confidence are
/// not measurements, so these keys are accepted and never shown.
constexpr StringRef Bookkeeping[] = {
    "domain",         "category",     "subcategory",      "root_cause_type",
    "confidence",     "resolvable",   "fix_success_rate", "first_seen",
    "last_confirmed", "last_updated", "evidence_count",   "verification_tier",
    "locale"};

/// An id ends up inside a warning's "(kb: ID)" and on a command line.
bool isId(StringRef Id) {
  return !Id.empty() && Id.size() <= 200 && isAlnum(Id.front()) &&
         all_of(Id, [](char Letter) {
           return isAlnum(Letter) || StringRef("/._-").contains(Letter);
         });
}

class EntryReader {
public:
  explicit EntryReader(YamlReader &Read) : Read(Read) {}

  Entry entry(const YamlNode &Node) {
    expectKeys(Node);
    Entry Result{.Id = Read.text(Node["id"]),
                 .Place = Read.placeOf(Node["id"]),
                 .Aliases = Read.texts(Node["aliases"]),
                 .Tags = Read.texts(Node["tags"]),
                 .Title = Read.localized(Node, "title"),
                 .Signature = Read.localized(Node, "signature"),
                 .ErrorCode = Read.text(Node["error_code"]),
                 .Patterns = patterns(Node["regex"]),
                 .Symptoms = patterns(Node["symptoms"]),
                 .RootCause = Read.localized(Node, "root_cause"),
                 .OtherCauses = Read.localized(Node, "other_causes"),
                 .Checks = checks(Node["checks"]),
                 .DocumentationUrl = Read.text(Node["official_doc_url"]),
                 .DocumentationSection =
                     Read.text(Node["official_doc_section"])};
    if (!isId(Result.Id))
      Read.fail(Node["id"], "id '" + Result.Id +
                                "' must begin with a letter or digit, and have "
                                "at most 200 of those and / . _ -");
    if (Result.Patterns.empty() && !Node["signature"].isNull())
      addPattern(Node["signature"], Regex::escape(Result.Signature.English),
                 Result.Patterns);
    for (const YamlNode &Item : Read.list(Node["versions"]))
      Result.Versions.push_back(version(Item));
    for (const YamlNode &Item : Read.map(Node["os_specific"]))
      Result.BySystem.emplace_back(Item.Key, flatten(Item));
    for (const YamlNode &Item : Read.list(Node["dead_ends"]))
      Result.DeadEnds.push_back(advice(Item, "why_fails", "fail_rate"));
    Result.Workarounds = workarounds(Node);
    Result.Related = related(Node["transition_graph"]);
    for (const YamlNode &Item : Read.list(Node["verification"])) {
      Read.expectKeys(Item, {"claim", "how"}, {"claim_zh", "how_zh"});
      Result.Verified.push_back(
          {Read.localized(Item, "claim"), Read.localized(Item, "how")});
    }
    return Result;
  }

private:
  void expectKeys(const YamlNode &Node) {
    // A record has no version, and is read as the first.
    if (!Node["version"].isNull())
      Read.expectVersion(Node);
    SmallVector<StringRef> Optional(std::begin(Bookkeeping),
                                    std::end(Bookkeeping));
    Optional.append({"$schema", "version", "aliases", "tags", "title",
                     "title_zh", "signature", "signature_zh", "error_code",
                     "regex", "symptoms", "checks", "versions", "os_specific"});
    Optional.append({"root_cause_zh", "other_causes", "other_causes_zh",
                     "dead_ends", "workarounds", "workarounds_zh",
                     "transition_graph", "official_doc_url",
                     "official_doc_section", "verification"});
    Read.expectKeys(Node, {"id", "root_cause"}, Optional);
    Read.text(Node["$schema"]);
    for (const StringRef Key : Bookkeeping)
      Read.text(Node[Key]);
  }

  void addPattern(const YamlNode &At, StringRef Source,
                  std::vector<Pattern> &Into) {
    if (Into.size() == MaxPatterns)
      Read.fail(At, "more than " + Twine(MaxPatterns) + " patterns");
    if (Read.failed())
      return;
    Expected<Pattern> Parsed = Pattern::parse(Source);
    if (!Parsed)
      Read.fail(At, "bad pattern: " + toString(Parsed.takeError()) + ": '" +
                        Source + "'");
    else if (Read.spend(At, Parsed->Size))
      Into.push_back(std::move(*Parsed));
  }

  std::vector<Pattern> patterns(const YamlNode &Node) {
    std::vector<Pattern> Result;
    for (const YamlNode &Item : Read.oneOrMany(Node))
      addPattern(Item, Read.text(Item), Result);
    return Result;
  }

  /// Checks of other modules may be named too; only ours can be verified.
  std::vector<std::string> checks(const YamlNode &Node) {
    const auto Ours =
        to_vector_of<StringRef>(make_first_range(builtinChecks()));
    for (const YamlNode &Item : Read.oneOrMany(Node)) {
      const StringRef Name = Item.Text;
      if (!Read.failed() && (!isId(Name) || (Name.starts_with("cuda-") &&
                                             !is_contained(Ours, Name))))
        Read.fail(Item,
                  "there is no check '" + Name + "'" + suggestion(Name, Ours));
    }
    return Read.texts(Node);
  }

  AffectedVersion version(const YamlNode &Node) {
    if (Node.Shape == YamlNode::Kind::Scalar)
      return {Node.Text};
    Read.expectKeys(
        Node, {"version"},
        {"status", "introduced", "deprecated", "removed", "behavior_change"});
    return {Read.text(Node["version"]),    Read.text(Node["status"]),
            Read.text(Node["introduced"]), Read.text(Node["deprecated"]),
            Read.text(Node["removed"]),    Read.text(Node["behavior_change"])};
  }

  /// Records give a remark as text, or as a structure of their own choosing.
  static std::string flatten(const YamlNode &Node) {
    SmallVector<std::string> Parts;
    for (const YamlNode &Child : Node.Children)
      Parts.push_back((Child.Key.empty() ? "" : Child.Key + ": ") +
                      flatten(Child));
    return Node.Text + join(Parts, "; ");
  }

  Advice advice(const YamlNode &Node, StringRef Detail, StringRef Rate) {
    if (Node.Shape == YamlNode::Kind::Scalar)
      return {.Action = {Node.Text}};
    Read.expectKeys(Node, {"action"},
                    {"action_zh", Detail, (Detail + "_zh").str(), Rate,
                     "condition", "example", "sources"});
    Read.text(Node[Rate]);
    Advice Result{Read.localized(Node, "action"), Read.localized(Node, Detail),
                  Read.text(Node["condition"]), Read.text(Node["example"]),
                  Read.texts(Node["sources"])};
    if (Result.Detail.English == Result.Action.English)
      Result.Detail = {};
    return Result;
  }

  std::vector<Advice> workarounds(const YamlNode &Node) {
    std::vector<Advice> Result;
    for (const YamlNode &Item : Read.list(Node["workarounds"]))
      Result.push_back(advice(Item, "how", "success_rate"));
    std::vector<std::string> Chinese = Read.texts(Node["workarounds_zh"]);
    Result.resize(std::max(Result.size(), Chinese.size()));
    for (auto [Workaround, Action] : zip(Result, Chinese))
      Workaround.Action.Chinese = std::move(Action);
    return Result;
  }

  std::vector<RelatedError> related(const YamlNode &Graph) {
    static constexpr StringRef Relations[] = {
        "leads_to", "preceded_by", "frequently_confused_with", "see_also"};
    Read.expectKeys(Graph, {}, Relations);
    std::vector<RelatedError> Result;
    for (const StringRef Relation : Relations)
      for (const YamlNode &Item : Read.list(Graph[Relation])) {
        if (Item.Shape == YamlNode::Kind::Scalar) {
          Result.push_back({Relation.str(), Item.Text});
          continue;
        }
        Read.expectKeys(
            Item, {"error_id"},
            {"distinction", "distinction_zh", "condition", "probability"});
        Read.text(Item["probability"]);
        const Localized Distinction = Read.localized(Item, "distinction");
        const Localized Condition{Read.text(Item["condition"])};
        Result.push_back({Relation.str(), Read.text(Item["error_id"]),
                          Distinction.empty() ? Condition : Distinction});
      }
    return Result;
  }

  YamlReader &Read;
};

} // namespace

Entry readEntry(YamlReader &Reader, const YamlNode &Node) {
  return EntryReader(Reader).entry(Node);
}

} // namespace cuda_tidy::kb
