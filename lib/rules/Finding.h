// What a rule found, as data. The checks put it into words, and lib/fix into
// edits.

#ifndef CUDA_TIDY_RULES_FINDING_H
#define CUDA_TIDY_RULES_FINDING_H

#include "rules/Doubt.h"
#include "rules/blas/Verdicts.h"
#include "rules/size/Verdicts.h"
#include "rules/view/Verdicts.h"
#include <variant>

namespace cuda_tidy::rules {

/// The kind of a finding. Each has one wording, in one check.
using Problem = std::variant<BlasProblem, SizeProblem, ViewProblem>;

/// What is wrong, in enough detail for its message and its fix.
using Verdict = std::variant<BlasVerdict, SizeVerdict, ViewVerdict>;

/// A step on the way from another file to a site.
struct CalledHere {
  const ir::Node *Call;
};

struct Note {
  ir::Place At;
  std::variant<BlasNote, SizeNote, ViewNote, CalledHere> Shows;
  /// This place would have to be mended too.
  bool IsFault = false;
};

/// Something that findings may have in common. It holds no address, since the
/// trace that it came from may be freed.
struct Source {
  enum class Kind { Function, Variable, Symbol, Value, Buffer };

  Kind Is;
  /// The function that it lies in, in all its instantiations; or nowhere.
  ir::Place Function;
  /// Where a variable is declared.
  ir::Place Declared;
  /// For a part of a trace: the Id of its root, and a number within it.
  unsigned Trace = 0, Number = 0;

  auto operator<=>(const Source &) const = default;
};

struct Finding {
  Problem Is;
  ir::Place At;
  Verdict Facts;
  std::vector<Note> Notes;
  /// The entry to cite in place of the check's own.
  std::string Entry;
  /// Findings of one check that share a source have one cause.
  std::vector<Source> Sources;
  /// In StrictMode, why it is undecided.
  std::optional<Doubt> Why;
  /// Only a size has one.
  Footprint Needs;
  /// Tells apart the tensors of one macro expansion, which share a place.
  std::string Subject;
  /// Of two tensors with one cause, that with the higher number leads.
  unsigned Directness = 0;
  /// False if the warning sits on a declaration, and its notes on the faults.
  bool IsFault = true;
  /// Set if it sits in a wrapper because all callers fail. The facts are then
  /// those of one of them.
  struct {
    const ir::Function *Wrapper = nullptr, *Example = nullptr;
  } OfAllCallers;

  /// Adds a note for each call, if they cross from one file to another.
  void addCalls(const ir::Node &Site, llvm::ArrayRef<const ir::Node *> Calls) {
    if (Site.IsImported ||
        llvm::any_of(Calls, std::mem_fn(&ir::Node::IsImported)))
      for (const ir::Node *Each : Calls)
        Notes.push_back({Each->place(), CalledHere{Each}});
  }

  /// The places that would each have to be mended.
  std::vector<ir::Place> faults() const {
    std::vector<ir::Place> Places;
    if (IsFault)
      Places.push_back(At);
    for (const Note &Each : Notes)
      if (Each.IsFault)
        Places.push_back(Each.At);
    return Places;
  }
};

/// A site is proven if it neither fails nor is in doubt.
struct SiteVerdict {
  ir::Place At;
  bool Fails = false;
  std::optional<Doubt> Why;
  /// It is proven only with the limits that a team has stated.
  bool RestsOnLimits = false;
};

} // namespace cuda_tidy::rules

#endif
