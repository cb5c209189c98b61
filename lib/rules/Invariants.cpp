#include "rules/Invariants.h"

#include "symbolic/Rewrite.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/MapVector.h"
#include <set>

using namespace clang;

namespace cuda_tidy::rules {

using analysis::Run;
using analysis::StoredInput;
using symbolic::Atom;
using symbolic::Condition;
using symbolic::Knowledge;
using symbolic::Term;

/// These hand on values that another writer has stored, or end the object.
static bool storesNothingNew(const FunctionDecl &Function) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Function.isDeleted() || isa<CXXDestructorDecl>(Function) ||
         (Constructor && (Constructor->isCopyOrMoveConstructor() ||
                          Constructor->isDelegatingConstructor())) ||
         (Method && (Method->isCopyAssignmentOperator() ||
                     Method->isMoveAssignmentOperator()));
}

static bool isIncomplete(const Run *Writer) {
  return !Writer || !Writer->Exit || Writer->Truncated;
}

bool Invariants::addConstructors(const FieldDecl &Field, Writers &Into) const {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  const bool IsConstant = Field.getType().isConstQualified();
  if (!Class || !Class->hasUserDeclaredConstructor() ||
      (Field.getAccess() != AS_private && !IsConstant))
    return false;
  for (const Decl *Member : Class->decls()) {
    const auto *Method =
        dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
    if (!Method || storesNothingNew(*Method))
      continue;
    const FunctionDecl *Body = Seen.Libraries.bodyOf(*Method);
    if (isa<CXXConstructorDecl>(Method))
      Into.push_back(Body ? Seen.runOf(*Body) : nullptr);
    else if (!Body && !IsConstant && !Method->isConst() && !Method->isStatic())
      return false;
  }
  return true;
}

