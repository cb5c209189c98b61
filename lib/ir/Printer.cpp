#include "ir/Printer.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::ir {

static StringRef nameOf(Opcode Op) {
  static constexpr StringRef Names[] = {
#define OPCODE(Enumerator, Name) Name,
#include "ir/Opcodes.def"
  };
  return Names[to_underlying(Op)];
}

static StringRef nameOf(Operator Op) {
  static constexpr std::pair<Operator, StringRef> Names[] = {
      {Operator::None, ""},        {Operator::Add, "+"},
      {Operator::Subtract, "-"},   {Operator::Multiply, "*"},
      {Operator::Divide, "/"},     {Operator::Remainder, "%"},
      {Operator::ShiftLeft, "<<"}, {Operator::ShiftRight, ">>"},
      {Operator::BitAnd, "&"},     {Operator::BitOr, "|"},
      {Operator::BitXor, "^"},     {Operator::Less, "<"},
      {Operator::Greater, ">"},    {Operator::AtMost, "<="},
      {Operator::AtLeast, ">="},   {Operator::Equal, "=="},
      {Operator::Unequal, "!="},   {Operator::And, "&&"},
      {Operator::Or, "||"},        {Operator::Comma, ","}};
  return find_if(Names, [&](const auto &Each) { return Each.first == Op; })
      ->second;
}

std::string toString(const Type &Printed) {
  if (Printed.isPointer())
    return toString(*Printed.Element) + "*";
  if (Printed.isReference())
    return toString(*Printed.Element) + "&";
  if (Printed.isArray())
    return toString(*Printed.Element) + "[" +
           (Printed.Length ? itostr(*Printed.Length) : "") + "]";
  const StringRef Name =
      Printed.Record ? Printed.Record->QualifiedName : Printed.Name;
  // A lambda's class, like any without a name, has only its scope.
  const bool IsNameless = Name.empty() || Name.ends_with("::");
  return (Printed.IsConst ? "const " : "") + Name.str() +
         (IsNameless ? "?" : "");
}

/// The node without its operands.
static std::string headOf(const Node &Printed) {
  using enum Opcode;
  std::string Head = nameOf(Printed.Op).str();
  if (Printed.is(Binary))
    Head = nameOf(Printed.Computes);
  else if (Printed.is(Assign))
    Head = nameOf(Printed.Computes).str() + "=";
  else if (Printed.is(Increment))
    Head = (nameOf(Printed.Computes) + nameOf(Printed.Computes)).str();
  if (is_contained({Binary, Convert, Retype, Opaque, Zero, New}, Printed.Op))
    Head += ":" + toString(*Printed.Type);
  if (const Declaration *Named = Printed.Named)
    Head +=
        " " + (isa<Function>(Named) ? Named->QualifiedName : Named->Name).str();
  if (Printed.is(Declare))
    Head += ":" + toString(*Printed.Named->Type);
  if (Printed.is(Goto) || Printed.is(Label))
    Head += " " + itostr(Printed.Number);
  return Head;
}

/// The absent parts of a call, and absent operands at the end, say nothing.
static SmallVector<const Node *> shownOperands(const Node &Printed) {
  SmallVector<const Node *> Shown(Printed.Operands);
  if (Printed.is(Opcode::Call) || Printed.is(Opcode::Construct))
    erase(Shown, nullptr);
  while (!Shown.empty() && !Shown.back())
    Shown.pop_back();
  return Shown;
}

std::string toString(const Node &Expression) {
  if (Expression.is(Opcode::Name))
    return Expression.Named->Name.str();
  if (Expression.is(Opcode::Constant))
    return Expression.Type->Bits == 64 && !Expression.Type->IsSigned
               ? utostr(Expression.Number)
               : itostr(Expression.Number);
  if (Expression.is(Opcode::Null))
    return nameOf(Opcode::Null).str();
  if (Expression.is(Opcode::Group) || Expression.is(Opcode::Alias))
    return toString(Expression.operand());
  std::string Text = "(" + headOf(Expression);
  for (const Node *Each : shownOperands(Expression))
    Text += " " + (Each ? toString(*Each) : "_");
  return Text + ")";
}

static bool holdsStatements(const Node &Statement) {
  using enum Opcode;
  return !is_contained({Declare, InitMember, Return, Asm, ErasedAssert},
                       Statement.Op);
}

static void print(const Node &Statement, unsigned Depth, raw_ostream &Out) {
  Out.indent(2 * Depth);
  if (!Statement.isStatement()) {
    Out << toString(Statement) << '\n';
    return;
  }
  const SmallVector<const Node *> Operands = shownOperands(Statement);
  Out << headOf(Statement);
  if (!holdsStatements(Statement)) {
    for (const Node *Each : Operands)
      Out << ' ' << (Each ? toString(*Each) : "_");
    Out << '\n';
    return;
  }
  Out << '\n';
  for (const Node *Each : Operands)
    if (Each)
      print(*Each, Depth + 1, Out);
    else
      Out.indent(2 * Depth + 2) << "_\n";
}

static void printAlone(const Function &Printed, raw_ostream &Out) {
  Out << (Printed.IsKernel     ? "kernel "
          : Printed.isLambda() ? "lambda "
                               : "function ")
      << Printed.QualifiedName << '(';
  interleaveComma(Printed.Parameters, Out, [&](const Variable *Each) {
    Out << Each->Name << ':' << toString(*Each->Type);
  });
  Out << ") -> " << toString(*Printed.Type) << '\n';
  if (Printed.Body)
    print(*Printed.Body, 1, Out);
}

void print(const Function &Printed, raw_ostream &Out) {
  printAlone(Printed, Out);
  forEachNode(Printed.Body, [&](const Node &Inner) {
    if (Inner.is(Opcode::Lambda))
      for (const Function *Each : bodiesOf(*cast<Function>(Inner.Named)))
        printAlone(*Each, Out);
  });
}

} // namespace cuda_tidy::ir
