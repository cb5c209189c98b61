#include "kb/Yaml.h"

#include "kb/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include <map>
#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

using Kind = YamlNode::Kind;

/// Builds the tree from events, not from YAML::Load's result, in which an alias
/// may be a cycle. It stops the parser the only way there is: by throwing.
class TreeBuilder : public YAML::EventHandler {
public:
  YamlNode Root;

  void OnDocumentStart(const YAML::Mark &At) override {
    if (std::exchange(Started, true))
      throw YAML::ParserException(At, "unexpected text after the document; a "
                                      "file holds only one");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark &At, YAML::anchor_t Anchor) override {
    add(At, Anchor, {});
  }
  void OnScalar(const YAML::Mark &At, const std::string &,
                YAML::anchor_t Anchor, const std::string &Text) override {
    add(At, Anchor, {.Shape = Kind::Scalar, .Text = Text});
  }
  void OnAlias(const YAML::Mark &At, YAML::anchor_t Anchor) override {
    const auto Found = Anchored.find(Anchor);
    if (Found == Anchored.end())
      throw YAML::ParserException(At, "an alias refers to what contains it");
    charge(At, Found->second, Open.size());
    attach(At, Found->second);
  }

  void OnSequenceStart(const YAML::Mark &At, const std::string &,
                       YAML::anchor_t Anchor,
                       YAML::EmitterStyle::value) override {
    open(At, Anchor, Kind::List);
  }
  void OnMapStart(const YAML::Mark &At, const std::string &,
                  YAML::anchor_t Anchor, YAML::EmitterStyle::value) override {
    open(At, Anchor, Kind::Map);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

private:
  struct Collection {
    YAML::Mark Start;
    YAML::anchor_t Anchor;
    YamlNode Node;
    /// In a map, the key that waits for its value.
    std::optional<YamlNode> Key;
    StringSet<> Keys;
  };

  void charge(const YAML::Mark &At, const YamlNode &Node, size_t Depth) {
    Bytes += Node.Key.size() + Node.Text.size();
    if (Depth > MaxNesting)
      throw YAML::ParserException(
          At, "nested deeper than " + std::to_string(MaxNesting) + " levels");
    if (++Values > MaxValues || Bytes > MaxExpandedBytes)
      throw YAML::ParserException(
          At, "more than " + std::to_string(MaxValues) + " values or " +
                  std::to_string(MaxExpandedBytes >> 20) +
                  " MiB of text, with aliases expanded");
    for (const YamlNode &Child : Node.Children)
      charge(At, Child, Depth + 1);
  }

  void add(const YAML::Mark &At, YAML::anchor_t Anchor, YamlNode Node) {
    charge(At, Node, Open.size());
    remember(Anchor, Node);
    attach(At, std::move(Node));
  }

  void open(const YAML::Mark &At, YAML::anchor_t Anchor, Kind Shape) {
    Open.push_back({At, Anchor, {.Shape = Shape}});
    charge(At, Open.back().Node, Open.size());
  }

  void close() {
    Collection Done = std::move(Open.back());
    Open.pop_back();
    remember(Done.Anchor, Done.Node);
    attach(Done.Start, std::move(Done.Node));
  }

  void remember(YAML::anchor_t Anchor, const YamlNode &Node) {
    if (Anchor != YAML::NullAnchor)
      Anchored[Anchor] = Node;
  }

  void attach(const YAML::Mark &At, YamlNode Node) {
    Node.Line = At.line + 1;
    if (Open.empty()) {
      Root = std::move(Node);
      return;
    }
    Collection &Parent = Open.back();
    if (Parent.Node.Shape == Kind::Map && !Parent.Key) {
      if (Node.Shape != Kind::Scalar)
        throw YAML::ParserException(At, "a key must be text");
      if (!Parent.Keys.insert(Node.Text).second)
        throw YAML::ParserException(At, "duplicate key '" + Node.Text + "'");
      Parent.Key = std::move(Node);
      return;
    }
    if (std::optional<YamlNode> Key = std::exchange(Parent.Key, {})) {
      Node.Key = std::move(Key->Text);
      Node.Line = Key->Line;
    }
    Parent.Node.Children.push_back(std::move(Node));
  }

  std::vector<Collection> Open;
  std::map<YAML::anchor_t, YamlNode> Anchored;
  size_t Values = 0, Bytes = 0;
  bool Started = false;
};

std::string withLineFeeds(StringRef Text) {
  std::string Result;
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] != '\r')
      Result += Text[At];
    else if (!Text.substr(At).starts_with("\r\n"))
      Result += '\n';
  return Result;
}

