#include "rules/blas/Wrappers.h"

#include "domain/Thresholds.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::rules {

using Op = kb::Formula::Op;

SmallVector<Spelled, 2> argumentChain(const BlasCall &Call, StringRef Name) {
  const domain::BlasArgument Given = Call.Arguments.lookup(Name);
  SmallVector<Spelled, 2> Chain;
  // A descriptor's property was written where the descriptor was made.
  Spelled Next{Given.Written, Name.contains('.') && Given.Written
                                  ? cast<Int>(Given.Holds)->Where
                                  : Call.Where};
  while (Next.Text && !Next.Text->has(ir::IsDefault)) {
    Chain.push_back(Next);
    Next = argumentBehind(Next);
  }
  return Chain;
}

const ir::Node *Wrappers::writtenIn(StringRef Name, const Frame &Where) const {
  for (const Spelled &Link : chainOf(Name))
    if (Link.Where == &Where)
      return Link.Text;
  return nullptr;
}

/// The one mention of a parameter in an expression, or in the initialiser of
/// the variable that it is; null if there are more.
static const ir::Node *onlyParameterIn(const ir::Node &Written) {
  const ir::Variable *Local = Written.ignoreConversions().variable();
  SmallVector<const ir::Node *, 2> Found;
  forEachNode(Local && !Local->isParameter() && !Local->MayChange
                  ? Local->Initialiser
                  : &Written,
              [&](const ir::Node &Each) {
                if (Each.is(ir::Opcode::Name) && forwarded(Each) &&
                    (Found.empty() || Found[0]->Named != Each.Named))
                  Found.push_back(&Each);
              });
  return Found.size() == 1 ? Found[0] : nullptr;
}

const ir::Node *Wrappers::chooserOf(StringRef Flag, const Frame &Where) const {
  const auto Chain = chainOf(Flag);
  Spelled At = Chain.empty() ? Spelled() : Chain.front();
  while (At.Text && At.Where != &Where) {
    const ir::Node *Parameter = onlyParameterIn(*At.Text);
    At = Parameter ? argumentBehind({Parameter, At.Where}) : Spelled();
  }
  return At.Text;
}

Spelled Wrappers::blame(StringRef Name) const {
  const auto Chain = chainOf(Name);
  for (const Spelled &Link : Chain) {
    const ir::Variable *Parameter = forwarded(*Link.Text);
    const bool IsAlsoSize =
        llvm::any_of(Model.Call.Contract->Sizes, [&](const kb::Formula &Size) {
          const ir::Node *Other =
              Size.Name == Name ? nullptr : writtenIn(Size.Name, *Link.Where);
          return Other && Parameter && forwarded(*Other) == Parameter;
        });
    if (IsAlsoSize)
      return Link;
  }
  return Chain.empty() ? Spelled{Model.Call.At, Model.Call.Where}
                       : Chain.back();
}

const Frame *Wrappers::commonFrame(ArrayRef<std::string> Names) const {
  const Frame *Outermost = nullptr;
  for (const Frame *At = Model.Call.Where; At; At = At->Caller) {
    llvm::SmallPtrSet<const ir::Node *, 8> Distinct;
    if (llvm::all_of(Names, [&](const std::string &Name) {
          const ir::Node *Written = writtenIn(Name, *At);
          return !Model.Call.Arguments.contains(Name) ||
                 (Written && Distinct.insert(Written).second);
        }))
      Outermost = At;
  }
  return Outermost;
}

const ir::Variable *Wrappers::wrapperParameter(StringRef Name,
                                               const Frame &Where) const {
  const auto Chain = chainOf(Name);
  for (size_t At = 1; At < Chain.size(); ++At)
    if (const ir::Variable *Parameter = forwarded(*Chain[At - 1].Text);
        Chain[At].Where == &Where && !Parameter->IsFromPack)
      return Parameter;
  return nullptr;
}

static bool dependsOnTemplate(const ir::Node *Written, unsigned Variables) {
  if (!Written || Written->is(ir::Opcode::Elsewhere))
    return false;
  if (Written->has(ir::IsTemplateArgument))
    return true;
  if (const auto *Variable = dyn_cast_or_null<ir::Variable>(Written->Named);
      Variable && Variable->isVariable() && !Written->is(ir::Opcode::Member))
    return Variable->IsInstantiated ||
           (Variables < threshold::VariablesToTemplate &&
            dependsOnTemplate(Variable->Initialiser, Variables + 1));
  return llvm::any_of(Written->Operands, [&](const ir::Node *Operand) {
    return dependsOnTemplate(Operand, Variables);
  });
}

