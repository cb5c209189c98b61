// Who calls whom, and who stores what: all that the analysis and the rules know
// of a program beyond one function.

#ifndef CUDA_TIDY_PROJECT_PROGRAM_H
#define CUDA_TIDY_PROJECT_PROGRAM_H

#include "ir/Module.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy::project {

class Program {
public:
  explicit Program(const ir::Module &Code);

  /// The functions that are analysed, in the order of the text.
  llvm::ArrayRef<const ir::Function *> roots() const { return Code.Roots; }
  bool isRoot(const ir::Function &Function) const {
    return of(Function).IsRoot;
  }
  /// The expression that makes a lambda, if that is written in a root.
  const ir::Node *definitionOf(const ir::Function &Lambda) const {
    return of(Lambda).Definition;
  }

  /// The other roots that name a function, or a global that holds it.
  llvm::ArrayRef<const ir::Function *>
  callersOf(const ir::Function &Function) const {
    return of(Function).Callers.getArrayRef();
  }
  /// The bodies that a call of a virtual function may reach. None for a public
  /// one, which any code may call.
  llvm::ArrayRef<const ir::Function *>
  overridersOf(const ir::Function &Virtual) const {
    return of(Virtual).Overriders;
  }
  /// The places that name a function without calling it.
  llvm::ArrayRef<const ir::Node *>
  addressesOf(const ir::Function &Function) const {
    return of(Function).Addresses;
  }
  /// Whether every use of a function is a direct call.
  bool isOnlyCalled(const ir::Function &Function) const {
    return !Function.IsVirtual && addressesOf(Function).empty();
  }
  /// Whether code that is not in sight can call it by name. Device code is
  /// taken to have its callers beside it.
  bool isOpenToOtherFiles(const ir::Function &Function) const {
    return isOpen(Function) && !Function.IsCopied && !Function.IsKernel &&
           !Function.IsDevice;
  }
  /// The same for the stores to a global.
  bool isOpenToOtherFiles(const ir::Variable &Global) const {
    return isOpen(Global);
  }
  /// A file with a main is taken to hold the whole program.
  bool hasMain() const { return HasMain; }

  /// The names of a field or a global through which it may be stored.
  llvm::ArrayRef<const ir::Node *> storesOf(const ir::Variable &Stored) const;

  const ir::Module &Code;

private:
  struct Links {
    bool IsRoot = false;
    const ir::Node *Definition = nullptr;
    llvm::SmallSetVector<const ir::Function *, 2> Callers;
    llvm::SmallVector<const ir::Function *, 0> Overriders;
    llvm::SmallVector<const ir::Node *, 0> Addresses;
  };

  const Links &of(const ir::Function &Function) const {
    return ByFunction[Function.Id];
  }
  bool isOpen(const ir::Declaration &Named) const {
    return Named.IsExternal && !HasMain;
  }
  void indexTable(const ir::Variable &Global, const ir::Node *Part);
  void index(const ir::Node &Use, const ir::Function &Root);
  void indexOverrider(const ir::Function &Body, const ir::Function &Replaced);

  std::vector<Links> ByFunction;
  /// The functions in the initialiser of each global.
  llvm::DenseMap<const ir::Declaration *,
                 llvm::SmallVector<const ir::Function *>>
      Tables;
  llvm::DenseMap<const ir::Declaration *,
                 llvm::SmallVector<const ir::Node *, 2>>
      Stores;
  bool HasMain = false;
};

} // namespace cuda_tidy::project

#endif
