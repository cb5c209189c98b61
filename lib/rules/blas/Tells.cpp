#include "rules/blas/Tells.h"

#include "rules/blas/BufferExtent.h"
#include "rules/blas/Claims.h"
#include "rules/blas/Wrappers.h"
#include "rules/objects/SetUps.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// Whether a parameter is just passed on, in the branch of an "if" that a call
/// is not in. The two branches are then alike but for a type or a version.
static bool isPassedInOtherBranch(const ir::Node &Use, const ir::Node &Call) {
  const ir::Node *Argument = &Use;
  while (Argument->Parent && Argument->Parent->isConversion())
    Argument = Argument->Parent;
  const ir::Node *Twin = Argument->Parent;
  if (!Twin || !Twin->is(ir::Opcode::Call) ||
      Twin->arguments().size() < Call.arguments().size() / 2)
    return false;
  SmallDenseMap<const ir::Node *, const ir::Node *> WayToCall;
  for (const ir::Node *At = &Call; At->Parent; At = At->Parent)
    WayToCall[At->Parent] = At;
  const ir::Node *At = Twin;
  while (At->Parent && !WayToCall.contains(At->Parent))
    At = At->Parent;
  const ir::Node *Fork = At->Parent;
  if (!Fork || !Fork->is(ir::Opcode::If) || At == Fork->Operands[0] ||
      WayToCall[Fork] == Fork->Operands[0] || WayToCall[Fork] == At)
    return false;
  // A run-time test may well mean "packed here, and padded there".
  return Fork->operand(0).spelling().IsConstant;
}

static bool isNamed(const ir::Variable &Parameter, const ir::Node &Call) {
  bool Found = Parameter.Name.empty();
  forEachNode(Parameter.Owner->Body, [&](const ir::Node &Each) {
    // The names in an erased assert are not resolved.
    Found |= Each.Named && Each.Named->Name == Parameter.Name &&
             !isPassedInOtherBranch(Each, Call);
  });
  return Found;
}

/// The parameter of a frame that it passes on as an argument, or null.
static const ir::Variable *passedAs(const Wrappers &Args, StringRef Name,
                                    const Frame &Where) {
  const ir::Node *Text = Args.writtenIn(Name, Where);
  const ir::Variable *Parameter = Text ? forwarded(*Text) : nullptr;
  return Parameter && Parameter->Owner == Where.Function ? Parameter : nullptr;
}

/// A wrapper takes a step beside each pointer, and never reads this operand's.
static std::optional<Violation>
checkIgnoredParameter(const CallModel &Model, const MatrixOperand &Matrix,
                      bool OfStride) {
  const auto NameIn = [&](const MatrixOperand &Each) -> StringRef {
    return !OfStride     ? Each.Contract->LeadingDim.Name
           : Each.Stride ? StringRef(Each.Contract->Stride->Name)
                         : StringRef();
  };
  const Wrappers Args(Model);
  const auto Chain = Args.chainOf(NameIn(Matrix));
  if (NameIn(Matrix).empty() || Chain.empty())
    return std::nullopt;
  const Term Step = OfStride ? Matrix.Stride : Matrix.LeadingDim;
  const Condition Given =
      Matrix.Used && (OfStride ? Model.Batch : Matrix.Columns) >= 2;
  for (const Frame *Where : map_range(Chain, std::mem_fn(&Spelled::Where))) {
    const ir::Variable *Data = passedAs(Args, Matrix.Contract->Name, *Where);
    for (const MatrixOperand &Other : Model.Operands) {
      const ir::Variable *Its = passedAs(Args, Other.Contract->Name, *Where),
                         *ItsStep = passedAs(Args, NameIn(Other), *Where);
      if (!Data || !Its || !ItsStep || Its == Data ||
          Other.Contract->IsVector != Matrix.Contract->IsVector ||
          ItsStep->Position < Its->Position)
        continue;
      const auto &Parameters = Where->Function->Parameters;
      const size_t At = Data->Position + ItsStep->Position - Its->Position;
      if (At >= Parameters.size() || Parameters[At]->Type != ItsStep->Type ||
          isNamed(*Parameters[At], *callIn(*Where, Model.Call)))
        continue;
      for (const domain::Named &Each : Model.Call.Scope)
        if (const auto *Ignored = dyn_cast<Int>(Each.Holds);
            Ignored && Each.Variable == Parameters[At] && Each.Where == Where)
          if (auto Values = Model.refute(equals(Step, Ignored->Number),
                                         Given && Ignored->Number >= Step))
            return Violation{
                .Is = OfStride ? BlasProblem::StrideIgnoresParameter
                               : BlasProblem::LeadingDimIgnoresParameter,
                .Values = std::move(*Values),
                .Meant = {Parameters[At]}};
    }
  }
  return std::nullopt;
}

