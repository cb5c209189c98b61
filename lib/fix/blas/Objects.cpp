#include "fix/blas/Objects.h"

#include "fix/blas/Workspace.h"

using namespace llvm;

namespace cuda_tidy::fix {

using ir::Opcode;

/// The field of "int size(int i) { return sizes[i]; }", or null.
static const ir::Declaration *arrayReadBy(const ir::Function &Method) {
  const ir::Node *Last = Method.Body && !Method.Body->Operands.empty()
                             ? Method.Body->Operands.back()
                             : nullptr;
  if (!Last || !Last->is(Opcode::Return) || !Last->Operands[0] ||
      Method.Parameters.size() != 1 || Method.Parameters[0]->MayChange)
    return nullptr;
  const ir::Node &Result = Last->operand().ignoreConversions();
  if (!Result.is(Opcode::Subscript) ||
      rules::forwarded(Result.operand(1)) != Method.Parameters[0])
    return nullptr;
  const ir::Node &Array = Result.operand(0).ignoreConversions();
  return Array.is(Opcode::Member) &&
                 Array.operand().ignoreImplicit().is(Opcode::This)
             ? Array.Named
             : nullptr;
}

std::string spellField(const CallText &Call, const MatrixOperand &Matrix,
                       domain::Scalar Field, const Frame &Where) {
  const ir::Variable *Data = Matrix.Data->KeptIn->Data;
  const ir::Node *Written = Call.Args.writtenIn(Matrix.Contract->Name, Where);
  if (!Written || Field->Parent != Data->Parent)
    return "";
  const ir::Node &Pointer = Written->ignoreConversions();
  const ir::Function *Getter = Pointer.directCallee();
  const ir::Node *Object =
      Pointer.is(Opcode::Member) && Pointer.Named == Data ? Pointer.Operands[0]
      : Getter && fieldReturnedBy(*Getter) == Data        ? Pointer.object()
                                                          : nullptr;
  if (!Object || ir::hasSideEffects(*Object))
    return "";
  const ir::Node &Bare = Object->ignoreImplicit();
  const std::string Head =
      Bare.is(Opcode::This)
          ? (StringRef(Pointer.text()).starts_with("this") ? "this->" : "")
      : Bare.isOperatorCall() && Bare.directCallee() &&
              Bare.directCallee()->Overloads == ir::Function::Operator::Arrow
          ? Bare.object()->operandText() + "->"
          : Bare.operandText() + (Bare.Type->isPointer() ? "->" : ".");
  const bool IsInReach = Field->Visibility == ir::Access::Public ||
                         (!Getter && Field->Visibility == Data->Visibility);
  if (!Getter && IsInReach)
    return Head + Field.name();
  for (const ir::Function *Each : Call.Ctx.Traces.Program.roots())
    if (Each->Parent == Field->Parent && Each->IsConstMethod &&
        Each->Visibility == ir::Access::Public &&
        (Field.Element ? arrayReadBy(*Each) : fieldReturnedBy(*Each)) ==
            Field.Variable)
      return Head + Each->Name.str() + "(" +
             (Field.Element ? std::to_string(*Field.Element) : "") + ")";
  return IsInReach ? Head + Field.name() : "";
}

Fix fixFor(const CallText &Call, const rules::MisusedOperand &Found) {
  switch (Found.Fault.Is) {
  case BlasProblem::WalkedFlat:
    return {FixKind::WalkByRows, Found.Fault.Meant.name()};
  case BlasProblem::StepOfOtherOperand:
    return {FixKind::StepByOwnSize, Call.parameter(Found.Contract->Name)};
  case BlasProblem::WorkspaceOfOtherRoutine:
    return queryWorkspace(Call, Found);
  default:
    return {FixKind::FitOperands};
  }
}

/// Empty unless the flag is written as a literal or an enumerator.
static std::string spellOther(const ir::Node &Flag, int64_t Value) {
  const std::string &Old = Flag.text();
  if (Old == "true" || Old == "false")
    return Value ? "true" : "false";
  StringRef Scope = Old;
  if (const ir::Declaration *Named = Flag.ignoreImplicit().Named;
      Named && Named->Is == ir::Declaration::Kind::Enumerator &&
      Scope.consume_back(Named->Name))
    for (const ir::Variable *Each : Flag.Type->unqualified().Enumerators)
      if (Each->Value == Value)
        return (Scope + Each->Name).str();
  return "";
}

Fix fixFor(FixContext &Ctx, const rules::DutyNotMet &Found) {
  const std::string New =
      Found.Flag ? spellOther(*Found.Flag, Found.Better) : "";
  if (New.empty() || Found.Flag->has(ir::IsDefault))
    return {FixKind::FitOperands};
  return passArgument({Found.Parameter->Name.str(), New},
                      Ctx.patch().replace(Ctx.syntax(*Found.Flag), New));
}

Fix fixFor(FixContext &, const rules::ContractDisagrees &) {
  return {FixKind::MendContract};
}

} // namespace cuda_tidy::fix
