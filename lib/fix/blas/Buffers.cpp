#include "fix/blas/Buffers.h"

#include "fix/size/Syntax.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

namespace {
struct Factor {
  const Int *Number;
  Spelled Written;
};
} // namespace

/// A larger value would also make a copy run past its other buffer.
static bool onlySizesAllocations(const FixContext &Ctx, const VarDecl &Bytes) {
  return llvm::all_of(Ctx.Code.usesOf(Bytes), [&](const Stmt *User) {
    while (
        isa_and_nonnull<DeclRefExpr, CastExpr, ParenExpr, BinaryOperator>(User))
      User = Ctx.Code.parentOf(User);
    const auto *Call = dyn_cast_or_null<CallExpr>(User);
    return Ctx.Code.usesOf(Bytes).size() == 1 ||
           (Call &&
            effectOf(Ctx, Call->getDirectCallee()) == kb::Effect::Allocate);
  });
}

/// The factors of a size, each where it was last written.
static void collectFactors(const FixContext &Ctx, const Int &Size,
                           Spelled Written, SmallVectorImpl<Factor> &Into) {
  const auto *Product = dyn_cast_or_null<BinaryOperator>(Size.Source);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Size.Holder);
  const bool Inherits = !Size.Holder || isa<ParmVarDecl>(Size.Holder) ||
                        (Variable && Size.core().Made == Int::Op::Multiply &&
                         onlySizesAllocations(Ctx, *Variable));
  if (Size.Made == Int::Op::Multiply && (Product || !Size.Source)) {
    collectFactors(Ctx, *Size.Left,
                   {Product ? Product->getLHS() : nullptr, Size.Where}, Into);
    collectFactors(Ctx, *Size.Right,
                   {Product ? Product->getRHS() : nullptr, Size.Where}, Into);
  } else if (Size.Made == Int::Op::Convert) {
    collectFactors(Ctx, *Size.Left, Written, Into);
  } else if (Size.Made == Int::Op::Held && Size.Source && Inherits &&
             !(Product && Product->isAssignmentOp())) {
    collectFactors(Ctx, *Size.Left, {Size.Source, Size.Where}, Into);
  } else {
    Into.push_back({&Size, Written});
  }
}

/// Whether a factor also sizes the buffer of another operand.
static bool sizesAnother(const FixContext &Ctx, const CallModel &Model,
                         const analysis::Buffer &Region, const Factor &Shared) {
  bool Found = false;
  const auto Visit = [&](const analysis::Value *One, Condition) {
    const auto *Address = dyn_cast<analysis::Pointer>(One);
    const analysis::Buffer *Other = Address ? Address->Region : nullptr;
    if (!Other || Other == &Region || !Other->Bytes)
      return;
    SmallVector<Factor> Factors;
    collectFactors(Ctx, *Other->Bytes, {}, Factors);
    Found |= llvm::any_of(Factors, [&](const Factor &Each) {
      return Each.Written.Text == Shared.Written.Text;
    });
  };
  for (const analysis::BlasCall &Call : Model.In.BlasCalls)
    for (const auto &Given : Call.Arguments)
      if (Given.second.Holds)
        forEachAlternative(Given.second.Holds, Model.Ctx.Terms.truth(true),
                           Visit);
  return Found;
}

