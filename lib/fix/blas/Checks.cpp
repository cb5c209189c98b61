#include "fix/blas/Checks.h"

#include "fix/FailureExit.h"
#include "fix/Guard.h"
#include "fix/view/TensorText.h"
#include "symbolic/Algebra.h"
#include "symbolic/Rewrite.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

Fix fixFor(const CallText &Call, const rules::NegativeSize &Found) {
  const FixContext &Ctx = Call.Ctx;
  const Expr *Written =
      Ctx.syntax(Found.Site.Call->Arguments.lookup(Found.Name).Written);
  Fix New{FixKind::CheckArgument, Call.parameter(Found.Name), Ctx.patch()};
  if (Written && !Written->isValueDependent() &&
      !Written->isEvaluatable(Ctx.AST)) {
    const std::string Text = Ctx.Text.operand(*Written);
    New.Edits = guard(
        Ctx, *Written,
        {Text + " >= 0", Text + " < 0", Text + " is negative", {Written}});
  }
  return New;
}

Fix fixFor(FixContext &, const rules::ShapesDisagree &) {
  return {FixKind::CheckLayouts};
}

/// Turns each "stride != 0" that lets a stride become the leading dimension
/// into "stride >= rows". The code's other branch then deals with the rest.
static Patch raiseStrideTests(const CallText &Call,
                              const MatrixOperand &Matrix) {
  const FixContext &Ctx = Call.Ctx;
  std::map<const ir::Node *, std::string> Tests;
  for (const symbolic::Case &Each :
       symbolic::splitCases({Matrix.LeadingDim, Matrix.Rows}, 2))
    for (const domain::SizeUse &Test : Call.Model.In.SizeUses) {
      const ir::Node &At = *Test.At;
      if (Test.Size->Number != Each.Values[0] ||
          Test.Order > Call.Model.Call.Order ||
          !(At.isBinary(ir::Operator::Unequal) ||
            At.isBinary(ir::Operator::Greater)) ||
          At.operand(1).spelling().Value != 0 ||
          !Call.Model.prove(Test.Says, Matrix.Used->Owner->all(Each.Assumed)) ||
          Call.Model.prove(!Matrix.Used, Matrix.Used->Owner->all(Each.Assumed)))
        continue;
      const std::string Rows =
          Call.Args.spell(Each.Values[1], *Test.Where, At.extent().FirstToken);
      const std::string New = At.operand(0).text() + " >= " + Rows;
      if (Rows.empty() || Tests.try_emplace(&At, New).first->second != New)
        return {};
    }
  Patch Edits = Ctx.patch();
  for (const auto &[Test, New] : Tests)
    Edits.replace(Ctx.syntax(*Test), New);
  return Edits;
}

/// The only test in a function by which "if (ld < x)" refuses a value.
static const ir::Node *onlyRefusal(const ir::Node &LeadingDim) {
  const ir::Variable *Tested = rules::forwarded(LeadingDim);
  SmallVector<const ir::Node *, 1> Tests;
  ir::forEachNode(Tested ? Tested->Owner->Body : nullptr,
                  [&](const ir::Node &Each) {
                    if (Each.isBinary(ir::Operator::Less) &&
                        rules::forwarded(Each.operand(0)) == Tested)
                      Tests.push_back(&Each);
                  });
  const ir::Node *If = Tests.size() == 1 ? Tests[0]->Parent : nullptr;
  while (If && (If->isConversion() || If->isBinary(ir::Operator::Or)))
    If = If->Parent;
  return If && If->is(ir::Opcode::If) && !Tests[0]->place().InMacro &&
                 Tests[0]->place() < LeadingDim.place()
             ? Tests[0]
             : nullptr;
}

Fix checkLeadingDim(const CallText &Call, const MatrixOperand &Matrix) {
  const std::string &Name = Matrix.Contract->LeadingDim.Name;
  if (Patch Raised = raiseStrideTests(Call, Matrix))
    return {FixKind::CheckArgument, Call.parameter(Name), std::move(Raised)};
  const Spelled Old = Call.Args.blame(Name);
  const Expr &Argument = Call.Ctx.syntax(*Old.Text);
  const std::string Written = Old.Text->operandText();
  const std::string Rows = grouped(Call.Args.spellRows(Matrix, *Old.Where));
  // Only the function's own test knows how to refuse, as through "*info".
  if (const ir::Node *Test = onlyRefusal(*Old.Text);
      Test && failureExit(Call.Ctx, Argument).empty()) {
    Fix New{FixKind::CheckArgument, Call.parameter(Name), Call.Ctx.patch()};
    const Expr &Place = Call.Ctx.syntax(*Test);
    if (!Rows.empty() && Call.meansTheSameAt(Place, *Old.Where, Rows))
      New.Edits.replace(Place, Test->text() + " || " + Written + " < " + Rows);
    return New;
  }
  return {FixKind::CheckArgument, Call.parameter(Name),
          Rows.empty() ? Call.Ctx.patch()
                       : guard(Call.Ctx, Argument,
                               {Written + " >= " + Rows,
                                Written + " < " + Rows,
                                Written + " is too small",
                                {&Argument}})};
}

Fix fixFor(const CallText &Call, const rules::ShapeNotCompared &Found) {
  const FixContext &Ctx = Call.Ctx;
  const CallModel &Model = Call.Model;
  const rules::Wrappers &Args = Call.Args;
  const MatrixOperand &Matrix = Model.Operands[Found.Operand];
  const domain::Buffer &Region = *Matrix.address()->Region;
  const TensorText Subject(Ctx, Region);
  Fix New{FixKind::CheckShape, Subject.name(), Ctx.patch()};
  const Expr *Use = Ctx.syntax(domain::callIn(*Region.Where, Model.Call));
  if (!Use || Subject.spell("total").empty() || !Matrix.address()->Offset.is(0))
    return New;

  // The tensor's sizes, innermost first, as the call takes them to be.
  SmallVector<std::pair<Term, std::string>> Taken;
  if (!Matrix.LeadingDim.is(1) || !Matrix.Contract->IsVector)
    Taken.emplace_back(Matrix.LeadingDim,
                       Args.spell(Matrix.Contract->LeadingDim, *Region.Where));
  Taken.emplace_back(Matrix.Columns, Call.spellColumns(Matrix, *Region.Where));
  if (Matrix.Stride && !Matrix.Stride.is(0))
    Taken.emplace_back(Model.Batch,
                       Args.spell(*Model.Call.Contract->Batch, *Region.Where));
  if (llvm::any_of(Taken, [](const auto &Each) { return Each.second.empty(); }))
    return New;

  SmallVector<std::string> Tests;
  if (Model.Call.Path.valueOf(Region.Of->Rank) == Integer(Taken.size()))
    for (const auto &[Dimension, Wanted] :
         llvm::enumerate(llvm::reverse(Taken)))
      if (!Model.prove(equals(Model.In.Geometry.size(*Region.Of, Dimension,
                                                     Model.Call.Path),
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
  New.Edits = guard(Ctx, *Use,
                    {Holds,
                     "!(" + Holds + ")",
                     Subject.name() + " has the wrong shape",
                     {Ctx.syntax(Region.Receiver)},
                     Region.Of->Type->spelling("check")});
  return New;
}

} // namespace cuda_tidy::fix