bool dependsOnTemplate(const ir::Node *Written) {
  return dependsOnTemplate(Written, 0);
}

/// Whether its value waits for the arguments of a template that was not
/// instantiated.
static bool isDependent(const ir::Node &Expression) {
  bool Found = false;
  ir::forEachNode(&Expression, [&](const ir::Node &Part) {
    Found |=
        Part.Type->IsDependent ||
        (Part.Named && Part.Named->Is == ir::Declaration::Kind::Unresolved);
  });
  return Found;
}

/// "t" for the test whether "t ? OP_T : OP_N" is OP_T, and "!t" for OP_N.
static std::string conditionFor(const ir::Node &Flag, int64_t Wanted) {
  const ir::Node &Choice = Flag.ignoreImplicit();
  if (!Choice.is(ir::Opcode::Select) ||
      Choice.operand(1).ignoreImplicit().is(ir::Opcode::SharedValue) ||
      isDependent(Choice))
    return "";
  const std::optional<int64_t> Then = Choice.operand(1).spelling().Value,
                               Else = Choice.operand(2).spelling().Value;
  if (!Then || !Else || (*Then == Wanted) == (*Else == Wanted))
    return "";
  return (*Then == Wanted ? "" : "!") + Choice.operand(0).operandText();
}

std::string Wrappers::spellTest(const kb::Formula &Test,
                                const Frame &Where) const {
  if (Test.Operator == Op::Or) {
    SmallVector<std::string> Sides;
    for (const kb::Formula &Side : Test.Operands)
      if (std::string Text = spellTest(Side, Where); !Text.empty())
        Sides.push_back(std::move(Text));
    return llvm::join(Sides, " || ");
  }
  if (Test.Operator != Op::Equal || !Test.Operands[0].isName())
    return "";
  const ir::Node *Flag = writtenIn(Test.Operands[0].Name, Where);
  const ir::Type &Type =
      Model.Call.Arguments.lookup(Test.Operands[0].Name).Type->unqualified();
  const int64_t Number = Test.Operands[1].Number;
  if (!Flag || ir::hasSideEffects(*Flag))
    return "";
  if (std::string Direct = conditionFor(*Flag, Number);
      !Direct.empty() && Type.isEnum())
    return Direct;
  const std::string Head = Flag->operandText() + " == ";
  for (const ir::Variable *Each : Type.Enumerators)
    if (Each->Value == Number)
      return Head + Each->Name.str();
  if (Type.isChar() && Test.Operands[1].IsLetter && llvm::isAlpha(Number))
    return Head + "'" + static_cast<char>(Number) + "'";
  return "";
}

static std::string nameOf(const domain::Named &Holder) {
  return Holder.Variable->Name.str() +
         (Holder.Field ? "." + Holder.Field->Name.str() : "");
}

/// Of several variables that hold equal numbers, the one that it came from.
std::string Wrappers::holderOf(const kb::Formula &Argument,
                               const Frame &Where) const {
  const Int *Step = Model.integerOf(Argument);
  if (!Step || !Step->Number.constant() ||
      Step->Number != Model.evaluate(Argument))
    return "";
  for (; Step &&
         (Step->Op == Int::Opcode::Held || Step->Op == Int::Opcode::Convert);
       Step = Step->Left)
    for (const domain::Named &Each : Model.Call.Scope)
      if (Each.Holds == Step && Each.Where == &Where)
        return nameOf(Each);
  return "";
}

