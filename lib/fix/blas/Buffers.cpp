#include "fix/blas/Buffers.h"

#include "rules/blas/WholeCall.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

using Factor = SizeFactors::Factor;

/// Whether a local pointer is only allocated, given to this call, and released.
static bool servesOnlyThisCall(const CallText &Call,
                               const domain::Buffer &Region) {
  const lower::SyntaxIndex &Code = Call.Ctx.Code;
  const FixContext &Ctx = Call.Ctx;
  const ir::Node *At = Call.Model.Call.At;
  if (domain::callIn(*Region.Where, Call.Model.Call) != At ||
      Ctx.syntax(*Region.Where->Function).isTemplateInstantiation() ||
      Call.Uses.isRepeated(Call.Model.In, *At))
    return false;
  const Expr *Use = Ctx.syntax(At), *Allocation = Ctx.syntax(Region.Site);
  const auto IsHarmless = [&](const Expr *Mention) {
    const Stmt *User = Code.parentOf(Code.parentOf(Mention));
    while (isa_and_nonnull<CastExpr>(User))
      User = Code.parentOf(User);
    const auto *Release = dyn_cast_or_null<CallExpr>(User);
    return Code.encloses(Allocation, Mention) || Code.encloses(Use, Mention) ||
           (Release && Release->getNumArgs() == 1 &&
            Release->getDirectCallee() &&
            Ctx.Libraries.contains(*Release->getDirectCallee()));
  };
  return llvm::any_of(Call.Model.Call.Arguments, [&](const auto &Given) {
    const auto *Address = dyn_cast_or_null<domain::Pointer>(Given.second.Holds);
    const VarDecl *Variable = variableOf(Ctx.syntax(Given.second.Written));
    return Address && Address->Region == &Region && Variable &&
           Variable->isLocalVarDecl() &&
           (!Variable->getInit() ||
            Code.encloses(Variable->getInit(), Allocation) ||
            Variable->getInit()->isNullPointerConstant(
                Variable->getASTContext(), Expr::NPC_NeverValueDependent)) &&
           llvm::all_of(Code.usesOf(*Variable), IsHarmless);
  });
}

/// Whether a factor comes through a parameter of a function that takes several
/// sizes, and does more with this one than allocate.
static bool describesObject(const Int &Factor) {
  bool Found = false;
  Factor.walk([&](const Int &Step) {
    const auto *Parameter = dyn_cast_or_null<ir::Variable>(Step.Holder);
    if (!Parameter || !Parameter->isParameter() ||
        llvm::count_if(Parameter->Owner->Parameters,
                       [](const auto *Each) {
                         return Each->Type->Is == ir::Type::Kind::Integer;
                       }) < 2 ||
        !Step.Source)
      return true;
    size_t Uses = 0;
    forEachNode(Parameter->Owner->Body,
                [&](const ir::Node &Each) { Uses += Each.Named == Parameter; });
    return !(Found |= Uses > 1);
  });
  return Found;
}

/// New text for a factor, within the cast that the old one has.
static std::string castLike(const FixContext &Ctx, const ir::Node &Old,
                            const std::string &New) {
  const auto *Cast =
      dyn_cast<ExplicitCastExpr>(Ctx.syntax(Old).IgnoreParenImpCasts());
  if (!Cast)
    return New;
  std::string Whole = Ctx.Text.text(*Cast);
  const std::string Inner = Ctx.Text.text(*Cast->getSubExprAsWritten());
  const size_t At = Whole.rfind(Inner);
  return Inner.empty() || At == std::string::npos
             ? New
             : Whole.replace(At, Inner.size(),
                             isa<CStyleCastExpr>(Cast) ? grouped(New) : New);
}

