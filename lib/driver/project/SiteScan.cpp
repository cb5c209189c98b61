#include "driver/project/SiteScan.h"

#include "driver/SourceText.h"
#include "kb/UserKnowledge.h"

using namespace llvm;

namespace cuda_tidy::driver {

/// "a * b" or "a*b", where "a *b" and "a* b" would declare a pointer.
static bool isProduct(ArrayRef<RawToken> Three) {
  const StringRef Left = Three[0].Text, Right = Three[2].Text;
  return Three[1].Text == "*" &&
         (Three[0].isWord() || Left == ")" || Left == "]") &&
         (Three[2].isWord() || Right == "(") &&
         Three[1].FollowsSpace ==
             (Three[2].FollowsSpace || Three[2].StartsLine) &&
         !is_contained(
             {"const", "void", "char", "int", "float", "double", "return"},
             Left) &&
         !is_contained({"const", "__restrict__"}, Right);
}

SiteSigns::Found SiteSigns::ofCall(StringRef Name) {
  const auto [Slot, IsNew] = Calls.try_emplace(Name);
  if (!IsNew)
    return Slot->second;
  const kb::Function *Plain = Contracts.function(Name),
                     *Method =
                         Contracts.function(("at::Tensor::" + Name).str());
  Slot->second.Buffer =
      Plain &&
      is_contained({kb::Effect::Allocate, kb::Effect::Copy}, Plain->Does);
  Slot->second.Device =
      !Contracts.routines(Name).empty() ||
      (Method && Method->Does == kb::Effect::Data && Name != "data");
  return Slot->second;
}

SiteSigns::Found SiteSigns::in(ArrayRef<RawToken> Tokens) {
  Found All;
  for (; !Tokens.empty(); Tokens = Tokens.drop_front()) {
    const StringRef Name = Tokens[0].Text;
    const StringRef Next = Tokens.size() > 1 ? Tokens[1].Text : "";
    All.Product |= Tokens.size() >= 3 && isProduct(Tokens);
    All.Device |=
        Name == "<<<" || (Name == "<<" && Next == "<") || Name == "blockIdx";
    if (Tokens[0].isWord() && (Next == "(" || Next == "<")) {
      const Found Called = ofCall(Name);
      All.Buffer |= Called.Buffer;
      All.Device |= Called.Device;
    }
  }
  return All;
}

bool mayHaveSites(StringRef Text, StringRef File) {
  // A broken contract is reported when the file is linted.
  const auto Known = expectedToOptional(kb::contractsFor(File));
  const std::string Source = Text.str();
  std::vector<RawToken> Tokens;
  for (RawTokens Raw(Source); std::optional<RawToken> Token = Raw.next();)
    Tokens.push_back(*Token);
  const SiteSigns::Found Has =
      SiteSigns(Known ? **Known : kb::Contracts::builtin()).in(Tokens);
  return Has.Product || Has.Buffer || Has.Device;
}

bool fileMayHaveSites(StringRef File) {
  return mayHaveSites(expectedToOptional(readFile(File)).value_or(""), File);
}

bool alwaysLaunchesKernel(StringRef File) {
  const std::string Source = expectedToOptional(readFile(File)).value_or("");
  if (!StringRef(Source).contains("<<<"))
    return false;
  int Guards = 0;
  bool InDirective = false;
  StringRef Last;
  for (RawTokens Raw(Source); std::optional<RawToken> Token = Raw.next();) {
    if (Token->StartsLine)
      InDirective = Token->Text == "#";
    else if (InDirective && Last == "#")
      Guards += Token->Text.starts_with("if") - (Token->Text == "endif");
    if (!InDirective && Guards == 0 && Last != "operator" &&
        StringRef(Source).substr(Token->Offset).starts_with("<<<"))
      return true;
    Last = Token->Text;
  }
  return false;
}

} // namespace cuda_tidy::driver
