#include "rules/size/NarrowingRecords.h"

#include "llvm/ADT/MapVector.h"

namespace cuda_tidy::rules {

using domain::SizeUse;

/// Whether the user can be told of a cut where it is blamed.
static bool isReportable(const SizeUse &Narrowed, const ir::Node &Value) {
  const ir::Variable *Parameter = forwarded(Value);
  return Narrowed.At->In && !(Parameter && Parameter->IsFromPack) &&
         !Narrowed.At->extent().InLibraryMacro;
}

/// Of equal outcomes, the first gives the example.
static void keepWorse(Excess &Worst, std::optional<LimitQuestion> &Asked) {
  const Outcome Result =
      Asked ? Asked->outcome(Purpose::Excuse) : Outcome::Safe;
  if (worse(Result, Worst.Result) != Worst.Result)
    Worst = Asked ? Asked->excess(Purpose::Excuse) : Excess{Result};
}

/// Fills the table of one trace.
class NarrowingRecords::Visit {
public:
  Visit(NarrowingRecords &All, const FunctionTrace &In)
      : All(All), In(In), Survey(All.Ctx, In), Into(All.ByRoot[In.Root]) {}

  void run(llvm::ArrayRef<std::pair<const SizeUse *, Spelled>> Cuts) {
    // The root's own cuts come first, as they do when findings are chosen.
    for (const bool OwnFunction : {true, false})
      for (const auto &[Use, Value] : Cuts)
        if ((Value.Where->Depth == 0) == OwnFunction)
          add(*Use, Value);
    for (auto &[Value, State] : States)
      finish(*Value, State);
  }

private:
  struct ValueState {
    /// Set if the value failed in an earlier trace, so that it is wanted.
    std::optional<Excess> Worst;
    bool Fails = false, AllProven = true;
    llvm::SmallVector<const ir::Node *, 1> Conversions;
  };
  /// The same for the instantiations of a cut that have the same types.
  using TwinKey = std::tuple<ir::Place, const ir::Type *, Integer>;

  static TwinKey twinKeyOf(const CutRecord &Cut) {
    return {Cut.Value->extent().MainToken, Cut.Value->Type, Cut.Limit};
  }

  CutRecord describe(const SizeUse &Use, Spelled Value) const {
    const ir::Node *Origin = Use.By == domain::Bottleneck::Conversion
                                 ? Use.Size->core().Source
                                 : nullptr;
    return {.Conversion = Use.At,
            .Value = Value.Text,
            .Origin = Origin ? Origin : Value.Text,
            .Function = Value.Where->identity(),
            .IsInRoot = Value.Where->Depth == 0,
            .Position = static_cast<size_t>(&Use - In.SizeUses.data()),
            .Bits = Use.Size->Bits,
            .Limit = Use.Limit,
            .By = Use.By,
            .Grid = Use.Grid ? *Use.Grid : domain::CappedGrid()};
  }

  void add(const SizeUse &Use, Spelled Value) {
    const auto [Slot, IsNew] = States.try_emplace(Value.Text);
    ValueState &State = Slot->second;
    if (IsNew && All.History.hasFailed(*Value.Text))
      State.Worst.emplace();
    State.Conversions.push_back(Use.At);

    CutRecord Cut = describe(Use, Value);
    const bool IsReportable = isReportable(Use, *Value.Text);
    if (IsReportable) {
      Cut.IsTotal = Survey.WholeSizes.isTotal(Use);
      Cut.Field = Survey.WholeSizes.fieldOf(Use);
      if (mayGetWarning(Cut))
        All.MayBeSites.insert(Cut.Value);
    }
    if (All.History.isProven(*Value.Text, *Value.Where, Use)) {
      std::optional<LimitQuestion> None;
      if (State.Worst)
        keepWorse(*State.Worst, None);
      Cut.IsDoubtKnown = true;
    } else if (!copyFailingTwin(Cut, State)) {
      ask(Use, IsReportable, Cut, State);
    }
    if (IsReportable)
      Into.Cuts.push_back(std::move(Cut));
  }

  bool mayGetWarning(const CutRecord &Cut) const {
    return Cut.IsTotal || Cut.Field || All.Ctx.Strict;
  }

  /// A dispatcher comes to hundreds of instantiations of one function. Once one
  /// of them fails, the others are taken to fail as it does.
  bool copyFailingTwin(CutRecord &Cut, ValueState &State) {
    const auto Found = FailingTwins.find(twinKeyOf(Cut));
    if (Found == FailingTwins.end())
      return false;
    const CutRecord &Twin = Into.Cuts[Found->second];
    Cut.Failure = Twin.Failure;
    Cut.IsDoubtKnown = Twin.IsDoubtKnown;
    Cut.Why = Twin.Why;
    State.Fails = true;
    State.AllProven = false;
    if (State.Worst && State.Worst->Result != Outcome::Fails)
      State.Worst = {Outcome::Fails, *Twin.Failure};
    return true;
  }

