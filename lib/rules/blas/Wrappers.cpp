#include "rules/blas/Wrappers.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::rules {

using Op = kb::Formula::Op;

std::string grouped(const std::string &Text) {
  return StringRef(Text).contains(' ') ? "(" + Text + ")" : Text;
}

SmallVector<Spelled, 2> argumentChain(const RuleContext &Ctx,
                                      const BlasCall &Call, StringRef Name) {
  const analysis::BlasArgument Given = Call.Arguments.lookup(Name);
  SmallVector<Spelled, 2> Chain;
  // A descriptor's property was written where the descriptor was made.
  Spelled Next{Given.Written, Name.contains('.') && Given.Written
                                  ? cast<Int>(Given.Holds)->Where
                                  : Call.Where};
  while (Next.Text && !isa<CXXDefaultArgExpr>(Next.Text)) {
    Chain.push_back(Next);
    Next = argumentBehind(Ctx, Next);
  }
  return Chain;
}

const Expr *Wrappers::writtenIn(StringRef Name, const Frame &Where) const {
  for (const Spelled &Link : chainOf(Name))
    if (Link.Where == &Where)
      return Link.Text;
  return nullptr;
}

Spelled Wrappers::blame(StringRef Name) const {
  const auto Chain = chainOf(Name);
  for (const Spelled &Link : Chain) {
    const ParmVarDecl *Parameter = forwarded(*Link.Text);
    const bool IsAlsoSize =
        llvm::any_of(Model.Call.Contract->Sizes, [&](const kb::Formula &Size) {
          const Expr *Other =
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
    llvm::SmallPtrSet<const Expr *, 8> Distinct;
    if (llvm::all_of(Names, [&](const std::string &Name) {
          const Expr *Written = writtenIn(Name, *At);
          return !Model.Call.Arguments.contains(Name) ||
                 (Written && Distinct.insert(Written).second);
        }))
      Outermost = At;
  }
  return Outermost;
}

std::string Wrappers::parameter(StringRef Name) const {
  if (const auto [Descriptor, Property] = Name.split('.'); !Property.empty())
    return ("the " + Property + " of " + Descriptor).str();
  const StringRef Declared = Model.Call.Arguments.lookup(Name).Parameter;
  return (Declared.empty() ? Name : Declared).str();
}

std::string Wrappers::parameter(StringRef Name, const Frame &Where) const {
  const auto Chain = chainOf(Name);
  for (size_t At = 1; At < Chain.size(); ++At)
    if (const ParmVarDecl *Parameter = forwarded(*Chain[At - 1].Text);
        Chain[At].Where == &Where && !isFromPack(*Parameter))
      return Parameter->getNameAsString();
  return parameter(Name);
}

/// Whether a flag that is constant here can differ in another instantiation.
static bool dependsOnTemplate(const Stmt *Node, unsigned Depth = 0) {
  constexpr unsigned MaxVariables = 4;
  if (!Node)
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return isTemplateInstantiation(
                 Variable->getTemplateSpecializationKind()) ||
             (Depth < MaxVariables && !isa<ParmVarDecl>(Variable) &&
              dependsOnTemplate(Variable->getInit(), Depth + 1));
  return isa<SubstNonTypeTemplateParmExpr>(Node) ||
         llvm::any_of(Node->children(), [&](const Stmt *Child) {
           return dependsOnTemplate(Child, Depth);
         });
}

/// "t" for the test whether "t ? OP_T : OP_N" is OP_T, and "!t" for OP_N.
static std::string conditionFor(const RuleContext &Ctx, const Expr &Flag,
                                int64_t Wanted) {
  const auto *Choice =
      dyn_cast<ConditionalOperator>(Flag.IgnoreParenImpCasts());
  if (!Choice || Choice->isValueDependent())
    return "";
  const auto Then = Choice->getTrueExpr()->getIntegerConstantExpr(
                 Ctx.Seen.Context),
             Else = Choice->getFalseExpr()->getIntegerConstantExpr(
                 Ctx.Seen.Context);
  if (!Then || !Else || (*Then == Wanted) == (*Else == Wanted))
    return "";
  return (*Then == Wanted ? "" : "!") + Ctx.Text.operand(*Choice->getCond());
}

bool Wrappers::variesByInstantiation(const Frame &Where) const {
  return llvm::any_of(Model.Call.Arguments.keys(), [&](StringRef Name) {
    return dependsOnTemplate(writtenIn(Name, Where));
  });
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
  const Expr *Flag = writtenIn(Test.Operands[0].Name, Where);
  const QualType Type = Model.Call.Arguments.lookup(Test.Operands[0].Name).Type;
  const int64_t Number = Test.Operands[1].Number;
  if (!Flag || Flag->HasSideEffects(Ctx.Seen.Context, false))
    return "";
  if (std::string Direct = conditionFor(Ctx, *Flag, Number);
      !Direct.empty() && Type->isEnumeralType())
    return Direct;
  const std::string Head = Ctx.Text.operand(*Flag) + " == ";
  if (const auto *Names = dyn_cast_or_null<EnumDecl>(Type->getAsTagDecl()))
    for (const EnumConstantDecl *Each : Names->enumerators())
      if (Each->getInitVal() == Number)
        return Head + Each->getNameAsString();
  if (Type->isAnyCharacterType() && llvm::isAlpha(Number))
    return Head + "'" + static_cast<char>(Number) + "'";
  return "";
}

std::string Wrappers::spell(const kb::Formula &Written,
                            const Frame &Where) const {
  if (Written.Operator == Op::Number)
    return std::to_string(Written.Number);
  if (Written.isName()) {
    const Expr *Text = writtenIn(Written.Name, Where);
    if (Text && !Text->HasSideEffects(Ctx.Seen.Context, false) &&
        !isa<CallExpr>(Text))
      return Ctx.Text.text(*Text);
    if (const std::string Name = spell(Model.evaluate(Written), Where);
        !Name.empty())
      return Name;
    return Text && !Text->HasSideEffects(Ctx.Seen.Context, false)
               ? Ctx.Text.text(*Text)
               : "";
  }
  if (Written.Operator == Op::Choose) {
    const Expr *Flag = nullptr;
    Written.Operands[0].forEachName(
        [&](StringRef Name) { Flag = writtenIn(Name, Where); });
    if (const std::optional<Integer> Taken =
            Model.evaluate(Written.Operands[0]).constant();
        Taken && !dependsOnTemplate(Flag) &&
        ((Model.Call.Where == &Where && !Where.Caller) || !Flag ||
         (!Flag->isValueDependent() && Flag->isEvaluatable(Ctx.Seen.Context))))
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
                            SourceLocation Before) const {
  if (!Value)
    return "";
  // What the call itself uses is what a reader expects; so are plain variables.
  if (Before.isInvalid())
    for (const kb::Formula &Size : Model.Call.Contract->Sizes)
      if (const Expr *Text = writtenIn(Size.Name, Where);
          Text && Model.traceOf(Size)->Number == Value &&
          analysis::variableOf(Text))
        return Ctx.Text.text(*Text);
  for (const bool Fields : {false, true})
    for (const analysis::Named &Each : Model.Call.Scope)
      if (const auto *Number = dyn_cast<Int>(Each.Holds);
          Number && Number->Number == Value && Each.Where == &Where &&
          bool(Each.Field) == Fields && !Value.is(1) &&
          (Each.Field ? Each.Field->getType() : Each.Variable->getType())
              .getNonReferenceType()
              ->isIntegerType() &&
          (Before.isInvalid() ||
           Ctx.Text.isBefore(Each.Variable->getLocation(), Before)))
        return Each.Variable->getNameAsString() +
               (Each.Field ? "." + Each.Field->getNameAsString() : "");
  return Value.constant() && !Where.Caller
             ? symbolic::toString(*Value.constant())
             : "";
}

std::string Wrappers::spellSide(const MatrixOperand &Matrix,
                                const kb::Formula &Plain,
                                const kb::Formula &Transposed,
                                const Frame &Where) const {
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

std::string Wrappers::spellColumns(const MatrixOperand &Matrix,
                                   const Frame &Where) const {
  return spellSide(Matrix, Matrix.Contract->Columns, Matrix.Contract->Rows,
                   Where);
}

void Wrappers::addCallNotes(Finding &To, const Frame &From) const {
  for (const Frame *At = Model.Call.Where; At->Call && At != &From;
       At = At->Caller)
    if (callIn(From, Model.Call) && At->Caller != &From &&
        !isa<CXXOperatorCallExpr>(At->Call))
      To.Notes.insert(To.Notes.begin(),
                      {Ctx.placeOf(*At->Call), Evidence::PassedOn});
  if (!Ctx.covers(*Model.Call.At, To.Place))
    To.Notes.push_back({Ctx.placeOf(*Model.Call.At),
                        Evidence::RoutineCall,
                        {StringRef(Model.Call.Callee->getNameAsString())
                             .split("_v2")
                             .first.str()}});
  for (const Frame *At = &From; At->Call; At = At->Caller)
    if (!At->Caller->Caller)
      To.Notes.push_back({Ctx.placeOf(*At->Call), Evidence::CalledFrom});
  To.Entry = Model.Call.Contract->Entry;
}

} // namespace cuda_tidy::rules
