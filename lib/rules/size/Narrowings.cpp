// Reports totals that are cut to 32 bits. A total is known by how it was
// computed or how it is used, never by its name.

#include "rules/Rules.h"
#include "rules/size/Limit.h"
#include "rules/size/RangeGuard.h"
#include "rules/size/Widening.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cuda_tidy::rules {
namespace {

using analysis::SizeUse;
using Kind = SizeUse::Kind;

/// The largest element, by which a count of bytes is divided and stays a total.
constexpr Integer MaxElementBytes = 16;

bool isLength(const SizeUse &Use) {
  return Use.As == Kind::Allocation || Use.As == Kind::Copy;
}

bool isMultipleOf(Term Length, Term Count) {
  const std::optional<Term> Scale = divideExactly(Length, Count);
  return Scale && Scale->constant();
}

class NarrowingRule {
public:
  explicit NarrowingRule(Judge &Court) : Court(Court) {}

  void run() {
    for (const Run &Each : Court.Seen.Runs)
      for (const SizeUse &Use : Each.SizeUses)
        if (isLength(Use))
          noteLengthField(Use.Size->Number);
    for (const bool OwnFunction : {true, false})
      for (const Run &Each : Court.Seen.Runs)
        for (const SizeUse &Use : Each.SizeUses)
          if (Use.As == Kind::Narrowed &&
              (Use.Where->Depth == 0) == OwnFunction)
            consider(Each, Use);
    noteSources();
    for (const Cause &Each : llvm::make_second_range(Causes))
      report(Each);
  }

private:
  struct Cause {
    const SizeUse *First = nullptr;
    bool IsTotal = false;
    std::string From;
    SmallVector<const Expr *, 1> Casts;
    std::vector<Finding::Source> Sources;
  };

  void noteLengthField(Term Length) {
    if (Length->Mentions.size() != 1 ||
        !isMultipleOf(Length, Length->Mentions[0]->Alone))
      return;
    const Expr *Read = Court.about(Length->Mentions[0]).Read;
    if (const auto *Member = dyn_cast_or_null<MemberExpr>(Read))
      LengthFields.insert(Member->getMemberDecl());
  }

  bool isOutermostStride(const Int &Leaf) const {
    return Leaf.Measures == Int::Measure::Stride && Leaf.Dimension &&
           (*Leaf.Dimension == 0 || Leaf.Of->Type->Rank == -*Leaf.Dimension) &&
           !Leaf.Of->Type->UnitInnerStride;
  }

  bool isComputedTotal(const Int &Value, unsigned Depth = 0) const {
    const Int &Step = Value.core();
    const auto Is = [&](const Int *Operand) {
      return Operand && Depth < 8 && isComputedTotal(*Operand, Depth + 1);
    };
    const auto Varies = [](const Int *Operand) {
      constexpr Integer Small = 4096;
      return !Operand->Number.constant() &&
             Operand->Number->Bounds.High > Small;
    };
    switch (Step.Made) {
    case Int::Op::Leaf:
      return Step.Measures == Int::Measure::Total || isOutermostStride(Step);
    case Int::Op::Multiply:
      return (Step.Bits > 32 && Varies(Step.Left) && Varies(Step.Right)) ||
             Is(Step.Left) || Is(Step.Right);
    case Int::Op::Add:
      // A sum that a loop gathers of products is the total of several buffers.
      return Is(Step.Left) || Is(Step.Right) ||
             ((Step.Traits & Int::NarrowProduct) &&
              llvm::any_of(Step.Number->Mentions, [&](const Atom *Symbol) {
                return Court.about(Symbol).Is == Role::Gathered;
              }));
    case Int::Op::Either:
      return Is(Step.Left) || Is(Step.Right);
    case Int::Op::Divide:
      if (const std::optional<Integer> By = Step.Right->Number.constant())
        return *By <= MaxElementBytes &&
               Step.Left->core().Made != Int::Op::Add &&
               Step.Left->core().Made != Int::Op::Subtract && Is(Step.Left);
      // Elements by the length of a row are rows.
      return Step.Left->core().Measures == Int::Measure::Total &&
             Step.Right->core().Measures == Int::Measure::Size;
    default:
      return false;
    }
  }

