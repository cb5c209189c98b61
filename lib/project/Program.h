// Who calls whom, and who stores what: all that the analysis and the rules know
// of a program beyond one function.

#ifndef CUDA_TIDY_PROJECT_PROGRAM_H
#define CUDA_TIDY_PROJECT_PROGRAM_H

#include "project/Importer.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy::project {

class Program {
public:
  /// Without an importer, nothing is known of other files.
  explicit Program(const ir::Module &Code, Importer *Others = nullptr);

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
  /// The bodies that a call of a virtual function may reach. In a file that is
  /// seen alone, none for a public one, which any code may call.
  llvm::ArrayRef<const ir::Function *>
  overridersOf(const ir::Function &Virtual) const {
    return of(Virtual).Overriders;
  }
  bool isOverridden(const ir::Function &Virtual) const {
    return of(Virtual).IsOverridden;
  }
  /// The places that name a function without calling it.
  llvm::ArrayRef<const ir::Node *>
  addressesOf(const ir::Function &Function) const {
    return of(Function).Addresses;
  }
  /// Whether every use of a function is a direct call.
  bool isOnlyCalled(const ir::Function &Function) const {
    return !Function.IsVirtual && !Function.HasUnseenCalls &&
           addressesOf(Function).empty();
  }
  /// Whether a global's initialiser names it.
  bool isInTable(const ir::Function &Function) const {
    return of(Function).IsInTable;
  }
  /// Whether unknown code may call it, as through a table that other files can
  /// name, or that no function here does.
  bool isExported(const ir::Function &Function) const {
    return of(Function).IsExported || Function.HasUnseenCalls;
  }

  // What other files may do. To ask has no effect on this program: the answers
  // are linked in afterwards, and a new one is made.
  void ask(Need For, const ir::Declaration &About, bool All = false) const;
  /// For the callers of a function that a site depends on.
  void askForCallers(const ir::Function &Function, const ir::Node &Site,
                     bool All = false) const;
  Sight sightOfCallers(const ir::Function &Function) const;
  /// Whether code of which nothing is known can call it by name. Device code is
  /// taken to have its callers beside it.
  bool isOpenToOtherFiles(const ir::Function &Function) const;
  /// Whether code that is not in the module may store to a global, or to a
  /// private field.
  bool hasUnseenWriters(const ir::Variable &Stored) const;
  /// The same for any field or global that holds a buffer. It asks for them.
  bool hasUnseenStores(const ir::Variable &Stored) const;
  /// Whether another file may call or declare it.
  bool isNamedElsewhere(const ir::Function &Function) const;
  /// A header's function that nothing here calls is judged in the files that
  /// do.
  bool isJudgedElsewhere(const ir::Function &Function) const;
  bool isInHeader(const ir::Function &Function) const {
    // An instance of a method lies where its class declares it.
    const ir::Place At = Function.Body ? Function.Body->place() : ir::Place();
    return static_cast<bool>(
        Code.Files[(At ? At : Function.At).File].IncludedAt);
  }
  bool seesProject() const { return Others != nullptr; }
  /// Of a file that is seen alone, one with a main is taken for a whole
  /// program.
  bool hasMain() const { return HasMain; }

  /// Whether code is this file's, or runs when this file's code does.
  bool isReached(const ir::Node &Site) const {
    return !Site.IsImported || (Site.In && of(*Site.In).IsReached);
  }
  /// False for an imported function that has no bearing on such code, except as
  /// a writer.
  bool matters(const ir::Function &Function) const;

  /// The names of a field or a global through which it may be stored.
  llvm::ArrayRef<const ir::Node *> storesOf(const ir::Variable &Stored) const;

  const ir::Module &Code;

private:
  struct Links {
    bool IsRoot = false, IsInTable = false, IsExported = false;
    /// This file's code leads to it, and it leads to this file's code.
    bool IsReached = false, Reaches = false;
    bool IsOverridden = false;
    const ir::Node *Definition = nullptr;
    llvm::SmallSetVector<const ir::Function *, 2> Callers;
    llvm::SmallVector<const ir::Function *, 0> Overriders;
    llvm::SmallVector<const ir::Node *, 0> Addresses;
  };

  const Links &of(const ir::Function &Function) const {
    return ByFunction[Function.Id];
  }
  void markReached();
  void markReaching();
  void indexTable(const ir::Variable &Global, const ir::Node *Part);
  void index(const ir::Node &Use, const ir::Function &Root);
  void indexOverrider(const ir::Function &Body, const ir::Function &Replaced);

  Importer *Others;
  std::vector<Links> ByFunction;
  /// The functions in the initialiser of each global.
  llvm::DenseMap<const ir::Declaration *,
                 llvm::SmallVector<const ir::Function *>>
      Tables;
  llvm::DenseSet<const ir::Declaration *> UsedTables;
  llvm::DenseMap<const ir::Declaration *,
                 llvm::SmallVector<const ir::Node *, 2>>
      Stores;
  bool HasMain = false;
};

} // namespace cuda_tidy::project

#endif
