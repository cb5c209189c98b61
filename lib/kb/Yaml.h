// Parses a YAML or JSON document into a tree of bounded size that knows its
// lines.

#ifndef CUDA_TIDY_KB_YAML_H
#define CUDA_TIDY_KB_YAML_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuda_tidy::kb {

constexpr size_t MaxFileBytes = 1 << 20;
constexpr size_t MaxNesting = 32;
/// These two count what an alias stands for at each of its uses.
constexpr size_t MaxValues = 100'000;
constexpr size_t MaxExpandedBytes = 4 * MaxFileBytes;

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

llvm::Expected<YamlNode> parseYaml(llvm::StringRef File, llvm::StringRef Bytes);

/// The error "place: cause", on one line and safe to print.
llvm::Error faultAt(const llvm::Twine &Place, const llvm::Twine &Cause);

} // namespace cuda_tidy::kb

#endif
