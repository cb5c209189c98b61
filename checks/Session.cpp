#include "Session.h"

#include "coverage/Coverage.h"
#include "kb/UserKnowledge.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy {
namespace {

// Undefining NDEBUG would change what the other checks of clang-tidy see.
class AssertWatcher : public PPCallbacks {
public:
  AssertWatcher(Preprocessor &Macros, analysis::ErasedAsserts &Into)
      : Macros(Macros), Into(Into) {}

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *Arguments) override {
    if (!Arguments || !Name.getIdentifierInfo()->isStr("assert") ||
        !Macros.isMacroDefined("NDEBUG"))
      return;
    auto &Names =
        Into[Macros.getSourceManager().getExpansionLoc(Name.getLocation())];
    for (const Token *At = Arguments->getUnexpArgument(0); At->isNot(tok::eof);
         ++At)
      if (At->is(tok::identifier))
        Names.push_back(At->getIdentifierInfo());
  }

private:
  Preprocessor &Macros;
  analysis::ErasedAsserts &Into;
};

} // namespace

void Session::watch(Preprocessor &Watched) {
  if (!std::exchange(Macros, &Watched))
    Watched.addPPCallbacks(std::make_unique<AssertWatcher>(Watched, Asserts));
}

bool Session::start(ASTContext &Context, StringRef File) {
  if (Text)
    return false;
  Text.emplace(Context);
  Comments.emplace(Context.getSourceManager());
  SmallString<256> Path(File);
  Context.getSourceManager().getFileManager().makeAbsolutePath(Path);
  if (llvm::Error Fault = kb::contractsFor(Path).moveInto(Contracts))
    ContractError = toString(std::move(Fault));
  else
    Seen = std::make_unique<analysis::Analysis>(Context, *Contracts, Asserts);
  return true;
}

FamilyResults &Session::results(const Family &Of, bool Strict) {
  const auto [Slot, IsNew] =
      Results.try_emplace({&Of, Strict}, *Seen, *Text, *Macros, Strict);
  if (!IsNew)
    return Slot->second;
  rules::RuleContext &Rules = Slot->second.Rules;
  Rules.ListsSites = coverage::Recorder::current();
  Rules.IsSilenced = [this, &Of](SourceLocation Place, rules::Problem Is) {
    return llvm::any_of(Of.Checks, [&](const CheckWording &Check) {
      return Check.Warnings.contains(Is) && Comments->covers(Place, Check.Name);
    });
  };
  for (const auto Rule : Of.Rules)
    Rule(Rules);
  return Slot->second;
}

} // namespace cuda_tidy
