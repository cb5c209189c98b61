#include "kb/Pattern.h"

#include "kb/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include <bitset>

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

// Repetition counts multiply, so the size with them written out is bounded.
constexpr size_t MaxSize = 2000;
constexpr unsigned MaxCount = 255, MaxGroupDepth = 16;

using AsciiSet = std::bitset<128>;

AsciiSet setOf(function_ref<bool(char)> Member) {
  AsciiSet Set;
  for (size_t Letter = 1; Letter < Set.size(); ++Letter)
    Set[Letter] = Member(static_cast<char>(Letter));
  return Set;
}

/// The class that "\d", "\w" or "\s" stands for.
std::optional<AsciiSet> shorthand(char Letter) {
  if (Letter == 'd')
    return setOf(isDigit);
  if (Letter == 'w')
    return setOf([](char Each) { return isAlnum(Each) || Each == '_'; });
  if (Letter == 's')
    return setOf(isSpace);
  return std::nullopt;
}

/// Part of a POSIX expression. An empty one matches the empty text.
struct Piece {
  std::string Posix;
  size_t Size = 0;
  /// The only text that it matches, if there is just one.
  std::optional<std::string> Literal = "";
  /// Every match contains one of these, if there are any.
  std::vector<std::string> OneOf;
};

Piece literal(StringRef Character) {
  std::string Folded;
  if (Character != NoBreakSpace)
    appendFolded(Character, Folded);
  const std::string Escaped = Regex::escape(Folded);
  return {Folded.size() > 1 ? "(" + Escaped + ")" : Escaped, Folded.size(),
          Folded};
}

Piece either(ArrayRef<Piece> Choices) {
  Piece Result{.Size = 1, .Literal = std::nullopt};
  SmallVector<StringRef> Parts;
  for (const Piece &Choice : Choices) {
    Result.Size += Choice.Size;
    append_range(Result.OneOf, Choice.OneOf);
    if (!Choice.Posix.empty())
      Parts.push_back(Choice.Posix);
  }
  if (any_of(Choices, [](const Piece &Each) { return Each.OneOf.empty(); }))
    Result.OneOf.clear();
  if (Parts.empty())
    return {};
  // POSIX has no empty alternative.
  Result.Posix = "(" + join(Parts, "|") + ")";
  if (Parts.size() < Choices.size())
    Result.Posix = "(" + Result.Posix + "?)";
  return Result;
}

/// One character of Set or, if Negated, any other.
Piece oneOf(const AsciiSet &Set, bool Negated) {
  // In brackets ']' must come first, '^' must not, and '-' must come last. The
  // line feed, which folded text never has, keeps '^' from the front.
  std::string Members = Set[']'] ? "]\n" : "\n";
  bool Visible = Negated || Set[']'] || Set['-'];
  for (char Letter = '!'; Letter <= '~'; ++Letter)
    if (!isUpper(Letter) && (Set[Letter] || Set[toUpper(Letter)]) &&
        Letter != ']' && Letter != '-') {
      Members += Letter;
      Visible = true;
    }
  if (Set['-'])
    Members += '-';
  const Piece Brackets{(Negated ? "[^" : "[") + Members + "]", 1, std::nullopt};
  if (!Visible)
    return {};
  // The white space that it stands for is gone from the text.
  return Set[' '] != Negated ? either({Brackets, {}}) : Brackets;
}

/// Translates a pattern into POSIX expressions over folded text.
class Translator {
public:
  explicit Translator(StringRef Source) : Rest(Source) {}

  Expected<Pattern> translate() {
    Pattern Result{Rest.str()};
    do {
      Current = {};
      const Piece Whole = sequence(/*Depth=*/0);
      bound(Result.Size += Whole.Size);
      if (Fault.empty())
        Result.Branches.push_back(compile(Whole));
    } while (Rest.consume_front("|"));
    if (!Rest.empty())
      fail("unmatched ')'");
    if (!Fault.empty())
      return createStringError(Fault);
    return Result;
  }

private:
  Piece fail(const Twine &Cause) {
    if (Fault.empty())
      Fault = Cause.str();
    Rest = "";
    return {};
  }

