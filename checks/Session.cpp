#include "Session.h"

#include "coverage/Coverage.h"
#include "ir/Serialization.h"
#include "kb/UserKnowledge.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy {

void Session::watch(Preprocessor &Watched) {
  if (!std::exchange(Macros, &Watched))
    lower::watchAsserts(Watched, Asserts);
}

llvm::Error Session::start(ASTContext &Context, StringRef File) {
  if (Comments)
    return llvm::Error::success();
  Comments.emplace(Context.getSourceManager());
  SmallString<256> Path(File);
  Context.getSourceManager().getFileManager().makeAbsolutePath(Path);
  if (llvm::Error Fault = kb::contractsFor(Path).moveInto(Contracts))
    return Fault;
  Unit = std::make_unique<lower::LoweredUnit>(Context, *Contracts, Asserts);
  if (coverage::Record *Into = coverage::Recorder::current();
      Into && Into->WantsModule)
    Into->Module = ir::serialize(Unit->Code);
  Traces = std::make_unique<analysis::Analysis>(Unit->Code, *Contracts);
  return llvm::Error::success();
}

bool Session::isSilenced(ir::Place At, StringRef Check) {
  return Comments->covers(Unit->locationOf(At), Check);
}

FamilyResults &Session::results(const Family &Of, bool Strict) {
  const auto [Slot, IsNew] =
      Results.try_emplace({&Of, Strict}, *Traces, *Unit, *Macros, Strict);
  if (!IsNew)
    return Slot->second;
  rules::RuleContext &Rules = Slot->second.Rules;
  Rules.ListsSites = coverage::Recorder::current();
  Rules.IsSilenced = [this, &Of](ir::Place At, rules::Problem Is) {
    return llvm::any_of(Of.Checks, [&](const CheckWording &Check) {
      return Check.Warnings.contains(Is) && isSilenced(At, Check.Name);
    });
  };
  Of.Judge(Rules);
  return Slot->second;
}

Troubles Session::takeTroubles() {
  const auto Misfits = Traces->Libraries.misfits();
  Troubles New{
      Misfits.drop_front(std::exchange(MisfitsTaken, Misfits.size())).vec()};
  Traces->forEachSummary([&](const domain::TraceSummary &Each) {
    if (Each.Truncated && TruncatedTaken.insert(Each.Root).second)
      New.Truncated.push_back(Each.Root);
    if (Each.Unfinished && UnfinishedTaken.insert(Each.Root).second)
      New.Unfinished.push_back(Each.Root);
  });
  New.HitTermLimit =
      Traces->HitTermLimit && !std::exchange(TermLimitTaken, true);
  return New;
}

} // namespace cuda_tidy
