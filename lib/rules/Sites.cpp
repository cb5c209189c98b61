#include "rules/Sites.h"

#include "analysis/CheckingCalls.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cuda_tidy::rules {

void SiteSurvey::add(const Expr &Site, const Run &In, Question Ask, Problem Is,
                     Verdict Facts) {
  if (Ctx.wantsSites() && Ctx.Seen.Code.functionOf(&Site))
    Entries.try_emplace(&Site, Entry{Is, std::move(Facts)})
        .first->second.Questions[&In]
        .push_back(std::move(Ask));
}

/// The run that starts at the function in which an expression is written.
static const Run *ownRun(const analysis::Analysis &Seen, const Stmt *Inner) {
  for (; Inner; Inner = Seen.Code.parentOf(Inner))
    if (const Run *Found = Seen.runOf(*Seen.Code.functionOf(Inner)))
      return Found;
  return nullptr;
}

void SiteSurvey::addUnreached(
    llvm::function_ref<bool(const analysis::Library::Contract &)> Wanted,
    Problem Is) {
  for (const Stmt *Node :
       Ctx.wantsSites() ? Ctx.Seen.Code.nodes() : ArrayRef<const Stmt *>()) {
    const auto *Call = dyn_cast<CallExpr>(Node);
    if (!Call || !Call->getDirectCallee() || Entries.contains(Call) ||
        !Wanted(Ctx.Seen.Libraries.contractOf(*Call->getDirectCallee())))
      continue;
    const Run &In = *ownRun(Ctx.Seen, Call);
    // What no run comes to is dead code, unless the run ended early.
    std::optional<Doubt> Why;
    if (Ctx.Seen.PointersTaken.contains(Call))
      Why = {Doubt::Kind::HostUse};
    else if (In.Unfinished)
      Why = {Doubt::Kind::Budget, {functionName(*In.Root)}};
    if (Why && In.Root->isDependentContext())
      Why = {Doubt::Kind::NotInstantiated, {functionName(*In.Root)}};
    add(*Call, In, [Why] { return Why; }, Is);
  }
}

/// Whether its address goes to code that may call it unseen. A library's launch
/// function is followed.
static bool escapes(const RuleContext &Ctx, const FunctionDecl &Function) {
  const auto IsLaunched = [&](const Stmt *Use) {
    while (
        isa_and_nonnull<DeclRefExpr, CastExpr, ParenExpr, UnaryOperator>(Use))
      Use = Ctx.Seen.Code.parentOf(Use);
    const auto *Call = dyn_cast_or_null<CallExpr>(Use);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    const kb::Function *Contract =
        Callee ? Ctx.Seen.Libraries.contractOf(*Callee).Function : nullptr;
    return Callee &&
           (Callee->getCanonicalDecl() == Function.getCanonicalDecl() ||
            (Contract && Contract->Does == kb::Effect::Launch));
  };
  return !Ctx.isOnlyCalled(Function) &&
         !(Function.hasAttr<CUDAGlobalAttr>() &&
           llvm::all_of(Ctx.Seen.Code.usesOf(Function), IsLaunched));
}

/// What is open in a function is settled if all its callers are seen, and prove
/// it.
std::optional<Doubt> SiteSurvey::settleIn(const Run &In, Entry &Known) {
  if (!Known.Visited.insert(&In).second)
    return std::nullopt;
  std::optional<Doubt> Here;
  for (const Question &Ask : Known.Questions.lookup(&In))
    if (!Here)
      Here = Ask();
  if (!Here)
    return std::nullopt;
  const FunctionDecl &Function = *In.Root;
  const auto Callers = Ctx.Seen.Code.callersOf(Function);
  if (Callers.empty() || Ctx.isOpenToOtherFiles(Function) ||
      escapes(Ctx, Function) || In.IsRecursive)
    return Here;
  for (const FunctionDecl *Caller : Callers) {
    const Run &Outer = *Ctx.Seen.runOf(*Caller);
    if (Outer.Truncated && !Known.Questions.contains(&Outer))
      return Doubt{Doubt::Kind::Budget, {functionName(*Caller)}};

    if (std::optional<Doubt> There = settleIn(Outer, Known))
      return There;
  }
  return std::nullopt;
}

std::optional<Doubt> SiteSurvey::settle(const Expr &Site, Entry &Known) {
  if (const Run *Own = ownRun(Ctx.Seen, &Site); Known.Questions.contains(Own))
    return settleIn(*Own, Known);
  // It matters only for what callers do with its value.
  for (const Run *In : llvm::make_first_range(Known.Questions))
    if (std::optional<Doubt> Why = settleIn(*In, Known))
      return Why;
  return std::nullopt;
}

void SiteSurvey::finish() {
  llvm::MapVector<SourceLocation, SiteVerdict> ByPlace;
  for (auto &[Site, Known] : Entries) {
    const SourceLocation Place = Ctx.placeOf(*Site);
    SiteVerdict &Found =
        ByPlace.try_emplace(Place, SiteVerdict{Place, Failing.contains(Place)})
            .first->second;
    if (Found.Fails || Found.Why)
      continue;
    Found.Why = settle(*Site, Known);
    // A template's arguments may settle all that is open.
    if (Ctx.Strict && Found.Why &&
        Found.Why->Is != Doubt::Kind::NotInstantiated) {
      const bool IsCall = Known.Is == Problem::CallUndecided;
      Finding New{
          Known.Is,
          Place,
          {IsCall ? analysis::calleeName(*Site) : Ctx.Text.text(*Site)}};
      New.Facts = std::move(Known.Facts);
      New.Why = Found.Why;
      Ctx.report(std::move(New));
    }
  }
  llvm::append_range(Ctx.Sites, llvm::make_second_range(ByPlace));
}

} // namespace cuda_tidy::rules
