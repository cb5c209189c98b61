#include "fix/blas/Arguments.h"

#include "fix/blas/Checks.h"
#include "fix/view/TensorText.h"
#include "rules/blas/Claims.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringExtras.h"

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
  const VarDecl *Variable = IsArgument ? analysis::variableOf(&Value) : nullptr;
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
  collectAlternatives(Ctx, *Old.Text, Alternatives, /*IsArgument=*/true);
  llvm::copy_if(Alternatives, std::back_inserter(Sizes), [&](const Expr *Each) {
    return llvm::any_of(
        Call.Model.Call.Contract->Sizes, [&](const kb::Formula &Size) {
          const Expr *Written = Call.Args.writtenIn(Size.Name, *Old.Where);
          return Written && Ctx.Text.text(*Written) == Ctx.Text.text(*Each);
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
                       CallText::Speller Spell, StringRef InWords,
                       bool OnEveryBranch = false) {
  const Spelled Old = Call.Args.blame(Name);
  // The function that reads the field is right, and others may rely on it.
  if (Old.Where->Caller && !isLambdaCallOperator(Old.Where->Function) &&
      isa<MemberExpr>(Old.Text->IgnoreParenImpCasts()))
    return {FixKind::StoreArgument, {Call.Args.parameter(Name)}};
  const std::string New = Spell(Call, Name, *Old.Where);
  const bool Suits = !New.empty() && Call.suitsOtherUses(Name, Old, New, Spell);
  return {FixKind::ReplaceArgument,
          {Suits ? "'" + New + "'" : InWords.str(),
           Call.Args.parameter(Name, *Old.Where)},
          !Suits          ? Patch()
          : OnEveryBranch ? Call.rewrite(Old, New)
                          : rewriteFallback(Call, Old, New)};
}

/// Takes the sizeof out of a number of bytes, or else divides by it.
static Fix countElements(const CallText &Call, const MatrixOperand &Matrix,
                         StringRef Name) {
  const rules::SourceReader &Text = Call.Ctx.Text;
  const Spelled Old = Call.Args.blame(Name);
  const Expr &Bytes = *Old.Text;
  std::string New =
      Text.operand(Bytes) + " / " + Call.spellElementSize(Matrix, *Old.Where);
  if (const auto *Product =
          dyn_cast<BinaryOperator>(Bytes.IgnoreParenImpCasts());
      Product && Product->getOpcode() == BO_Mul &&
      isa<UnaryExprOrTypeTraitExpr>(Product->getRHS()->IgnoreParenImpCasts()) &&
      !isa<BinaryOperator>(Product->getLHS()->IgnoreParenImpCasts()))
    New = Text.text(*Product->getLHS());
  return {FixKind::ReplaceArgument,
          {"'" + New + "'", Call.Args.parameter(Name)},
          &Bytes == Call.Model.Call.At ? Patch()
                                       : Call.Ctx.patch().replace(Bytes, New)};
}

static std::string spellPitch(const CallText &Call, StringRef Name,
                              const Frame &Where) {
  const MatrixOperand *Matrix = operandWith(Call.Model, Name, false);
  const analysis::Pointer *Address = Matrix ? Matrix->address() : nullptr;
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
  const std::string Columns = Call.Args.spellColumns(*Matrix, Where);
  const std::string Wide = Call.Ctx.AST.getLangOpts().CPlusPlus
                               ? "static_cast<long long>(" + Step + ")"
                               : "(long long)" + grouped(Step);
  return Step.empty() || Columns.empty() ? "" : Wide + " * " + grouped(Columns);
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

/// Whether a size of the call comes from an expression too.
static bool givesSize(const CallModel &Model, const Expr &Entry) {
  bool Found = false;
  for (const kb::Formula &Size : Model.Call.Contract->Sizes)
    if (const Int *Value = Model.traceOf(Size))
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

Fix fixFor(const CallText &Call, const rules::WrongLeadingDim &Found) {
  const FixContext &Ctx = Call.Ctx;
  const CallModel &Model = Call.Model;
  const rules::Wrappers &Args = Call.Args;
  const MatrixOperand &Matrix = Model.Operands[Found.Operand];
  const rules::Violation &Fault = Found.Fault;
  const std::string &Name = Matrix.Contract->LeadingDim.Name;
  const Spelled Old = Args.blame(Name);
  if (Fault.Is == Problem::LeadingDimInBytes)
    return countElements(Call, Matrix, Name);
  if (Fault.Is == Problem::LeadingDimIgnoresPitch)
    return replacement(Call, Name, spellPitch,
                       "the pitch, divided by the size of an element,");
  if (Fault.Is == Problem::LeadingDimUnproven)
    return checkLeadingDim(Call, Matrix);
  if (Matrix.Contract->IsVector)
    return replacement(Call, Name, spellPackedLeadingDim, "1");
  if (const std::string Order = forgottenOrder(Model, Matrix); !Order.empty())
    return {
        FixKind::ReplaceArgument,
        {"the row order that the other matrices have", Args.parameter(Order)},
        Ctx.patch()};
  // The other rows of a table may be padded on purpose.
  if (const Expr *Entry =
          tableEntry(Model, Model.traceOf(Matrix.Contract->LeadingDim),
                     Fault.Values.of(Matrix.LeadingDim));
      Entry && Entry != Old.Text && Model.isTied(Matrix.Rows) &&
      Matrix.Rows->Bounds.High < INT32_MAX && !Matrix.Rows.is(0)) {
    const std::string Rows =
        symbolic::toString(Fault.Values.of(Matrix.Rows).Low);
    return {FixKind::ReplaceArgument,
            {Rows, Args.parameter(Name)},
            givesSize(Model, *Entry) ? Patch()
                                     : Ctx.patch().replace(*Entry, Rows)};
  }
  if (Fault.Is != Problem::LeadingDimZero || !Matrix.Rows.is(0))
    return replacement(Call, Name, spellPackedLeadingDim,
                       "the number of stored rows",
                       Fault.Is == Problem::PastAllocation &&
                           isAllocatedBy(*Old.Where, Matrix));
  // An empty matrix is legal, with a leading dimension of 1.
  const std::string Floored =
      fill("{0} > 0 ? {0} : 1", {Ctx.Text.operand(*Old.Text)});
  return {FixKind::ReplaceArgument,
          {"'" + Floored + "'", Args.parameter(Name)},
          Old.Text == Model.Call.At || Old.Text->HasSideEffects(Ctx.AST, false)
              ? Patch()
              : Ctx.patch().replace(*Old.Text, Floored)};
}

Fix fixFor(const CallText &Call, const rules::WrongStride &Found) {
  const MatrixOperand &Matrix = Call.Model.Operands[Found.Operand];
  const std::string &Name = Matrix.Contract->Stride->Name;
  return Found.Fault.Is == Problem::StrideInBytes
             ? countElements(Call, Matrix, Name)
             : replacement(Call, Name, spellPackedStride,
                           "the leading dimension times the stored columns");
}

/// What says, in a frame, how many matrices the operand's buffer holds.
static std::string countText(const FixContext &Ctx, const CallModel &Model,
                             const MatrixOperand &Matrix, const Frame &Where) {
  const analysis::Buffer &Region = *Matrix.address()->Region;
  if (Region.Of)
    return Region.Where == &Where ? TensorText(Ctx, Region).dimension("size", 0)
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
  std::string New = Always ? "0"
                    : Counted.empty()
                        ? ""
                        : Counted + " == 1 ? 0 : " + Ctx.Text.text(*Old.Text);
  const auto SameIfSingle = [&](const CallText &Other, StringRef Its,
                                const Frame &) {
    const MatrixOperand *Peer = operandWith(Other.Model, Its, true);
    return Peer && !Peer->Contract->Written &&
                   rules::checkExtent(Other.Model, *Peer)
               ? New
               : "";
  };
  if (!New.empty() && !Call.suitsOtherUses(Name, Old, New, SameIfSingle))
    New.clear();
  return {FixKind::ReplaceArgument,
          {New.empty() ? "0 for a single matrix" : "'" + New + "'",
           Args.parameter(Name)},
          New.empty() ? Patch() : Ctx.patch().replace(*Old.Text, New)};
}

} // namespace cuda_tidy::fix
