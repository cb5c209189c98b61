#include "rules/blas/Remedies.h"

#include "rules/Guard.h"
#include "rules/view/TensorText.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::rules {

static Remedy replacement(const Wrappers &Args, StringRef Name, Spelled Old,
                          const std::string &New, StringRef InWords) {
  // The function that reads the field is right, and others may rely on it.
  if (Old.Where->Caller && !isLambdaCallOperator(Old.Where->Function) &&
      isa<MemberExpr>(Old.Text->IgnoreParenImpCasts()))
    return {Mend::StoreArgument, {Args.parameter(Name)}, Args.rewrite(Old, "")};
  return {Mend::ReplaceArgument,
          {New.empty() ? InWords.str() : "'" + New + "'",
           Args.parameter(Name, *Old.Where)},
          Args.rewrite(Old, New)};
}

/// Takes the sizeof out of a number of bytes, or else divides by it.
static Remedy countElements(const CallModel &Model, const MatrixOperand &Matrix,
                            StringRef Name) {
  const Wrappers Args(Model);
  const fix::Source &Text = Model.Court.Text;
  const Spelled Old = Args.blame(Name);
  const Expr &Bytes = *Old.Text;
  std::string New =
      Text.operand(Bytes) + " / " + Args.spellElementSize(Matrix, *Old.Where);
  if (const auto *Product =
          dyn_cast<BinaryOperator>(Bytes.IgnoreParenImpCasts());
      Product && Product->getOpcode() == BO_Mul &&
      isa<UnaryExprOrTypeTraitExpr>(Product->getRHS()->IgnoreParenImpCasts()) &&
      !isa<BinaryOperator>(Product->getLHS()->IgnoreParenImpCasts()))
    New = Text.text(*Product->getLHS());
  return {Mend::ReplaceArgument,
          {"'" + New + "'", Args.parameter(Name)},
          &Bytes == Model.Call.At ? Model.Court.patch()
                                  : Model.Court.patch().replace(Bytes, New)};
}

static std::string pitchInElements(const Wrappers &Args,
                                   const MatrixOperand &Matrix,
                                   const Frame &Where) {
  const std::string Bytes =
      Args.spell(Matrix.address()->Region->Pitch->Number, Where);
  return Bytes.empty() ? ""
                       : Bytes + " / " + Args.spellElementSize(Matrix, Where);
}

/// The entry of a constant table that a wrong value was read from.
static const Expr *tableEntry(const CallModel &Model, const Int *Read,
                              symbolic::Range Wrong) {
  SmallVector<const Expr *, 1> Entries;
  if (Read && Wrong.isPoint())
    Read->walk([&](const Int &Step) {
      if (Step.Made == Int::Op::Held && Step.Source &&
          Step.Number.is(Wrong.Low) && !isa_and_nonnull<VarDecl>(Step.Holder) &&
          !isa_and_nonnull<FunctionDecl>(Step.Holder) &&
          isa<IntegerLiteral>(Step.Source->IgnoreParenImpCasts()) &&
          Model.Call.At != Step.Source)
        Entries.push_back(Step.Source);
      return Step.Made == Int::Op::Held || Step.Made == Int::Op::Convert ||
             Step.Made == Int::Op::Either;
    });
  return Entries.size() == 1 ? Entries[0] : nullptr;
}

/// The property that puts the other matrices in row order, if this one lacks it
/// and has the leading dimension for it.
static std::string forgottenOrder(const CallModel &Model,
                                  const MatrixOperand &Matrix) {
  const auto HasOrder = [](const MatrixOperand &Each) {
    return Each.Contract->Transposed && Each.Contract->TransposedBy.empty();
  };
  std::string Property;
  if (HasOrder(Matrix) && Matrix.Transposed.isFalse() &&
      Matrix.LeadingDim == Matrix.Columns &&
      llvm::any_of(Model.Operands, [&](const MatrixOperand &Each) {
        return HasOrder(Each) && Each.Transposed.isTrue();
      }))
    Matrix.Contract->Transposed->forEachName([&](StringRef Name) {
      if (Name.contains('.'))
        Property = Name;
    });
  return Property;
}