  bool isUsedAsTotal(const Run &In, const SizeUse &Narrowed) const {
    const Term Count = Narrowed.Size->Number;
    const Int::Measure Measures = Narrowed.Size->core().Measures;
    if (Measures == Int::Measure::Size || Measures == Int::Measure::Stride ||
        Narrowed.Size->core().Made == Int::Op::Divide)
      return false;
    const auto *Store =
        dyn_cast_or_null<BinaryOperator>(Court.Seen.Code.parentOf(Narrowed.At));
    if (const auto *Field =
            dyn_cast_or_null<MemberExpr>(Store ? Store->getLHS() : nullptr);
        Field && Store->getOpcode() == BO_Assign &&
        LengthFields.contains(Field->getMemberDecl()))
      return true;
    return llvm::any_of(In.SizeUses, [&](const SizeUse &Use) {
      if (isLength(Use))
        return isMultipleOf(Use.Size->Number, Count);
      // A container's length in an int, for a loop over it, is everywhere.
      return Use.Whole && !(Use.Size->Number < Count).isTrue() &&
             (Use.Where->OnDevice || Measures != Int::Measure::Length) &&
             Use.Known.decides(Use.Size->Number < Count) == true;
    });
  }

  /// "(int)n != n" is a test, not a loss.
  static bool isComparedBack(const Run &In, const SizeUse &Narrowed) {
    return llvm::any_of(In.SizeUses, [&](const SizeUse &Use) {
      return Use.As == Kind::Compared &&
             Use.Size->Number == Narrowed.Size->Number &&
             Use.Other->Number == Use.Size->Number;
    });
  }

  Excess judge(const Run &In, const SizeUse &Use) {
    if (isComparedBack(In, Use))
      return {};
    Facts Known = Court.factsAt(In, Use.Known);
    // A check may also come after the narrowing, if it ends the function.
    if (In.Exit)
      for (Condition Fact :
           In.Exit->facts(analysis::Path::common(*In.Exit, Use.Known)))
        Known.add(Fact);
    return exceeds(Court, Known, Use.Known, *Use.Size, limitOf(Use));
  }

  static Integer limitOf(const SizeUse &Use) {
    return symbolic::Range::ofType(Use.Size->Bits, Use.Size->Signed).High;
  }

  const Excess &worstIn(const Run &Outer, const Expr &Cast) {
    const auto [Slot, IsNew] =
        InCallers.try_emplace({&Outer, &Cast}, Excess{Verdict::Unseen});
    Excess &Worst = Slot->second;
    for (const SizeUse &Use :
         IsNew ? ArrayRef(Outer.SizeUses) : ArrayRef<SizeUse>())
      if (Use.As == Kind::Narrowed && Use.At == &Cast &&
          Worst.Result != Verdict::Fails)
        if (Excess Found = judge(Outer, Use); Found.Result > Worst.Result)
          Worst = std::move(Found);
    return Worst;
  }

  void consider(const Run &In, const SizeUse &Use) {
    if (Confirmed.contains(Use.At) || !Court.Seen.Code.functionOf(Use.At) ||
        Court.Seen.Libraries.contains(
            Court.Seen.Context.getFullLoc(Use.At->getExprLoc())
                .getSpellingLoc()))
      return;
    const bool IsTotal = isComputedTotal(*Use.Size) || isUsedAsTotal(In, Use);
    if (!IsTotal && !Court.Strict)
      return;
    const Excess Found = judge(In, Use);
    const Run *Outermost =
        Found.Result != Verdict::Fails
            ? nullptr
            : Court.exposure(In, {.Blind = false, .OpenToOtherFiles = true},
                             [&](const Run &Outer) {
                               return worstIn(Outer, *Use.At).Result;
                             });
    if (!Outermost)
      return;
    Confirmed.insert(Use.At);
    // The same value, narrowed again in the same function, is the same cause.
    const Int &Core = Use.Size->core();
    Cause &Entry = Causes[{
        Use.Where->outsideLambdas().Function->getLocation(),
        Court.Text.text(Core.Source ? *Core.Source : operandOf(Use.At))}];
    if (!Entry.First)
      Entry = {&Use, IsTotal,
               (Outermost == &In ? Found : worstIn(*Outermost, *Use.At)).From};
    Entry.Casts.push_back(Use.At);
  }

