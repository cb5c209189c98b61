#include "rules/blas/CallRule.h"

#include "domain/Thresholds.h"
#include "rules/blas/BufferExtent.h"
#include "rules/blas/Claims.h"
#include "rules/blas/Duties.h"
#include "rules/blas/ObjectClaims.h"
#include "rules/blas/OwnContract.h"
#include "rules/blas/Tells.h"
#include "rules/blas/WholeCall.h"

using namespace llvm;

namespace cuda_tidy::rules {
namespace {

class CallRule {
public:
  explicit CallRule(const CallModel &Model) : Model(Model), Args(Model) {}

  std::vector<Finding> run() {
    if (judgeSizes())
      judgeOperands();
    return std::move(Found);
  }

private:
  using Shown = SmallVector<std::pair<std::string, Term>>;

  Finding &add(BlasProblem Is, Spelled At, BlasVerdict Facts) {
    Finding &New =
        Found.emplace_back(Finding{Is, At.Text->place(), std::move(Facts)});
    if (const ir::Variable *Variable = At.Text->variable();
        Variable && Variable->Initialiser && Variable->Type->isInteger() &&
        !Variable->MayChange)
      New.Notes.push_back(
          {Variable->Initialiser->place(), ArgumentInitialised{Variable}});
    Args.addCallNotes(New, *At.Where);
    return New;
  }

  Shown sizesOf(const MatrixOperand &Matrix) const {
    Shown All;
    const auto Show = [&](StringRef Name) {
      const domain::BlasArgument Given = Model.Call.Arguments.lookup(Name);
      if (const Term Value = Model.argument(Name);
          Value &&
          !(Value.constant() && (Given.Type->isEnum() || Given.Type->isChar())))
        All.emplace_back((Name.contains('.')        ? Name.split('.').second
                          : Given.Parameter.empty() ? Name
                                                    : Given.Parameter)
                             .str(),
                         Value);
    };
    const kb::Operand &Contract = *Matrix.Contract;
    for (const std::optional<kb::Formula> &Part :
         {{Contract.Rows},
          {Contract.Columns},
          {Contract.LeadingDim},
          Contract.Stride,
          Matrix.Stride || Matrix.Indirect ? Model.Call.Contract->Batch
                                           : std::nullopt})
      if (Part)
        Part->forEachName(Show);

    All.emplace_back("", Matrix.Rows);
    return All;
  }

  /// False if they are wrong, and the operands need not be judged.
  bool judgeSizes() {
    SmallVector<kb::Formula, 0> Counts(ArrayRef(Model.Call.Contract->Sizes));
    if (Model.Call.Contract->Batch)
      Counts.push_back(*Model.Call.Contract->Batch);
    for (const kb::Formula &Size : Counts)
      if (const Term Value = Model.evaluate(Size);
          Value && Size.isName() && Value.constant().value_or(0) < 0) {
        const Spelled At = Args.blame(Size.Name);
        add(BlasProblem::NegativeSize, At,
            NegativeSize{Model.site(), Size.Name, At.Text, *Value.constant()});
        return false;
      }
    llvm::SmallPtrSet<const symbolic::Polynomial *, 8> Distinct;
    for (Term Size : Model.Sizes)
      Distinct.insert(Size.node());
    const Condition Always = Model.In.terms().truth(true);
    for (const kb::Requirement &Each : Model.Call.Contract->Requirements) {
      const Condition Holds = !equals(Model.evaluate(Each.Condition), 0);
      if (const std::optional<Valuation> Values = Model.refute(Holds, Always);
          Values &&
          ((Distinct.size() <= threshold::OwnSizes && !hasFreeFlag(Holds)) ||
           Model.prove(!Holds, Always))) {
        Shown Sizes;
        Each.Condition.forEachName([&](StringRef Name) {
          if (!Model.isTranspositionFlag(Name) && Model.argument(Name))
            Sizes.emplace_back(Name, Model.argument(Name));
        });
        add(BlasProblem::ShapesDisagree, {Model.Call.At, Model.Call.Where},
            ShapesDisagree{&Each, Model.witness(*Values, Sizes)});
        return false;
      }
    }
    return true;
  }

  bool hasFreeFlag(Condition Test) const {
    return llvm::any_of(Test->Mentions, [&](const Atom *Symbol) {
      return llvm::none_of(Model.Sizes, [&](Term Size) {
        return llvm::is_contained(Size->Mentions, Symbol);
      });
    });
  }