Remedy mendLeadingDim(const CallModel &Model, const MatrixOperand &Matrix,
                      const Violation &Fault) {
  const Problem Is = Fault.Is;
  const Wrappers Args(Model);
  const fix::Source &Text = Model.Court.Text;
  const std::string &Name = Matrix.Contract->LeadingDim.Name;
  const Spelled Old = Args.blame(Name);
  const std::string Written = Text.operand(*Old.Text);
  if (Is == Problem::LeadingDimInBytes)
    return countElements(Model, Matrix, Name);
  if (Is == Problem::LeadingDimIgnoresPitch)
    return replacement(Args, Name, Old,
                       pitchInElements(Args, Matrix, *Old.Where),
                       "the pitch, divided by the size of an element,");
  if (Is == Problem::LeadingDimUnproven) {
    const std::string Rows = grouped(Args.spellRows(Matrix, *Old.Where));
    return {Mend::CheckArgument,
            {Args.parameter(Name)},
            Rows.empty() ? Model.Court.patch()
                         : guard(Model.Court, *Old.Text,
                                 {Written + " >= " + Rows,
                                  Written + " < " + Rows,
                                  Written + " is too small",
                                  {Old.Text}})};
  }
  if (Matrix.Contract->IsVector)
    return replacement(Args, Name, Old, "1", "");
  if (const std::string Order = forgottenOrder(Model, Matrix); !Order.empty())
    return {
        Mend::ReplaceArgument,
        {"the row order that the other matrices have", Args.parameter(Order)},
        Model.Court.patch()};
  // The other rows of a table may be padded on purpose.
  if (const Expr *Entry =
          tableEntry(Model, Model.traceOf(Matrix.Contract->LeadingDim),
                     Fault.Values.of(Matrix.LeadingDim));
      Entry && Entry != Old.Text && Model.isTied(Matrix.Rows) &&
      Matrix.Rows->Bounds.High < INT32_MAX && !Matrix.Rows.is(0)) {
    const std::string Rows =
        symbolic::toString(Fault.Values.of(Matrix.Rows).Low);
    return {Mend::ReplaceArgument,
            {Rows, Args.parameter(Name)},
            Model.Court.patch().replace(*Entry, Rows)};
  }
  if (Is != Problem::LeadingDimZero || !Matrix.Rows.is(0))
    return replacement(Args, Name, Old, Args.spellRows(Matrix, *Old.Where),
                       "the number of stored rows");
  // An empty matrix is legal, with a leading dimension of 1.
  const std::string Floored = Written + " > 0 ? " + Written + " : 1";
  return {Mend::ReplaceArgument,
          {"'" + Floored + "'", Args.parameter(Name)},
          Old.Text == Model.Call.At
              ? Model.Court.patch()
              : Model.Court.patch().replace(*Old.Text, Floored),
          !Old.Text->HasSideEffects(Model.Court.Seen.Context)};
}

Remedy mendStride(const CallModel &Model, const MatrixOperand &Matrix,
                  Problem Is) {
  const Wrappers Args(Model);
  const std::string &Name = Matrix.Contract->Stride->Name;
  const Spelled Old = Args.blame(Name);
  if (Is == Problem::StrideInBytes)
    return countElements(Model, Matrix, Name);
  const std::string Step = Args.spell(Matrix.Contract->LeadingDim, *Old.Where);
  const std::string Columns = Args.spellColumns(Matrix, *Old.Where);
  const std::string Wide = Model.Court.Seen.Context.getLangOpts().CPlusPlus
                               ? "static_cast<long long>(" + Step + ")"
                               : "(long long)" + grouped(Step);
  return replacement(
      Args, Name, Old,
      Step.empty() || Columns.empty() ? "" : Wide + " * " + grouped(Columns),
      "the leading dimension times the stored columns");
}

/// What says, in a frame, how many matrices the operand's buffer holds.
static std::string countText(const CallModel &Model,
                             const MatrixOperand &Matrix, const Frame &Where) {
  const analysis::Buffer &Region = *Matrix.address()->Region;
  if (Region.Of)
    return Region.Where == &Where
               ? TensorText(Model.Court, Region).dimension("size", 0)
               : "";
  llvm::SmallPtrSet<const Int *, 8> Factors;
  Region.Bytes->walk([&](const Int &Step) {
    if (Step.Number.is(1) && Step.Source)
      Factors.insert(&Step.core());
    return true;
  });
  for (const analysis::Named &Each : Model.Call.Scope)
    if (const auto *Number = dyn_cast<Int>(Each.Holds);
        Number && Each.Where == &Where && Factors.contains(&Number->core()))
      return Each.Variable->getNameAsString() +
             (Each.Field ? "." + Each.Field->getNameAsString() : "");
  return "";
}

