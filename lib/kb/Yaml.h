// Reads a YAML document strictly, and words its faults as file, line and cause.

#ifndef CUDA_TIDY_KB_YAML_H
#define CUDA_TIDY_KB_YAML_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cuda_tidy::kb {

struct YamlNode {
  enum class Kind { Null, Scalar, List, Map };

  Kind Shape = Kind::Null;
  unsigned Line = 1;
  /// The key under which a map holds this node.
  std::string Key;
  std::string Text;
  std::vector<YamlNode> Children;

  bool isNull() const { return Shape == Kind::Null; }
  /// The child with this key, or a null node.
  const YamlNode &operator[](llvm::StringRef Name) const;
};

llvm::Expected<YamlNode> parseYaml(llvm::StringRef File, llvm::StringRef Text);

/// Converts nodes to values. It keeps the first fault and returns empty values
/// from then on, so that a reader needs no test after each field.
class YamlReader {
public:
  explicit YamlReader(llvm::StringRef File) : File(File) {}

  /// Demands a map with all of the Required keys, and no others but Optional.
  void expectKeys(const YamlNode &Node,
                  llvm::ArrayRef<llvm::StringRef> Required,
                  llvm::ArrayRef<llvm::StringRef> Optional = {});

  // A null node reads as empty, 0 or false.
  std::string text(const YamlNode &Node);
  int64_t integer(const YamlNode &Node);
  bool flag(const YamlNode &Node);
  llvm::ArrayRef<YamlNode> list(const YamlNode &Node);
  llvm::ArrayRef<YamlNode> map(const YamlNode &Node);
  /// A list of texts, or a single one.
  std::vector<std::string> texts(const YamlNode &Node);

  void fail(const YamlNode &Node, const llvm::Twine &Cause);
  /// "file:line" of a node.
  std::string placeOf(const YamlNode &Node) const;
  llvm::Error takeError();

private:
  bool expect(const YamlNode &Node, YamlNode::Kind Shape,
              llvm::StringRef Wanted);

  std::string File;
  std::string Fault;
};

} // namespace cuda_tidy::kb

#endif
