// Collects what the verdicts of one file wait for, finds the files that have
// it, and links that into the file's module.

#ifndef CUDA_TIDY_PROJECT_IMPORTER_H
#define CUDA_TIDY_PROJECT_IMPORTER_H

#include "project/Linker.h"
#include "project/Project.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace cuda_tidy::project {

/// How much is known of the callers, overriders or writers of a declaration.
struct Sight {
  enum class Kind {
    /// Also before anything was asked: a new answer repeats the analysis.
    Whole,
    /// Nothing is known of other files, as without an index.
    Partial,
    /// File may have some, and does not parse.
    Unreadable,
    /// File may have some, or may use another definition of the same name.
    Ambiguous,
    TooManyFiles
  };

  Kind Is = Kind::Whole;
  std::string File;

  bool isWhole() const { return Is == Kind::Whole; }
  /// Some were seen to exist, and what they do is not known.
  bool isBlocked() const { return !isWhole() && Is != Kind::Partial; }
};

class Importer {
public:
  /// Source is the real path of the module's main file.
  Importer(ir::Module &Code, Project &Files, std::string Source);

  /// For Need::Callers, All skips the small first batch. For Need::Overriders,
  /// it includes those that lead to no site.
  void ask(Need For, const ir::Declaration &About, bool All = false);
  Sight sightOf(Need For, const ir::Declaration &About) const;
  /// Whether another source may name it; if so asked, one that includes its
  /// definition.
  bool isNamedElsewhere(const ir::Declaration &Named, bool ByIncluder = false);
  /// Whether it was imported because it calls a function that was asked about.
  bool isAskedCaller(const ir::Function &Function) const {
    return AskedCallers.contains(&Function);
  }

  /// Imports the functions that the module calls, if they may lead to a site.
  void importCallees();
  /// Imports what was asked for. True if the analysis has to be repeated.
  bool importAnswers();

private:
  struct Inquiry {
    Sight Known;
    bool IsStarted = false, WantsAll = false;
    /// The files that may have more callers, nearest last.
    std::vector<std::string> Left;
  };
  using Subject = std::pair<const ir::Declaration *, Need>;

  std::string sourceOf(const ir::Declaration &Named) const;
  Lookup lookupFor(Lookup::Kind For, const ir::Declaration &Named) const;
  Question questionFor(Need For, const ir::Declaration &About) const;
  /// Nothing if the file cannot be had, and then Into says why.
  std::optional<Excerpt> read(const std::string &File, const Question &Asked,
                              Sight &Into);
  void link(const Excerpt &Found, const std::string &File, Need For);

  void resolve(Subject Asked);
  Sight importBody(const ir::Function &Callee, const Lookup &Definers);
  Sight importBodyOrInstance(const ir::Function &Callee);
  void importCallers(const ir::Function &Callee, Inquiry &State);
  bool hasRival(const ir::Function &Callee, const std::string &Caller);
  Sight importOverriders(const ir::Function &Virtual, bool All);
  Sight importFieldWriters(const ir::Variable &Field);
  Sight importStores(const ir::Variable &Field);
  Sight importGlobalWriters(const ir::Variable &Global);

  ir::Module &Code;
  Project &Files;
  const std::string Source;
  Linker Links;
  std::map<Subject, Inquiry> Inquiries;
  llvm::SetVector<Subject, std::vector<Subject>, std::set<Subject>> Asked;
  std::map<std::pair<const ir::Declaration *, bool>, bool> NamedElsewhere;
  llvm::DenseSet<const ir::Function *> AskedCallers, ScannedForCallees;
  llvm::StringSet<> FilesRead;
  /// The linker keeps these.
  llvm::DenseSet<const StoredModule *> ModulesLinked;
  size_t NodesLinkedFrom = 0;
  unsigned Rounds = 0;
  bool HasLinked = false;
};

} // namespace cuda_tidy::project

#endif
