#include "fix/view/TensorText.h"

#include "fix/Guard.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

TensorText::TensorText(const FixContext &Ctx, const kb::TensorType &Type,
                       const Expr &Written)
    : Ctx(Ctx), Type(Type), Written(Written), Name(Ctx.Text.operand(Written)),
      IsPointer(Written.getType()->isPointerType()) {}

std::string TensorText::spell(StringRef Purpose,
                              const std::string &Argument) const {
  const bool IsSmart = isa<CXXOperatorCallExpr>(Written.IgnoreImplicit());
  const std::pair<StringRef, std::string> Forms[] = {
      {"{0.}", Name + (IsPointer ? "->" : ".")},
      {"{&0}", IsPointer ? (IsSmart ? "&*" : "") + Name : "&" + Name},
      {"{0}", IsPointer ? "*" + Name : Name},
      {"{1}", Argument}};
  std::string Text;
  for (StringRef Rest = Type.spelling(Purpose); !Rest.empty();) {
    const auto *Form = llvm::find_if(Forms, [&](const auto &Each) {
      return Rest.consume_front(Each.first);
    });
    if (Form != std::end(Forms)) {
      Text += Form->second;
    } else {
      Text += Rest.front();
      Rest = Rest.drop_front();
    }
  }
  return Text;
}

std::string TensorText::dimension(StringRef Purpose, int64_t Dimension) const {
  if (Type.InnermostFirst && Dimension >= 0 && !Type.Rank)
    return "";
  if (Type.InnermostFirst)
    Dimension = (Dimension < 0 ? 0 : *Type.Rank) - 1 - Dimension;
  return spell(Purpose, std::to_string(Dimension));
}

/// A macro of the user's that takes a tensor and demands only that it is dense.
std::string TensorText::ownCheckMacro(SourceLocation UsedAt) const {
  const auto IsWord = [](char Letter) {
    return llvm::isAlnum(Letter) || Letter == '_';
  };
  const StringRef Spelling = Type.spelling("is_dense");
  const StringRef Test =
      Spelling.substr(Spelling.starts_with("{0.}") ? 4 : 0).take_while(IsWord);
  std::string Best;
  for (const IdentifierInfo *Each : Ctx.usersUnaryMacros()) {
    const MacroInfo *Macro = Ctx.Macros.getMacroInfo(Each);
    if (!Ctx.Text.isBefore(Macro->getDefinitionLoc(), UsedAt))
      continue;
    const ArrayRef<Token> Body = Macro->tokens();
    const auto Count = [&](auto... Kinds) {
      return llvm::count_if(
          Body, [&](const Token &Next) { return Next.isOneOf(Kinds...); });
    };
    const auto *Call = llvm::find_if(Body, [&](const Token &Next) {
      return Next.is(tok::identifier) &&
             Next.getIdentifierInfo()->getName() == Test;
    });
    const bool Demands = Body.size() > 2 && Body[0].is(tok::identifier) &&
                         Body[1].is(tok::l_paren) &&
                         Body[0].getIdentifierInfo()->hasMacroDefinition();
    if (Call != Body.end() && Demands && Body.end() - Call > 2 &&
        Call[2].is(tok::r_paren) &&
        Count(tok::ampamp, tok::pipepipe, tok::exclaim, tok::semi) == 0 &&
        (Best.empty() || Each->getName() < Best))
      Best = Each->getName().str();
  }
  return Best;
}

Patch TensorText::requireDense(const Expr &Inner) const {
  const std::string Test = spell("is_dense");
  const std::optional<Anchor> At = Anchor::of(Ctx, Inner);
  if (Test.empty() || !At)
    return Ctx.patch().invalidate();
  if (At->OnlyIf.empty() && !IsPointer && At->sees(Ctx, Written))
    if (const std::string Macro = ownCheckMacro(At->Statement->getBeginLoc());
        !Macro.empty())
      return At->add(Ctx, Macro + "(" + Name + ");");
  return require(Inner, Test, "must be contiguous");
}

Patch TensorText::require(const Expr &Inner, const std::string &Test,
                          StringRef Message) const {
  const bool Compound = StringRef(Test).contains(' ');
  return guard(Ctx, Inner,
               {Test,
                Compound ? "!(" + Test + ")" : "!" + Test,
                Name + " " + Message.str(),
                {&Written},
                Type.spelling("check")});
}

std::string TensorText::copyName(const Stmt &Before) const {
  std::string Stem = StringRef(Name)
                         .ltrim("(*")
                         .take_while([](char Letter) {
                           return llvm::isAlnum(Letter) || Letter == '_';
                         })
                         .str();
  for (const char Letter : Name.substr(Name.find(Stem) + Stem.size()))
    if (llvm::isDigit(Letter))
      Stem += Letter;
  // Names with two underscores in a row are reserved.
  Stem += StringRef(Stem).ends_with("_") ? "dense" : "_dense";
  const FunctionDecl *Function = Ctx.Code.functionOf(&Written);
  const std::optional<CharSourceRange> Range =
      Function ? Ctx.Text.rangeOf(Function->getSourceRange()) : std::nullopt;
  const StringRef Around =
      Range ? Lexer::getSourceText(*Range, Ctx.AST.getSourceManager(),
                                   Ctx.AST.getLangOpts())
            : Ctx.Text.fileAround(Written.getBeginLoc());
  std::string Unused = Stem;
  for (unsigned Number = 2;
       Around.contains(Unused) ||
       (Function &&
        !Ctx.claimName(*Function, Unused, Before.getBeginLoc(), Name));
       ++Number)
    Unused = Stem + std::to_string(Number);
  return Unused;
}

} // namespace cuda_tidy::fix