std::optional<Remedy> broadcast(const CallModel &Model,
                                const MatrixOperand &Matrix) {
  if (!Matrix.Stride || Matrix.Contract->Written ||
      !Matrix.Contract->Stride->isName())
    return std::nullopt;
  const std::string &Name = Matrix.Contract->Stride->Name;
  const analysis::Buffer &Region = *Matrix.address()->Region;
  const Term Zero = Model.Court.Terms.number(0);
  const Term One = Matrix.LeadingDim * Matrix.Columns * Matrix.ElementBytes;
  const bool Single =
      Model.prove(equals(bufferBytes(Model, Matrix), One), Matrix.Used);
  if (!Single && !Region.Of)
    return std::nullopt;
  const Term Count =
      Single ? Term()
             : Model.In.Geometry->size(*Region.Of, 0, Model.Call.Known);
  const CallModel Mended = Model.with(
      {{Name, Single ? Zero : select(equals(Count, 1), Zero, Matrix.Stride)}});
  if (checkExtent(Mended, Mended.Operands[&Matrix - Model.Operands.data()]))
    return std::nullopt;

  const Wrappers Args(Model);
  const Spelled Old = Args.blame(Name);
  const std::string Counted = countText(Model, Matrix, *Old.Where);
  // A function that others call with several matrices has to keep its stride.
  const bool Always =
      Single && (Region.Where == Old.Where || !Old.Where->Caller);
  const std::string New =
      Always ? "0"
      : Counted.empty()
          ? ""
          : Counted + " == 1 ? 0 : " + Model.Court.Text.text(*Old.Text);
  return Remedy{Mend::ReplaceArgument,
                {New.empty() ? "0 for a single matrix" : "'" + New + "'",
                 Args.parameter(Name)},
                New.empty() ? Model.Court.patch()
                            : Model.Court.patch().replace(*Old.Text, New)};
}

namespace {
struct Factor {
  const Int *Number;
  Spelled Written;
};
} // namespace

/// The factors of a size, each where it was last written.
static void collectFactors(const Int &Size, Spelled Written,
                           SmallVectorImpl<Factor> &Into) {
  const auto *Product = dyn_cast_or_null<BinaryOperator>(Size.Source);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Size.Holder);
  const bool Inherits = !Size.Holder || isa<ParmVarDecl>(Size.Holder) ||
                        (Variable && Size.core().Made == Int::Op::Multiply);
  if (Size.Made == Int::Op::Multiply && (Product || !Size.Source)) {
    collectFactors(*Size.Left,
                   {Product ? Product->getLHS() : nullptr, Size.Where}, Into);
    collectFactors(*Size.Right,
                   {Product ? Product->getRHS() : nullptr, Size.Where}, Into);
  } else if (Size.Made == Int::Op::Convert) {
    collectFactors(*Size.Left, Written, Into);
  } else if (Size.Made == Int::Op::Held && Size.Source && Inherits &&
             !(Product && Product->isAssignmentOp())) {
    collectFactors(*Size.Left, {Size.Source, Size.Where}, Into);
  } else {
    Into.push_back({&Size, Written});
  }
}

/// Whether a factor also sizes the buffer of another operand.
static bool sizesAnother(const CallModel &Model, const analysis::Buffer &Region,
                         const Factor &Shared) {
  bool Found = false;
  const auto Visit = [&](const analysis::Value *One, Condition) {
    const auto *Address = dyn_cast<analysis::Pointer>(One);
    const analysis::Buffer *Other = Address ? Address->Region : nullptr;
    if (!Other || Other == &Region || !Other->Bytes)
      return;
    SmallVector<Factor> Factors;
    collectFactors(*Other->Bytes, {}, Factors);
    Found |= llvm::any_of(Factors, [&](const Factor &Each) {
      return Each.Written.Text == Shared.Written.Text;
    });
  };
  for (const analysis::BlasCall &Call : Model.In.BlasCalls)
    for (const auto &Given : Call.Arguments)
      if (Given.second.Holds)
        forEachAlternative(Given.second.Holds, Model.Court.Terms.truth(true),
                           Visit);
  return Found;
}

