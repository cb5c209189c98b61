#include "fix/blas/Arguments.h"

#include "fix/blas/Checks.h"
#include "fix/blas/Objects.h"
#include "fix/view/TensorText.h"
#include "rules/blas/BufferExtent.h"
#include "rules/blas/Siblings.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

/// The operand of which an argument is the leading dimension or the stride.
static const MatrixOperand *operandWith(const CallModel &Model, StringRef Name,
                                        bool AsStride) {
  const auto Found =
      llvm::find_if(Model.Operands, [&](const MatrixOperand &Each) {
        return AsStride ? Each.Contract->Stride &&
                              Each.Contract->Stride->Name == Name
                        : Each.Contract->LeadingDim.Name == Name;
      });
  return Found == Model.Operands.end() ? nullptr : &*Found;
}

/// The expressions between which branches choose the value of an argument.
static void collectAlternatives(const FixContext &Ctx, const Expr &Value,
                                SmallVectorImpl<const Expr *> &Into,
                                bool IsArgument = false) {
  if (const auto *Choice =
          dyn_cast<ConditionalOperator>(Value.IgnoreParenImpCasts())) {
    collectAlternatives(Ctx, *Choice->getTrueExpr(), Into);
    collectAlternatives(Ctx, *Choice->getFalseExpr(), Into);
    return;
  }
  const VarDecl *Variable = IsArgument ? variableOf(&Value) : nullptr;
  if (!Variable || !Variable->isLocalVarDeclOrParm() ||
      isa<ParmVarDecl>(Variable))
    Into.push_back(&Value);
  else if (Variable->getInit())
    collectAlternatives(Ctx, *Variable->getInit(), Into);
  if (Variable)
    for (const Expr *Use : Ctx.Code.usesOf(*Variable))
      if (const auto *Store =
              dyn_cast_or_null<BinaryOperator>(Ctx.Code.parentOf(Use));
          Store && Store->getOpcode() == BO_Assign)
        collectAlternatives(Ctx, *Store->getRHS(), Into);
}

/// Where one branch passes on a value that was given, and another falls back on
/// a size, only the fallback is replaced.
static Patch rewriteFallback(const CallText &Call, Spelled Old,
                             const std::string &New) {
  const FixContext &Ctx = Call.Ctx;
  SmallVector<const Expr *> Alternatives, Sizes;
  collectAlternatives(Ctx, Ctx.syntax(*Old.Text), Alternatives,
                      /*IsArgument=*/true);
  llvm::copy_if(Alternatives, std::back_inserter(Sizes), [&](const Expr *Each) {
    return llvm::any_of(
        Call.Model.Call.Contract->Sizes, [&](const kb::Formula &Size) {
          const ir::Node *Written = Call.Args.writtenIn(Size.Name, *Old.Where);
          return Written && Written->text() == Ctx.Text.text(*Each);
        });
  });
  const auto IsGiven = [&](const Expr *Each) {
    return !llvm::is_contained(Sizes, Each) &&
           !isa<IntegerLiteral>(Each->IgnoreParenImpCasts());
  };
  if (Alternatives.size() < 2 || llvm::none_of(Alternatives, IsGiven))
    return Call.rewrite(Old, New);
  Patch Edits = Ctx.patch();
  if (Sizes.size() == 1 && !New.empty() && Call.canWriteAt(*Sizes[0], Old, New))
    Edits.replace(*Sizes[0], grouped(New));
  return Edits;
}

static Fix replacement(const CallText &Call, StringRef Name,
                       CallText::Speller Spell, FixKind InWords,
                       bool OnEveryBranch = false) {
  const Spelled Old = Call.Args.blame(Name);
  // A function that fails only for one caller's values is right, and its other
  // callers may rely on it. Not so if it packed the buffer itself.
  if (!OnEveryBranch && Old.Where->outsideLambdas().Caller &&
      Call.Ctx.Traces.rootAround(*Old.Text) != Call.Model.In.Root)
    return {Old.Text->ignoreConversions().is(ir::Opcode::Member)
                ? FixKind::StoreArgument
                : InWords,
            Call.parameter(Name)};
  const std::string New = Spell(Call, Name, *Old.Where);
  const std::string Parameter = Call.parameter(Name, *Old.Where);
  if (New.empty() || !Call.suitsOtherUses(Name, Old, New, Spell))
    return {InWords, Parameter};
  return passArgument({Parameter, New}, OnEveryBranch
                                            ? Call.rewrite(Old, New)
                                            : rewriteFallback(Call, Old, New));
}

