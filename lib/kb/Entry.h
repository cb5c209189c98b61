// One failure of the knowledge base: how it shows, why, and what helps.

#ifndef CUDA_TIDY_KB_ENTRY_H
#define CUDA_TIDY_KB_ENTRY_H

#include "kb/Localized.h"
#include "kb/Pattern.h"
#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::kb {

class YamlReader;
struct YamlNode;

/// The ids that the blas, size and view checks cite.
constexpr llvm::StringLiteral BlasEntry =
    "cuda/cublas-gemm-broadcast-dimension-mismatch";
constexpr llvm::StringLiteral SizeEntry = "cuda/matmul-size-overflow";
constexpr llvm::StringLiteral ViewEntry = "cuda/tensor-memory-not-contiguous";

/// Something to try against a failure, or not to.
struct Advice {
  Localized Action;
  /// Why a dead end fails, or how a workaround is done.
  Localized Detail;
  std::string Condition;
  /// Source code.
  std::string Example;
  std::vector<std::string> Sources;
};

struct AffectedVersion {
  std::string Name, Status, Introduced, Deprecated, Removed, BehaviorChange;
};

struct RelatedError {
  /// The key of transition_graph under which it stands.
  std::string Relation;
  /// An entry's id, or a message.
  std::string Name;
  Localized Note;
};

struct Verification {
  Localized Claim, How;
};

struct Entry {
  std::string Id;
  /// "file:line" of its definition.
  std::string Place;
  bool Builtin = false;
  std::vector<std::string> Aliases, Tags;
  Localized Title, Signature;
  std::string ErrorCode;
  /// The failure's own messages.
  std::vector<Pattern> Patterns;
  /// Messages that it causes only sometimes, and that rank lower.
  std::vector<Pattern> Symptoms;
  Localized RootCause;
  /// What else gives the same message.
  Localized OtherCauses;
  std::vector<std::string> Checks;
  std::vector<AffectedVersion> Versions;
  /// A remark for each operating system that has one.
  std::vector<std::pair<std::string, std::string>> BySystem;
  std::vector<Advice> DeadEnds, Workarounds;
  std::vector<RelatedError> Related;
  std::string DocumentationUrl, DocumentationSection;
  std::vector<Verification> Verified;

  const Localized &headline() const {
    return Title.empty() ? Signature : Title;
  }
};

/// Reads the entry format, which docs/knowledge.md describes.
Entry readEntry(YamlReader &Reader, const YamlNode &Node);

} // namespace cuda_tidy::kb

#endif
