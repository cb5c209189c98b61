// Reports totals that are cut to 32 bits. A total is known by how it was
// computed or how it is used, never by its name.

#include "rules/Forwarding.h"
#include "rules/Rules.h"
#include "rules/Sites.h"
#include "rules/size/Limit.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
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

/// Whether a step that gives a length has one as its operand.
bool keepsMeaning(const Int &Step) {
  if (Step.Made == Int::Op::Multiply)
    return Step.Left->Number.constant() || Step.Right->Number.constant();
  return Step.Made == Int::Op::Held || Step.Made == Int::Op::Convert ||
         (Step.Made == Int::Op::Either && Step.Test.node());
}

/// A list of tensors or strings is no buffer, and never has billions.
bool countsObjects(const Int &Value) {
  const auto *Call = dyn_cast_or_null<CXXMemberCallExpr>(Value.Source);
  const auto *List = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Call ? Call->getRecordDecl() : nullptr);
  if (Value.Measures != Int::Measure::Length || !List ||
      List->getTemplateArgs().size() == 0)
    return false;
  const TemplateArgument &Element = List->getTemplateArgs()[0];
  return Element.getKind() == TemplateArgument::Type &&
         Element.getAsType().isDestructedType();
}

class NarrowingRule {
public:
  explicit NarrowingRule(RuleContext &Ctx) : Ctx(Ctx), Verdicts(Ctx) {}

  void run() {
    for (const Run &Each : Ctx.Seen.Runs)
      for (const SizeUse &Use : Each.SizeUses)
        if (isLength(Use))
          noteLengthField(Use.Size->Number);
    for (const bool OwnFunction : {true, false})
      for (const Run &Each : Ctx.Seen.Runs)
        for (const SizeUse &Use : Each.SizeUses)
          if (Use.As == Kind::Narrowed &&
              (blamed(Use).Where->Depth == 0) == OwnFunction)
            consider(Each, Use);
    noteSources();
    for (const Cause &Each : llvm::make_second_range(Causes))
      report(Each);
    for (const Expr *Value : Confirmed)
      Verdicts.markFailing(*Value);
    Verdicts.finish();
  }

private:
  struct Cause {
    const SizeUse *First = nullptr;
    bool IsTotal = false;
    std::string From;
    /// Each conversion, and the value that is blamed for it.
    SmallVector<std::pair<const Expr *, const Expr *>, 1> Cuts;
    std::vector<Finding::Source> Sources;
  };

  /// The values that a run uses as the size of a whole buffer.
  struct Totals {
    SmallVector<Term> Lengths, ListLengths;
    /// Cut values that are a length on some of the paths to it.
    llvm::DenseSet<const Int *> CutLengths;
    /// What a whole subscript is known to stay below.
    llvm::DenseSet<const symbolic::Polynomial *> HostBounds, DeviceBounds;
    /// That the single dimensions which it keeps in 32 bits fit there.
    llvm::SmallSetVector<const symbolic::Predicate *, 4> DimensionsFit;
  };

  static const Expr &operandOf(const Expr *Conversion) {
    const auto *Cast = dyn_cast<CastExpr>(Conversion);
    return Cast ? *Cast->getSubExpr() : *Conversion;
  }

  /// A launch helper that cuts an argument of its pack does so for its caller.
  Spelled blamed(const SizeUse &Use) const {
    Spelled At{&operandOf(Use.At), Use.Where};
    while (const ParmVarDecl *Parameter = forwarded(*At.Text)) {
      const Spelled Outer = argumentBehind(Ctx, At);
      if (!Outer.Text || !isFromPack(*Parameter))
        break;
      At = Outer;
    }
    return At;
  }