/// Whether a local pointer is only allocated, given to this call, and released.
static bool servesOnlyThisCall(const CallText &Call,
                               const analysis::Buffer &Region) {
  const analysis::Program &Code = Call.Ctx.Code;
  const Expr *Use = rules::callIn(*Region.Where, Call.Model.Call);
  if (!Use || Use != Call.Model.Call.At ||
      Region.Where->Function->isTemplateInstantiation() ||
      llvm::count_if(
          Call.Model.In.BlasCalls,
          [&](const analysis::BlasCall &Each) { return Each.At == Use; }) > 1)
    return false;
  const auto IsHarmless = [&](const Expr *Mention) {
    const Stmt *User = Code.parentOf(Code.parentOf(Mention));
    while (isa_and_nonnull<CastExpr>(User))
      User = Code.parentOf(User);
    const auto *Release = dyn_cast_or_null<CallExpr>(User);
    return Code.encloses(Region.Site, Mention) || Code.encloses(Use, Mention) ||
           (Release && Release->getNumArgs() == 1 &&
            Release->getDirectCallee() &&
            Call.Ctx.Libraries.contains(*Release->getDirectCallee()));
  };
  return llvm::any_of(Call.Model.Call.Arguments, [&](const auto &Given) {
    const auto *Address =
        dyn_cast_or_null<analysis::Pointer>(Given.second.Holds);
    const VarDecl *Variable = analysis::variableOf(Given.second.Written);
    return Address && Address->Region == &Region && Variable &&
           Variable->isLocalVarDecl() &&
           (!Variable->getInit() ||
            Code.encloses(Variable->getInit(), Region.Site) ||
            Variable->getInit()->isNullPointerConstant(
                Variable->getASTContext(), Expr::NPC_NeverValueDependent)) &&
           llvm::all_of(Code.usesOf(*Variable), IsHarmless);
  });
}

Fix fixFor(const CallText &Call, const rules::BufferTooSmall &Found) {
  const FixContext &Ctx = Call.Ctx;
  const CallModel &Model = Call.Model;
  const rules::Wrappers &Args = Call.Args;
  const MatrixOperand &Matrix = Model.Operands[Found.Operand];
  const rules::Violation &Reach = Found.Fault;
  const analysis::Buffer &Region = *Matrix.address()->Region;
  Fix New{FixKind::GrowAllocation,
          {Args.parameter(Matrix.Contract->Name)},
          Ctx.patch()};
  // A vector that steps out of its buffer has the wrong step or length.
  if (!Region.Bytes || !Matrix.address()->Offset.is(0) ||
      (Matrix.Contract->IsVector && !Matrix.LeadingDim.is(1)))
    return New;
  SmallVector<Factor> Factors;
  collectFactors(Ctx, *Region.Bytes, {}, Factors);
  const auto IsEditable = [](const Factor &Each) {
    return Each.Written.Text && !Each.Written.Where->Caller &&
           !(Each.Number->Traits & Int::SizeOf);
  };
  const auto Replace = [&](const Factor &Old, const std::string &Text) {
    if (Call.meansTheSameAt(*Old.Written.Text, *Old.Written.Where, Text))
      New.Edits.replace(*Old.Written.Text, Text);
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
                           " * " + Ctx.Text.operand(*Each.Written.Text));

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
                (Matrix.Stride ? Model.Batch : Ctx.Terms.number(1));
  if (!Model.prove(Whole >= Reach.Needs,
                   Matrix.Used && Matrix.LeadingDim >= Matrix.Rows))
    return New;
  for (const Factor &Each : Factors) {
    Term Others = Ctx.Terms.number(1);
    for (const Factor &Other : Factors)
      if (&Other != &Each)
        Others = Others * Other.Number->Number;
    const std::optional<Term> Wanted = divideExactly(Whole, Others);
    if (!IsEditable(Each) || !Wanted || sizesAnother(Ctx, Model, Region, Each))
      continue;
    const SourceLocation At = Each.Written.Text->getBeginLoc();
    if (const std::string Text = Args.spell(*Wanted, *Each.Written.Where, At);
        !Text.empty()) {
      if (Model.prove(*Wanted >= Each.Number->Number, Ctx.Terms.truth(true)) ||
          servesOnlyThisCall(Call, Region))
        return Replace(Each, Text);
      // What else uses the buffer may need the old size.
      const std::string Old = Ctx.Text.operand(*Each.Written.Text);
      return Each.Written.Text->HasSideEffects(Ctx.AST, false)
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
        return Replace(Each,
                       Ctx.Text.operand(*Each.Written.Text) + " * " + Text);
  }
  return New;
}

} // namespace cuda_tidy::fix