  void judgeOperands() {
    SmallVector<std::pair<const MatrixOperand *, Violation>, 0> Wrong;
    unsigned TooSmall = 0;
    for (const MatrixOperand &Matrix : Model.Operands) {
      std::optional<Violation> Fault;
      // The most telling comes first.
      for (const auto Check :
           {checkObjectPitch, checkLeadingDim, checkObjectExtents, checkSibling,
            checkStride, checkWorkspace, checkExtent, checkTells})
        if (!Fault)
          Fault = Check(Model, Matrix);
      if (!Fault)
        continue;
      TooSmall += Fault->Is == BlasProblem::LeadingDimTooSmall ||
                  Fault->Is == BlasProblem::LeadingDimTooSmallTransposed ||
                  (isTooWide(Matrix, *Fault) && !Matrix.Contract->IsVector);
      Wrong.emplace_back(&Matrix, std::move(*Fault));
    }
    const auto MayBeOfWholeCall = [](const auto &Each) {
      return llvm::is_contained({BlasProblem::LeadingDimTooSmall,
                                 BlasProblem::LeadingDimTooSmallTransposed,
                                 BlasProblem::PastAllocation,
                                 BlasProblem::OutputsOverlap},
                                Each.second.Is);
    };
    if (const auto *First = llvm::find_if(Wrong, MayBeOfWholeCall);
        First != Wrong.end())
      if (std::optional<WholeCallMistake> Whole =
              findWholeCallMistake(Model, TooSmall))
        return addWholeCall(*Whole, Wrong, *First->first, First->second);
    for (const auto &[Matrix, Fault] : Wrong)
      addFault(*Matrix, Fault);
  }

  /// A legal leading dimension that makes a packed matrix outgrow its buffer.
  bool isTooWide(const MatrixOperand &Matrix, const Violation &Fault) const {
    if (Fault.Is != BlasProblem::PastAllocation)
      return false;
    const Term One = Matrix.Rows * Matrix.Columns * Matrix.ElementBytes;
    // One that is computed from the rows is padded on purpose.
    return Matrix.LeadingDim != Matrix.Rows &&
           !shareSymbol(Matrix.LeadingDim->Mentions, Matrix.Rows->Mentions) &&
           Matrix.address()->Offset.is(0) &&
           (Fault.Has == One ||
            (Matrix.Stride && Fault.Has == One * Model.Batch));
  }

  void addWholeCall(WholeCallMistake &Whole,
                    ArrayRef<std::pair<const MatrixOperand *, Violation>> Wrong,
                    const MatrixOperand &Matrix, const Violation &Fault) {
    const std::vector<std::string> Mistaken = mistakenArguments(Whole);
    Spelled At =
        Whole.Where
            ? Spelled{Args.writtenIn(Mistaken[0], *Whole.Where), Whole.Where}
            : Spelled{Model.Call.At, Model.Call.Where};
    // Sizes that fit the buffers are the caller's to choose, even if its
    // wrapper makes a leading dimension of one.
    if (const Frame *Outer = Args.commonFrame(Mistaken);
        Outer && !Mistaken.empty() && Outer != Whole.Where &&
        Model.Batch.is(1)) {
      At = {Args.writtenIn(Mistaken[0], *Outer), Outer};
      Whole.Where = nullptr;
    }
    // So is a flag that its wrapper translates.
    if (Mistaken.size() == 1 && Whole.Flipped.size() == 1)
      for (const Frame *Outer = At.Where->Caller; Outer; Outer = Outer->Caller)
        if (const ir::Node *Flag = Args.chooserOf(Mistaken[0], *Outer)) {
          At = {Flag, Outer};
          Whole.Where = nullptr;
        }
    Whole.Example = Model.witness(Fault.Values, sizesOf(Matrix));
    Finding &New = add(Whole.Is, At, Whole);
    for (const auto &[Each, Its] : Wrong) {
      const bool OfStride = Its.Is == BlasProblem::OutputsOverlap;
      const std::string &Name = OfStride ? Each->Contract->Stride->Name
                                         : Each->Contract->LeadingDim.Name;
      if (const ir::Node *Written = Args.writtenIn(Name, *At.Where))
        New.Notes.push_back(
            {Written->place(), OperandDoesNotFit{&Model.Call, Each->Contract}});
    }
  }

