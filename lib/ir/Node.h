// Statements and expressions. A function's body is a tree of them and not a
// control-flow graph, so that loops and scopes stay visible.

#ifndef CUDA_TIDY_IR_NODE_H
#define CUDA_TIDY_IR_NODE_H

#include "ir/Declaration.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuda_tidy::ir {

enum class Opcode : uint8_t {
#define OPCODE(Enumerator, Name) Enumerator,
#include "ir/Opcodes.def"
};

enum class Operator : uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  Greater,
  AtMost,
  AtLeast,
  Equal,
  Unequal,
  And,
  Or,
  Comma
};

bool isComparison(Operator Op);

enum NodeFlag : uint16_t {
  /// It gives an address, as an lvalue does.
  IsPlace = 1 << 0,
  /// A conversion that the source does not spell.
  IsImplicit = 1 << 1,
  /// A Member of what a pointer points to.
  IsArrow = 1 << 2,
  /// Nothing can be stored through this Name or Member.
  IsOnlyRead = 1 << 3,
  /// This Member, or an element of it, is the left side of an assignment.
  IsAssigned = 1 << 4,
  /// A Call that is written as an operator.
  IsOperator = 1 << 5,
  /// A Call in a template, of the one function that its name could mean.
  IsGuess = 1 << 6,
  /// The result of this call decides a branch.
  IsTested = 1 << 7,
  /// It would, if the result of the function around it did.
  IsTestedByCaller = 1 << 8,
  IsSizeOf = 1 << 9,
  /// An argument that the call leaves out.
  IsDefault = 1 << 10,
  /// It stands for a parameter of a template.
  IsTemplateArgument = 1 << 11,
  IsPostfix = 1 << 12,
  /// A Capture of a copy.
  IsByCopy = 1 << 13,
  /// A Temporary that lives as long as the variable that is bound to it.
  IsExtended = 1 << 14,
  /// A Label that a later goto jumps to.
  IsLoopHead = 1 << 15,
};

/// ir/Opcodes.def lists the operands of each kind.
struct Node {
  uint32_t Id = 0;
  Opcode Op = Opcode::Opaque;
  Operator Computes = Operator::None;
  uint16_t Flags = 0;
  /// It was linked in from another file's module.
  bool IsImported = false;
  const Module *Owner = nullptr;
  /// A place has the type of what it holds.
  const ir::Type *Type = &NoType;
  /// The type in which a compound assignment computes.
  const ir::Type *ComputedAs = nullptr;
  const Declaration *Named = nullptr;
  /// Null for a body, and for what is written outside of one.
  const Node *Parent = nullptr;
  /// The function or lambda that it is written in. Null in code that can hold
  /// no site, such as a default argument or a body that the compiler wrote.
  const Function *In = nullptr;
  /// A constant of an unsigned type is kept as its bits.
  int64_t Number = 0;
  llvm::ArrayRef<const Node *> Operands;

  bool is(Opcode Kind) const { return Op == Kind; }
  bool has(NodeFlag Flag) const { return Flags & Flag; }
  bool isBinary(Operator Which) const {
    return is(Opcode::Binary) && Computes == Which;
  }
  bool isStatement() const;
  bool isConversion() const;
  /// Its operand is written elsewhere, and has no parent or another.
  bool refersToOperand() const {
    return is(Opcode::Elsewhere) || is(Opcode::SharedValue);
  }
  /// For an operand that cannot be null.
  const Node &operand(size_t Position = 0) const { return *Operands[Position]; }

  // The parts of a Call or a Construct.
  /// The function that it names, if that is no guess. Null for other nodes too.
  const Function *directCallee() const;
  /// What gives the function, if it names none.
  const Node *target() const { return Operands[0]; }
  const Node *object() const { return Operands[1]; }
  const Node *launch() const { return Operands[2]; }
  /// One for each parameter: an operator's object is not among them.
  llvm::ArrayRef<const Node *> arguments() const {
    return Operands.drop_front(3);
  }
  bool isOperatorCall() const { return is(Opcode::Call) && has(IsOperator); }
  /// As in "a.f()", and not in "a[i]".
  bool isMethodCall() const {
    return is(Opcode::Call) && object() && !has(IsOperator);
  }

  /// Without parentheses, temporaries and the conversions that are not spelled.
  const Node &ignoreImplicit() const;
  /// Without the conversions that are spelled, too.
  const Node &ignoreConversions() const;
  /// The variable that it names, if it is just a name.
  const Variable *variable() const;
  /// The variable or field that a place is, or is an element of.
  const Variable *holder() const;

  // What the user wrote.
  const Extent &extent() const;
  const Spelling &spelling() const;
  /// Where to warn about it.
  Place place() const { return extent().Shown; }
  bool covers(Place Inner) const;
  const std::string &text() const { return spelling().Text; }
  /// In parentheses, unless it binds as tightly as a call does.
  std::string operandText() const;

  static auto fields(auto &N) {
    return std::tie(N.Op, N.Computes, N.Flags, N.Type, N.ComputedAs, N.Named,
                    N.Parent, N.In, N.Number, N.Operands);
  }
};

/// The function, pointer or class that a call or construction names, or "".
llvm::StringRef calleeName(const Node &Call);

/// Each instantiation of a generic lambda, or else the function itself.
llvm::SmallVector<const Function *, 1> bodiesOf(const Function &Lambda);

/// The field of its own object that a method does nothing but return, or null.
const Declaration *fieldReturnedBy(const Function &Method);

/// Visits a node and all that is written inside it, in the order of the text.
/// That includes the bodies of lambdas, but no operand that is only referred
/// to.
void forEachNode(const Node *Root,
                 llvm::function_ref<void(const Node &)> Visit);

size_t countNodes(const Node *Root);

/// Whether a statement can end only in a throw or in a call that never returns.
/// False for null.
bool alwaysAborts(const Node *Statement);

/// Whether a node is a branch of an "if" that always aborts, or a throw. What
/// it calls can only prepare the message.
bool isAbortPath(const Node &Part);

/// Whether it assigns, allocates or throws.
bool hasSideEffects(const Node &Expression);
/// The same, or whether it calls a function that might.
bool mayHaveSideEffects(const Node &Expression);

} // namespace cuda_tidy::ir

#endif