/// The root's parameter that is an operand's leading dimension, if that is no
/// size of the call, and comes right after a pointer.
static const ir::Variable *freeLeadingDim(const CallModel &Model,
                                          const MatrixOperand &Matrix) {
  const auto &Parameters = Model.In.Root->Parameters;
  for (const auto &[Each, Number] : Model.In.Parameters)
    if (Number == Matrix.LeadingDim && !Model.isTied(Number) &&
        !Matrix.Contract->IsVector && Each->Position > 0 &&
        Parameters[Each->Position - 1]->Type->isPointer())
      return Each;
  return nullptr;
}

/// A function takes a leading dimension after each pointer, and passes this
/// pointer with another one's.
static std::optional<Violation>
checkOtherParameter(const CallModel &Model, const MatrixOperand &Matrix) {
  const ir::Variable *Passed = freeLeadingDim(Model, Matrix);
  const Supplier From =
      Passed && Matrix.address() ? supplierOf(*Matrix.address()) : Supplier();
  if (From.Argument.empty() || From.Field)
    return std::nullopt;
  const auto &Parameters = Model.In.Root->Parameters;
  const auto Own = find_if(Model.In.Parameters, [&](const auto &Each) {
    return Each.first->Position > 0 &&
           Parameters[Each.first->Position - 1]->Name == From.Argument;
  });
  const auto Chain =
      argumentChain(Model.Call, Matrix.Contract->LeadingDim.Name);
  // A wrapper that mixes them up has its own trace.
  if (Own == Model.In.Parameters.end() || Own->first == Passed ||
      Chain.empty() || Chain.back().Where->Caller)
    return std::nullopt;
  const auto TakesOwn = [&](const BlasCall &Call) {
    const CallModel There(Model.Ctx, Model.In, Call);
    return any_of(There.Operands, [&](const MatrixOperand &Each) {
      return freeLeadingDim(There, Each) == Own->first;
    });
  };
  if (none_of(Model.In.BlasCalls, TakesOwn))
    return std::nullopt;
  std::optional<Valuation> Values =
      Model.refute(equals(Matrix.LeadingDim, Own->second),
                   Matrix.Used && Matrix.Columns >= 2 &&
                       Matrix.LeadingDim >= Matrix.Rows && Own->second >= 1);
  if (!Values)
    return std::nullopt;
  return Violation{.Is = BlasProblem::LeadingDimOfOtherParameter,
                   .Values = std::move(*Values),
                   .Meant = {Own->first}};
}

/// Where an operand lies. For a table of pointers, that is the one which a loop
/// puts there; null if several do.
static const domain::Pointer *dataOf(const CallModel &Model,
                                     const MatrixOperand &Matrix) {
  const domain::Pointer *Address = Matrix.address();
  if (!Address || !Matrix.Indirect)
    return Address;
  SmallPtrSet<const domain::Pointer *, 2> Members;
  for (const auto &[Table, Member] : Model.In.TableEntries)
    if (Table->isInSameArrayAs(*Address))
      Members.insert(Member);
  return Members.size() == 1 && Address->Offset && Address->Offset.is(0)
             ? *Members.begin()
             : nullptr;
}

/// A loop moves a packed matrix on by the size of another operand.
static std::optional<Violation> checkLoopStep(const CallModel &Model,
                                              const MatrixOperand &Matrix) {
  const domain::Pointer *Address = dataOf(Model, Matrix);
  const int64_t OfMember = Matrix.Data->Type->pointee().pointee().Bytes;
  const Term Element = Matrix.Indirect && OfMember
                           ? Model.In.terms().number(OfMember)
                           : Matrix.ElementBytes;
  if (!Address || !Address->Offset || !Element)
    return std::nullopt;
  const auto BytesOf = [&](const MatrixOperand &Each) {
    return Each.Rows * Each.Columns * Element;
  };
  for (const Atom *Counter : Address->Offset->Mentions) {
    const Term Added = Model.In.about(Counter).Is == Role::Counter
                           ? Model.In.terms().number(1)
                           : Model.In.StepsPerRound.lookup(Counter);
    if (!Added)
      continue;
    const Term Step = symbolic::Rewrite().replace(
                          Counter, Counter->Alone + Added)(Address->Offset) -
                      Address->Offset;
    if (isSlidingWindow(Matrix, divideExactly(Step, Element).value_or(Step)))
      continue;
    for (const MatrixOperand &Other : Model.Operands) {
      const domain::Pointer *Its = dataOf(Model, Other);
      // Blocks of one matrix step by each other's sides.
      if (Other.Contract->IsVector != Matrix.Contract->IsVector ||
          (Its && Its->isInSameArrayAs(*Address)) || Step.constant() ||
          (!Other.Contract->IsVector &&
           (Other.Rows.is(1) || Other.Columns.is(1))) ||
          !Model.areEqual(Step, BytesOf(Other), Matrix.Used) ||
          !Model.areEqual(Matrix.LeadingDim, Matrix.Rows, Matrix.Used))
        continue;
      const auto Overlap = [&](Condition When) {
        return Model.refuteAtMost(BytesOf(Matrix), Step, Matrix.Used && When);
      };
      // The first round is right whatever the step, and so a poor example.
      if (auto Values = Overlap(Model.In.terms().truth(true)))
        return Violation{.Is = BlasProblem::StepOfOtherOperand,
                         .Values =
                             Overlap(Counter->Alone >= 1).value_or(*Values),
                         .Sibling = Other.Contract};
    }
  }
  return std::nullopt;
}

