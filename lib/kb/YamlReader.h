// Converts YAML nodes to values strictly, and words each fault as file, line
// and cause.

#ifndef CUDA_TIDY_KB_YAMLREADER_H
#define CUDA_TIDY_KB_YAMLREADER_H

#include "kb/Localized.h"
#include "kb/Yaml.h"
#include "llvm/ADT/ArrayRef.h"
#include <cstdint>

namespace cuda_tidy::kb {

constexpr int64_t FormatVersion = 1;

/// It keeps the first fault and goes on with empty values, so that a reader
/// needs no test after each field.
class YamlReader {
public:
  explicit YamlReader(llvm::StringRef File) : File(File) {}

  /// Demands a map whose "version" is one that this program reads.
  void expectVersion(const YamlNode &Root);
  /// Demands a map with all of the Required keys, and no others but Optional.
  void expectKeys(const YamlNode &Node,
                  llvm::ArrayRef<llvm::StringRef> Required,
                  llvm::ArrayRef<llvm::StringRef> Optional = {});

  // A null node reads as empty, 0 or false.
  std::string text(const YamlNode &Node);
  int64_t integer(const YamlNode &Node);
  bool flag(const YamlNode &Node);
  /// No child of these two may be null.
  llvm::ArrayRef<YamlNode> list(const YamlNode &Node);
  llvm::ArrayRef<YamlNode> map(const YamlNode &Node);
  /// The items of a list, or a single text as a list of one.
  llvm::ArrayRef<YamlNode> oneOrMany(const YamlNode &Node);
  std::vector<std::string> texts(const YamlNode &Node);
  /// The texts under Key and Key_zh.
  Localized localized(const YamlNode &Map, llvm::StringRef Key);

  /// Counts what a name, formula or pattern expands to: a few bytes can stand
  /// for much. False once there is a fault.
  bool spend(const YamlNode &Node, size_t Parts);

  void fail(const YamlNode &Node, const llvm::Twine &Cause);
  bool failed() const { return Fault.has_value(); }
  /// "file:line" of a node.
  std::string placeOf(const YamlNode &Node) const;
  llvm::Error takeError();

private:
  bool expect(const YamlNode &Node, YamlNode::Kind Shape,
              llvm::StringRef Wanted);

  std::string File;
  size_t Spent = 0;
  std::optional<std::string> Fault;
};

} // namespace cuda_tidy::kb

#endif