/// Takes the sizeof out of a number of bytes, or else divides by it.
static Fix countElements(const CallText &Call, const MatrixOperand &Matrix,
                         StringRef Name) {
  const lower::SourceReader &Text = Call.Ctx.Text;
  const Spelled Old = Call.Args.blame(Name);
  const Expr &Bytes = Call.Ctx.syntax(*Old.Text);
  std::string New =
      Text.operand(Bytes) + " / " + Call.spellElementSize(Matrix, *Old.Where);
  if (const auto *Product =
          dyn_cast<BinaryOperator>(Bytes.IgnoreParenImpCasts());
      Product && Product->getOpcode() == BO_Mul &&
      isa<UnaryExprOrTypeTraitExpr>(Product->getRHS()->IgnoreParenImpCasts()) &&
      !isa<BinaryOperator>(Product->getLHS()->IgnoreParenImpCasts()))
    New = Text.text(*Product->getLHS());
  return passArgument({Call.parameter(Name), New},
                      Old.Text == Call.Model.Call.At
                          ? Patch()
                          : Call.Ctx.patch().replace(Bytes, New));
}

static std::string spellPitch(const CallText &Call, StringRef Name,
                              const Frame &Where) {
  const MatrixOperand *Matrix = operandWith(Call.Model, Name, false);
  const domain::Pointer *Address = Matrix ? Matrix->address() : nullptr;
  const std::string Bytes =
      Address && Address->Region && Address->Region->Pitch
          ? Call.Args.spell(Address->Region->Pitch->Number, Where)
          : "";
  return Bytes.empty() ? ""
                       : Bytes + " / " + Call.spellElementSize(*Matrix, Where);
}

static std::string spellPackedLeadingDim(const CallText &Call, StringRef Name,
                                         const Frame &Where) {
  const MatrixOperand *Matrix = operandWith(Call.Model, Name, false);
  if (!Matrix)
    return "";
  return Matrix->Contract->IsVector ? "1" : Call.Args.spellRows(*Matrix, Where);
}

static std::string spellPackedStride(const CallText &Call, StringRef Name,
                                     const Frame &Where) {
  const MatrixOperand *Matrix = operandWith(Call.Model, Name, true);
  if (!Matrix)
    return "";
  const std::string Step = Call.Args.spell(Matrix->Contract->LeadingDim, Where);
  const std::string Columns = Call.spellColumns(*Matrix, Where);
  const std::string Wide = Call.Ctx.AST.getLangOpts().CPlusPlus
                               ? "static_cast<long long>(" + Step + ")"
                               : "(long long)" + grouped(Step);
  return Step.empty() || Columns.empty() ? "" : Wide + " * " + grouped(Columns);
}

/// The entry of a constant table that a wrong value was read from.
static const ir::Node *tableEntry(const CallText &Call, const Int *Read,
                                  symbolic::Range Wrong) {
  SmallVector<const ir::Node *, 1> Entries;
  if (Read && Wrong.isPoint())
    Read->walk([&](const Int &Step) {
      if (Step.Op == Int::Opcode::Held && Step.Source &&
          Step.Number.is(Wrong.Low) &&
          (!Step.Holder || Step.Holder->isField()) &&
          isa<IntegerLiteral>(
              Call.Ctx.syntax(*Step.Source).IgnoreParenImpCasts()) &&
          Call.Model.Call.At != Step.Source)
        Entries.push_back(Step.Source);
      return Step.Op == Int::Opcode::Held || Step.Op == Int::Opcode::Convert ||
             Step.Op == Int::Opcode::Either;
    });
  return Entries.size() == 1 ? Entries[0] : nullptr;
}

