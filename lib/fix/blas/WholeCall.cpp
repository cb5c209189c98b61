#include "fix/blas/WholeCall.h"

#include "rules/blas/WholeCall.h"

using namespace clang;

namespace cuda_tidy::fix {

using NewTexts = SmallVector<std::pair<std::string, std::string>>;

static NewTexts newArguments(const CallText &Call,
                             const rules::WholeCallMistake &Found) {
  const rules::Wrappers &Args = Call.Args;
  const Frame &Where = *Found.Where;
  NewTexts Texts;
  for (const std::string &Flag : Found.Flipped)
    Texts.emplace_back(
        Flag, Call.spellFlipped(Call.Ctx.syntax(*Args.writtenIn(Flag, Where))));
  for (const auto &[First, Second] : Found.Swapped)
    for (const auto &[Name, Other] :
         {std::pair(First, Second), std::pair(Second, First)})
      Texts.emplace_back(
          Name, Found.SwappedBy.empty()
                    ? Args.writtenIn(Other, Where)->text()
                    : Args.spell(cantFail(kb::parseFormula(
                                     fill("plain({0}) ? {1} : {2}",
                                          {Found.SwappedBy, Name, Other}),
                                     Call.Ctx.Libraries.Contracts.Defined)),
                                 Where));
  for (const auto &[Name, Value] : Found.NewValues)
    Texts.emplace_back(
        Name, Args.spell(Value, Where,
                         Args.writtenIn(Found.NewValues[0].first, Where)
                             ->extent()
                             .FirstToken));
  return Texts;
}

/// A caller that does not choose the leading dimensions is not the one who got
/// them wrong. New sizes there would only make it solve another problem.
static bool choosesLeadingDims(const CallText &Call, const Frame &Where) {
  return &Where == Call.Model.Call.Where ||
         llvm::all_of(Call.Model.Operands, [&](const MatrixOperand &Matrix) {
           return Matrix.Contract->IsVector ||
                  Call.Args.writtenIn(Matrix.Contract->LeadingDim.Name, Where);
         });
}

Fix fixFor(const CallText &Call, const rules::WholeCallMistake &Found) {
  const FixContext &Ctx = Call.Ctx;
  const bool Swaps = Found.Is == BlasProblem::RowMajorCall;
  Fix InWords{Swaps ? FixKind::SwapOperands : FixKind::FitOperands};
  if (!Found.Where || !choosesLeadingDims(Call, *Found.Where))
    return InWords;
  // Another instantiation, or another call that gets the same arguments, has to
  // have made the same mistake.
  const auto SpellThere = [&](const CallText &Other, StringRef Name,
                              const Frame &Where) -> std::string {
    std::optional<rules::WholeCallMistake> Its;
    if (Where.Function != Found.Where->Function && Found.NewValues.empty() &&
        !Call.variesByInstantiation(*Found.Where) &&
        llvm::all_of(rules::mistakenArguments(Found), [&](StringRef Each) {
          return Other.Args.writtenIn(Each, Where);
        })) {
      Its = Found;
      Its->Where = &Where;
    } else if (!rules::isSound(Other.Model)) {
      Its = rules::findWholeCallMistake(Other.Model, Found.WrongLeadingDims);
    }
    if (Its && Its->Where == &Where)
      for (const auto &[Each, Text] : newArguments(Other, *Its))
        if (Each == Name)
          return Text;
    return "";
  };
  Fix New{
      Swaps ? FixKind::SwapOperands : FixKind::PassArguments, {}, Ctx.patch()};
  for (const auto &[Name, Text] : newArguments(Call, Found)) {
    const ir::Node *Old = Call.Args.writtenIn(Name, *Found.Where);
    if (!Old || Text.empty() ||
        !Call.suitsOtherUses(Name, {Old, Found.Where}, Text, SpellThere))
      return InWords;
    New.Edits.replace(Ctx.syntax(*Old), Text);
    if (Old->text() != Text)
      New.Arguments.push_back({Call.parameter(Name), Text});
  }
  return New;
}

} // namespace cuda_tidy::fix
