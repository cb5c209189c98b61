#include "kb/Formula.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace llvm;

namespace cuda_tidy::kb {

void Formula::forEachName(function_ref<void(StringRef)> Visit) const {
  if (isName())
    Visit(Name);
  for (const Formula &Operand : Operands)
    Operand.forEachName(Visit);
}

size_t Formula::terms() const {
  size_t Count = 1;
  for (const Formula &Operand : Operands)
    Count += Operand.terms();
  return Count;
}

std::optional<int64_t> Formula::evaluate(
    function_ref<std::optional<int64_t>(StringRef)> ValueOf) const {
  if (Operands.empty())
    return isName() ? ValueOf(Name) : Number;
  const std::optional<int64_t> Left = Operands[0].evaluate(ValueOf);
  if (!Left)
    return std::nullopt;
  if (Operator == Op::Not)
    return !*Left;
  if (Operator == Op::Choose)
    return Operands[*Left ? 1 : 2].evaluate(ValueOf);
  if (Operator == (*Left ? Op::Or : Op::And))
    return *Left != 0;
  const std::optional<int64_t> Right = Operands[1].evaluate(ValueOf);
  if (!Right)
    return std::nullopt;
  switch (Operator) {
  case Op::Add:
    return checkedAdd(*Left, *Right);
  case Op::Subtract:
    return checkedSub(*Left, *Right);
  case Op::Multiply:
    return checkedMul(*Left, *Right);
  case Op::Divide:
    if (*Right == 0 || (*Left == INT64_MIN && *Right == -1))
      return std::nullopt;
    return *Left / *Right;
  case Op::Min:
    return std::min(*Left, *Right);
  case Op::Max:
    return std::max(*Left, *Right);
  case Op::Equal:
    return *Left == *Right;
  case Op::AtMost:
    return *Left <= *Right;
  default:
    // The left side of && or || has not settled it.
    return *Right != 0;
  }
}

namespace {

using Op = Formula::Op;

// Definitions can double a formula at each use, so size is what is bounded.
constexpr unsigned MaxNodes = 500;
constexpr size_t MaxNameLength = 100;

struct Infix {
  StringLiteral Spelling;
  unsigned Precedence;
  Op Operator;
  bool Swapped = false;
  bool Negated = false;
};

constexpr Infix Infixes[] = {{"||", 1, Op::Or},
                             {"&&", 2, Op::And},
                             {"==", 3, Op::Equal},
                             {"!=", 3, Op::Equal, false, true},
                             {"<=", 3, Op::AtMost},
                             {">=", 3, Op::AtMost, true},
                             {"<", 3, Op::AtMost, true, true},
                             {">", 3, Op::AtMost, false, true},
                             {"+", 4, Op::Add},
                             {"-", 4, Op::Subtract},
                             {"*", 5, Op::Multiply},
                             {"/", 5, Op::Divide}};

Formula apply(Op Operator, std::vector<Formula> Operands) {
  return {.Operator = Operator, .Operands = std::move(Operands)};
}

class Parser {
public:
  Parser(StringRef Text, const Definitions &Known) : Rest(Text), Known(Known) {}

  Expected<Formula> parse() {
    const StringRef Text = Rest;
    Formula Result = choice();
    if (!Rest.trim().empty())
      fail("unexpected '" + Rest.trim() + "'");
    if (!Fault.empty())
      return createStringError(Fault + " in formula '" + Text + "'");
    Result.Source = Text.trim();
    return Result;
  }

private:
  void fail(const Twine &Cause) {
    if (Fault.empty())
      Fault = Cause.str();
    Rest = "";
  }

  bool accept(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }

  void require(StringRef Token) {
    if (!accept(Token))
      fail("expected '" + Token + "'");
  }

  bool grow() {
    if (++Nodes > MaxNodes)
      fail("more than " + Twine(MaxNodes) + " terms");
    return Fault.empty();
  }

  Formula choice() {
    Formula Test = binary(1);
    if (!accept("?"))
      return Test;
    Formula Then = choice();
    require(":");
    return apply(Op::Choose, {Test, Then, choice()});
  }

  Formula binary(unsigned Least) {
    Formula Left = operand();
    while (true) {
      const Infix *Next = find_if(Infixes, [&](const Infix &Candidate) {
        return Candidate.Precedence >= Least && accept(Candidate.Spelling);
      });
      if (Next == std::end(Infixes))
        return Left;
      Formula Right = binary(Next->Precedence + 1);
      if (Next->Swapped)
        std::swap(Left, Right);
      Left = apply(Next->Operator, {Left, Right});
      if (Next->Negated)
        Left = apply(Op::Not, {Left});
    }
  }

  Formula operand() {
    if (!grow())
      return {};
    if (accept("!"))
      return apply(Op::Not, {operand()});
    if (accept("(")) {
      Formula Inner = choice();
      require(")");
      return Inner;
    }
    if (accept("'") && !Rest.empty()) {
      Formula Letter{.Number = Rest.front(), .IsLetter = true};
      Rest = Rest.drop_front();
      require("'");
      return Letter;
    }
    if (int64_t Number = 0; !Rest.consumeInteger(10, Number))
      return {.Number = Number};
    const StringRef Name = Rest.take_while([](char Letter) {
      return isAlnum(Letter) || Letter == '_' || Letter == '.';
    });
    Rest = Rest.drop_front(Name.size());
    if (Name.empty())
      fail("expected a name or a number");
    else if (isDigit(Name.front()))
      fail("'" + Name + "' does not fit 64 bits");
    else if (Name.size() > MaxNameLength)
      fail("a name of more than " + Twine(MaxNameLength) + " characters");
    if (accept("("))
      return call(Name);
    return {.Operator = Op::Name, .Name = Name.str()};
  }

  Formula call(StringRef Name) {
    Formula First = choice();
    if (Name == "min" || Name == "max") {
      require(",");
      Formula Second = choice();
      require(")");
      return apply(Name == "min" ? Op::Min : Op::Max, {First, Second});
    }
    require(")");
    const auto Found = Known.find(Name);
    if (Found != Known.end())
      return substitute(Found->second, &First);
    fail("unknown function '" + Name + "'");
    return {};
  }

  Formula substitute(const Formula &Body, const Formula *Argument) {
    if (!grow())
      return {};
    if (Argument && Body.isName() && Body.Name == "x")
      return substitute(*Argument, nullptr);
    Formula Copy{Body.Operator, Body.Number, Body.Name};
    Copy.IsLetter = Body.IsLetter;
    for (const Formula &Operand : Body.Operands)
      Copy.Operands.push_back(substitute(Operand, Argument));
    return Copy;
  }

  StringRef Rest;
  const Definitions &Known;
  std::string Fault;
  unsigned Nodes = 0;
};

} // namespace

Expected<Formula> parseFormula(StringRef Text, const Definitions &Known) {
  return Parser(Text, Known).parse();
}

} // namespace cuda_tidy::kb
