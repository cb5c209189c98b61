// Baselines store these digests: a change here needs a new baseline version.

#include "driver/select/Fingerprint.h"

#include "driver/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

/// The tokens up to a ";" or a brace, or one directive.
struct Statement {
  std::string Function;
  std::vector<RawToken> Tokens;

  bool isDirective() const {
    return !Tokens.empty() && Tokens.front().Text == "#";
  }

  /// What a function's head declares; "" for that of a namespace or a class.
  std::string declaredName() const {
    auto Open =
        find_if(Tokens, [](const RawToken &T) { return T.Text == "("; });
    return Open == Tokens.end() || Open == Tokens.begin() ? ""
                                                          : Open[-1].Text.str();
  }
};

std::vector<Statement> statementsOf(StringRef Source) {
  std::vector<Statement> Statements(1);
  std::vector<std::string> Scopes(1);
  RawTokens Tokens(Source);
  while (std::optional<RawToken> Token = Tokens.next()) {
    // A continued line's backslash belongs to the next token.
    StringRef Spelling = Token->Text.ltrim("\\ \t\r\n");
    Token->Offset += Token->Text.size() - Spelling.size();
    Token->Text = Spelling;
    if (Token->StartsLine &&
        (Token->Text == "#" || Statements.back().isDirective()))
      Statements.push_back({Scopes.back()});
    Statement &Current = Statements.back();
    Current.Tokens.push_back(*Token);
    if (Current.isDirective() || !is_contained({";", "{", "}"}, Token->Text))
      continue;
    if (Token->Text == "{")
      Scopes.push_back(Scopes.back().empty() ? Current.declaredName()
                                             : Scopes.back());
    else if (Token->Text == "}" && Scopes.size() > 1)
      Scopes.pop_back();
    Statements.push_back({Scopes.back()});
  }
  erase_if(Statements, [](const Statement &S) { return S.Tokens.empty(); });
  return Statements;
}

/// The statement at Offset without its spaces, and with a mark at the place.
std::string describe(ArrayRef<Statement> Statements, unsigned Offset) {
  const Statement *Found = partition_point(Statements, [&](const Statement &S) {
    return S.Tokens.back().Offset < Offset;
  });
  if (Found == Statements.end())
    return "";
  std::string Before, After;
  for (const RawToken &Token : Found->Tokens)
    (Token.Offset < Offset ? Before : After) += Token.Text;
  return Found->Function + "\n" + Before + "\n" + After;
}

} // namespace

struct Fingerprinter::Files {
  StringMap<std::vector<Statement>> Statements;
};

Fingerprinter::Fingerprinter(const Report &R)
    : R(R), Read(std::make_unique<Files>()) {}
Fingerprinter::~Fingerprinter() = default;

std::string Fingerprinter::of(const Finding &F, const Span &Place) {
  auto [It, IsNew] = Read->Statements.try_emplace(Place.File);
  if (IsNew)
    It->second = statementsOf(R.Texts[Place.File].bytes());
  std::string Identity = F.Check + "\n" + R.pathOf(Place.File) + "\n" +
                         describe(It->second, Place.Offset);
  return toHex(BLAKE3::hash<12>(arrayRefFromStringRef(Identity)),
               /*LowerCase=*/true);
}

std::vector<std::string> uniqueFingerprintsOf(const Report &R) {
  Fingerprinter Digests(R);
  std::vector<std::string> Unique;
  StringMap<unsigned> Seen;
  for (const Finding *F : R.warnings()) {
    const std::string Digest = Digests.of(*F, F->Main.Place);
    Unique.push_back(Digest + ":" + utostr(++Seen[Digest]));
  }
  return Unique;
}

} // namespace cuda_tidy::driver