Remedy growAllocation(const CallModel &Model, const MatrixOperand &Matrix,
                      const Violation &Reach) {
  const Judge &Court = Model.Court;
  const Wrappers Args(Model);
  const analysis::Buffer &Region = *Matrix.address()->Region;
  Remedy Fix{Mend::GrowAllocation,
             {Args.parameter(Matrix.Contract->Name)},
             Court.patch()};
  // A vector that steps out of its buffer has the wrong step or length.
  if (!Region.Bytes || !Matrix.address()->Offset.is(0) ||
      (Matrix.Contract->IsVector && !Matrix.LeadingDim.is(1)))
    return Fix;
  SmallVector<Factor> Factors;
  collectFactors(*Region.Bytes, {}, Factors);
  const auto IsEditable = [](const Factor &Each) {
    return Each.Written.Text && !Each.Written.Where->Caller &&
           !(Each.Number->Traits & Int::SizeOf);
  };
  const auto Replace = [&](const Factor &Old, const std::string &New) {
    Fix.Edits.replace(*Old.Written.Text, New);
    return Fix;
  };

  // A count of elements was given where bytes were wanted.
  const Term Element =
      Matrix.Indirect ? divideExactly(Reach.Needs, Model.Batch).value_or(Term())
                      : Matrix.ElementBytes;
  if (Element && !Reach.Has.is(0) && Reach.Has * Element == Reach.Needs)
    for (const Factor &Each : Factors)
      if (IsEditable(Each))
        return Replace(Each,
                       Args.spellElementSize(Matrix, *Each.Written.Where) +
                           " * " + Court.Text.operand(*Each.Written.Text));

  // The size of another type was taken for that of an element.
  for (const Factor &Each : Factors)
    if (Element && Each.Written.Text && !Each.Written.Where->Caller &&
        (Each.Number->Traits & Int::SizeOf) && Each.Number->Number != Element &&
        Reach.Has * Element == Reach.Needs * Each.Number->Number)
      return Replace(Each, Args.spellElementSize(Matrix, *Each.Written.Where));

  const Term Whole =
      Matrix.Indirect
          ? Reach.Needs
          : Matrix.LeadingDim * Matrix.Columns * Matrix.ElementBytes *
                (Matrix.Stride ? Model.Batch : Court.Terms.number(1));
  if (!Model.prove(Whole >= Reach.Needs,
                   Matrix.Used && Matrix.LeadingDim >= Matrix.Rows))
    return Fix;
  for (const Factor &Each : Factors) {
    Term Others = Court.Terms.number(1);
    for (const Factor &Other : Factors)
      if (&Other != &Each)
        Others = Others * Other.Number->Number;
    const std::optional<Term> Wanted = divideExactly(Whole, Others);
    if (!IsEditable(Each) || !Wanted || sizesAnother(Model, Region, Each))
      continue;
    const SourceLocation At = Each.Written.Text->getBeginLoc();
    if (const std::string New = Args.spell(*Wanted, *Each.Written.Where, At);
        !New.empty())
      return Replace(Each, New);
    // A whole factor is missing, such as the batch count.
    if (const std::optional<Term> Missing =
            divideExactly(*Wanted, Each.Number->Number);
        Missing && !Missing->constant())
      if (const std::string New = Args.spell(*Missing, *Each.Written.Where, At);
          !New.empty())
        return Replace(Each,
                       Court.Text.operand(*Each.Written.Text) + " * " + New);
  }
  return Fix;
}

Remedy checkShape(const CallModel &Model, const MatrixOperand &Matrix) {
  Judge &Court = Model.Court;
  const Wrappers Args(Model);
  const analysis::Buffer &Region = *Matrix.address()->Region;
  const TensorText Subject(Court, Region);
  Remedy Fix{Mend::CheckShape, {Subject.name()}, Court.patch()};
  const Expr *Call = callIn(*Region.Where, Model.Call);
  if (!Call || Subject.spell("total").empty() ||
      !Matrix.address()->Offset.is(0))
    return Fix;

  // The tensor's sizes, innermost first, as the call takes them to be.
  SmallVector<std::pair<Term, std::string>> Taken;
  if (!Matrix.LeadingDim.is(1) || !Matrix.Contract->IsVector)
    Taken.emplace_back(Matrix.LeadingDim,
                       Args.spell(Matrix.Contract->LeadingDim, *Region.Where));
  Taken.emplace_back(Matrix.Columns, Args.spellColumns(Matrix, *Region.Where));
  if (Matrix.Stride && !Matrix.Stride.is(0))
    Taken.emplace_back(Model.Batch,
                       Args.spell(*Model.Call.Contract->Batch, *Region.Where));
  if (llvm::any_of(Taken, [](const auto &Each) { return Each.second.empty(); }))
    return Fix;

  SmallVector<std::string> Tests;
  if (Model.Call.Known.valueOf(Region.Of->Rank) == Integer(Taken.size()))
    for (const auto &[Dimension, Wanted] :
         llvm::enumerate(llvm::reverse(Taken)))
      if (!Model.prove(equals(Model.In.Geometry->size(*Region.Of, Dimension,
                                                      Model.Call.Known),
                              Wanted.first),
                       Matrix.Used))
        Tests.push_back(Subject.dimension("size", Dimension) +
                        " == " + grouped(Wanted.second));
  if (Tests.empty()) {
    std::string Product;
    for (const auto &[Size, Text] : llvm::reverse(Taken))
      Product += Product.empty() && Taken.size() > 1
                     ? "int64_t{" + Text + "}"
                     : (Product.empty() ? "" : " * ") + grouped(Text);
    Tests.push_back(Subject.spell("total") + " >= " + Product);
  }
  const std::string Holds = llvm::join(Tests, " && ");
  Fix.Edits = guard(Court, *Call,
                    {Holds,
                     "!(" + Holds + ")",
                     Subject.name() + " has the wrong shape",
                     {Region.Receiver},
                     Region.Of->Type->spelling("check")});
  return Fix;
}

} // namespace cuda_tidy::rules