std::string Wrappers::spell(const kb::Formula &Written,
                            const Frame &Where) const {
  if (Written.Operator == Op::Number)
    return std::to_string(Written.Number);
  if (Written.isName()) {
    const ir::Node *Text = writtenIn(Written.Name, Where);
    if (Text && !ir::hasSideEffects(*Text) && !Text->is(ir::Opcode::Call))
      return Text->text();
    if (const std::string Name = holderOf(Written, Where); !Name.empty())
      return Name;
    if (const std::string Name = spell(Model.evaluate(Written), Where);
        !Name.empty())
      return Name;
    return Text && !ir::hasSideEffects(*Text) ? Text->text() : "";
  }
  if (Written.Operator == Op::Choose) {
    const ir::Node *Flag = nullptr;
    Written.Operands[0].forEachName(
        [&](StringRef Name) { Flag = writtenIn(Name, Where); });
    if (const std::optional<Integer> Taken =
            Model.evaluate(Written.Operands[0]).constant();
        Taken && !dependsOnTemplate(Flag) &&
        ((Model.Call.Where == &Where && !Where.Caller) || !Flag ||
         Flag->spelling().IsConstant))
      return spell(Written.Operands[*Taken ? 1 : 2], Where);
    const std::string Test = spellTest(Written.Operands[0], Where);
    const std::string Then = spell(Written.Operands[1], Where);
    const std::string Else = spell(Written.Operands[2], Where);
    if (Test.empty() || Then.empty() || Else.empty())
      return "";
    return Test[0] == '!' && !StringRef(Test).contains(' ')
               ? Test.substr(1) + " ? " + Else + " : " + Then
               : Test + " ? " + Then + " : " + Else;
  }
  if (Written.Operator != Op::Add)
    return spell(Model.evaluate(Written), Where);
  const std::string Left = spell(Written.Operands[0], Where);
  const std::string Right = spell(Written.Operands[1], Where);
  return Left.empty() || Right.empty() ? "" : Left + " + " + Right;
}

std::string Wrappers::spell(Term Value, const Frame &Where,
                            ir::Place Before) const {
  if (!Value)
    return "";
  // Prefer a variable that the call already uses, then other variables, then
  // fields.
  if (!Before)
    for (const kb::Formula &Size : Model.Call.Contract->Sizes)
      if (const ir::Node *Text = writtenIn(Size.Name, Where);
          Text && Model.integerOf(Size)->Number == Value && Text->variable())
        return Text->text();
  for (const bool Fields : {false, true})
    for (const domain::Named &Each : Model.Call.Scope)
      if (const auto *Number = dyn_cast<Int>(Each.Holds);
          Number && Number->Number == Value && Each.Where == &Where &&
          bool(Each.Field) == Fields && !Value.is(1) &&
          (Each.Field ? Each.Field : Each.Variable)
              ->Type->withoutReference()
              .isInteger() &&
          (!Before ||
           Model.Ctx.Traces.Code.isBefore(Each.Variable->At, Before)))
        return nameOf(Each);
  return Value.constant() && !Where.Caller
             ? symbolic::toString(*Value.constant())
             : "";
}

std::string Wrappers::spellSide(const MatrixOperand &Matrix,
                                const kb::Formula &IfPlain,
                                const kb::Formula &IfTransposed,
                                const Frame &Where) const {
  const bool ByRows = Model.RowMajor.isTrue() && !Matrix.Contract->IsVector;
  if (!ByRows && !Model.RowMajor.isFalse() && !Matrix.Contract->IsVector)
    return "";
  const kb::Formula &Plain = ByRows ? IfTransposed : IfPlain,
                    &Transposed = ByRows ? IfPlain : IfTransposed;
  const std::optional<kb::Formula> &Flag = Matrix.Contract->Transposed;
  if (!Flag)
    return spell(Plain, Where);
  if (Flag->Operator == Op::Not)
    return spell({.Operator = Op::Choose,
                  .Operands = {Flag->Operands[0], Plain, Transposed}},
                 Where);
  return spell({.Operator = Op::Choose, .Operands = {*Flag, Transposed, Plain}},
               Where);
}

std::string Wrappers::spellRows(const MatrixOperand &Matrix,
                                const Frame &Where) const {
  return spellSide(Matrix, Matrix.Contract->Rows, Matrix.Contract->Columns,
                   Where);
}

void Wrappers::addCallNotes(Finding &To, const Frame &From) const {
  for (const Frame *At = Model.Call.Where; At->Call && At != &From;
       At = At->Caller)
    if (callIn(From, Model.Call) && At->Caller != &From &&
        !At->Call->isOperatorCall())
      To.Notes.insert(To.Notes.begin(), {At->Call->place(), WrapperCall{}});
  if (!Model.Call.At->covers(To.At))
    To.Notes.push_back(
        {Model.Call.At->place(), RoutineReached{Model.Call.Callee}});
  for (const Frame *At = &From; At->Call; At = At->Caller)
    if (!At->Caller->Caller)
      To.Notes.push_back({At->Call->place(), OutermostCall{}});
  To.Entry = Model.Call.Contract->Entry;
}

} // namespace cuda_tidy::rules
