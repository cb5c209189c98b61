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

/// "a * b" or "a*b", where "a *b" and "a* b" would declare a pointer.
static bool isProduct(ArrayRef<RawToken> Three) {
  const StringRef Left = Three[0].Text, Right = Three[2].Text;
  return Three[1].Text == "*" && (isWord(Left) || Left == ")" || Left == "]") &&
         (isWord(Right) || Right == "(") &&
         Three[1].FollowsSpace ==
             (Three[2].FollowsSpace || Three[2].StartsLine) &&
         !is_contained(
             {"const", "void", "char", "int", "float", "double", "return"},
             Left) &&
         !is_contained({"const", "__restrict__"}, Right);
}

bool mayHaveSites(StringRef Text, StringRef File) {
  // A broken contract is reported when the file is linted.
  const auto Known = expectedToOptional(kb::contractsFor(File));
  const kb::Contracts &Contracts = Known ? **Known : kb::Contracts::builtin();
  const std::string Source = Text.str();
  std::vector<RawToken> Tokens;
  for (RawTokens Raw(Source); std::optional<RawToken> Token = Raw.next();)
    Tokens.push_back(*Token);
  Tokens.resize(Tokens.size() + 2);
  StringSet<> Asked;
  for (ArrayRef<RawToken> Rest = Tokens; Rest.size() >= 3;
       Rest = Rest.drop_front()) {
    const StringRef Name = Rest[0].Text, Next = Rest[1].Text;
    if (isProduct(Rest) || Name == "<<<" || (Name == "<<" && Next == "<") ||
        Name == "blockIdx")
      return true;
    if (!isWord(Name) || (Next != "(" && Next != "<") ||
        !Asked.insert(Name).second)
      continue;
    const kb::Function *Plain = Contracts.function(Name),
                       *Method =
                           Contracts.function(("at::Tensor::" + Name).str());
    if (!Contracts.routines(Name).empty() ||
        (Plain &&
         is_contained({kb::Effect::Allocate, kb::Effect::Copy}, Plain->Does)) ||
        (Method && Method->Does == kb::Effect::Data && Name != "data"))
      return true;
  }
  return false;
}

} // namespace cuda_tidy::driver