  void noteLengthField(Term Length) {
    if (Length->Mentions.size() != 1 ||
        !isMultipleOf(Length, Length->Mentions[0]->Alone))
      return;
    const Expr *Read = Ctx.about(Length->Mentions[0]).Read;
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
                return Ctx.about(Symbol).Is == Role::Gathered;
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

  const Totals &totalsOf(const Run &In) {
    const auto [Slot, IsNew] = TotalsByRun.try_emplace(&In);
    Totals &Found = Slot->second;
    for (const SizeUse &Use :
         IsNew ? ArrayRef(In.SizeUses) : ArrayRef<SizeUse>()) {
      const Term Size = Use.Size->Number;
      if (isLength(Use))
        (isa<CXXConstructExpr, CXXMemberCallExpr>(Use.At) ? Found.ListLengths
                                                          : Found.Lengths)
            .push_back(Size);
      if (isLength(Use))
        Use.Size->walk([&](const Int &Step) {
          Found.CutLengths.insert(&Step);
          return (Step.Traits & Int::Narrowing) && keepsMeaning(Step);
        });
      if (Use.As == Kind::Narrowed &&
          Use.Size->core().Measures == Int::Measure::Size)
        Found.DimensionsFit.insert((Size <= limitOf(Use)).node());
      // A table with an entry for each block says only that it is a grid's
      // size.
      if (!Use.Whole || Size.constant() ||
          (Size.atom() && Ctx.about(Size.atom()).Is == Role::BlockIndex))
        continue;
      const Facts Known(Use.Known.facts());
      for (Condition Fact : Known.all())
        if (Fact->Shape == symbolic::Predicate::Kind::NonNegative &&
            llvm::is_contained(Fact->Mentions, Size->Mentions.back()))
          (Use.Where->OnDevice ? Found.DeviceBounds : Found.HostBounds)
              .insert((Fact->Value + Size + 1).node());
    }
    return Found;
  }

  bool isUsedAsTotal(const Run &In, const SizeUse &Narrowed) {
    const Term Count = Narrowed.Size->Number;
    const Int::Measure Measures = Narrowed.Size->core().Measures;
    const bool IsDimension = Count->Mentions.size() == 1 &&
                             Ctx.about(Count->Mentions[0]).Is == Role::Size &&
                             (Count - Count->Mentions[0]->Alone).constant();
    if (IsDimension || Measures == Int::Measure::Size ||
        Measures == Int::Measure::Stride ||
        Narrowed.Size->core().Made == Int::Op::Divide ||
        countsObjects(Narrowed.Size->core()))
      return false;
    const auto *Store =
        dyn_cast_or_null<BinaryOperator>(Ctx.Seen.Code.parentOf(Narrowed.At));
    if (const auto *Field =
            dyn_cast_or_null<MemberExpr>(Store ? Store->getLHS() : nullptr);
        Field && Store->getOpcode() == BO_Assign &&
        LengthFields.contains(Field->getMemberDecl()))
      return true;
    const Totals &Used = totalsOf(In);
    const auto IsSized = [&](Term Length) {
      return isMultipleOf(Length, Count);
    };
    // A container's length in an int, for a loop over it or another like it, is
    // everywhere.
    return Used.DeviceBounds.contains(Count.node()) ||
           llvm::any_of(Used.Lengths, IsSized) ||
           (Measures != Int::Measure::Length &&
            (Used.HostBounds.contains(Count.node()) ||
             Used.CutLengths.contains(Narrowed.Size) ||
             llvm::any_of(Used.ListLengths, IsSized)));
  }

  /// "(int)n != n" is a test, not a loss.
  static bool isComparedBack(const Run &In, const SizeUse &Narrowed) {
    return llvm::any_of(In.SizeUses, [&](const SizeUse &Use) {
      return Use.As == Kind::Compared &&
             Use.Size->Number == Narrowed.Size->Number &&
             Use.Other->Number == Use.Size->Number;
    });
  }

  /// What tests of the value say after it was cut. One against the type's own
  /// limit says nothing; another may have been enough for the user's sizes.
  static llvm::SmallPtrSet<const symbolic::Predicate *, 4>
  lateTests(const Run &In, const SizeUse &Narrowed, bool OnlyIdle) {
    llvm::SmallPtrSet<const symbolic::Predicate *, 4> Facts;
    for (const SizeUse &Test : In.SizeUses)
      if (Test.As == Kind::Compared && Test.Order > Narrowed.Order &&
          Test.Size->Number == Narrowed.Size->Number &&
          (Test.Size->Traits & Int::Narrowing) &&
          (!OnlyIdle || Test.Other->Number.constant() >= limitOf(Narrowed)))
        Facts.insert({Test.Says.node(), (!Test.Says).node()});
    return Facts;
  }

  std::optional<Doubt> doubtIn(const Run &In, const SizeUse &Use) {
    if (std::optional<Doubt> Why = judge(In, Use, Purpose::Excuse).Why)
      return Why;
    if (!lateTests(In, Use, false).empty() &&
        judge(In, Use, Purpose::Excuse, /*ForProof=*/true).Why)
      return Doubt{Doubt::Kind::TestedTooLate};
    return std::nullopt;
  }

  Excess judge(const Run &In, const SizeUse &Use, Purpose For,
               bool ForProof = false) {
    if (isComparedBack(In, Use))
      return {};
    Facts Known = Ctx.factsAt(In, Use.Known);
    // A check may also come after the narrowing, if it ends the function.
    const auto Late = lateTests(In, Use, /*OnlyIdle=*/!ForProof);
    if (In.Exit)
      for (Condition Fact :
           In.Exit->facts(analysis::Path::common(*In.Exit, Use.Known)))
        if (!Late.contains(Fact.node()))
          Known.add(Fact);
    // A total that was compared with an int dimension is no larger than that.
    if (Use.Size->core().Measures == Int::Measure::Total)
      for (const symbolic::Predicate *Fits : totalsOf(In).DimensionsFit)
        Known.add(Condition(Fits));
    // A forwarded value is described as its caller computed it.
    const bool Forwarded = blamed(Use).Where != Use.Where && Use.Size->Left;
    return exceeds(Ctx, In, Known, Use.Known,
                   Forwarded ? *Use.Size->Left : *Use.Size, limitOf(Use), For);
  }

  static Integer limitOf(const SizeUse &Use) {
    return symbolic::Range::ofType(Use.Size->Bits, Use.Size->Signed).High;
  }

  const Excess &worstIn(const Run &Outer, const Expr &Value) {
    const auto [Slot, IsNew] =
        InCallers.try_emplace({&Outer, &Value}, Excess{Outcome::Unseen});
    Excess &Worst = Slot->second;
    for (const SizeUse &Use :
         IsNew ? ArrayRef(Outer.SizeUses) : ArrayRef<SizeUse>())
      if (Use.As == Kind::Narrowed && Worst.Result != Outcome::Fails &&
          blamed(Use).Text == &Value)
        if (Excess Found = judge(Outer, Use, Purpose::Excuse);
            Found.Result > Worst.Result)
          Worst = std::move(Found);
    return Worst;
  }

  void consider(const Run &In, const SizeUse &Use) {
    const Spelled Value = blamed(Use);
    const ParmVarDecl *Parameter = forwarded(*Value.Text);
    if (Confirmed.contains(Value.Text) || !Ctx.Seen.Code.functionOf(Use.At) ||
        (Parameter && isFromPack(*Parameter)) ||
        Ctx.Seen.Libraries.contains(
            Ctx.Seen.Context.getFullLoc(Use.At->getExprLoc()).getSpellingLoc()))
      return;
    // The same value, narrowed again in the same function, is the same cause.
    const Int &Core = Use.Size->core();
    const SourceLocation Place = Ctx.placeOf(*Value.Text);
    const Name Key{Ctx.IsSilenced(Place, Problem::TotalNarrowed)
                       ? Place
                       : Value.Where->outsideLambdas().Function->getLocation(),
                   Ctx.Text.text(Core.Source ? *Core.Source : *Value.Text)};
    // Another instantiation adds nothing to the verdict, only to the fix.
    if (auto *Earlier = Causes.find(Key);
        Earlier != Causes.end() &&
        llvm::any_of(llvm::make_second_range(Earlier->second.Cuts),
                     [&](const Expr *Each) {
                       return Each->getSourceRange() ==
                              Value.Text->getSourceRange();
                     })) {
      Confirmed.insert(Value.Text);
      Earlier->second.Cuts.emplace_back(Use.At, Value.Text);
      return;
    }
    const bool IsTotal = isComputedTotal(*Use.Size) || isUsedAsTotal(In, Use);
    if (IsTotal)
      Asked.insert(Value.Text);
    // A caller that passes a constant answers the question too.
    if (Asked.contains(Value.Text) || Ctx.Strict)
      Verdicts.add(
          *Value.Text, In, [this, &In, &Use] { return doubtIn(In, Use); },
          Problem::NarrowingUndecided,
          ValueCut{{{Use.At, Value.Text}}, limitOf(Use)});
    if (!IsTotal && !Ctx.Strict)
      return;
    const Excess Found = judge(In, Use, Purpose::Finding);
    const Run *Outermost =
        Found.Result != Outcome::Fails
            ? nullptr
            : Ctx.exposure(In, {.Blind = false, .OpenToOtherFiles = true},
                           [&](const Run &Outer) {
                             return worstIn(Outer, *Value.Text).Result;
                           });
    if (!Outermost)
      return;
    Confirmed.insert(Value.Text);
    Cause &Entry = Causes[Key];
    const std::string From =
        Outermost == &In ? "" : worstIn(*Outermost, *Value.Text).From;
    if (!Entry.First)
      Entry = {&Use, IsTotal, From.empty() ? Found.From : From};
    Entry.Cuts.emplace_back(Use.At, Value.Text);
  }

  /// As for products: the same function, or the same value in a run.
  void noteSources() {
    llvm::DenseMap<const Expr *, Cause *> CauseOf;
    for (Cause &Each : llvm::make_second_range(Causes)) {
      Each.Sources.emplace_back(blamed(*Each.First).Where->identity(), nullptr);
      for (const Expr *Value : llvm::make_second_range(Each.Cuts))
        CauseOf[Value] = &Each;
    }
    for (const Run &In : Ctx.Seen.Runs)
      for (const SizeUse &Use : In.SizeUses)
        if (Cause *Each = Use.As == Kind::Narrowed
                              ? CauseOf.lookup(blamed(Use).Text)
                              : nullptr)
          Each->Sources.emplace_back(&In, Use.Size->Number.node());
  }

  void report(const Cause &Found) {
    const Expr &Value = *Found.Cuts[0].second;
    Finding New{Found.IsTotal ? Problem::TotalNarrowed : Problem::ValueNarrowed,
                Ctx.placeOf(Value),
                {Ctx.Text.text(Value), std::to_string(Found.First->Size->Bits)},
                Found.From};
    New.Sources = Found.Sources;

    ValueCut Cuts{{}, limitOf(*Found.First)};
    llvm::DenseSet<SourceLocation> Places{New.Place};
    for (const auto &[Each, Blamed] : Found.Cuts) {
      Cuts.Cuts.push_back({Each, Blamed});
      if (const SourceLocation Place = Ctx.placeOf(*Blamed);
          Places.insert(Place).second)
        New.Notes.push_back({Place, Evidence::AlsoNarrowed});
    }
    New.Facts = std::move(Cuts);
    Ctx.report(std::move(New));
  }

  RuleContext &Ctx;
  SiteSurvey Verdicts;
  /// Fields that are the length of an allocation or a copy, in any function.
  llvm::DenseSet<const ValueDecl *> LengthFields;
  llvm::DenseSet<const Expr *> Asked, Confirmed;
  std::map<const Run *, Totals> TotalsByRun;
  std::map<std::pair<const Run *, const Expr *>, Excess> InCallers;
  using Name = std::pair<SourceLocation, std::string>;
  llvm::MapVector<Name, Cause, std::map<Name, unsigned>> Causes;
};

} // namespace

void judgeNarrowings(RuleContext &Ctx) { NarrowingRule(Ctx).run(); }

} // namespace cuda_tidy::rules
