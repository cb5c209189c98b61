// Copies functions and globals of other modules into one, as if their files had
// been included. What both modules name becomes one declaration.

#ifndef CUDA_TIDY_PROJECT_LINKER_H
#define CUDA_TIDY_PROJECT_LINKER_H

#include "project/Excerpt.h"
#include <map>

namespace cuda_tidy::project {

class Linker {
public:
  explicit Linker(ir::Module &Into);
  ~Linker();

  /// Gives the answers as the module now has them. Source is the file that the
  /// part is of.
  std::vector<const ir::Declaration *> link(const Excerpt::Part &Imported,
                                            llvm::StringRef Source);

private:
  class Copier;
  class LinkedSpeller;
  /// All that tells a type from the others.
  using TypeKey = std::tuple<ir::Type::Kind, bool, bool, bool, bool, int64_t,
                             std::optional<int64_t>, const ir::Type *,
                             const ir::Class *, llvm::StringRef>;

  static TypeKey keyOf(const ir::Type &Type);
  void indexOwnParts();

  ir::Module &Code;
  /// Null until the first link.
  LinkedSpeller *Speller = nullptr;
  std::map<TypeKey, const ir::Type *> Types;
  llvm::StringMap<llvm::SmallVector<ir::Class *, 1>> Classes;
  llvm::StringMap<ir::Declaration *> Declarations;
  llvm::DenseMap<std::pair<const ir::Class *, uint32_t>, const ir::Variable *>
      Fields;
  /// Of the functions that were imported from the one file that defines them.
  llvm::DenseMap<const ir::Function *, size_t> BodySizes;
};

} // namespace cuda_tidy::project

#endif