bool Invariants::addAssigners(const ValueDecl &Stored, Writers &Into) const {
  if (Stored.getType().isConstQualified())
    return true;
  for (const Expr *Use : Seen.Code.usesOf(Stored)) {
    const FunctionDecl &Function = *Seen.Code.functionOf(Use);
    if (Seen.Code.isRead(*Use) ||
        (isa<FieldDecl>(Stored) && storesNothingNew(Function)))
      continue;
    if (const auto *Member = dyn_cast<MemberExpr>(Use);
        Member && !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      return false;
    Into.push_back(Seen.runOf(Function));
  }
  return true;
}

const Invariants::Writers &Invariants::writersOf(const ValueDecl &Stored) {
  constexpr size_t MaxWriters = 6;
  const auto [Slot, IsNew] =
      KnownWriters.try_emplace(Stored.getCanonicalDecl());
  Writers &Found = Slot->second;
  if (!IsNew)
    return Found;
  const auto *Field = dyn_cast<FieldDecl>(&Stored);
  const bool Enclosed =
      Field ? addConstructors(*Field, Found)
            : (Seen.Code.hasMain() || !Stored.isExternallyVisible()) &&
                  !Stored.hasAttr<CUDADeviceAttr>() &&
                  !Stored.hasAttr<CUDAConstantAttr>();
  const bool Complete = Enclosed && addAssigners(Stored, Found);
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  if (!Complete || Found.size() > MaxWriters ||
      llvm::any_of(Found, isIncomplete))
    Found.clear();
  return Found;
}

/// A derived class may build its base in fewer ways than the base allows.
Invariants::Writers Invariants::within(const Run &Reader,
                                       const Writers &OfBase) const {
  const auto *Method = dyn_cast<CXXMethodDecl>(Reader.Root);
  if (!Method || !llvm::all_of(OfBase, [&](const Run *Each) {
        const auto *Constructor = dyn_cast<CXXConstructorDecl>(Each->Root);
        return Constructor &&
               Method->getParent()->isDerivedFrom(Constructor->getParent());
      }))
    return OfBase;
  Writers Own;
  for (const Decl *Member : Method->getParent()->decls())
    if (const auto *Constructor =
            dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
        Constructor && !storesNothingNew(*Constructor)) {
      const FunctionDecl *Body = Seen.Libraries.bodyOf(*Constructor);
      Own.push_back(Body ? Seen.runOf(*Body) : nullptr);
    }
  return Own.empty() || Method->getParent()->hasInheritedConstructor() ||
                 llvm::any_of(Own, isIncomplete)
             ? OfBase
             : Own;
}

static bool isLost(const Atom *Symbol) {
  return Symbol->Known != Knowledge::Input;
}

/// A setter that refuses a value leaves the old one, which says nothing new.
/// Gives the value of the other case, and adds what then holds.
static Term whenStored(const Run &Writer, Term Left,
                       SmallVectorImpl<Condition> &Known) {
  const auto IsOld = [&](Term Side) {
    return llvm::is_contained(
        llvm::map_range(Writer.StoredInputs, std::mem_fn(&StoredInput::Symbol)),
        Side);
  };
  for (const Atom *Pick; (Pick = Left.atom()) &&
                         Pick->Shape == Atom::Kind::Select &&
                         IsOld(Pick->First) != IsOld(Pick->Second);) {
    Known.push_back(IsOld(Pick->First) ? !Pick->Test : Pick->Test);
    Left = IsOld(Pick->First) ? Pick->Second : Pick->First;
  }
  return Left;
}

/// What a writer knows at its end of the values that it leaves, in the reader's
/// symbols.
Condition Invariants::leftBy(const Run &Writer,
                             ArrayRef<StoredInput> Read) const {
  symbolic::Algebra &Terms = Seen.Owner.Terms;
  symbolic::Rewrite Renamed;
  symbolic::Symbols Named, Concerned;
  SmallVector<Condition> Facts;
  SmallVector<Condition, 16> Known = Writer.Exit->facts();
  SmallVector<std::pair<Term, Term>> Equal;
  for (const StoredInput &Each : Read) {
    Term Left = Writer.LeftStored.lookup(
        {Each.Declaration->getCanonicalDecl(), Each.Part});
    if (!Left)
      continue;
    Left = whenStored(Writer, Left, Known);
    const Atom *Symbol = Left.atom();
    if (llvm::any_of(Left->Mentions, [&](const Atom *One) {
          return Writer.Exit->checkerOf(One) ||
                 (isa<CXXConstructorDecl>(Writer.Root) &&
                  Writer.Root->getAccess() == AS_private);
        })) {
      // Unseen code, or the factory behind a private constructor, may have
      // checked it.
      Facts.push_back(Each.Symbol <=
                      Terms.symbol(Each.Symbol->Bounds, Knowledge::Lost));
    } else if (llvm::any_of(Left->Mentions, isLost)) {
      Facts.push_back(Each.Symbol <= Left->Bounds.High);
    } else if (Symbol && Symbol->isSymbol() &&
               !llvm::is_contained(Named, Symbol)) {
      Renamed.replace(Symbol, Each.Symbol);
      symbolic::addSymbols(Named, Symbol);
      symbolic::addSymbols(Concerned, Symbol);
      Facts.push_back(Each.Symbol <= Left->Bounds.High);
    } else {
      Equal.emplace_back(Each.Symbol, Left);
      symbolic::addSymbols(Concerned, Left->Mentions);
    }
  }
  bool Limited = false;
  for (Condition Fact : Known)
    if (shareSymbol(Fact->Mentions, Concerned) &&
        llvm::none_of(Fact->Mentions, isLost)) {
      Facts.push_back(Renamed(Fact));
      Limited = true;
    }
  // An equation with unknowns of its own only makes the search harder, unless
  // it chooses, as a clamp does.
  for (const auto &[Symbol, Left] : Equal)
    if (Limited || (Left.atom() && Left.atom()->Shape == Atom::Kind::Select) ||
        llvm::all_of(Left->Mentions, [&](const Atom *One) {
          return llvm::is_contained(Named, One);
        }))
      Facts.push_back(equals(Symbol, Renamed(Left)));
  return Terms.all(Facts);
}

Condition Invariants::initially(const StoredInput &Global) const {
  const auto &Variable = *cast<VarDecl>(Global.Declaration);
  const Expr *Initialiser = Variable.getAnyInitializer();
  if (!Initialiser)
    return Variable.hasDefinition() ? equals(Global.Symbol, 0)
                                    : Seen.Owner.Terms.truth(true);
  Expr::EvalResult Number;
  return !Initialiser->isValueDependent() &&
                 Initialiser->EvaluateAsInt(Number, Seen.Context) &&
                 Number.Val.getInt().isRepresentableByInt64()
             ? equals(Global.Symbol, Number.Val.getInt().getExtValue())
             : Seen.Owner.Terms.truth(true);
}

std::vector<Condition> Invariants::of(const Run &Reader) {
  llvm::MapVector<const analysis::Origin *, SmallVector<StoredInput>> ByObject;
  for (const StoredInput &Each : Reader.StoredInputs)
    if (!writersOf(*Each.Declaration).empty())
      ByObject[Each.Object].push_back(Each);

  std::vector<Condition> Facts;
  for (const auto &[Object, Read] : ByObject) {
    std::set<Writers> Done;
    for (const StoredInput &Each : Read) {
      const Writers &Last = writersOf(*Each.Declaration);
      if (!Done.insert(Last).second)
        continue;
      // Whichever of these ran last, no other function has stored them since.
      SmallVector<StoredInput> Theirs;
      llvm::copy_if(
          Read, std::back_inserter(Theirs), [&](const StoredInput &Other) {
            return std::ranges::includes(Last, writersOf(*Other.Declaration));
          });
      SmallVector<Condition> Ways, Untouched;
      for (const Run *Writer :
           Object && Object->Name == "this" ? within(Reader, Last) : Last)
        // Its own symbols stand for the values that it is about to store.
        Ways.push_back(Writer == &Reader ? Seen.Owner.Terms.truth(true)
                                         : leftBy(*Writer, Theirs));
      if (!Object) {
        for (const StoredInput &Global : Theirs)
          if (writersOf(*Global.Declaration) == Last)
            Untouched.push_back(initially(Global));
        Ways.push_back(Seen.Owner.Terms.all(Untouched));
      }
      Facts.push_back(Seen.Owner.Terms.any(Ways));
    }
  }
  return Facts;
}

} // namespace cuda_tidy::rules