/// Whether a table's entry also gives one of the call's sizes.
static bool givesSize(const CallModel &Model, const ir::Node &Entry) {
  bool Found = false;
  for (const kb::Formula &Size : Model.Call.Contract->Sizes)
    if (const Int *Value = Model.integerOf(Size))
      Value->walk(
          [&](const Int &Step) { return !(Found |= Step.Source == &Entry); });
  return Found;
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

static bool isAllocatedBy(const Frame &Where, const MatrixOperand &Matrix) {
  const Frame *At = Matrix.address()->Region->Where;
  while (At && At != &Where)
    At = At->Caller;
  return At;
}

/// Passes the parameter that its function ignores.
static Fix useParameter(const CallText &Call, StringRef Name,
                        const ir::Variable &Ignored) {
  const std::string New = Ignored.Name.str();
  Patch Edits;
  for (const Spelled &Link : Call.Args.chainOf(Name))
    if (Link.Where->Function == Ignored.Owner)
      Edits = Call.Ctx.patch().replace(Call.Ctx.syntax(*Link.Text), New);
  return passArgument({Call.parameter(Name), New}, std::move(Edits));
}

static Fix useObjectsField(const CallText &Call, StringRef Name,
                           domain::Scalar Field) {
  const auto Spell = [&](const CallText &Any, StringRef Its,
                         const Frame &Where) -> std::string {
    const MatrixOperand *Matrix = operandWith(Any.Model, Its, false);
    if (!Matrix || !Matrix->Data->KeptIn)
      return "";
    std::string Text;
    // Another instantiation has a field of its own.
    for (const auto &Each : Matrix->Data->KeptIn->Integers)
      if (Each.Field->At == Field->At && Each.Field.Element == Field.Element)
        Text = spellField(Any, *Matrix, Each.Field, Where);
    return Text.empty() || !Matrix->Shape.PitchInBytes
               ? Text
               : Text + " / " + Any.spellElementSize(*Matrix, Where);
  };
  return replacement(Call, Name, Spell, FixKind::PassObjectsPitch);
}

/// Whether an operand fails to fit some allocation that it may be.
static bool mayOverrun(const CallModel &Model, size_t Operand) {
  bool Found = false;
  forEachAlternative(
      Model.Operands[Operand].Data->Holds, Model.Operands[Operand].Used,
      [&](const domain::Value *One, Condition) {
        domain::BlasArgument Data = *Model.Operands[Operand].Data;
        Data.Holds = One;
        MatrixOperand Matrix = Model.Operands[Operand];
        Matrix.Data = &Data;
        const std::optional<rules::Violation> Reach =
            rules::checkExtent(Model, Matrix);
        Found |= Reach && Reach->Is == BlasProblem::PastAllocation;
      });
  return Found;
}

static Fix fixLeadingDim(const CallText &Call,
                         const rules::OperandFault &Found) {
  const FixContext &Ctx = Call.Ctx;
  const CallModel &Model = Call.Model;
  const rules::Wrappers &Args = Call.Args;
  const MatrixOperand &Matrix = Model.Operands[Found.Operand];
  const rules::Violation &Fault = Found.Fault;
  const std::string &Name = Matrix.Contract->LeadingDim.Name;
  const Spelled Old = Args.blame(Name);
  if (Fault.Is == BlasProblem::LeadingDimInBytes)
    return countElements(Call, Matrix, Name);
  if (Fault.Is == BlasProblem::LeadingDimIgnoresPitch)
    return replacement(Call, Name, spellPitch, FixKind::PassPitchInElements);
  if (Fault.Is == BlasProblem::LeadingDimUnproven ||
      Fault.Is == BlasProblem::LeadingDimWronglyGuarded)
    return checkLeadingDim(Call, Matrix);
  if (Fault.Is == BlasProblem::LeadingDimIgnoresParameter ||
      Fault.Is == BlasProblem::LeadingDimOfOtherParameter)
    return useParameter(Call, Name, *Fault.Meant.Variable);
  if (Fault.Meant)
    return useObjectsField(Call, Name, Fault.Meant);
  if (Fault.Sibling)
    return replacement(
        Call, Name,
        [&](const CallText &Any, StringRef, const Frame &Where) {
          return Any.Args.spell(Fault.Sibling->LeadingDim, Where);
        },
        FixKind::PassSiblingsLeadingDim);
  // Other code shows it to be right, so a flag or a size is not.
  if ((Matrix.Shape.Pitch && Matrix.Shape.Pitch->Number == Matrix.LeadingDim) ||
      rules::isLeadingDimConfirmed(Model, Matrix) ||
      rules::comesWithData(Model, Matrix))
    return {FixKind::FitOperands};
  // A call that the library refuses is better than one that overruns.
  if (const CallModel Packed = Model.with({{Name, Matrix.Rows}});
      !Matrix.Contract->IsVector && !Matrix.Rows.is(0) &&
      Fault.Is != BlasProblem::PastAllocation &&
      mayOverrun(Packed, Found.Operand))
    return {FixKind::FitOperands};
  if (Matrix.Contract->IsVector)
    return replacement(Call, Name, spellPackedLeadingDim,
                       FixKind::PassUnitIncrement);
  if (const std::string Order = forgottenOrder(Model, Matrix); !Order.empty())
    return {FixKind::PassRowOrder, Call.parameter(Order)};
  // The other rows of a table may be padded on purpose.
  if (const ir::Node *Entry =
          tableEntry(Call, Model.integerOf(Matrix.Contract->LeadingDim),
                     Fault.Values.of(Matrix.LeadingDim));
      Entry && Entry != Old.Text && Model.isTied(Matrix.Rows) &&
      Matrix.Rows->Bounds.High < INT32_MAX && !Matrix.Rows.is(0)) {
    const std::string Rows =
        symbolic::toString(Fault.Values.of(Matrix.Rows).Low);
    return passArgument({Call.parameter(Name), Rows},
                        givesSize(Model, *Entry)
                            ? Patch()
                            : Ctx.patch().replace(Ctx.syntax(*Entry), Rows));
  }
  if (Fault.Is != BlasProblem::LeadingDimZero || !Matrix.Rows.is(0))
    return replacement(Call, Name, spellPackedLeadingDim,
                       FixKind::PassStoredRows,
                       Fault.Is == BlasProblem::PastAllocation &&
                           isAllocatedBy(*Old.Where, Matrix));
  // An empty matrix is legal, with a leading dimension of 1.
  const std::string Floored =
      fill("{0} > 0 ? {0} : 1", {Old.Text->operandText()});
  return passArgument(
      {Call.parameter(Name), Floored},
      Old.Text == Model.Call.At || ir::hasSideEffects(*Old.Text)
          ? Patch()
          : Ctx.patch().replace(Ctx.syntax(*Old.Text), Floored));
}

Fix fixFor(const CallText &Call, const rules::WrongLeadingDim &Found) {
  return fixLeadingDim(Call, Found);
}

Fix fixFor(const CallText &Call, const rules::LeadingDimTooWide &Found) {
  return fixLeadingDim(Call, Found);
}

/// A stride's variable may also size the buffer and find the matrices in it.
/// Then all its uses are wrong, and only its definition can be mended.
static std::optional<Fix> redefineStride(const CallText &Call, size_t Operand) {
  const FixContext &Ctx = Call.Ctx;
  const MatrixOperand &Matrix = Call.Model.Operands[Operand];
  const std::string &Name = Matrix.Contract->Stride->Name;
  const Spelled Old = Call.Args.blame(Name);
  const ir::Variable *Holder = Old.Text->ignoreConversions().variable();
  const domain::Pointer *Address = Matrix.address();
  if (!Holder || !Address || !Address->Region || !Address->Region->Bytes)
    return std::nullopt;
  bool SizesBuffer = false;
  Address->Region->Bytes->walk(
      [&](const Int &Step) { return !(SizesBuffer |= Step.Holder == Holder); });
  // A container may lie between the two. Then the right stride would not fit.
  const VarDecl *Variable = variableOf(&Ctx.syntax(*Old.Text));
  if (!SizesBuffer &&
      !(Variable && Ctx.Code.usesOf(*Variable).size() > 1 &&
        mayOverrun(
            Call.Model.with({{Name, Matrix.LeadingDim * Matrix.Columns}}),
            Operand)))
    return std::nullopt;

  const bool IsShared =
      llvm::any_of(Call.Model.Call.Arguments.keys(), [&](StringRef Other) {
        const ir::Node *Text = Call.Args.writtenIn(Other, *Old.Where);
        return Other != Name && Text &&
               Text->ignoreConversions().variable() == Holder;
      });
  const std::string New = spellPackedStride(Call, Name, *Old.Where);
  if (IsShared || New.empty() || !Variable || !Variable->isLocalVarDecl() ||
      !Variable->getInit() || Variable->getInitStyle() != VarDecl::CInit ||
      Variable->isConstexpr() || Ctx.Code.mayChange(*Variable) ||
      !Call.meansTheSameAt(*Variable->getInit(), *Old.Where, New) ||
      !Call.suitsOtherUses(Name, Old, New, spellPackedStride))
    return Fix{FixKind::PassPackedStride, Call.parameter(Name)};
  return passArgument({Call.parameter(Name, *Old.Where), New},
                      Ctx.patch().replace(*Variable->getInit(), New));
}

Fix fixFor(const CallText &Call, const rules::WrongStride &Found) {
  const MatrixOperand &Matrix = Call.Model.Operands[Found.Operand];
  const std::string &Name = Matrix.Contract->Stride->Name;
  if (const ir::Variable *Ignored = Found.Fault.Meant.Variable)
    return useParameter(Call, Name, *Ignored);
  if (Found.Fault.Is == BlasProblem::StrideInBytes)
    return countElements(Call, Matrix, Name);
  // Beside an operand whose matrices interleave, this one's may be meant to.
  if (Matrix.Stride == Matrix.Rows &&
      llvm::any_of(Call.Model.Operands, [](const MatrixOperand &Each) {
        return Each.Stride && !Each.Stride.constant() &&
               Each.LeadingDim != Each.Stride &&
               divideExactly(Each.LeadingDim, Each.Stride);
      }))
    return {FixKind::FitOperands};
  if (std::optional<Fix> AtRoot = redefineStride(Call, Found.Operand))
    return std::move(*AtRoot);
  return replacement(Call, Name, spellPackedStride, FixKind::PassPackedStride);
}

/// How a frame would write the number of matrices in the operand's buffer.
static std::string countText(const FixContext &Ctx, const CallModel &Model,
                             const MatrixOperand &Matrix, const Frame &Where) {
  const domain::Buffer &Region = *Matrix.address()->Region;
  if (Region.Of)
    return Region.Where == &Where ? TensorText(Ctx, Region).dimension("size", 0)
                                  : "";
  llvm::SmallPtrSet<const Int *, 8> Factors;
  Region.Bytes->walk([&](const Int &Step) {
    if (Step.Number.is(1) && Step.Source)
      Factors.insert(&Step.core());
    return true;
  });
  for (const domain::Named &Each : Model.Call.Scope)
    if (const auto *Number = dyn_cast<Int>(Each.Holds);
        Number && Each.Where == &Where && Factors.contains(&Number->core()))
      return Each.Variable->Name.str() +
             (Each.Field ? "." + Each.Field->Name.str() : "");
  return "";
}

Fix fixFor(const CallText &Call, const rules::MissingBroadcast &Found) {
  const FixContext &Ctx = Call.Ctx;
  const CallModel &Model = Call.Model;
  const rules::Wrappers &Args = Call.Args;
  const MatrixOperand &Matrix = Model.Operands[Found.Operand];
  const std::string &Name = Matrix.Contract->Stride->Name;
  const Spelled Old = Args.blame(Name);
  const std::string Counted = countText(Ctx, Model, Matrix, *Old.Where);
  // A function that others call with several matrices has to keep its stride.
  const bool Always =
      Found.AlwaysSingle &&
      (Matrix.address()->Region->Where == Old.Where || !Old.Where->Caller);
  const std::string New = Always ? "0"
                          : Counted.empty()
                              ? ""
                              : Counted + " == 1 ? 0 : " + Old.Text->text();
  const auto SameIfSingle = [&](const CallText &Other, StringRef Its,
                                const Frame &) {
    const MatrixOperand *Peer = operandWith(Other.Model, Its, true);
    return Peer && !Peer->Contract->Written &&
                   rules::checkExtent(Other.Model, *Peer)
               ? New
               : "";
  };
  if (New.empty() || !Call.suitsOtherUses(Name, Old, New, SameIfSingle))
    return {FixKind::PassZeroStride, Call.parameter(Name)};
  return passArgument({Call.parameter(Name), New},
                      Ctx.patch().replace(Ctx.syntax(*Old.Text), New));
}

} // namespace cuda_tidy::fix
