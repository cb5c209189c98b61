#include "fix/blas/ArgumentUses.h"

#include "rules/blas/Wrappers.h"

using namespace clang;

namespace cuda_tidy::fix {

ArgumentUses::ArgumentUses(const FixContext &Ctx) : Factors(Ctx), Ctx(Ctx) {
  for (const FunctionTrace *In : Ctx.Traces.tracesAbout(analysis::Topic::Blas))
    for (const domain::BlasCall &Call : In->BlasCalls) {
      ++Visits[{In, Call.At}];
      for (const StringRef Name : Call.Arguments.keys())
        if (const auto Chain = rules::argumentChain(Call, Name);
            !Chain.empty() && !Chain.back().Where->outsideLambdas().Caller)
          ByPlace[Ctx.syntax(*Chain.back().Text).getBeginLoc()].push_back(
              {{In, &Call}, Name, Chain});
    }
}

ArrayRef<ArgumentUses::Use> ArgumentUses::of(const Expr &Written) const {
  const auto Found = ByPlace.find(Written.getBeginLoc());
  return Found == ByPlace.end() ? ArrayRef<Use>() : ArrayRef(Found->second);
}

bool ArgumentUses::hasOtherMeaning(const ParmVarDecl &Parameter) const {
  const lower::SyntaxIndex &Code = Ctx.Code;
  return llvm::any_of(Code.usesOf(Parameter), [&](const Expr *Each) {
    const Stmt *User = Each;
    do {
      if (!of(*cast<Expr>(User)).empty())
        return false;
      User = Code.parentOf(User);
    } while (isa_and_nonnull<CastExpr, ParenExpr>(User));
    if (const auto *Call = dyn_cast_or_null<CallExpr>(User))
      return !isa<CXXOperatorCallExpr>(Call) && Call->getDirectCallee() &&
             !Call->getDirectCallee()->isVariadic();
    const auto *Loop = dyn_cast_or_null<ForStmt>(Code.parentOf(User));
    return Loop && Loop->getCond() == User;
  });
}

} // namespace cuda_tidy::fix
