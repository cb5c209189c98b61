#include "kb/YamlReader.h"

#include "kb/NearNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cuda_tidy::kb {

using Kind = YamlNode::Kind;

void YamlReader::expectVersion(const YamlNode &Root) {
  expect(Root, Kind::Map, "a map");
  const YamlNode &Node = Root["version"];
  const int64_t Version = integer(Node);
  if (Node.isNull())
    fail(Root, "missing key 'version'; begin the file with 'version: " +
                   Twine(FormatVersion) + "'");
  else if (Version > FormatVersion)
    fail(Node, "format version " + Twine(Version) +
                   " is newer than this cuda-tidy, which reads " +
                   Twine(FormatVersion));
  else if (Version < 1)
    fail(Node, "there is no format version " + Twine(Version));
}

void YamlReader::expectKeys(const YamlNode &Node, ArrayRef<StringRef> Required,
                            ArrayRef<StringRef> Optional) {
  SmallVector<StringRef> Known(Required);
  append_range(Known, Optional);
  expect(Node, Kind::Map, "a map");
  for (const YamlNode &Child : Node.Children)
    if (!failed() && !is_contained(Known, Child.Key))
      fail(Child,
           "unknown key '" + Child.Key + "'" + suggestion(Child.Key, Known));
  for (const StringRef Key : Required)
    if (Node[Key].isNull())
      fail(Node, "missing key '" + Key + "'");
}

bool YamlReader::expect(const YamlNode &Node, Kind Shape, StringRef Wanted) {
  if (Node.Shape != Shape && !Node.isNull())
    fail(Node,
         (Node.Key.empty() ? "expected " : "'" + Node.Key + "' must be ") +
             Wanted);
  return Node.Shape == Shape;
}

std::string YamlReader::text(const YamlNode &Node) {
  return expect(Node, Kind::Scalar, "text") ? Node.Text : "";
}

int64_t YamlReader::integer(const YamlNode &Node) {
  int64_t Value = 0;
  if (expect(Node, Kind::Scalar, "a number") &&
      StringRef(Node.Text).getAsInteger(10, Value))
    fail(Node, "'" + Node.Text + "' is not a whole number");
  return Value;
}

bool YamlReader::flag(const YamlNode &Node) {
  const StringRef Text = Node.Text;
  if (expect(Node, Kind::Scalar, "true or false") &&
      !Text.equals_insensitive("true") && !Text.equals_insensitive("false"))
    fail(Node, "'" + Node.Key + "' must be true or false");
  return Text.equals_insensitive("true");
}

ArrayRef<YamlNode> YamlReader::list(const YamlNode &Node) {
  if (!expect(Node, Kind::List, "a list"))
    return {};
  for (const YamlNode &Child : Node.Children)
    if (Child.isNull())
      fail(Node, "the list has an empty item");
  return Node.Children;
}

ArrayRef<YamlNode> YamlReader::map(const YamlNode &Node) {
  if (!expect(Node, Kind::Map, "a map"))
    return {};
  for (const YamlNode &Child : Node.Children)
    if (Child.isNull())
      fail(Child, "'" + Child.Key + "' has no value");
  return Node.Children;
}

ArrayRef<YamlNode> YamlReader::oneOrMany(const YamlNode &Node) {
  return Node.Shape == Kind::Scalar ? ArrayRef(Node) : list(Node);
}

std::vector<std::string> YamlReader::texts(const YamlNode &Node) {
  std::vector<std::string> Texts;
  for (const YamlNode &Item : oneOrMany(Node))
    Texts.push_back(text(Item));
  return Texts;
}

Localized YamlReader::localized(const YamlNode &Map, StringRef Key) {
  const auto Trimmed = [&](const Twine &Name) {
    return StringRef(text(Map[Name.str()])).trim().str();
  };
  return {Trimmed(Key), Trimmed(Key + "_zh")};
}

bool YamlReader::spend(const YamlNode &Node, size_t Parts) {
  constexpr size_t MaxParts = 200'000;
  Spent = SaturatingAdd(Spent, Parts);
  if (Spent > MaxParts)
    fail(Node, "the file's names, formulas or patterns expand to more than " +
                   Twine(MaxParts) + " parts");
  return !failed();
}

std::string YamlReader::placeOf(const YamlNode &Node) const {
  return File + ":" + std::to_string(Node.Line);
}

void YamlReader::fail(const YamlNode &Node, const Twine &Cause) {
  if (!Fault)
    Fault = toString(faultAt(placeOf(Node), Cause));
}

Error YamlReader::takeError() {
  return Fault ? createStringError(*Fault) : Error::success();
}

} // namespace cuda_tidy::kb