  void bound(size_t Size) {
    if (Size > MaxSize)
      fail("more than " + Twine(MaxSize) +
           " characters with its repetitions written out");
  }

  Pattern::Branch compile(const Piece &Whole) {
    Current.Compiled = std::make_shared<Regex>(Whole.Posix);
    if (std::string Cause; Whole.Posix.empty() || Current.Compiled->match(""))
      fail("it matches the empty text, and so every log");
    else if (!Current.Compiled->isValid(Cause))
      fail(Cause);
    return Current;
  }

  Piece sequence(unsigned Depth) {
    Piece Result{.Literal = std::nullopt};
    std::vector<std::string> Runs(1);
    while (!Rest.empty() && Rest.front() != '|' && Rest.front() != ')') {
      const Piece Next = repeated(atom(Depth));
      Result.Posix += Next.Posix;
      bound(Result.Size += Next.Size);
      if (Next.Literal)
        Runs.back() += *Next.Literal;
      else
        Runs.emplace_back();
      if (Depth == 0 && !Next.OneOf.empty())
        Current.Choices.push_back(Next.OneOf);
    }
    erase(Runs, "");
    sort(Runs, [](StringRef Left, StringRef Right) {
      return Left.size() > Right.size();
    });
    if (!Runs.empty())
      Result.OneOf = {Runs.front()};
    if (Depth == 0)
      Current.Literals = std::move(Runs);
    return Result;
  }

  /// Reads "{n}", "{n,}", "{,m}" or "{n,m}". Any other brace is a literal.
  std::optional<std::pair<unsigned, std::optional<unsigned>>> counts() {
    if (!Rest.starts_with("{"))
      return std::nullopt;
    const StringRef Inside = Rest.drop_front().take_while(
        [](char Letter) { return isDigit(Letter) || Letter == ','; });
    if (Inside.empty() || !Rest.substr(Inside.size() + 1).starts_with("}"))
      return std::nullopt;
    Rest = Rest.substr(Inside.size() + 2);
    const auto Count = [&](StringRef Digits) {
      unsigned Value = 0;
      if (Digits.getAsInteger(10, Value) || Value > MaxCount) {
        fail("a repetition count must be a number up to " + Twine(MaxCount));
        return 0U;
      }
      return Value;
    };
    const auto [First, Second] = Inside.split(',');
    const unsigned Least = First.empty() ? 0 : Count(First);
    if (!Inside.contains(','))
      return {{Least, Least}};
    if (Second.empty())
      return {{Least, std::nullopt}};
    return {{Least, Count(Second)}};
  }

  Piece repeated(Piece Atom) {
    std::string Suffix;
    size_t Copies = 1;
    if (!Rest.empty() && StringRef("*+?").contains(Rest.front())) {
      Suffix = character();
    } else if (const auto Range = counts()) {
      const auto [Least, Most] = *Range;
      if (Most && *Most < Least)
        return fail("a repetition's counts are in the wrong order");
      Copies = Most.value_or(Least + 1);
      Suffix = "{" + utostr(Least) + "," + (Most ? utostr(*Most) : "") + "}";
    } else {
      return Atom;
    }
    // Laziness changes where a match ends, never whether there is one.
    Rest.consume_front("?");
    if (Atom.Posix.empty() || Copies == 0)
      return {};
    return {Atom.Posix + Suffix, Atom.Size * Copies + 1, std::nullopt};
  }

  StringRef character() {
    const StringRef Next = Rest.take_front(
        Rest.empty() ? 0 : getNumBytesForUTF8(Rest.bytes_begin()[0]));
    Rest = Rest.substr(Next.size());
    return Next;
  }

  Piece atom(unsigned Depth) {
    const StringRef Next = character();
    switch (Next.front()) {
    case '(':
      return group(Depth + 1);
    case '[':
      return characterClass();
    case '.':
      return oneOf({}, /*Negated=*/true);
    case '^':
    case '$':
      Current.Anchored = true;
      return {"(" + Next.str() + ")", 1, std::nullopt};
    case '*':
    case '+':
    case '?':
      return fail("'" + Next + "' has nothing to repeat");
    case '\\':
      // Without white space there are no word boundaries to test.
      if (Rest.consume_front("b"))
        return {};
      if (const auto Set = shorthand(Rest.empty() ? 0 : toLower(Rest.front())))
        return oneOf(*Set, /*Negated=*/isUpper(character().front()));
      return literal(escaped());
    default:
      return literal(Next);
    }
  }