  void addFault(const MatrixOperand &Matrix, const Violation &Fault) {
    Shown Values = sizesOf(Matrix);
    if (Fault.Is == BlasProblem::LeadingDimIgnoresPitch)
      Values.emplace_back("pitch", Matrix.address()->Region->Pitch->Number);
    if (const domain::OwningObject *Object = Matrix.Data->KeptIn)
      for (const auto &Each : Object->Integers)
        if (Each.Field == Fault.Meant)
          Values.emplace_back(Each.Field.name(), Each.Number);
    for (const domain::Named &Each : Model.Call.Scope)
      if (Each.Variable == Fault.Meant.Variable && isa<Int>(Each.Holds))
        Values.emplace_back(Each.Variable->Name, cast<Int>(Each.Holds)->Number);
    for (const MatrixOperand &Other : Model.Operands)
      if (Other.Contract == Fault.Sibling)
        append_range(Values, sizesOf(Other));
    if (Fault.Has) {
      Values.emplace_back("", Fault.Has);
      Values.emplace_back("", Fault.Needs);
    }
    const OperandFault Base{
        Model.site(), static_cast<size_t>(&Matrix - Model.Operands.data()),
        Matrix.Contract, Fault, Model.witness(Fault.Values, Values)};
    using enum BlasProblem;
    if (Fault.Has)
      addExtentFault(Matrix, Base);
    else if (is_contained({WalkedFlat, OutsideObject, StepOfOtherOperand,
                           WorkspaceOfOtherRoutine},
                          Fault.Is))
      add(Fault.Is, whereGiven(Matrix), MisusedOperand{Base});
    else
      addStepFault(Matrix, Base);
    if (!Fault.Evidence)
      return;
    const BlasNote Shows =
        Fault.Meant
            ? BlasNote(LayoutShown{Fault.Meant, Fault.Is != OutsideObject})
            : WorkspaceQueried{};
    Found.back().Notes.push_back({Fault.Evidence->place(), Shows});
  }

  Spelled whereGiven(const MatrixOperand &Matrix) const {
    const auto Data = Args.chainOf(Matrix.Contract->Name);
    return Data.empty() ? Spelled{Model.Call.At, Model.Call.Where}
                        : Data.back();
  }

  void addStepFault(const MatrixOperand &Matrix, const OperandFault &Base) {
    const Violation &Fault = Base.Fault;
    const bool OfStride = llvm::is_contained(
        {BlasProblem::OutputsOverlap, BlasProblem::StrideInBytes,
         BlasProblem::StrideOfOtherOperand,
         BlasProblem::StrideIgnoresParameter},
        Fault.Is);
    const std::string &Name = OfStride ? Matrix.Contract->Stride->Name
                                       : Matrix.Contract->LeadingDim.Name;
    Spelled At = Args.blame(Name);
    // A parameter is ignored by its own function.
    for (const Spelled &Link : Args.chainOf(Name))
      if (Fault.Meant && Link.Where->Function == Fault.Meant->Owner)
        At = Link;
    const symbolic::Range Given =
        Fault.Values.of(OfStride ? Matrix.Stride : Matrix.LeadingDim);
    const StepFault Step{Base,
                         Name,
                         At.Text == Model.Call.At ? nullptr : At.Text,
                         Args.wrapperParameter(Name, *At.Where),
                         Args.spellRows(Matrix, *At.Where),
                         Fault.Values.of(Matrix.Rows).Low,
                         Given.isPoint() ? std::optional(Given.Low)
                                         : std::nullopt};
    const bool InRowOrder =
        Fault.Values.of(Model.RowMajor) == true
            ? Fault.Is == BlasProblem::LeadingDimTooSmall ||
                  Fault.Is == BlasProblem::LeadingDimTooSmallTransposed
            : Fault.Is == BlasProblem::LeadingDimTooSmall &&
                  Fault.Values.of(Matrix.Transposed) == true;
    Finding &New =
        add(InRowOrder ? BlasProblem::LeadingDimTooSmallRowOrder : Fault.Is, At,
            OfStride ? BlasVerdict(WrongStride{Step}) : WrongLeadingDim{Step});
    if (Fault.Is == BlasProblem::LeadingDimIgnoresPitch)
      addAllocationNote(New, Matrix);
    if (const ir::Node *Flag =
            Args.chooserOf(Matrix.Contract->TransposedBy, *At.Where);
        Flag && !OfStride && !Fault.Meant &&
        Matrix.LeadingDim == Matrix.Columns && !Matrix.LeadingDim.constant())
      New.Notes.push_back({Flag->place(), FlagInDoubt{}});
    else if (const ir::Node *Rows =
                 Args.writtenIn(Matrix.Contract->Rows.Name, *At.Where);
             Rows && Fault.Is == BlasProblem::LeadingDimTooSmall &&
             Matrix.Contract->TransposedBy.empty() &&
             Matrix.LeadingDim == Matrix.Columns)
      New.Notes.push_back({Rows->place(), SizesInDoubt{}});
  }

