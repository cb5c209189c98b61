// RE2 cannot be told to ignore white space, so a pattern is rewritten for the
// folded text. To keep word boundaries visible there, matches() puts a line
// feed at each, and every byte of the pattern may skip one.

#include "kb/Pattern.h"

#include "kb/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include <re2/re2.h>

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

// Repetition counts multiply, so the size with them written out is bounded.
constexpr size_t MaxSize = 2000;
constexpr unsigned MaxCount = 255, MaxGroupDepth = 16;

bool isWord(char Letter) { return isAlnum(Letter) || Letter == '_'; }

std::string escaped(char Byte) {
  return isAlnum(Byte) ? std::string(1, Byte) : "\\x" + toHex(Byte);
}

/// Part of an expression for RE2.
struct Piece {
  std::string Text;
  size_t Characters = 0;

  /// No character takes 256 bytes; the quotient bounds what matches none.
  size_t size() const { return std::max(Characters, Text.size() / 256); }
  void append(const Piece &Next) {
    Text += Next.Text;
    Characters += Next.Characters;
  }
  Piece grouped(StringRef Suffix = "") const {
    return {"(?:" + Text + ")" + Suffix.str(), Characters};
  }
};

Piece literal(StringRef Character) {
  std::string Folded;
  if (Character != NoBreakSpace)
    appendFolded(Character, Folded);
  Piece Result;
  // No text has NUL. It keeps the byte a class: RE2 2022 searches for the
  // common prefix of literal alternatives in UTF-8, even in Latin-1 mode.
  for (const char Byte : Folded)
    Result.append(
        {"\\n?[" + escaped(Byte) + (isASCII(Byte) ? "]" : "\\x00]"), 1});
  return Result;
}

/// Rewrites a pattern's characters, and leaves its structure as it is.
class Rewriter {
public:
  explicit Rewriter(StringRef Source) : Rest(Source) {}

  Expected<Piece> rewrite() {
    const Piece Whole = alternatives(/*Depth=*/0);
    if (!Rest.empty())
      fail("unmatched ')'");
    if (!Fault.empty())
      return createStringError(Fault);
    return Whole;
  }

private:
  Piece fail(const Twine &Cause) {
    if (Fault.empty())
      Fault = Cause.str();
    Rest = "";
    return {};
  }

  bool fits(size_t Size) {
    if (Size > MaxSize)
      fail("more than " + Twine(MaxSize) +
           " characters with its repetitions written out");
    return Fault.empty();
  }

  /// Takes what Syntax matches from the front of Rest, which may be nothing.
  StringRef take(const RE2 &Syntax) {
    re2::StringPiece After(Rest.data(), Rest.size());
    RE2::Consume(&After, Syntax);
    const StringRef Taken = Rest.drop_back(After.size());
    Rest = Rest.take_back(After.size());
    return Taken;
  }

  StringRef shorthand() {
    static const RE2 Syntax(R"(\\[dswDSW])");
    return take(Syntax);
  }

  /// One character, which may be escaped.
  StringRef character() {
    const bool Escaped = Rest.consume_front("\\");
    const StringRef Next = Rest.take_front(
        Rest.empty() ? 0 : getNumBytesForUTF8(Rest.bytes_begin()[0]));
    Rest = Rest.substr(Next.size());
    if (Next.empty())
      fail("it ends in a backslash");
    else if (!Escaped || !isAlnum(Next.front()))
      return Next;
    else if (isDigit(Next.front()))
      fail("back-references are not supported: they can take exponential time");
    else if (!StringRef("nrt").contains(Next))
      fail("unknown escape '\\" + Next + "'");
    return " ";
  }

  Piece alternatives(unsigned Depth) {
    Piece Result;
    while (fits(Result.size()) && !Rest.empty() && Rest.front() != ')')
      Result.append(Rest.consume_front("|") ? Piece{"|"}
                                            : repeated(atom(Depth)));
    return Result;
  }

  Piece atom(unsigned Depth) {
    if (Rest.consume_front("("))
      return group(Depth + 1);
    if (Rest.consume_front("["))
      return characterClass();
    if (Rest.consume_front("."))
      return oneOf("\\n", /*Negated=*/true);
    if (Rest.consume_front("^"))
      return {"\\A"};
    if (Rest.consume_front("$"))
      return {"\\z"};
    if (Rest.consume_front("\\b"))
      return {"(?m:$)"};
    if (const StringRef Name = shorthand(); !Name.empty())
      return oneOf(Name.lower(), /*Negated=*/isUpper(Name.back()));
    if (StringRef("*+?").contains(Rest.front()))
      return fail("'" + Rest.take_front() + "' has nothing to repeat");
    return literal(character());
  }

  Piece group(unsigned Depth) {
    if (Depth > MaxGroupDepth)
      return fail("groups nested deeper than " + Twine(MaxGroupDepth));
    // Nothing reads a name, and the flags ask for what holds anyway.
    static const RE2 Ignored(R"(\?(?:(?:P<|<[[:alpha:]])[^>]*>|[ims]*:?))");
    const StringRef Kind = take(Ignored);
    if (!Kind.empty() && !Kind.ends_with(">") && !Kind.ends_with(":") &&
        !Rest.starts_with(")"))
      return fail("look-around and other '(?' forms are not supported");
    const Piece Inside = alternatives(Depth);
    return Rest.consume_front(")") ? Inside.grouped() : fail("missing ')'");
  }