  /// The character that a backslash and what follows it stand for.
  StringRef escaped() {
    const StringRef Next = character();
    if (Next.empty())
      fail("it ends in a backslash");
    else if (isDigit(Next.front()))
      fail("back-references are not supported: they can take exponential time");
    else if (StringRef("nrt").contains(Next))
      return " ";
    else if (isAlpha(Next.front()))
      fail("unknown escape '\\" + Next + "'");
    return Fault.empty() ? Next : " ";
  }

  Piece group(unsigned Depth) {
    if (Depth > MaxGroupDepth)
      return fail("groups nested deeper than " + Twine(MaxGroupDepth));
    if (Rest.consume_front("?")) {
      if (Rest.starts_with("P<") ||
          (Rest.size() > 1 && Rest[0] == '<' && isAlpha(Rest[1]))) {
        Rest = Rest.split('>').second;
      } else {
        // These flags ask for what holds anyway.
        Rest = Rest.ltrim("ims");
        if (!Rest.starts_with(")") && !Rest.consume_front(":"))
          return fail("look-around and other '(?' forms are not supported");
      }
    }
    SmallVector<Piece> Choices;
    do
      Choices.push_back(sequence(Depth));
    while (Rest.consume_front("|"));
    return Rest.consume_front(")") ? either(Choices) : fail("missing ')'");
  }

  StringRef classMember() {
    return Rest.consume_front("\\") ? escaped() : character();
  }

  Piece characterClass() {
    const bool Negated = Rest.consume_front("^");
    AsciiSet Set;
    SmallVector<Piece> Choices;
    do {
      if (Rest.empty())
        return fail("missing ']'");
      if (Rest.starts_with("[:"))
        return fail("write \\d, \\w or a range in place of [:class:]");
      if (Rest.size() > 1 && Rest[0] == '\\')
        if (const auto Named = shorthand(toLower(Rest[1]))) {
          Set |= isUpper(Rest[1]) ? ~*Named : *Named;
          Rest = Rest.substr(2);
          continue;
        }
      const StringRef First = classMember();
      const bool IsRange =
          Rest.size() > 1 && Rest[1] != ']' && Rest.consume_front("-");
      const StringRef Last = IsRange ? classMember() : First;
      if (isASCII(First) && isASCII(Last) && First <= Last)
        Set |= setOf(
            [&](char Each) { return First[0] <= Each && Each <= Last[0]; });
      else if (IsRange)
        return fail("a range must be ASCII, and ascend");
      else if (Negated)
        return fail("a negated class must be ASCII");
      else
        Choices.push_back(literal(First));
    } while (!Rest.consume_front("]"));
    if (Set.any())
      Choices.push_back(oneOf(Set, Negated));
    return Choices.size() == 1 ? Choices.front() : either(Choices);
  }

  StringRef Rest;
  Pattern::Branch Current;
  std::string Fault;
};

} // namespace

void appendFolded(StringRef Text, std::string &Folded) {
  size_t Length = Folded.size();
  Folded.resize(Length + Text.size());
  for (const char Letter : Text) {
    Folded[Length] = toLower(Letter);
    Length += static_cast<unsigned char>(Letter) > ' ';
  }
  Folded.resize(Length);
}

bool Pattern::Branch::hasLiterals(StringRef Folded) const {
  const auto Occurs = [&](StringRef Literal) {
    return Folded.contains(Literal);
  };
  return all_of(Literals, Occurs) &&
         all_of(Choices, [&](const auto &Set) { return any_of(Set, Occurs); });
}

bool Pattern::Branch::matches(StringRef Folded) const {
  return hasLiterals(Folded) && Compiled->match(Folded);
}

Expected<Pattern> Pattern::parse(StringRef Source) {
  return Translator(Source).translate();
}

} // namespace cuda_tidy::kb
