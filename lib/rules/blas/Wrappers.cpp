#include "rules/blas/Wrappers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::rules {

using Op = kb::Formula::Op;

std::string grouped(const std::string &Text) {
  return StringRef(Text).contains(' ') ? "(" + Text + ")" : Text;
}

SmallVector<Spelled, 2> Wrappers::chainOf(StringRef Name) const {
  const analysis::BlasArgument Given = Model.Call.Arguments.lookup(Name);
  SmallVector<Spelled, 2> Chain;
  // A descriptor's property was written where the descriptor was made.
  Spelled Next{Given.Written, Name.contains('.') && Given.Written
                                  ? cast<Int>(Given.Holds)->Where
                                  : Model.Call.Where};
  while (Next.Text && !isa<CXXDefaultArgExpr>(Next.Text)) {
    Chain.push_back(Next);
    Next = argumentBehind(Court, Next);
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
  if (!Flag || Flag->HasSideEffects(Court.Seen.Context, false))
    return "";
  const std::string Head = Court.Text.operand(*Flag) + " == ";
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
    if (Text && !Text->HasSideEffects(Court.Seen.Context, false) &&
        !isa<CallExpr>(Text))
      return Court.Text.text(*Text);
    if (const std::string Name = spell(Model.evaluate(Written), Where);
        !Name.empty())
      return Name;
    return Text && !Text->HasSideEffects(Court.Seen.Context, false)
               ? Court.Text.text(*Text)
               : "";
  }
  if (Written.Operator == Op::Choose) {
    if (const std::optional<Integer> Taken =
            Model.evaluate(Written.Operands[0]).constant();
        Taken && Model.Call.Where == &Where && !Where.Caller)
      return spell(Written.Operands[*Taken ? 1 : 2], Where);
    const std::string Test = spellTest(Written.Operands[0], Where);
    const std::string Then = spell(Written.Operands[1], Where);
    const std::string Else = spell(Written.Operands[2], Where);
    const std::optional<Integer> Taken =
        Model.evaluate(Written.Operands[0]).constant();
    const Expr *Flag = nullptr;
    Written.Operands[0].forEachName(
        [&](StringRef Name) { Flag = writtenIn(Name, Where); });
    if (Taken && (!Flag || Flag->isEvaluatable(Court.Seen.Context)))
      return *Taken ? Then : Else;
    return Test.empty() || Then.empty() || Else.empty()
               ? ""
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
        return Court.Text.text(*Text);
  for (const bool Fields : {false, true})
    for (const analysis::Named &Each : Model.Call.Scope)
      if (const auto *Number = dyn_cast<Int>(Each.Holds);
          Number && Number->Number == Value && Each.Where == &Where &&
          bool(Each.Field) == Fields && !Value.is(1) &&
          (Each.Field ? Each.Field->getType() : Each.Variable->getType())
              .getNonReferenceType()
              ->isIntegerType() &&
          (Before.isInvalid() ||
           Court.Text.isBefore(Each.Variable->getLocation(), Before)))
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

/// The parameters of the templates around a function that stand for a type.
static SmallVector<StringRef, 2> parametersFor(QualType Type,
                                               const FunctionDecl &Function) {
  SmallVector<StringRef, 2> Names;
  const auto Search = [&](const TemplateDecl &Template,
                          const TemplateArgumentList &Given) {
    for (const auto [Parameter, Argument] :
         llvm::zip(*Template.getTemplateParameters(), Given.asArray()))
      if (Argument.getKind() == TemplateArgument::Type &&
          Parameter->getIdentifier() &&
          Function.getASTContext().hasSameUnqualifiedType(Argument.getAsType(),
                                                          Type))
        Names.push_back(Parameter->getName());
  };
  for (const DeclContext *Scope = &Function; Scope; Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope);
        Outer && Outer->isTemplateInstantiation() &&
        Outer->getPrimaryTemplate())
      Search(*Outer->getPrimaryTemplate(),
             *Outer->getTemplateSpecializationArgs());
    else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Scope);
             Class &&
             isa_and_nonnull<ClassTemplateDecl *>(Class->getInstantiatedFrom()))
      Search(*Class->getSpecializedTemplate(), Class->getTemplateArgs());
  return Names;
}