  Piece repeated(const Piece &Atom) {
    // Any other brace is a literal.
    static const RE2 Syntax(R"((?:[*+?]|\{[\d,]+\})\??)");
    const StringRef Suffix = take(Syntax);
    if (Suffix.empty() || Atom.Text.empty())
      return Atom;
    if (!Suffix.starts_with("{"))
      return Atom.grouped(Suffix);
    const StringRef Counts = Suffix.trim("{}?");
    const auto [First, Second] = Counts.split(',');
    const unsigned Least = count(First);
    const unsigned Most = Second.empty() ? Least : count(Second);
    if (Most < Least)
      return fail("a repetition's counts are in the wrong order");
    // Written out, since RE2 refuses nested counts whose product is over 1000.
    Piece Result;
    for (unsigned Copy = 0; Copy < Most && fits(Result.size()); ++Copy)
      Result.append(Copy < Least ? Atom : Atom.grouped("?"));
    if (Counts.ends_with(","))
      Result.append(Atom.grouped("*"));
    return Result;
  }

  unsigned count(StringRef Digits) {
    unsigned Value = 0;
    if (!Digits.empty() && (Digits.getAsInteger(10, Value) || Value > MaxCount))
      fail("a repetition count must be a number up to " + Twine(MaxCount));
    return Value;
  }

  Piece characterClass() {
    const bool Negated = Rest.consume_front("^");
    std::string Members;
    SmallVector<Piece> Choices;
    do {
      if (Rest.empty())
        return fail("missing ']'");
      if (Rest.starts_with("[:"))
        return fail("write \\d, \\w or a range in place of [:class:]");
      if (const StringRef Name = shorthand(); !Name.empty()) {
        Members += Name;
        continue;
      }
      const StringRef First = character();
      const bool IsRange =
          Rest.size() > 1 && Rest[1] != ']' && Rest.consume_front("-");
      const StringRef Last = IsRange ? character() : First;
      if (isASCII(First) && isASCII(Last) && First <= Last)
        Members += escaped(First[0]) + "-" + escaped(Last[0]);
      else if (IsRange)
        return fail("a range must be ASCII, and ascend");
      else if (Negated)
        return fail("a negated class must be ASCII");
      else
        Choices.push_back(literal(First));
    } while (!Rest.consume_front("]"));
    Piece Result =
        Members.empty() ? Choices.pop_back_val() : oneOf(Members, Negated);
    for (const Piece &Choice : Choices)
      Result.append({"|" + Choice.Text, Choice.Characters});
    return Result.grouped();
  }

  /// One byte of the ASCII class "[Members]" or, if Negated, any other.
  static Piece oneOf(const std::string &Members, bool Negated) {
    const RE2 Class("(?i)[" + Members + "]");
    const auto Has = [&](char Letter) {
      return RE2::FullMatch(std::string(1, Letter), Class) != Negated;
    };
    std::string Bytes = Negated ? "\\x7F-\\xFF" : "";
    for (char Letter = '!'; Letter <= '~'; ++Letter)
      if (!isUpper(Letter) && Has(Letter))
        Bytes += escaped(Letter);
    if (Bytes.empty())
      return {};
    // The white space that it may stand for is gone from the text.
    return Piece{"\\n?[" + Bytes + "]", 1}.grouped(Has(' ') ? "?" : "");
  }

  StringRef Rest;
  std::string Fault;
};

std::shared_ptr<const RE2> compile(const std::string &Expression) {
  // Latin-1 matches bytes, and a log need not be valid UTF-8.
  RE2::Options Options(RE2::Latin1);
  Options.set_log_errors(false);
  return std::make_shared<const RE2>(Expression, Options);
}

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

Expected<Pattern> Pattern::parse(StringRef Source) {
  Expected<Piece> Whole = Rewriter(Source).rewrite();
  if (!Whole)
    return Whole.takeError();
  static const RE2 Positions(R"(\\n\?|\\A|\\z|\(\?m:\$\))");
  std::string Anywhere = Whole->Text;
  RE2::GlobalReplace(&Anywhere, Positions, "");
  Pattern Result{Source.str(), Whole->size(), compile(Whole->Text),
                 compile(Anywhere)};
  for (const auto &Compiled : {Result.Exact, Result.Filter})
    if (!Compiled->ok())
      return createStringError(Compiled->error());
  if (Result.mayMatch(""))
    return createStringError("it matches the empty text, and so every log");
  return Result;
}

bool Pattern::matches(StringRef Text) const {
  std::string Marked;
  char Previous = ' ';
  for (const char Letter : Text) {
    if (static_cast<unsigned char>(Letter) > ' ') {
      if (!isWord(Previous) || !isWord(Letter))
        Marked += '\n';
      Marked += toLower(Letter);
    }
    Previous = Letter;
  }
  return RE2::PartialMatch(Marked, *Exact);
}

bool Pattern::mayMatch(StringRef Folded) const {
  return RE2::PartialMatch({Folded.data(), Folded.size()}, *Filter);
}

} // namespace cuda_tidy::kb
