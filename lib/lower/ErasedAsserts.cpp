#include "lower/ErasedAsserts.h"

#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy::lower {
namespace {

// Undefining NDEBUG would change what the other checks of clang-tidy see.
class AssertWatcher : public PPCallbacks {
public:
  AssertWatcher(Preprocessor &Macros, ErasedAsserts &Into)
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
  ErasedAsserts &Into;
};

} // namespace

void watchAsserts(Preprocessor &Macros, ErasedAsserts &Into) {
  Macros.addPPCallbacks(std::make_unique<AssertWatcher>(Macros, Into));
}

} // namespace cuda_tidy::lower
