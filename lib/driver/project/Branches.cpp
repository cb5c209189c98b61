#include "driver/project/Branches.h"

#include "driver/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::driver {

/// The compiler's and the platform's own macros begin with an underscore.
static bool isBuildMacro(StringRef Name) {
  return isAlpha(Name.front()) || Name.starts_with("__CUDA_ARCH_FEAT_") ||
         Name == "_OPENMP";
}

/// The flags that give a condition a value. It is read as alternatives of
/// conjunctions, without regard to parentheses.
static std::vector<std::string> flagsFor(ArrayRef<StringRef> Words,
                                         bool Wanted) {
  const StringRef Or = Wanted ? "||" : "&&";
  while (!Words.empty()) {
    const ArrayRef<StringRef> Part =
        Words.take_until([&](StringRef Word) { return Word == Or; });
    Words = Words.drop_front(std::min(Words.size(), Part.size() + 1));
    std::vector<std::string> Flags;
    bool IsPossible = true;
    for (size_t At = 0; At < Part.size(); ++At) {
      const StringRef Name = Part[At];
      const bool IsNegated = At > 0 && Part[At - 1] == "!";
      if ((!isAlpha(Name.front()) && Name.front() != '_') ||
          IsNegated == Wanted)
        continue;
      const bool IsCompared =
          At + 1 < Part.size() && !is_contained({"&&", "||"}, Part[At + 1]);
      const bool TakesValue = IsCompared && Wanted && At + 2 < Part.size() &&
                              is_contained({"==", ">="}, Part[At + 1]) &&
                              all_of(Part[At + 2], isDigit);
      // What compares the compiler's version may hold already.
      if (isBuildMacro(Name) && (!IsCompared || TakesValue))
        Flags.push_back(
            ("-D" + Name + (TakesValue ? "=" + Part[At + 2].str() : "")).str());
      else
        IsPossible &= IsCompared && !isBuildMacro(Name);
      At += IsCompared ? 2 : 0;
    }
    if (IsPossible && !Flags.empty())
      return Flags;
  }
  return {};
}

std::vector<Branch> branchesOf(StringRef Source) {
  std::vector<Branch> Branches;
  SmallVector<size_t> Open;
  RawTokens Tokens(Source);
  for (std::optional<RawToken> Token = Tokens.next(); Token;) {
    const RawToken First = *Token;
    SmallVector<StringRef> Words;
    std::string Line = "#";
    while ((Token = Tokens.next()) && !Token->StartsLine)
      if (First.Text == "#") {
        const StringRef Word = Token->Text.ltrim("\\ \t\r\n");
        Line += (Token->FollowsSpace && !Words.empty() ? " " : "") + Word.str();
        if (!is_contained({"defined", "(", ")", ""}, Word))
          Words.push_back(Word);
      }
    if (Words.empty())
      continue;
    const StringRef Keyword = Words[0];
    const bool IsSibling = Keyword == "else" || Keyword.starts_with("elif");
    Branch New{First.Offset, static_cast<unsigned>(Source.size()), Line};
    if ((IsSibling || Keyword == "endif") && !Open.empty()) {
      Branch &Previous = Branches[Open.pop_back_val()];
      Previous.End = First.Offset;
      New.SelectedBy = Previous.AvoidedBy;
      New.AvoidedBy = Previous.SelectedBy;
      New.IsDisabled = Previous.Directive == "#if 1";
    }
    if (!IsSibling && !Keyword.starts_with("if"))
      continue;
    Words.erase(Words.begin());
    if (Keyword.ends_with("ndef"))
      Words.insert(Words.begin(), "!");
    if (Keyword != "else") {
      New.SelectedBy = flagsFor(Words, true);
      New.AvoidedBy = flagsFor(Words, false);
      New.IsDisabled =
          Words.size() == 1 && is_contained({"0", "false"}, Words[0]);
    }
    Open.push_back(Branches.size());
    Branches.push_back(std::move(New));
  }
  return Branches;
}

} // namespace cuda_tidy::driver