std::string Wrappers::spellElementSize(const MatrixOperand &Matrix,
                                       const Frame &Where) const {
  if (Matrix.Indirect)
    return "sizeof(void *)";
  const Expr *Here = writtenIn(Matrix.Contract->Name, Where);
  const auto PointeeOf = [](const Expr *Address) {
    const QualType Type =
        Address ? Address->IgnoreImpCasts()->getType()->getPointeeType()
                : QualType();
    return Type.isNull() || Type->isVoidType() ? QualType() : Type;
  };
  const bool IsNamedHere = !PointeeOf(Here).isNull();
  const QualType Element = PointeeOf(IsNamedHere ? Here : Matrix.Data->Written);
  if (Element.isNull())
    return symbolic::toString(Matrix.ElementBytes.constant().value_or(1));

  const auto *Replaced = Element->getAs<SubstTemplateTypeParmType>();
  if (Replaced || !IsNamedHere) {
    const auto Names = parametersFor(Element, *Where.Function);
    const StringRef Own =
        Replaced ? Replaced->getReplacedParameter()->getName() : "";
    if (!Names.empty())
      return ("sizeof(" + (llvm::is_contained(Names, Own) ? Own : Names[0]) +
              ")")
          .str();
  }
  return "sizeof(" +
         (Replaced || (!IsNamedHere && &Where != Model.Call.Where)
              ? Element.getCanonicalType()
              : Element)
             .getUnqualifiedType()
             .getAsString(Court.Seen.Context.getPrintingPolicy()) +
         ")";
}

std::string Wrappers::spellFlipped(const Expr &Flag) const {
  const auto &Opposites = Court.Seen.Libraries.Known.OppositeFlags;
  if (const auto *Choice =
          dyn_cast<ConditionalOperator>(Flag.IgnoreParenImpCasts())) {
    const std::string Then =
        Opposites.lookup(Court.Text.text(*Choice->getTrueExpr()));
    const std::string Else =
        Opposites.lookup(Court.Text.text(*Choice->getFalseExpr()));
    if (!Then.empty() && !Else.empty())
      return Court.Text.text(*Choice->getCond()) + " ? " + Then + " : " + Else;
  }
  if (const std::string Opposite = Opposites.lookup(Court.Text.text(Flag));
      !Opposite.empty())
    return Opposite;
  const auto *Names =
      dyn_cast_or_null<EnumDecl>(Flag.getType()->getAsTagDecl());
  if (!Names || Names->enumerators().empty())
    return "";
  const std::string Plain = Names->enumerator_begin()->getNameAsString();
  const std::string Other = Opposites.lookup(Plain);
  return Other.empty() ? ""
                       : Court.Text.operand(Flag) + " == " + Plain + " ? " +
                             Other + " : " + Plain;
}

fix::Patch Wrappers::rewrite(Spelled Old, StringRef New) const {
  if (!Old.Text || Old.Text == Model.Call.At || New.empty())
    return Court.patch().spoil();
  const VarDecl *Variable = analysis::variableOf(Old.Text);
  const auto IsKnownThere = [&](const analysis::Named &Each) {
    return Each.Where != Old.Where || !New.contains(Each.Variable->getName()) ||
           Each.Variable->getName().empty() ||
           (Court.Text.isBefore(Each.Variable->getLocation(),
                                Variable->getLocation()) &&
            isa<VarDecl>(Each.Variable) &&
            !Court.Seen.Code.mayChange(*cast<VarDecl>(Each.Variable)));
  };
  if (Variable && Variable->isLocalVarDecl() && Variable->getInit() &&
      Variable->getInitStyle() == VarDecl::CInit && !Variable->isConstexpr() &&
      Court.Seen.Code.usesOf(*Variable).size() == 1 &&
      llvm::all_of(Model.Call.Scope, IsKnownThere))
    return Court.patch().replace(*Variable->getInit(), New);
  return Court.patch().replace(*Old.Text, New);
}

void Wrappers::addCallNotes(Finding &To, const Frame &From) const {
  for (const Frame *At = Model.Call.Where; At->Call && At != &From;
       At = At->Caller)
    if (callIn(From, Model.Call) && At->Caller != &From &&
        !isa<CXXOperatorCallExpr>(At->Call))
      To.Notes.insert(To.Notes.begin(),
                      {Court.placeOf(*At->Call), Evidence::PassedOn});
  if (!Court.covers(*Model.Call.At, To.Place))
    To.Notes.push_back({Court.placeOf(*Model.Call.At),
                        Evidence::RoutineCall,
                        {StringRef(Model.Call.Callee->getNameAsString())
                             .split("_v2")
                             .first.str()}});
  for (const Frame *At = &From; At->Call; At = At->Caller)
    if (!At->Caller->Caller)
      To.Notes.push_back({Court.placeOf(*At->Call), Evidence::CalledFrom});
  To.Entry = Model.Call.Contract->Entry;
}

} // namespace cuda_tidy::rules
