// The part of another file's module that answers one question, and a digest
// that changes only when that part does.

#ifndef CUDA_TIDY_PROJECT_EXCERPT_H
#define CUDA_TIDY_PROJECT_EXCERPT_H

#include "ir/Module.h"
#include "project/Lookup.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cuda_tidy::project {

/// A module that was read from bytes.
class StoredModule {
public:
  explicit StoredModule(std::unique_ptr<ir::Module> Read);

  const ir::Module &code() const { return *Code; }
  /// Null if it does not name that function or global.
  const ir::Declaration *find(llvm::StringRef Key) const {
    return ByKey.lookup(Key);
  }
  /// The functions and globals that answer it. What they name goes with them.
  std::vector<const ir::Declaration *> answer(const Question &Asked) const;
  uint64_t digestOf(const std::vector<const ir::Declaration *> &Answers) const;

private:
  void index(const ir::Node *Part, const ir::Declaration &Around);

  std::vector<const ir::Declaration *>
  callersOf(const ir::Declaration &Callee) const;

  std::unique_ptr<ir::Module> Code;
  llvm::StringMap<const ir::Declaration *> ByKey;
  /// The roots and tables that name each function or global, but for those that
  /// only read an integer.
  llvm::DenseMap<const ir::Declaration *,
                 llvm::SmallVector<const ir::Declaration *, 1>>
      Users;
  /// One long function is the answer for each of the functions that it calls.
  mutable std::map<std::vector<const ir::Declaration *>, uint64_t> Digests;
};

/// What a question calls a declaration. Unlike the module's own key, it covers
/// fields.
std::string questionKey(const ir::Module &Code, const ir::Declaration &Named);

/// What one source file says to a question.
struct Excerpt {
  enum class State : uint8_t {
    Read,
    /// It does not parse.
    Unreadable,
    /// The index lacks it, or has an older version.
    NotIndexed
  };
  /// A file has a module for each way in which it is parsed.
  struct Part {
    std::shared_ptr<const StoredModule> From;
    std::vector<const ir::Declaration *> Answers;
    /// It has a definition of the declaration that is its file's alone.
    bool Defines = false;
  };

  State Is = State::Read;
  std::vector<Part> Parts;

  void add(std::shared_ptr<const StoredModule> From, const Question &Asked);
  bool defines() const {
    return llvm::any_of(Parts, std::mem_fn(&Part::Defines));
  }
  bool empty() const {
    return llvm::all_of(Parts,
                        [](const Part &Each) { return Each.Answers.empty(); });
  }
  /// Places are left out, so that a new comment changes nothing.
  uint64_t digest() const;
};

} // namespace cuda_tidy::project

#endif
