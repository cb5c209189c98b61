#include "rules/Invariants.h"

#include "domain/Thresholds.h"
#include "symbolic/Import.h"
#include "symbolic/Rewrite.h"
#include "llvm/ADT/MapVector.h"
#include <set>

using namespace llvm;

namespace cuda_tidy::rules {

using domain::FunctionTrace;
using domain::StoredInput;
using symbolic::Atom;
using symbolic::Condition;
using symbolic::Provenance;
using symbolic::Term;

static bool comesFirst(const ir::Function *Left, const ir::Function *Right) {
  return Left->Id < Right->Id;
}

/// False if code out of sight may set the field.
static bool addConstructors(const project::Program &Program,
                            const ir::Variable &Field,
                            std::vector<const ir::Function *> &Into) {
  const ir::Class *Owner = Field.Parent;
  if (!Owner)
    return false;
  const bool IsPrivate = Field.Visibility == ir::Access::Private;
  // Without a constructor, braces can set any field but a private one.
  const bool IsEnclosed = Owner->DeclaresConstructor
                              ? IsPrivate || Field.Type->IsConst
                              : IsPrivate && (!Field.HasDefault || Field.Value);
  append_range(Into, Owner->Constructors);
  return IsEnclosed && !Program.hasUnseenWriters(Field);
}

/// False if a function stores to the field of an object other than its own.
static bool addAssigners(const project::Program &Program,
                         const ir::Variable &Stored,
                         std::vector<const ir::Function *> &Into) {
  if (Stored.Type->IsConst)
    return true;
  for (const ir::Node *Store : Program.storesOf(Stored)) {
    if (!Store->In || (Stored.isField() && Store->In->StoresNothingNew))
      continue;
    if (Store->is(ir::Opcode::Member) &&
        !Store->operand().ignoreImplicit().is(ir::Opcode::This))
      return false;
    Into.push_back(Store->In);
  }
  return true;
}

bool Invariants::areComplete(const Writers &Functions) {
  return all_of(Functions, [&](const ir::Function *Each) {
    const FunctionTrace *Writer = Traces.traceOf(*Each);
    return Writer && Writer->Exit && !Writer->Truncated;
  });
}

const Invariants::Writers &Invariants::writersOf(const ir::Variable &Stored) {
  const auto [Slot, IsNew] = WritersByVariable.try_emplace(&Stored);
  Writers &Found = Slot->second;
  if (!IsNew)
    return Found;
  const bool IsEnclosed =
      Stored.isField() ? addConstructors(Traces.Program, Stored, Found)
                       : !Traces.Program.hasUnseenWriters(Stored) &&
                             Stored.LivesIn != ir::Variable::Space::Device;
  const bool AllFound =
      IsEnclosed && addAssigners(Traces.Program, Stored, Found);
  sort(Found, comesFirst);
  Found.erase(unique(Found), Found.end());
  if (!AllFound || Found.size() > threshold::Writers || !areComplete(Found))
    Found.clear();
  return Found;
}

/// A derived class may build its base in fewer ways than the base allows.
Invariants::Writers Invariants::writersFor(const ir::Function &Reader,
                                           const Writers &OfBase) {
  const ir::Class *Derived = Reader.Parent;
  const auto BuildsBase = [&](const ir::Function *Each) {
    return Each->isConstructor() && Derived->isDerivedFrom(*Each->Parent);
  };
  return Derived && all_of(OfBase, BuildsBase) &&
                 !Derived->Constructors.empty() &&
                 !Derived->InheritsConstructors &&
                 areComplete(Derived->Constructors)
             ? Derived->Constructors
             : OfBase;
}

static bool isUnknown(const Atom *Symbol) {
  return Symbol->Source != Provenance::Input;
}

/// A setter that refuses a value leaves the old one, which says nothing new.
/// Gives the value of the other case, and adds what then holds.
static Term whenStored(const FunctionTrace &Writer, Term Left,
                       SmallVectorImpl<Condition> &AtExit) {
  const auto IsOld = [&](Term Side) {
    return is_contained(
        map_range(Writer.StoredInputs, std::mem_fn(&StoredInput::Symbol)),
        Side);
  };
  for (const Atom *Pick; (Pick = Left.atom()) &&
                         Pick->Shape == Atom::Kind::Select &&
                         IsOld(Pick->First) != IsOld(Pick->Second);) {
    AtExit.push_back(IsOld(Pick->First) ? !Pick->Test : Pick->Test);
    Left = IsOld(Pick->First) ? Pick->Second : Pick->First;
  }
  return Left;
}

/// By unseen code, or by the factory behind a private constructor.
static bool mayBeChecked(const FunctionTrace &Writer, Term Left) {
  const bool HasFactory = Writer.Root->isConstructor() &&
                          Writer.Root->Visibility == ir::Access::Private;
  return any_of(Left->Mentions, [&](const Atom *Symbol) {
    return HasFactory || Writer.Exit->checkerOf(Symbol);
  });
}

/// What a writer knows at its end of the values that it leaves, in the reader's
/// terms. Copy leads from the writer's terms to those.
static Condition leftBy(const FunctionTrace &Writer, ArrayRef<StoredInput> Read,
                        symbolic::Algebra &Terms, symbolic::Import &Copy) {
  SmallVector<Condition> Facts;
  // These are in the writer's terms, and so is the second of each pair.
  symbolic::Symbols StoredAsIs, Concerned;
  SmallVector<Condition, 16> AtExit = Writer.Exit->facts();
  SmallVector<std::pair<Term, Term>> Renamings, Equations;
  for (const StoredInput &Each : Read) {
    Term Left = Writer.LeftStored.lookup({Each.Declaration, Each.Part});
    if (!Left)
      continue;
    Left = whenStored(Writer, Left, AtExit);
    const Atom *Symbol = Left.atom();
    if (mayBeChecked(Writer, Left)) {
      Facts.push_back(Each.Symbol <=
                      Terms.symbol(Each.Symbol->Bounds, Provenance::Unknown));
    } else if (any_of(Left->Mentions, isUnknown)) {
      Facts.push_back(Each.Symbol <= Left->Bounds.High);
    } else if (Symbol && Symbol->isSymbol() &&
               !is_contained(StoredAsIs, Symbol)) {
      Renamings.emplace_back(Each.Symbol, Left);
      symbolic::addSymbols(StoredAsIs, Symbol);
      symbolic::addSymbols(Concerned, Symbol);
      Facts.push_back(Each.Symbol <= Left->Bounds.High);
    } else {
      Equations.emplace_back(Each.Symbol, Left);
      symbolic::addSymbols(Concerned, Left->Mentions);
    }
  }
  erase_if(AtExit, [&](Condition Fact) {
    return !shareSymbol(Fact->Mentions, Concerned) ||
           any_of(Fact->Mentions, isUnknown);
  });
  for (Condition Fact : AtExit)
    symbolic::addSymbols(Concerned, Fact->Mentions);
  Copy.reserve(Concerned);

  symbolic::Rewrite Renamed;
  for (const auto &[Symbol, Left] : Renamings)
    Renamed.replace(Copy(Left).atom(), Symbol);
  for (Condition Fact : AtExit)
    Facts.push_back(Renamed(Copy(Fact)));
  // An equation with unknowns of its own only makes the search harder, unless
  // it chooses, as a clamp does.
  for (const auto &[Symbol, Left] : Equations)
    if (!AtExit.empty() ||
        (Left.atom() && Left.atom()->Shape == Atom::Kind::Select) ||
        all_of(Left->Mentions,
               [&](const Atom *One) { return is_contained(StoredAsIs, One); }))
      Facts.push_back(equals(Symbol, Renamed(Copy(Left))));
  return Terms.all(Facts);
}

/// What a global, or a field of a class without constructors, holds before any
/// function stores to it. A field that is not set is not read either.
static Condition initially(const StoredInput &Global) {
  const ir::Variable &Variable = *Global.Declaration;
  if (Variable.Value && (Variable.Type->IsSigned || *Variable.Value >= 0))
    return equals(Global.Symbol, *Variable.Value);
  return Variable.isField() || (!Variable.Initialiser && Variable.IsDefinedHere)
             ? equals(Global.Symbol, 0)
             : Global.Symbol->Owner->truth(true);
}

std::vector<Condition> Invariants::of(const FunctionTrace &Reader) {
  MapVector<const domain::Origin *, SmallVector<StoredInput>> ByObject;
  for (const StoredInput &Each : Reader.StoredInputs)
    if (!writersOf(*Each.Declaration).empty())
      ByObject[Each.Object].push_back(Each);

  symbolic::Algebra &Terms = Reader.terms();
  std::map<const ir::Function *, symbolic::Import> Imports;
  const auto LeftBy = [&](const ir::Function *Writer,
                          ArrayRef<StoredInput> Read) {
    // The reader's own symbols stand for the values that it is about to store.
    return Writer == Reader.Root
               ? Terms.truth(true)
               : leftBy(*Traces.traceOf(*Writer), Read, Terms,
                        Imports.try_emplace(Writer, Terms).first->second);
  };

  std::vector<Condition> Facts;
  for (const auto &[Object, Read] : ByObject) {
    std::set<Writers> Visited;
    for (const StoredInput &Each : Read) {
      const Writers &Last = writersOf(*Each.Declaration);
      if (!Visited.insert(Last).second)
        continue;
      // Whichever of these ran last, no other function has stored them since.
      SmallVector<StoredInput> Theirs;
      copy_if(Read, std::back_inserter(Theirs), [&](const StoredInput &Other) {
        return std::ranges::includes(Last, writersOf(*Other.Declaration),
                                     comesFirst);
      });
      SmallVector<Condition> Ways, Untouched;
      for (const ir::Function *Writer : Object && Object->Name == "this"
                                            ? writersFor(*Reader.Root, Last)
                                            : Last)
        Ways.push_back(LeftBy(Writer, Theirs));
      if (!Object || !Each.Declaration->Parent->DeclaresConstructor) {
        for (const StoredInput &Global : Theirs)
          if (writersOf(*Global.Declaration) == Last)
            Untouched.push_back(initially(Global));
        Ways.push_back(Terms.all(Untouched));
      }
      Facts.push_back(Terms.any(Ways));
    }
  }
  return Facts;
}

} // namespace cuda_tidy::rules
