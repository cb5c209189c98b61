#include "kb/Yaml.h"

#include "llvm/ADT/STLExtras.h"
#include <yaml-cpp/yaml.h>

using namespace llvm;

namespace cuda_tidy::kb {

const YamlNode &YamlNode::operator[](StringRef Name) const {
  static const YamlNode Missing;
  if (Shape == Kind::Map)
    for (const YamlNode &Child : Children)
      if (Child.Key == Name)
        return Child;
  return Missing;
}

static YamlNode convert(const YAML::Node &Source) {
  YamlNode Node;
  Node.Line = Source.Mark().line + 1;
  if (Source.IsScalar()) {
    Node.Shape = YamlNode::Kind::Scalar;
    Node.Text = Source.Scalar();
  } else if (Source.IsSequence()) {
    Node.Shape = YamlNode::Kind::List;
    for (const YAML::Node &Item : Source)
      Node.Children.push_back(convert(Item));
  } else if (Source.IsMap()) {
    Node.Shape = YamlNode::Kind::Map;
    for (const auto &Pair : Source) {
      YamlNode &Child = Node.Children.emplace_back(convert(Pair.second));
      Child.Key = Pair.first.Scalar();
      Child.Line = Pair.first.Mark().line + 1;
    }
  }
  return Node;
}

Expected<YamlNode> parseYaml(StringRef File, StringRef Text) {
  try {
    return convert(YAML::Load(Text.str()));
  } catch (const YAML::Exception &Fault) {
    return createStringError(File + ":" + Twine(Fault.mark.line + 1) + ": " +
                             Fault.msg);
  }
}

void YamlReader::expectKeys(const YamlNode &Node, ArrayRef<StringRef> Required,
                            ArrayRef<StringRef> Optional) {
  for (const YamlNode &Child : map(Node))
    if (!is_contained(Required, Child.Key) &&
        !is_contained(Optional, Child.Key))
      fail(Child, "unknown key '" + Child.Key + "'");
  for (StringRef Key : Required)
    if (Node[Key].isNull())
      fail(Node, "missing key '" + Key + "'");
}

bool YamlReader::expect(const YamlNode &Node, YamlNode::Kind Shape,
                        StringRef Wanted) {
  if (Node.Shape != Shape && !Node.isNull())
    fail(Node,
         (Node.Key.empty() ? "expected " : "'" + Node.Key + "' must be ") +
             Wanted);
  return Node.Shape == Shape;
}

std::string YamlReader::text(const YamlNode &Node) {
  return expect(Node, YamlNode::Kind::Scalar, "text") ? Node.Text : "";
}

int64_t YamlReader::integer(const YamlNode &Node) {
  int64_t Value = 0;
  if (expect(Node, YamlNode::Kind::Scalar, "a number") &&
      StringRef(Node.Text).getAsInteger(10, Value))
    fail(Node, "'" + Node.Text + "' is not a whole number");
  return Value;
}

bool YamlReader::flag(const YamlNode &Node) {
  if (expect(Node, YamlNode::Kind::Scalar, "true or false") &&
      Node.Text != "true" && Node.Text != "false")
    fail(Node, "'" + Node.Key + "' must be true or false");
  return Node.Text == "true";
}

ArrayRef<YamlNode> YamlReader::list(const YamlNode &Node) {
  if (!expect(Node, YamlNode::Kind::List, "a list"))
    return {};
  return Node.Children;
}

ArrayRef<YamlNode> YamlReader::map(const YamlNode &Node) {
  if (!expect(Node, YamlNode::Kind::Map, "a map"))
    return {};
  for (const YamlNode &Child : Node.Children)
    if (&Node[Child.Key] != &Child)
      fail(Child, "duplicate key '" + Child.Key + "'");
  return Node.Children;
}

std::vector<std::string> YamlReader::texts(const YamlNode &Node) {
  if (Node.Shape == YamlNode::Kind::Scalar)
    return {Node.Text};
  std::vector<std::string> Texts;
  for (const YamlNode &Item : list(Node))
    Texts.push_back(text(Item));
  return Texts;
}

std::string YamlReader::placeOf(const YamlNode &Node) const {
  return File + ":" + std::to_string(Node.Line);
}

void YamlReader::fail(const YamlNode &Node, const Twine &Cause) {
  if (Fault.empty())
    Fault = (placeOf(Node) + ": " + Cause).str();
}

Error YamlReader::takeError() {
  return Fault.empty() ? Error::success() : createStringError(Fault);
}

} // namespace cuda_tidy::kb
