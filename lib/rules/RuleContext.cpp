#include "rules/RuleContext.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::rules {

Facts RuleContext::factsAt(const Run &In, analysis::Path Known) {
  const auto [Slot, IsNew] = Axioms.try_emplace(&In);
  if (IsNew)
    Slot->second = In.Geometry->sizeAxioms();
  Facts All(Slot->second);
  const auto [OfStored, IsFirst] = StoredFacts.try_emplace(&In);
  if (IsFirst)
    OfStored->second = Stored.of(In);
  for (Condition Fact : OfStored->second)
    All.add(Fact);
  for (Condition Fact : Known.facts())
    All.add(Fact);
  return All;
}

static const Stmt *checkerOfOrigin(analysis::Path Known,
                                   const analysis::Origin *From) {
  for (; From; From = From->Parent)
    if (const Stmt *Checker = Known.checkerOf(From))
      return Checker;
  return nullptr;
}

const Stmt *RuleContext::checkerOf(analysis::Path Known,
                                   const Tensor &Subject) const {
  for (const Stmt *Checker :
       {Known.checkerOf(&Subject), checkerOfOrigin(Known, Subject.From)})
    if (Checker)
      return Checker;
  if (const auto *General = dyn_cast_or_null<analysis::TensorValue>(
          Subject.From ? Subject.From->General : nullptr))
    return checkerOf(Known, *General->Layout);
  return Subject.Parent && !Subject.breaksDensity()
             ? checkerOf(Known, *Subject.Parent)
             : nullptr;
}

const Stmt *RuleContext::checkerOf(analysis::Path Known,
                                   const Atom *Symbol) const {
  const analysis::SymbolInfo Info = about(Symbol);
  for (const Stmt *Checker :
       {Known.checkerOf(Symbol), checkerOfOrigin(Known, Info.From)})
    if (Checker)
      return Checker;
  return Info.Of ? checkerOf(Known, *Info.Of) : nullptr;
}

std::string RuleContext::nameOf(const Atom *Symbol,
                                SourceLocation Place) const {
  const analysis::SymbolInfo Info = about(Symbol);
  if (Info.Variable && Info.Variable->getIdentifier() &&
      (Place.isInvalid() || (Info.Name.empty() && !Info.Read) ||
       Text.isBefore(Info.Variable->getLocation(), Place)))
    return Info.Variable->getName().str();
  if (!Info.Name.empty() || !Info.Read)
    return Info.Name.str();
  // threadIdx.x is a property, whose getter is what was evaluated.
  if (const auto *Property =
          dyn_cast_or_null<PseudoObjectExpr>(Seen.Code.parentOf(Info.Read)))
    return Text.text(*Property);
  return Text.text(*Info.Read);
}

std::string RuleContext::witness(const Valuation &Values,
                                 ArrayRef<const Atom *> Symbols) const {
  SmallVector<std::string> Pairs;
  for (const Atom *Symbol : Symbols) {
    const std::string Name = nameOf(Symbol);
    const symbolic::Range Value = Values.of(Symbol);
    const std::string Pair = Name + "=" + symbolic::toString(Value.Low);
    if (!Name.empty() && Value.isPoint() && !llvm::is_contained(Pairs, Pair))
      Pairs.push_back(Pair);
  }
  return llvm::join(Pairs, ", ");
}

SourceLocation RuleContext::placeOf(const Expr &Expression) const {
  const SourceManager &Sources = Seen.Context.getSourceManager();
  if (const std::optional<CharSourceRange> Range =
          Text.rangeOf(Expression.getSourceRange()))
    return Range->getBegin();
  return Sources.getFileLoc(Expression.getBeginLoc());
}

bool RuleContext::covers(const Expr &Outer, SourceLocation Place) const {
  const SourceManager &Sources = Seen.Context.getSourceManager();
  const CharSourceRange Range =
      Text.rangeOf(Outer.getSourceRange())
          .value_or(Sources.getExpansionRange(Outer.getSourceRange()));
  return Range.isValid() && Place.isValid() &&
         Sources.isPointWithin(Place, Range.getBegin(), Range.getEnd());
}

bool RuleContext::isOpenToOtherFiles(const FunctionDecl &Function) const {
  return Function.isExternallyVisible() && !Seen.Code.hasMain() &&
         !Function.isInlined() && !Function.isTemplateInstantiation() &&
         !Function.hasAttr<CUDAGlobalAttr>() &&
         !Function.hasAttr<CUDADeviceAttr>();
}

bool RuleContext::isOnlyCalled(const FunctionDecl &Function) const {
  const auto [Slot, IsNew] = OnlyCalled.try_emplace(&Function);
  if (!IsNew)
    return Slot->second;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Slot->second =
             !(Method && Method->isVirtual()) &&
             llvm::all_of(Seen.Code.usesOf(Function), [&](const Stmt *Use) {
               const Stmt *Above = Seen.Code.parentOf(Use);
               while (isa_and_nonnull<ImplicitCastExpr, ParenExpr>(Above))
                 Above = Seen.Code.parentOf(Use = Above);
               const auto *Call = dyn_cast_or_null<CallExpr>(Above);
               return isa<CXXConstructExpr>(Use) ||
                      (Call && Call->getCallee() == Use);
             });
}

const Run *
RuleContext::exposure(const Run &Failing, Excuses By,
                      llvm::function_ref<Outcome(const Run &)> OutcomeIn,
                      unsigned Depth) const {
  const FunctionDecl &Function = *Failing.Root;
  const auto Callers = Seen.Code.callersOf(Function);
  if (Callers.empty() || Depth > analysis::Interpreter::MaxCallDepth)
    return &Failing;
  const bool Open = By.OpenToOtherFiles && isOpenToOtherFiles(Function);
  for (const FunctionDecl *Caller : Callers) {
    const Run &Outer = *Seen.runOf(*Caller);
    if (!Outer.Followed.contains(&Function)) {
      // Another instantiation that was reached before the budget ended speaks
      // for this one.
      const auto IsSibling = [&](const FunctionDecl *Each) {
        return Each->getLocation() == Function.getLocation();
      };
      if (Outer.Truncated ? !By.Blind && !Seen.Code.hasMain() &&
                                llvm::none_of(Outer.Followed, IsSibling)
                          : !isOnlyCalled(Function))
        return &Failing;
      continue;
    }
    const Outcome There = OutcomeIn(Outer);
    const bool MayFail =
        There == Outcome::Fails || (There == Outcome::Blind && !By.Blind);
    if (Open && (MayFail || There == Outcome::Unseen))
      return &Failing;
    // What is lost in a caller, the callers of that one may still settle.
    if (const Run *Further =
            MayFail ? exposure(Outer, By, OutcomeIn, Depth + 1) : nullptr)
      return Further;
  }
  return nullptr;
}

void RuleContext::report(Finding New) {
  if (New.Place.isInvalid() || !Reported.emplace(New.Place, New.Is).second)
    return;
  llvm::erase_if(New.Notes,
                 [](const Note &Each) { return Each.Place.isInvalid(); });
  Findings.push_back(std::move(New));
}

const Expr *callIn(const Frame &Outer, const analysis::Moment &When) {
  const Expr *Call = When.At;
  for (const Frame *At = When.Where; At; Call = At->Call, At = At->Caller)
    if (At == &Outer)
      return Call;
  return nullptr;
}

} // namespace cuda_tidy::rules