static bool mayShareBuffer(const MatrixOperand &Left,
                           const MatrixOperand &Right) {
  SmallPtrSet<const domain::Object *, 4> Targets;
  bool Shared = false;
  for (const MatrixOperand *Each : {&Left, &Right})
    forEachAlternative(Each->Data->Holds, Each->Used,
                       [&](const domain::Value *One, Condition) {
                         const auto *To = dyn_cast<domain::Pointer>(One);
                         if (To && To->Target && Each == &Left)
                           Targets.insert(To->Target);
                         else if (To)
                           Shared |= Targets.contains(To->Target);
                       });
  return Shared;
}

std::optional<Violation> checkSibling(const CallModel &Model,
                                      const MatrixOperand &Matrix) {
  if (Matrix.Contract->IsVector || Matrix.LeadingDim != Matrix.Rows)
    return std::nullopt;
  for (const MatrixOperand &Other : Model.Operands) {
    if (Other.Contract->IsVector || Other.Rows != Matrix.Rows ||
        Other.LeadingDim == Other.Rows)
      continue;
    const bool AreAlike =
        Matrix.Indirect
            ? Other.Indirect && Other.Columns == Matrix.Columns &&
                  Other.Contract->Written == Matrix.Contract->Written &&
                  mayShareBuffer(Matrix, Other)
            : Matrix.Stride == Matrix.Rows && Other.Stride == Matrix.Stride;
    if (!AreAlike)
      continue;
    if (auto Values = Model.refuteAtMost(Other.LeadingDim, Matrix.LeadingDim,
                                         Matrix.Used && Model.Batch >= 2 &&
                                             Matrix.Columns >= 2))
      return Violation{.Is = BlasProblem::LeadingDimUnlikeSibling,
                       .Values = std::move(*Values),
                       .Sibling = Other.Contract};
  }
  return std::nullopt;
}

std::optional<Violation> checkTells(const CallModel &Model,
                                    const MatrixOperand &Matrix) {
  for (const bool OfStride : {false, true})
    if (auto Ignored = checkIgnoredParameter(Model, Matrix, OfStride))
      return Ignored;
  if (std::optional<Violation> Mixed = checkOtherParameter(Model, Matrix))
    return Mixed;
  return checkLoopStep(Model, Matrix);
}

std::optional<Violation> checkWorkspace(const CallModel &Model,
                                        const MatrixOperand &Matrix) {
  if (Matrix.Contract->SizedBy.empty())
    return std::nullopt;
  for (const Term Size : {Matrix.Columns, bufferBytes(Model, Matrix)}) {
    const auto Answers = workspaceSizesIn(Model.In, Size);
    // What adds a size of its own to an answer is the author's own bound.
    if (Answers.empty() || Answers.size() != Size->Mentions.size() ||
        Size->Sum.size() > 1 || any_of(Answers, [&](const Atom *Each) {
          return isOwnWorkspaceSize(Model, *Matrix.Contract, Each);
        }))
      continue;
    // A test against the routine's own answer shows that it is enough.
    const bool IsCompared =
        any_of(Model.Call.Path.facts(), [&](Condition Fact) {
          return shareSymbol(Fact->Mentions, Size->Mentions) &&
                 any_of(Fact->Mentions, [&](const Atom *Each) {
                   return Model.In.about(Each).Is == Role::Workspace &&
                          isOwnWorkspaceSize(Model, *Matrix.Contract, Each);
                 });
        });
    if (!IsCompared)
      return Violation{.Is = BlasProblem::WorkspaceOfOtherRoutine,
                       .Evidence = Model.In.about(Answers[0]).Read};
  }
  return std::nullopt;
}

} // namespace cuda_tidy::rules
