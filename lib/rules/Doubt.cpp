#include "rules/Doubt.h"

#include "analysis/CheckingCalls.h"
#include "rules/RuleContext.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::rules {

using enum Doubt::Kind;

std::string functionName(const FunctionDecl &Function) {
  return isLambdaCallOperator(&Function)
             ? "a lambda"
             : "'" + Function.getNameAsString() + "'";
}

static std::string quoted(const std::string &Name) {
  return Name.empty() ? "a value" : "'" + Name + "'";
}

static Doubt mayCheck(const RuleContext &Ctx, const Stmt &Checker,
                      const std::string &Name) {
  if (const auto *Call = dyn_cast<Expr>(&Checker);
      Call && !analysis::calleeName(*Call).empty())
    return {CallMayCheck, {analysis::calleeName(*Call), quoted(Name)}};
  const unsigned Line =
      Ctx.Seen.Context.getSourceManager().getExpansionLineNumber(
          Checker.getBeginLoc());
  return {TestMayCheck, {std::to_string(Line), quoted(Name)}};
}

/// For a value that a call gave.
static std::optional<Doubt> fromCall(const RuleContext &Ctx, const Run &In,
                                     const Expr *Source) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Source);
  const std::string Name = Call ? analysis::calleeName(*Call) : "";
  if (Name.empty() || isa<CXXOperatorCallExpr>(Call))
    return std::nullopt;
  const FunctionDecl *Callee = Call->getDirectCallee();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (Callee && Ctx.Seen.Libraries.contains(*Callee))
    return Ctx.Seen.Libraries.contractOf(*Callee).Function
               ? std::nullopt
               : std::optional(Doubt{NoContract, {Name}});
  if (!Callee || !Ctx.Seen.Libraries.bodyOf(*Callee) ||
      (Method && Method->isVirtual()))
    return Doubt{NoBody, {Name}};
  return In.Truncated ? std::optional(Doubt{Budget, {functionName(*In.Root)}})
                      : std::nullopt;
}

static Doubt fromCallers(const Run &In, const std::string &Name) {
  if (In.Root->isDependentContext())
    return {NotInstantiated, {functionName(*In.Root)}};
  return {CallersDecide, {functionName(*In.Root), quoted(Name)}};
}

Doubt doubtAbout(const RuleContext &Ctx, const Run &In, analysis::Path Known,
                 ArrayRef<const Atom *> Symbols, const std::string &Whole) {
  if (In.Root->isDependentContext())
    return fromCallers(In, "");
  for (const Atom *Symbol : Symbols)
    if (const Stmt *Checker = Ctx.checkerOf(Known, Symbol))
      return mayCheck(Ctx, *Checker,
                      Ctx.nameOf(Symbol).empty() ? Whole : Ctx.nameOf(Symbol));
  const auto IsUnknown = [](const Atom *Symbol) {
    return Symbol->Known != symbolic::Knowledge::Input;
  };
  auto Unknown = llvm::to_vector(llvm::make_filter_range(Symbols, IsUnknown));
  for (const Atom *Symbol : Unknown)
    if (std::optional<Doubt> Found = fromCall(Ctx, In, Ctx.about(Symbol).Read))
      return *Found;
  const auto FirstName = [&](ArrayRef<const Atom *> Among) {
    for (const Atom *Symbol : Among)
      if (std::string Name = Ctx.nameOf(Symbol);
          !Name.empty() &&
          !llvm::is_contained(
              {Role::ThreadIndex, Role::BlockIndex, Role::Counter},
              Ctx.about(Symbol).Is))
        return Name;
    return Whole;
  };
  if (!Unknown.empty())
    return {UnknownValue, {quoted(FirstName(Unknown))}};
  // A test of an unknown value may be what limits the others.
  for (const Condition Fact : Known.facts())
    if (llvm::any_of(Symbols, [&](const Atom *Each) {
          return llvm::is_contained(Fact->Mentions, Each);
        }))
      llvm::copy_if(Fact->Mentions, std::back_inserter(Unknown), IsUnknown);
  if (!Unknown.empty())
    return {UnknownLimit,
            {quoted(FirstName(Symbols)), quoted(Ctx.nameOf(Unknown[0]))}};
  return fromCallers(In, FirstName(Symbols));
}

Doubt doubtAbout(const RuleContext &Ctx, const Run &In, analysis::Path Known,
                 const Tensor &Subject, const std::string &Name) {
  if (In.Root->isDependentContext())
    return fromCallers(In, Name);
  if (const Stmt *Checker = Ctx.checkerOf(Known, Subject))
    return mayCheck(Ctx, *Checker, Name);
  const Tensor *First = &Subject;
  while (First->Parent && First->How != Tensor::Made::Lost)
    First = First->Parent;
  if (First->How == Tensor::Made::Input)
    return fromCallers(In, Name);
  return fromCall(Ctx, In,
                  First->Site   ? First->Site
                  : First->From ? First->From->Read
                                : nullptr)
      .value_or(Doubt{UnknownLayout, {quoted(Name)}});
}

} // namespace cuda_tidy::rules