  void addExtentFault(const MatrixOperand &Matrix, const OperandFault &Reach) {
    const BlasProblem Is = Reach.Fault.Is;
    const domain::Buffer &Region = *Matrix.address()->Region;
    const Spelled At = whereGiven(Matrix);
    if (std::optional<MissingBroadcast> Repeat = checkBroadcast(Model, Reach))
      addAllocationNote(add(BlasProblem::MissingBroadcast,
                            Args.blame(Matrix.Contract->Stride->Name),
                            std::move(*Repeat)),
                        Matrix);
    else if (Is == BlasProblem::ShapeNotCompared)
      add(Is, At, ShapeNotCompared{Reach, Region.Receiver});
    else if (isTooWide(Matrix, Reach.Fault))
      addAllocationNote(add(Is, Args.blame(Matrix.Contract->LeadingDim.Name),
                            LeadingDimTooWide{Reach}),
                        Matrix);
    else
      addAllocationNote(add(Is, At, BufferTooSmall{Reach, &Region}), Matrix);
  }

  static void addAllocationNote(Finding &To, const MatrixOperand &Matrix) {
    const domain::Buffer &Region = *Matrix.address()->Region;
    if (!Region.Site || Region.Of)
      return;
    To.Notes.push_back({Region.Site->place(), OperandAllocated{}});
    const ir::Class *Keeper =
        Region.Where ? Region.Where->Function->Parent : nullptr;
    for (const Frame *At = Region.Where; Keeper && At->Call; At = At->Caller)
      if (At->Caller->Function->Parent != Keeper)
        return To.Notes.push_back({At->Call->place(), SizeGiven{}});
  }

  const CallModel &Model;
  const Wrappers Args;
  std::vector<Finding> Found;
};

} // namespace

std::vector<Finding> judgeCall(const CallModel &Model) {
  return CallRule(Model).run();
}

/// An operand that may be one of several buffers is judged as each of them.
static std::vector<Finding> judgeEachBuffer(const CallModel &Model) {
  domain::Arena &Values = Model.In.Values;
  for (const MatrixOperand &Matrix : Model.Operands) {
    if (Matrix.address())
      continue;
    std::vector<Finding> Found;
    size_t Tried = 0;
    bool IsChosenByInputs = false, SomeFits = false;
    forEachAlternative(
        Matrix.Data->Holds, Model.In.terms().truth(true),
        [&](const domain::Value *One, Condition When) {
          const auto *To = dyn_cast<domain::Pointer>(One);
          if (!To || !To->Region || !To->Region->Bytes || IsChosenByInputs ||
              Model.prove(!When, Matrix.Used))
            return;
          if (++Tried > threshold::BuffersOfOperand) {
            SomeFits = true;
            return;
          }
          BlasCall &There = *Values.make(Model.Call);
          There.Arguments[Matrix.Contract->Name].Holds = To;
          There.Path = There.Path.assuming(When, Values);
          std::vector<Finding> Its =
              judgeCall(CallModel(Model.Ctx, Model.In, There));
          SomeFits |= Its.empty();
          if (Its.empty())
            return;
          Found = std::move(Its);
          IsChosenByInputs = all_of(When->Mentions, [](const Atom *Symbol) {
            return Symbol->Source == Provenance::Input;
          });
        });
    // A lost value may well choose the buffer that fits.
    if (!Found.empty() && (IsChosenByInputs || !SomeFits))
      return Found;
  }
  return {};
}

std::vector<Finding> judgeFully(const CallModel &Model) {
  for (const auto Judge :
       {judgeCall, judgeEachBuffer, judgeDuties, judgeOwnContract})
    if (std::vector<Finding> Found = Judge(Model); !Found.empty())
      return Found;
  return {};
}

bool isSoundByFacts(const CallModel &Model) {
  llvm::SmallPtrSet<const symbolic::Polynomial *, 4> Distinct;
  return llvm::all_of(Model.Sizes,
                      [&](Term Size) {
                        const bool AreInputs = llvm::all_of(
                            Size->Mentions, [](const Atom *Symbol) {
                              return Symbol->Source == Provenance::Input;
                            });
                        return AreInputs && !Size.constant() &&
                               Distinct.insert(Size.node()).second;
                      }) &&
         llvm::all_of(Model.Operands,
                      [&](const MatrixOperand &Matrix) {
                        return Matrix.Contract->IsVector ||
                               !Model.isTied(Matrix.LeadingDim) ||
                               Model.prove(Matrix.LeadingDim >= Matrix.Rows,
                                           Matrix.Validated);
                      }) &&
         isSound(Model);
}

} // namespace cuda_tidy::rules
