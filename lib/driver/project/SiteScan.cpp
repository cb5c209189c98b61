#include "driver/project/SiteScan.h"

#include "driver/RawTokens.h"
#include "kb/UserKnowledge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuda_tidy::driver {

static bool isWord(StringRef Token) {
  return !Token.empty() && (isAlpha(Token.front()) || Token.front() == '_');
}

/// "a * b" beside an operator or a subscript, where it declares no pointer.
static bool isProduct(ArrayRef<StringRef> Five) {
  return Five[2] == "*" &&
         (isWord(Five[1]) || is_contained({")", "]"}, Five[1])) &&
         (isWord(Five[3]) || Five[3] == "(") && Five[3] != "const" &&
         ((isWord(Five[1]) &&
           is_contained({"[", "+", "=", "+=", "*", "return"}, Five[0])) ||
          is_contained({"*", "+", "]"}, Five[4]));
}

bool mayHaveSites(StringRef Text, StringRef File) {
  // A broken contract is reported when the file is linted.
  const auto Known = expectedToOptional(kb::contractsFor(File));
  const kb::Contracts &Contracts = Known ? **Known : kb::Contracts::builtin();
  const std::string Source = Text.str();
  std::vector<StringRef> Tokens;
  for (RawTokens Raw(Source); std::optional<RawToken> Token = Raw.next();)
    Tokens.push_back(Token->Text);
  Tokens.resize(Tokens.size() + 4);
  StringSet<> Asked;
  for (ArrayRef<StringRef> Rest = Tokens; Rest.size() >= 5;
       Rest = Rest.drop_front()) {
    if (isProduct(Rest) || Rest[0] == "<<<" ||
        (Rest[0] == "<<" && Rest[1] == "<") || Rest[0] == "blockIdx")
      return true;
    if (!isWord(Rest[0]) || !is_contained({"(", "<"}, Rest[1]) ||
        !Asked.insert(Rest[0]).second)
      continue;
    const kb::Function *Plain = Contracts.function(Rest[0]),
                       *Method =
                           Contracts.function(("at::Tensor::" + Rest[0]).str());
    if (!Contracts.routines(Rest[0]).empty() ||
        (Plain &&
         is_contained({kb::Effect::Allocate, kb::Effect::Copy}, Plain->Does)) ||
        (Method && Method->Does == kb::Effect::Data && Rest[0] != "data"))
      return true;
  }
  return false;
}

} // namespace cuda_tidy::driver
