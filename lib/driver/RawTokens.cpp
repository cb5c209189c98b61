#include "driver/RawTokens.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;

namespace cuda_tidy::driver {

static const clang::LangOptions &modernCxx() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Defaults;
    std::vector<std::string> Includes;
    clang::LangOptions::setLangDefaults(Defaults, clang::Language::CXX,
                                        Triple(), Includes,
                                        clang::LangStandard::lang_gnucxx20);
    return Defaults;
  }();
  return Options;
}

bool RawToken::isWord() const {
  // A string may have a prefix.
  return !Text.empty() && !Text.ends_with("\"") &&
         (clang::isAsciiIdentifierStart(Text.front(), /*AllowDollar=*/true) ||
          !clang::isASCII(Text.front()));
}

RawTokens::RawTokens(StringRef Source)
    : Source(Source),
      Lexer(std::make_unique<clang::Lexer>(clang::SourceLocation(), modernCxx(),
                                           Source.begin(), Source.begin(),
                                           Source.end())) {}

RawTokens::~RawTokens() = default;

std::optional<RawToken> RawTokens::next() {
  clang::Token Token;
  Lexer->LexFromRawLexer(Token);
  if (Token.is(clang::tok::eof))
    return std::nullopt;
  unsigned Offset = Lexer->getCurrentBufferOffset() - Token.getLength();
  return RawToken{Source.substr(Offset, Token.getLength()), Offset,
                  Token.isAtStartOfLine(), Token.hasLeadingSpace()};
}

} // namespace cuda_tidy::driver