Fix fixFor(const CallText &Call, const rules::BufferTooSmall &Found) {
  const FixContext &Ctx = Call.Ctx;
  const CallModel &Model = Call.Model;
  const rules::Wrappers &Args = Call.Args;
  const MatrixOperand &Matrix = Model.Operands[Found.Operand];
  const rules::Violation &Reach = Found.Fault;
  const domain::Buffer &Region = *Found.Region;
  Fix New{FixKind::GrowAllocation, Call.parameter(Matrix.Contract->Name),
          Ctx.patch()};
  // A vector that steps out of its buffer has the wrong step or length.
  if (!Region.Bytes || !Matrix.address()->Offset.is(0) ||
      (Matrix.Contract->IsVector && !Matrix.LeadingDim.is(1)))
    return New;
  const SmallVector<Factor> Factors = Call.Uses.Factors.of(*Region.Bytes);
  // What a constructor is given may size the call too, and would outrun any
  // fix.
  const auto IsEditable = [&](const Factor &Each) {
    return Each.Written.Text && !Each.Written.Where->Caller &&
           !(Each.Number->Traits & Int::SizeOf) &&
           !Call.givesArgument(*Each.Written.Text) &&
           !describesObject(*Each.Number);
  };
  const auto Replace = [&](const Factor &Old, const std::string &Text) {
    const Expr &Place = Ctx.syntax(*Old.Written.Text);
    if (Call.meansTheSameAt(Place, *Old.Written.Where, Text))
      New.Edits.replace(Place, Text);
    return New;
  };

  // A count of elements was given where bytes were wanted.
  const Term Element =
      Matrix.Indirect ? divideExactly(Reach.Needs, Model.Batch).value_or(Term())
                      : Matrix.ElementBytes;
  if (Element && !Reach.Has.is(0) && Reach.Has * Element == Reach.Needs)
    for (const Factor &Each : Factors)
      if (IsEditable(Each))
        return Replace(Each,
                       Call.spellElementSize(Matrix, *Each.Written.Where) +
                           " * " + Each.Written.Text->operandText());

  // The size of another type was taken for that of an element.
  for (const Factor &Each : Factors)
    if (Element && Each.Written.Text && !Each.Written.Where->Caller &&
        (Each.Number->Traits & Int::SizeOf) && Each.Number->Number != Element &&
        Reach.Has * Element == Reach.Needs * Each.Number->Number)
      return Replace(Each, Call.spellElementSize(Matrix, *Each.Written.Where));

  const Term Whole =
      Matrix.Indirect
          ? Reach.Needs
          : Matrix.LeadingDim * Matrix.Columns * Matrix.ElementBytes *
                (Matrix.Stride ? Model.Batch : Model.In.terms().number(1));
  if (!Model.prove(Whole >= Reach.Needs,
                   Matrix.Used && Matrix.LeadingDim >= Matrix.Rows))
    return New;
  for (const Factor &Each : Factors) {
    Term Others = Model.In.terms().number(1);
    for (const Factor &Other : Factors)
      if (&Other != &Each)
        Others = Others * Other.Number->Number;
    const std::optional<Term> Wanted = divideExactly(Whole, Others);
    if (!IsEditable(Each) || !Wanted ||
        Call.Uses.Factors.sizesAnother(Model.In, Region, Each))
      continue;
    const ir::Place At = Each.Written.Text->extent().FirstToken;
    if (const std::string Text = Args.spell(*Wanted, *Each.Written.Where, At);
        !Text.empty()) {
      if (Model.prove(*Wanted >= Each.Number->Number,
                      Model.In.terms().truth(true)) ||
          servesOnlyThisCall(Call, Region))
        return Replace(Each, castLike(Ctx, *Each.Written.Text, Text));
      // What else uses the buffer may need the old size, and may be right. A
      // larger buffer would then only hide a wrong product.
      const std::string Old = Each.Written.Text->operandText();
      return ir::hasSideEffects(*Each.Written.Text) ||
                     rules::mayBeMistakeInCall(Model)
                 ? New
                 : Replace(Each, fill("({0} > {1} ? {0} : {1})", {Old, Text}));
    }
    // A whole factor is missing, such as the batch count.
    if (const std::optional<Term> Missing =
            divideExactly(*Wanted, Each.Number->Number);
        Missing && !Missing->constant())
      if (const std::string Text =
              Args.spell(*Missing, *Each.Written.Where, At);
          !Text.empty())
        return Replace(Each, Each.Written.Text->operandText() + " * " + Text);
  }
  return New;
}

} // namespace cuda_tidy::fix