  static const Expr &operandOf(const Expr *Conversion) {
    const auto *Cast = dyn_cast<CastExpr>(Conversion);
    return Cast ? *Cast->getSubExpr() : *Conversion;
  }

  /// As for products: the same sizes in a function, or the same value in a run.
  void noteSources() {
    llvm::DenseMap<const Expr *, Cause *> CauseOf;
    for (Cause &Each : llvm::make_second_range(Causes)) {
      for (const Atom *Symbol : Each.First->Size->Number->Mentions)
        Each.Sources.emplace_back(Each.First->Where->identity(), Symbol);
      for (const Expr *Cast : Each.Casts)
        CauseOf[Cast] = &Each;
    }
    for (const Run &In : Court.Seen.Runs)
      for (const SizeUse &Use : In.SizeUses)
        if (Cause *Each =
                Use.As == Kind::Narrowed ? CauseOf.lookup(Use.At) : nullptr) {
          Each->Sources.emplace_back(&In, Use.Size->Number.node());
          // Strides that are cut for one call.
          if (const auto *Call =
                  dyn_cast_or_null<CallExpr>(Court.Seen.Code.parentOf(Use.At)))
            Each->Sources.emplace_back(Call, nullptr);
        }
  }

  void report(const Cause &Found) {
    const Expr &Value = operandOf(Found.First->At);
    Finding New{
        Found.IsTotal ? Problem::TotalNarrowed : Problem::ValueNarrowed,
        Court.placeOf(Value),
        {Court.Text.text(Value), std::to_string(Found.First->Size->Bits)},
        Found.From};
    New.Sources = Found.Sources;
    Widening Plan(Court);
    const bool Widens = llvm::all_of(Found.Casts, [&](const Expr *Each) {
      if (const auto *Call = dyn_cast<CallExpr>(Each))
        return Plan.widenAccumulation(*Call);
      return isa<CastExpr>(Each) && Plan.undoNarrowing(*cast<CastExpr>(Each));
    });
    New.Fix = Widens && Plan.patch()
                  ? Remedy{Mend::Widen, {}, Plan.patch(), Plan.isLocal()}
                  : Remedy{Mend::GuardRange, {}, Court.patch()};
    llvm::DenseSet<SourceLocation> Places;
    for (const Expr *Each : Found.Casts) {
      const SourceLocation Place = Court.placeOf(operandOf(Each));
      if (!Places.insert(Place).second)
        continue;
      if (Place != New.Place)
        New.Notes.push_back({Place, Evidence::AlsoNarrowed});
      if (New.Fix.Does == Mend::GuardRange)
        New.Fix.Edits.add(
            isa<CastExpr>(Each)
                ? guardValue(Court, operandOf(Each), limitOf(*Found.First))
                : Court.patch().spoil());
    }
    Court.report(std::move(New));
  }

  Judge &Court;
  /// Fields that are the length of an allocation or a copy, in any function.
  llvm::DenseSet<const ValueDecl *> LengthFields;
  llvm::DenseSet<const Expr *> Confirmed;
  std::map<std::pair<const Run *, const Expr *>, Excess> InCallers;
  using Name = std::pair<SourceLocation, std::string>;
  llvm::MapVector<Name, Cause, std::map<Name, unsigned>> Causes;
};

} // namespace

void judgeNarrowings(Judge &Court) { NarrowingRule(Court).run(); }

} // namespace cuda_tidy::rules