/// JSON spells a character above U+FFFF as two escapes, which yaml-cpp refuses.
std::string withoutSurrogatePairs(StringRef Json) {
  constexpr size_t PairLength = 12;
  std::string Result;
  while (!Json.empty()) {
    const StringRef Pair = Json.take_front(PairLength);
    if (Pair.starts_with_insensitive("\\ud") &&
        Pair.substr(PairLength / 2).starts_with_insensitive("\\ud"))
      if (auto Character = expectedToOptional(
              json::parse<std::string>(("\"" + Pair + "\"").str()))) {
        Result += *Character;
        Json = Json.substr(PairLength);
        continue;
      }
    const size_t Length = Json.front() == '\\' ? 2 : 1;
    Result += Json.take_front(Length);
    Json = Json.substr(Length);
  }
  return Result;
}

/// yaml-cpp names the token at which it gave up, which may be lines later.
std::string likelyCause(StringRef Text, int FaultLine) {
  const bool IsBlock = !Text.ltrim().starts_with("{");
  int Number = 0;
  for (const StringRef Line : split(Text, '\n')) {
    ++Number;
    if (Number < FaultLine - 2 || Number > FaultLine)
      continue;
    const StringRef Content = Line.ltrim();
    const StringRef Indent = Line.drop_back(Content.size());
    for (const auto &[Applies, Cause] :
         {std::pair{Content.starts_with("```"), "is a Markdown fence"},
          {Content.starts_with("//"), "is a comment, which must begin with #"},
          {IsBlock && Indent.contains('\t'), "is indented with a tab"},
          {Line.contains(NoBreakSpace), "has a no-break space"}})
      if (Applies)
        return "; line " + std::to_string(Number) + " " + Cause;
  }
  return "";
}

} // namespace

const YamlNode &YamlNode::operator[](StringRef Name) const {
  static const YamlNode Missing;
  if (Shape == Kind::Map)
    for (const YamlNode &Child : Children)
      if (Child.Key == Name)
        return Child;
  return Missing;
}

Error faultAt(const Twine &Place, const Twine &Cause) {
  constexpr size_t MaxLength = 600;
  std::string Reason = Cause.str();
  if (Reason.size() > MaxLength)
    Reason = Reason.substr(0, MaxLength) + "...";
  std::string Message = printable((Place + ": " + Reason).str());
  std::replace(Message.begin(), Message.end(), '\n', ' ');
  return createStringError(Message);
}

Expected<YamlNode> parseYaml(StringRef File, StringRef Bytes) {
  if (Bytes.size() > MaxFileBytes)
    return faultAt(File + ":1",
                   "larger than " + Twine(MaxFileBytes >> 20) + " MiB");
  std::string Converted;
  std::string Text = withLineFeeds(asUtf8(Bytes, Converted));
  if (size_t Bad = Text.find('\0');
      Bad != std::string::npos || !json::isUTF8(Text, &Bad))
    return faultAt(File + ":" +
                       Twine(StringRef(Text).take_front(Bad).count('\n') + 1),
                   "not UTF-8 text; save the file as UTF-8");
  if (File.ends_with_insensitive(".json"))
    Text = withoutSurrogatePairs(Text);

  if (!Text.ends_with('\n'))
    Text += '\n';
  // yaml-cpp accepts an unclosed quote if the text ends in a line feed.
  std::istringstream Stream(Text + "#");
  TreeBuilder Builder;
  try {
    YAML::Parser Parser(Stream);
    while (Parser.HandleNextDocument(Builder)) {
    }
  } catch (const YAML::Exception &Fault) {
    const int Line = std::clamp<int>(Fault.mark.line + 1, 1, count(Text, '\n'));
    return faultAt(File + ":" + Twine(Line),
                   Fault.msg == YAML::ErrorMsg::EOF_IN_SCALAR
                       ? "the file ends inside a quote that is never closed"
                       : Fault.msg + likelyCause(Text, Line));
  }
  return std::move(Builder.Root);
}

} // namespace cuda_tidy::kb
