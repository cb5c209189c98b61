// Judges each BLAS call by its contract, in its own function and at each
// caller.

#include "rules/Rules.h"
#include "rules/Sites.h"
#include "rules/blas/Claims.h"
#include "rules/blas/Proof.h"
#include "rules/blas/WholeCall.h"
#include "rules/view/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::rules {
namespace {

class CallRule {
public:
  CallRule(RuleContext &Ctx, const Run &In, const BlasCall &Call)
      : Ctx(Ctx), Model(Ctx, In, Call), Args(Model) {}

  std::vector<Finding> run() {
    if (judgeSizes())
      judgeOperands();
    return std::move(Found);
  }

  /// Whether this call is right because of what its callers checked, and not
  /// because they pass sizes that are equal, constant or lost.
  bool isSoundByFacts() const {
    llvm::SmallPtrSet<const symbolic::Polynomial *, 4> Distinct;
    return llvm::all_of(
               Model.Sizes,
               [&](Term Size) {
                 const bool Followed =
                     llvm::all_of(Size->Mentions, [](const Atom *Symbol) {
                       return Symbol->Known == symbolic::Knowledge::Input;
                     });
                 return Followed && !Size.constant() &&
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

private:
  using Shown = SmallVector<std::pair<std::string, Term>>;

  Finding &add(Problem Is, Spelled At, Words Details, std::string Witness,
               Verdict Facts) {
    Found.push_back({Is,
                     Ctx.placeOf(*At.Text),
                     std::move(Details),
                     std::move(Witness),
                     {},
                     std::move(Facts)});
    if (const VarDecl *Variable = analysis::variableOf(At.Text);
        Variable && !isa<ParmVarDecl>(Variable) && Variable->getInit() &&
        Variable->getType()->isIntegerType() &&
        !Ctx.Seen.Code.mayChange(*Variable))
      Found.back().Notes.push_back({Ctx.placeOf(*Variable->getInit()),
                                    Evidence::ValueSet,
                                    {Variable->getNameAsString()}});
    Args.addCallNotes(Found.back(), *At.Where);
    return Found.back();
  }

  Shown sizesOf(const MatrixOperand &Matrix) const {
    Shown All;
    const auto Show = [&](StringRef Name) {
      const QualType Type = Model.Call.Arguments.lookup(Name).Type;
      if (const Term Value = Model.argument(Name);
          Value && !(Value.constant() &&
                     (Type->isEnumeralType() || Type->isAnyCharacterType())))
        All.emplace_back(Name.contains('.') ? Name.split('.').second.str()
                                            : Args.parameter(Name),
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

  bool judgeSizes() {
    SmallVector<kb::Formula, 0> Counts(ArrayRef(Model.Call.Contract->Sizes));
    if (Model.Call.Contract->Batch)
      Counts.push_back(*Model.Call.Contract->Batch);
    for (const kb::Formula &Size : Counts)
      if (const Term Value = Model.evaluate(Size);
          Value && Size.isName() && Value.constant().value_or(0) < 0) {
        const Spelled At = Args.blame(Size.Name);
        const std::string Name = Args.parameter(Size.Name),
                          Written = Ctx.Text.text(*At.Text);
        add(Problem::NegativeSize, At, {Name, Written},
            Name + "=" + symbolic::toString(*Value.constant()),
            NegativeSize{Model.site(), Size.Name});
        return false;
      }
    llvm::SmallPtrSet<const symbolic::Polynomial *, 8> Distinct;
    for (Term Size : Model.Sizes)
      Distinct.insert(Size.node());
    const Condition Always = Ctx.Terms.truth(true);
    for (const kb::Requirement &Each : Model.Call.Contract->Requirements) {
      const Condition Holds = !equals(Model.evaluate(Each.Condition), 0);
      // With more than m, n and k, the caller is the one who keeps them equal.
      if (const std::optional<Valuation> Values = Model.refute(Holds, Always);
          Values && ((Distinct.size() <= 3 && !hasFreeFlag(Holds)) ||
                     Model.prove(!Holds, Always))) {
        Shown Sizes;
        Each.Condition.forEachName([&](StringRef Name) {
          if (!Model.isTranspositionFlag(Name))
            Sizes.emplace_back(Name, Model.argument(Name));
        });
        add(Problem::ShapesDisagree, {Model.Call.At, Model.Call.Where},
            {Each.Meaning}, Model.witness(*Values, Sizes), ShapesDisagree{});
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
      std::optional<Violation> Fault = checkLeadingDim(Model, Matrix);
      if (!Fault)
        Fault = checkStride(Model, Matrix);
      if (!Fault)
        Fault = checkExtent(Model, Matrix);
      if (!Fault)
        continue;
      TooSmall += Fault->Is == Problem::LeadingDimTooSmall ||
                  Fault->Is == Problem::LeadingDimTooSmallTransposed ||
                  (isTooWide(Matrix, *Fault) && !Matrix.Contract->IsVector);
      Wrong.emplace_back(&Matrix, std::move(*Fault));
    }
    const auto MayBeOfWholeCall = [](const auto &Each) {
      return llvm::is_contained(
          {Problem::LeadingDimTooSmall, Problem::LeadingDimTooSmallTransposed,
           Problem::PastAllocation, Problem::OutputsOverlap},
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
    if (Fault.Is != Problem::PastAllocation)
      return false;
    const Term One = Matrix.Rows * Matrix.Columns * Matrix.ElementBytes;
    // One that is computed from the rows is padded on purpose.
    return Matrix.LeadingDim != Matrix.Rows &&
           !shareSymbol(Matrix.LeadingDim->Mentions, Matrix.Rows->Mentions) &&
           Matrix.address()->Offset.is(0) &&
           (Fault.Has == One ||
            (Matrix.Stride && Fault.Has == One * Model.Batch));
  }

  void addWholeCall(const WholeCallMistake &Whole,
                    ArrayRef<std::pair<const MatrixOperand *, Violation>> Wrong,
                    const MatrixOperand &Matrix, const Violation &Fault) {
    const std::vector<std::string> Mistaken = mistakenArguments(Whole);
    const Spelled At =
        Whole.Where
            ? Spelled{Args.writtenIn(Mistaken[0], *Whole.Where), Whole.Where}
            : Spelled{Model.Call.At, Model.Call.Where};
    SmallVector<std::string> Names;
    for (const std::string &Name : Mistaken)
      Names.push_back(Args.parameter(Name));
    const std::string Changing =
        llvm::join(Names, Names.size() == 2 ? " and " : ", ");
    Finding &New = add(Whole.Is, At, {Changing},
                       Model.witness(Fault.Values, sizesOf(Matrix)), Whole);
    for (const auto &[Each, Its] : Wrong) {
      const bool OfStride = Its.Is == Problem::OutputsOverlap;
      const std::string &Name = OfStride ? Each->Contract->Stride->Name
                                         : Each->Contract->LeadingDim.Name;
      if (const Expr *Written = Args.writtenIn(Name, *At.Where))
        New.Notes.push_back({Ctx.placeOf(*Written),
                             Evidence::AlsoWrong,
                             {Args.parameter(Each->Contract->Name)}});
    }
  }

  OperandFault faultOf(const MatrixOperand &Matrix,
                       const Violation &Fault) const {
    return {Model.site(), static_cast<size_t>(&Matrix - Model.Operands.data()),
            Fault};
  }

  void addFault(const MatrixOperand &Matrix, const Violation &Fault) {
    const std::string Operand = Args.parameter(Matrix.Contract->Name);
    Shown Values = sizesOf(Matrix);
    if (Fault.Is == Problem::LeadingDimIgnoresPitch)
      Values.emplace_back("pitch", Matrix.address()->Region->Pitch->Number);
    if (Fault.Has) {
      Values.emplace_back("", Fault.Has);
      Values.emplace_back("", Fault.Needs);
      return addExtentFault(Matrix, Fault, Model.witness(Fault.Values, Values));
    }
    const bool OfStride = Fault.Is >= Problem::OutputsOverlap;
    const std::string &Name = OfStride ? Matrix.Contract->Stride->Name
                                       : Matrix.Contract->LeadingDim.Name;
    const Spelled At = Args.blame(Name);
    std::string Rows = Args.spellRows(Matrix, *At.Where);
    Rows = Rows.empty() ? symbolic::toString(Fault.Values.of(Matrix.Rows).Low)
                        : "'" + Rows + "'";
    const std::string Here = Args.parameter(Name, *At.Where),
                      There = Args.parameter(Name);
    const bool InRowOrder = Fault.Is == Problem::LeadingDimTooSmall &&
                            Fault.Values.of(Matrix.Transposed) == true;
    Finding &New = add(
        InRowOrder ? Problem::LeadingDimTooSmallRowOrder : Fault.Is, At,
        {Here == There
             ? Here
             : Here +
                   (StringRef(Name).contains('.') ? " (" : " (the routine's ") +
                   There + ")",
         At.Text == Model.Call.At ? "too small"
                                  : "'" + Ctx.Text.text(*At.Text) + "'",
         Operand, Rows},
        Model.witness(Fault.Values, Values),
        OfStride ? Verdict(WrongStride{faultOf(Matrix, Fault)})
                 : WrongLeadingDim{faultOf(Matrix, Fault)});
    if (Fault.Is == Problem::LeadingDimIgnoresPitch)
      addAllocationNote(New, Matrix);
  }

  void addAllocationNote(Finding &To, const MatrixOperand &Matrix) const {
    if (const analysis::Buffer &Region = *Matrix.address()->Region;
        Region.Site && !Region.Of)
      To.Notes.push_back({Ctx.placeOf(*Region.Site), Evidence::Allocation});
  }

  void addExtentFault(const MatrixOperand &Matrix, const Violation &Fault,
                      std::string Witness) {
    const std::string Operand = Args.parameter(Matrix.Contract->Name);
    const auto Bytes = [&](Term Size) {
      return symbolic::toString(Fault.Values.of(Size).Low);
    };
    const Words Details{Operand, Bytes(Fault.Needs), Bytes(Fault.Has)};
    const auto Data = Args.chainOf(Matrix.Contract->Name);
    const Spelled At =
        Data.empty() ? Spelled{Model.Call.At, Model.Call.Where} : Data.back();
    const OperandFault Reach = faultOf(Matrix, Fault);
    if (std::optional<MissingBroadcast> Repeat = checkBroadcast(Model, Reach))
      return addAllocationNote(add(Problem::MissingBroadcast,
                                   Args.blame(Matrix.Contract->Stride->Name),
                                   Details, std::move(Witness),
                                   std::move(*Repeat)),
                               Matrix);
    if (Fault.Is == Problem::ShapeNotCompared) {
      add(Fault.Is, At, {tensorName(Ctx, *Matrix.address()->Region), Operand},
          std::move(Witness), ShapeNotCompared{Reach});
      return;
    }
    const bool TooWide = isTooWide(Matrix, Fault);
    Finding &New = add(
        Fault.Is, TooWide ? Args.blame(Matrix.Contract->LeadingDim.Name) : At,
        Details, std::move(Witness),
        TooWide ? Verdict(WrongLeadingDim{Reach}) : BufferTooSmall{Reach});
    addAllocationNote(New, Matrix);
    if (!TooWide)
      New.Sources.emplace_back(&Model.In, Matrix.address()->Region);
  }

  RuleContext &Ctx;
  const CallModel Model;
  const Wrappers Args;
  std::vector<Finding> Found;
};

/// Whether every caller in the file makes a call right by what it checks.
bool isExcusedByCallers(RuleContext &Ctx, const Run &In, const BlasCall &Call,
                        bool IsHazard) {
  const auto Callers = Ctx.Seen.Code.callersOf(*In.Root);
  return !Callers.empty() &&
         llvm::all_of(Callers, [&](const FunctionDecl *Caller) {
           const Run &Outer = *Ctx.Seen.runOf(*Caller);
           const auto Same = llvm::make_filter_range(
               Outer.BlasCalls,
               [&](const BlasCall &Each) { return Each.At == Call.At; });
           return !Same.empty() &&
                  llvm::all_of(Same, [&](const BlasCall &Each) {
                    CallRule Rule(Ctx, Outer, Each);
                    return (IsHazard || Rule.isSoundByFacts()) &&
                           Rule.run().empty();
                  });
         });
}

void judgeAttribute(RuleContext &Ctx, const analysis::AttributeMismatch &Set) {
  Ctx.report({Problem::AttributeSize,
              Ctx.placeOf(*Set.Address),
              {Set.Attribute.str(), std::to_string(Set.Wanted),
               std::to_string(Set.Given)},
              "any value",
              {},
              WrongAttributeSize{&Set}});
}

} // namespace

void judgeBlasCalls(RuleContext &Ctx) {
  SiteSurvey Sites(Ctx);
  // A call that is wrong in its own function is not blamed again at each
  // caller.
  llvm::DenseMap<const Expr *, const FunctionDecl *> WrongIn;
  for (unsigned Depth = 0; Depth <= analysis::Interpreter::MaxCallDepth;
       ++Depth)
    for (const Run &In : Ctx.Seen.Runs)
      for (const BlasCall &Call : In.BlasCalls) {
        if (Call.Where->Depth != Depth)
          continue;
        Sites.add(
            *Call.At, In, [&] { return proveCall(CallModel(Ctx, In, Call)); },
            Problem::CallUndecided);
        bool AlreadyBlamed = false;
        for (const Frame *At = Call.Where; At->Caller; At = At->Caller)
          AlreadyBlamed |= WrongIn.lookup(callIn(*At, Call)) == At->Function;
        std::vector<Finding> Found;
        if (!AlreadyBlamed)
          Found = CallRule(Ctx, In, Call).run();
        const bool IsHazard = llvm::all_of(Found, [](const Finding &Each) {
          return Each.Is == Problem::ShapeNotCompared;
        });
        if (Found.empty() || isExcusedByCallers(Ctx, In, Call, IsHazard))
          continue;
        const Frame *Root = Call.Where;
        while (Root->Caller)
          Root = Root->Caller;
        WrongIn[callIn(*Root, Call)] = In.Root;
        Sites.markFailing(*Call.At);
        for (Finding &Each : Found)
          Ctx.report(std::move(Each));
      }
  for (const Run &In : Ctx.Seen.Runs)
    for (const analysis::AttributeMismatch &Set : In.AttributeMismatches)
      judgeAttribute(Ctx, Set);
  Sites.addUnreached([](const auto &Known) { return Known.Routine; },
                     Problem::CallUndecided);
  Sites.finish();
}

} // namespace cuda_tidy::rules