  void ask(const SizeUse &Use, bool IsReportable, CutRecord &Cut,
           ValueState &State) {
    const ir::Node &Value = *Cut.Value;
    const auto NeedsDoubt = [&](Outcome There) {
      return IsReportable && All.Ctx.wantsSites() &&
             All.MayBeSites.contains(&Value) &&
             All.History.needsDoubt(Value, *In.Root, There);
    };
    const bool MayWarn = IsReportable && mayGetWarning(Cut);
    const bool MayExcuse = State.Worst && State.Worst->Result != Outcome::Fails;
    if (!MayWarn && !MayExcuse && !NeedsDoubt(Outcome::Safe)) {
      State.AllProven = false;
      return;
    }

    std::optional<LimitQuestion> Asked = Survey.ask(Use);
    if (MayExcuse)
      keepWorse(*State.Worst, Asked);
    if (MayWarn && Asked &&
        Asked->outcome(Purpose::Finding) == Outcome::Fails) {
      Cut.Failure = std::make_shared<WrapExample>(
          *Asked->excess(Purpose::Finding).Example);
      State.Fails = true;
    }
    // Without its field, a failure may get no warning and leave a doubt.
    const bool FailsAsSite = Cut.Failure && (Cut.IsTotal || All.Ctx.Strict);
    if (FailsAsSite)
      FailingTwins.try_emplace(twinKeyOf(Cut), Into.Cuts.size());
    if (NeedsDoubt(FailsAsSite ? Outcome::Fails : Outcome::Safe))
      findDoubt(Use, Asked, Cut);
    State.AllProven &=
        !Cut.Why && (!Asked || Asked->isProven(Purpose::Finding));
  }

  /// The worst verdict at a place stands, so one twin's doubt serves for all.
  void findDoubt(const SizeUse &Use, std::optional<LimitQuestion> &Asked,
                 CutRecord &Cut) {
    auto &Shared = DoubtsOfTwins[twinKeyOf(Cut)];
    if (!Shared)
      if (std::optional<Doubt> Why = Survey.doubtAbout(Use, Asked))
        Shared = std::make_shared<Doubt>(std::move(*Why));
    Cut.IsDoubtKnown = true;
    Cut.Why = Shared;
    All.History.noteDoubt(*Cut.Value, *In.Root, Cut.Why != nullptr);
  }

  void finish(const ir::Node &Value, ValueState &State) {
    if (State.Fails || (State.Worst && State.Worst->Result != Outcome::Safe))
      All.History.askCallers(Value, *In.Root);
    Into.Worst[&Value] = State.Worst
                             ? std::make_shared<Excess>(std::move(*State.Worst))
                             : nullptr;
    if (State.Fails)
      All.History.markFailed(Value);
    if (State.AllProven && All.History.showsAllUses(In, Value))
      for (const ir::Node *Conversion : State.Conversions)
        All.History.markProven(Value, *Conversion, *In.Root);
  }

  NarrowingRecords &All;
  const FunctionTrace &In;
  NarrowingSurvey Survey;
  Table &Into;
  llvm::MapVector<const ir::Node *, ValueState> States;
  /// Positions in Into.Cuts.
  std::map<TwinKey, size_t> FailingTwins;
  std::map<TwinKey, std::shared_ptr<Doubt>> DoubtsOfTwins;
};

void NarrowingRecords::add(const FunctionTrace &In) {
  std::vector<std::pair<const SizeUse *, Spelled>> Cuts;
  std::vector<SharedValues::SiteValue> CutValues;
  for (const SizeUse &Use : In.SizeUses) {
    if (const ir::Declaration *Field = lengthFieldOf(In, Use))
      LengthFields.insert(Field);
    if (Use.As == SizeUse::Kind::Narrowed) {
      Cuts.emplace_back(&Use, blamedFor(Use));
      CutValues.emplace_back(Cuts.back().second.Text, Use.Size->Number);
    }
  }
  if (Cuts.empty())
    return;
  Values.note(*In.Root, CutValues);
  Visit(*this, In).run(Cuts);
}

NarrowingSurvey &NarrowingRecords::askAgain(const ir::Function &In) {
  return Repeated.try_emplace(&In, Ctx, *Ctx.Traces.traceOf(In)).first->second;
}

Excess NarrowingRecords::worstIn(const ir::Function &In,
                                 const ir::Node &Value) {
  auto &WorstByValue = ByRoot[&In].Worst;
  const auto Found = WorstByValue.find(&Value);
  if (Found == WorstByValue.end())
    return {Outcome::NotReached};
  if (Found->second)
    return *Found->second;

  // In a recursion, a caller is visited before the value is seen to fail.
  NarrowingSurvey &Survey = askAgain(In);
  Excess Worst;
  for (const SizeUse &Use : Survey.In.SizeUses)
    if (Use.As == SizeUse::Kind::Narrowed && Worst.Result != Outcome::Fails &&
        blamedFor(Use).Text == &Value) {
      std::optional<LimitQuestion> Asked = Survey.ask(Use);
      keepWorse(Worst, Asked);
    }
  Found->second = std::make_shared<Excess>(Worst);
  return Worst;
}

std::optional<Doubt> NarrowingRecords::doubtAbout(const ir::Function &In,
                                                  const CutRecord &Cut) {
  if (Cut.IsDoubtKnown)
    return Cut.Why ? std::optional(*Cut.Why) : std::nullopt;
  // It turned out to be a site only in a later trace.
  NarrowingSurvey &Survey = askAgain(In);
  const std::vector<SizeUse> &Uses = Survey.In.SizeUses;
  // A second run has less of the unit's budget, and may take another course.
  if (Cut.Position >= Uses.size() || Uses[Cut.Position].At != Cut.Conversion ||
      Uses[Cut.Position].As != SizeUse::Kind::Narrowed)
    return Doubt{Doubt::Kind::Budget, &In};
  std::optional<LimitQuestion> Asked = Survey.ask(Uses[Cut.Position]);
  return Survey.doubtAbout(Uses[Cut.Position], Asked);
}

} // namespace cuda_tidy::rules
