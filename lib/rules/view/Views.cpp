// Reports tensors that are used as dense memory and may not be: one warning for
// each tensor in each function, unless all its callers see to it.

#include "domain/Thresholds.h"
#include "rules/CallerPolicy.h"
#include "rules/Rules.h"
#include "rules/Sites.h"
#include "rules/view/Copies.h"
#include "rules/view/Members.h"
#include "rules/view/Names.h"
#include "rules/view/PaddedObjects.h"
#include "rules/view/Pitch.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cuda_tidy::rules {
namespace {

using How = Tensor::Derivation;
using Status = Mismatch::Status;

void forEachTensorUse(const FunctionTrace &In,
                      function_ref<void(const UsedTensor &)> Visit) {
  for (const MemoryUse &Use : In.MemoryUses)
    for (const MemoryUse::Operand &Each : Use.Operands)
      if (Each.Address->Region->Of)
        Visit({&In, &Use, &Each});
}

Outcome outcomeOf(const Mismatch &Found) {
  if (Found.fails())
    return Outcome::Fails;
  return Found.Result == Status::DependsOnUnknown ? Outcome::DependsOnUnknown
                                                  : Outcome::Safe;
}

class ViewRule {
public:
  explicit ViewRule(RuleContext &Ctx)
      : Ctx(Ctx), Traces(Ctx.Traces.tracesAbout(analysis::Topic::View).vec()) {
    for (const FunctionTrace *In : Traces) {
      forEachTensorUse(*In, [&](const UsedTensor &Used) {
        UsesAt[{In->Root, Used.region().Site}].push_back(Used);
        if (Used.region().Where->Depth > 0)
          UsesInCallers[Used.region().Site].push_back(Used);
      });
      for (const Tensor *Each : In->Geometry.all())
        if (Each->How == How::DenseCopy)
          Copied.insert(Each->Parent);
    }
  }

  void run() {
    for (const bool OwnFunction : {true, false})
      for (const FunctionTrace *In : Traces)
        forEachTensorUse(*In, [&](const UsedTensor &Used) {
          if ((Used.region().Where->Depth == 0) == OwnFunction)
            consider(Used);
        });
    for (const FunctionTrace *In : Traces)
      considerMembers(*In);
    indexCauses();
    for (const FunctionTrace *In : Traces) {
      for (const domain::TensorEvent &Discard : In->Discards)
        if (Discard.Where->Depth == 0)
          reportDiscard(*In, Discard);
      for (const MemoryUse &Use : In->MemoryUses)
        for (const MemoryUse::Operand &Each : Use.Operands)
          judgePitch(Ctx, *In, Use, Each);
      judgeFlatUses(Ctx, *In);
    }
    for (Cause &Each : make_second_range(Causes))
      adoptFollower(Each);
    for (const Cause &Each : make_second_range(Causes))
      if (!Each.Absorbed)
        report(Each);
    if (Ctx.wantsSites())
      settleSites();
  }

private:
  /// The failing uses of one tensor in one function.
  struct Cause {
    Mismatch First;
    std::vector<UsedTensor> Uses;
    const Frame *Way = nullptr;
    std::vector<const Tensor *> Followers;
    std::vector<Note> Notes;
    /// It is reported as a note of another finding.
    bool Absorbed = false;
    bool IsSilenced = false;
  };

  const Mismatch &layoutOf(const UsedTensor &Used) {
    const auto [Slot, IsNew] = Layouts.try_emplace(Used.Operand);
    if (IsNew)
      Slot->second = judgeLayout(Ctx, Used);
    return Slot->second;
  }

  std::optional<Doubt> doubtIn(const UsedTensor &Used) {
    const Mismatch &Found = layoutOf(Used);
    if (Found.Result == Status::Proven)
      return std::nullopt;
    if (Found.Result == Status::BeyondProver)
      return Doubt{Doubt::Kind::ProverLimit};
    return doubtAbout(Ctx.Traces, *Used.In, Used.Use->Path, Used.tensor(),
                      tensorName(Used.region()));
  }

  void settleSites() {
    SiteSurvey Sites(Ctx);
    for (const ir::Node *Site : make_first_range(Confirmed))
      Sites.markFailing(*Site);
    for (const FunctionTrace *In : Traces)
      forEachTensorUse(*In, [&](const UsedTensor &Used) {
        const ir::Node &Site = *Used.region().Site;
        Sites.add(
            Site, *In->Root, [this, Used] { return doubtIn(Used); },
            Used.tensor().breakingView() ? ViewProblem::ViewUndecided
                                         : ViewProblem::LayoutUndecided,
            UnprovenLayout{&Site});
      });
    Sites.addUnreached(
        [](const models::Library::Contract &Callee) {
          return Callee.does(kb::Effect::Data);
        },
        ViewProblem::LayoutUndecided,
        [](const ir::Node &Site) -> Verdict { return UnprovenLayout{&Site}; });
    Sites.finish();
  }

  /// For a use that fails in its trace: the frame in which the outermost caller
  /// that leaves it failing comes to it. Null if the callers excuse it.
  const Frame *
  failsDespiteCallers(const UsedTensor &Used,
                      function_ref<Outcome(const UsedTensor &)> Judge) {
    const ir::Node &Site = *Used.region().Site;
    const auto OutcomeIn = [&](const ir::Function &Caller) {
      Outcome Worst = Outcome::NotReached;
      for (const UsedTensor &There : UsesAt.lookup({&Caller, &Site}))
        if (Worst != Outcome::Fails)
          Worst = worse(Worst, Judge(There));
      return Worst;
    };
    const ir::Function *Outermost = outermostFailingCaller(
        Ctx.Traces, Site, *Used.In->Root,
        {.UnknownArgumentsExcuse = !Ctx.Strict, .WantsAllCallers = true},
        OutcomeIn);
    if (Outermost && Outermost != Used.In->Root)
      for (const UsedTensor &There : UsesAt.lookup({Outermost, &Site}))
        if (Judge(There) != Outcome::Safe)
          return There.region().Where;
    return Outermost ? Used.region().Where : nullptr;
  }

  void consider(const UsedTensor &Used) {
    const domain::Buffer &Region = Used.region();
    // A view that a caller is seen to pass says more than a missing check.
    const bool IsView = Used.tensor().breakingView();
    if (const auto Earlier = Confirmed.find(Region.Site);
        Earlier != Confirmed.end() && Region.Where->Depth > 0 &&
        (Earlier->second || !IsView)) {
      if (Used.tensor().How == How::Like && layoutOf(Used).fails())
        FailingInCallers[Region.Site].push_back(Used);
      return;
    }
    if (std::optional<Finding> Misuse = judgeCopyUse(Ctx, Used))
      if (const Frame *Way =
              failsDespiteCallers(Used, [&](const UsedTensor &There) {
                return judgeCopyUse(Ctx, There) ? Outcome::Fails
                                                : Outcome::Safe;
              })) {
        Confirmed[Region.Site] = true;
        Misuse->Subject = tensorName(Region);
        Misuse->addCalls(*Region.Site, Way->calls());
        return Ctx.report(std::move(*Misuse));
      }
    const Mismatch Found = layoutOf(Used);
    const Frame *Way =
        Found.fails() && !isUndoneByWriters(Used)
            ? failsDespiteCallers(Used,
                                  [&](const UsedTensor &There) {
                                    return outcomeOf(layoutOf(There));
                                  })
            : nullptr;
    if (!Way)
      return;
    Confirmed[Region.Site] |= IsView;
    const ir::Place Place = Region.Site->place();
    const bool IsSilenced = Ctx.IsSilenced(Place, classify({Found, {Used}}));
    Cause &Entry = Causes[{IsSilenced ? Place : Region.Where->identity(),
                           tensorName(Region)}];
    if (IsView && Region.Where->Depth > 0 && !Entry.Uses.empty() &&
        !Entry.Uses[0].tensor().breakingView())
      Entry.Uses.clear();
    if (Entry.Uses.empty()) {
      Entry.First = Found;
      Entry.Way = Way;
      // The example has to pass that caller's checks.
      for (const UsedTensor &There : UsesInCallers[Region.Site])
        if (There.region().Where == Way && !IsView && layoutOf(There).fails() &&
            There.tensor().How == How::Input)
          Entry.First.Example = layoutOf(There).Example;
    }
    Entry.Uses.push_back(Used);
    Entry.IsSilenced = IsSilenced;
  }

  /// A member may be stored transposed, and be turned back for its use.
  bool isUndoneByWriters(const UsedTensor &Used) {
    const ir::Variable *Field = memberBehind(Used.tensor());
    const Tensor *View = Used.tensor().breakingView();
    if (!Field || !View || !View->isPermutation() || writerOf(*Used.In))
      return false;
    Outcome Worst = Outcome::NotReached;
    for (const FunctionTrace *In : runAfterWriters(Ctx, *Used.In->Root, Field))
      forEachTensorUse(*In, [&](const UsedTensor &There) {
        if (There.region().Site == Used.region().Site)
          Worst = worse(Worst, outcomeOf(layoutOf(There)));
      });
    return Worst == Outcome::Safe;
  }

  /// A tensor that an object holds is as its writers leave it.
  void considerMembers(const FunctionTrace &Plain) {
    SmallSetVector<const ir::Variable *, 4> Fields;
    SmallPtrSet<const ir::Node *, 8> Open;
    forEachTensorUse(Plain, [&](const UsedTensor &Used) {
      if (const ir::Variable *Field = memberBehind(Used.tensor());
          Field && layoutOf(Used).Result == Status::DependsOnUnknown) {
        Fields.insert(Field);
        Open.insert(Used.region().Site);
      }
    });
    for (const FunctionTrace *In :
         runAfterWriters(Ctx, *Plain.Root, Fields.getArrayRef()))
      forEachTensorUse(*In, [&](const UsedTensor &Used) {
        if (Open.contains(Used.region().Site) &&
            !Confirmed.contains(Used.region().Site) && layoutOf(Used).fails())
          consider(Used);
      });
  }

  void indexCauses() {
    for (Cause &Each : make_second_range(Causes)) {
      const Tensor &Subject = Each.Uses[0].tensor();
      CausesOf[&Subject].push_back(&Each);
      if (!Subject.breakingView())
        for (const Tensor *At = &Subject; At; At = At->Parent)
          InheritingFrom[At].push_back(&Each);
    }
  }

  void reportDiscard(const FunctionTrace &In,
                     const domain::TensorEvent &Discard) {
    Finding New = judgeDiscard(In, Discard);
    for (Cause *Each : InheritingFrom[Discard.Subject->Parent]) {
      const domain::Buffer &Region = Each->Uses[0].region();
      Each->Absorbed = true;
      New.Notes.push_back({Region.Site->place(), UsedAsDense{Region.Receiver},
                           /*IsFault=*/true});
    }
    Ctx.report(std::move(New));
  }

  /// A tensor allocated like a strided one has the same cause as that one.
  void adoptFollower(Cause &Follower) {
    const domain::Buffer &Region = Follower.Uses[0].region();
    const Tensor &Like = *Region.Of;
    if (Like.How != How::Like || Follower.Absorbed || Follower.IsSilenced)
      return;
    for (Cause *Each : CausesOf[Like.Parent])
      if (Like.Parent->How == How::Input && !Each->Absorbed &&
          !Each->IsSilenced) {
        Each->Followers.push_back(&Like);
        Each->Notes.push_back({Region.Site->place(),
                               SameLayout{Region.Receiver}, /*IsFault=*/true});
        Follower.Absorbed = true;
        return;
      }
  }

  ViewProblem classify(const Cause &Found) const {
    const UsedTensor &Used = Found.Uses[0];
    const Tensor &Subject = Used.tensor();
    // A conversion makes a dense copy, unless there turns out to be nothing to
    // convert.
    if (Subject.How == How::Convert)
      return ViewProblem::LayoutUnchecked;
    if (Subject.breakingView())
      return ViewProblem::ViewUsedDense;
    if (Found.First.NeedsFewerDimensions)
      return ViewProblem::RankUnchecked;
    if (Found.First.SomeStridePassed)
      return Subject.Type->DenseRowsByConvention ? ViewProblem::StrideUnchecked
                                                 : ViewProblem::StrideNotPassed;
    if (copyInScope(Ctx, Used))
      return ViewProblem::OriginalInPlaceOfCopy;
    if (Subject.How == How::Fresh ||
        (Subject.How == How::Like && Copied.contains(Subject.Parent)))
      return ViewProblem::LayoutInherited;
    return ViewProblem::LayoutUnchecked;
  }

  /// Highest for a tensor that a caller is seen to pass on unchecked, and
  /// lowest for one that does not come from outside as it is.
  static unsigned directnessOf(const Cause &Found) {
    const Tensor *At = &Found.Uses[0].tensor();
    while (At->isView() || At->How == How::Convert)
      At = At->Parent;
    return At->How != How::Input ? 0 : Found.Way->Caller ? 2 : 1;
  }

  /// A check in one caller does not mend the others, so each is named.
  void noteOtherCallers(const Cause &Found, std::vector<Note> &Into) {
    const domain::Buffer &Region = Found.Uses[0].region();
    const auto Judge = [&](const UsedTensor &There) {
      return outcomeOf(layoutOf(There));
    };
    DenseSet<ir::Place> Shown;
    for (const ir::Node *Call : Found.Way->calls())
      Shown.insert(Call->place().inFile());
    for (const UsedTensor &There : UsesInCallers[Region.Site]) {
      const auto Calls = There.region().Where->calls();
      if (Calls.empty() || Shown.size() >= threshold::GatheredFindings ||
          Shown.contains(Calls[0]->place().inFile()) ||
          !layoutOf(There).fails() || !failsDespiteCallers(There, Judge))
        continue;
      Shown.insert(Calls[0]->place().inFile());
      Into.push_back({Calls[0]->place(), AlsoFailsInCall{Region.Receiver}});
    }
  }

  /// Such a peer is channels-last, or takes its layout from the tensor in a
  /// file that the fix cannot edit.
  bool hasUnlikePeer(const ir::Node &Site) {
    return any_of(UsesInCallers[&Site], [&](const UsedTensor &There) {
      return any_of(There.Use->Operands, [&](const MemoryUse::Operand &Each) {
        const Tensor *Peer = Each.Address->Region->Of;
        if (!Peer || Peer == &There.tensor() || Peer->Dense.isTrue())
          return false;
        return There.Use->Path.decides(Peer->ChannelsLast) == true ||
               (Peer->How == How::Like && Peer->Parent == &There.tensor() &&
                Peer->Site->IsImported);
      });
    });
  }

  void report(const Cause &Found) {
    const UsedTensor &Used = Found.Uses[0];
    const Tensor &Subject = Used.tensor();
    const Tensor *View = Subject.breakingView();
    const domain::Buffer &Region = Used.region();
    const ViewProblem Is = classify(Found);
    Finding New{Is, Region.Site->place(),
                LayoutMismatch{Found.Uses, Found.First, View, Found.Followers,
                               FailingInCallers.lookup(Region.Site),
                               hasUnlikePeer(*Region.Site)},
                Found.Notes};
    if (View)
      New.Notes.push_back({View->Site->place(), ViewStep::ViewCreated});
    else if (Subject.How == How::Like || Subject.How == How::Fresh)
      New.Notes.push_back({Subject.Site->place(), ViewStep::LayoutChosen});
    DenseSet<ir::Place> Places{New.At};
    for (const UsedTensor &Each : Found.Uses)
      if (const ir::Place Place = Each.region().Site->place();
          Places.insert(Place).second)
        New.Notes.push_back(
            {Place, UsedAsDense{Region.Receiver}, /*IsFault=*/true});
    if (const ir::Node *Use = Used.Use->At; Use && !Use->covers(New.At))
      New.Notes.push_back({Use->place(), ViewStep::PointerUsed});
    if (const Int *Step = Used.Operand->RowStep;
        Step && Step->Source && Used.Use->By == MemoryUse::Kind::Blas &&
        Used.Use->At->covers(Step->Source->place()))
      New.Notes.push_back(
          {Step->Source->place(), TakenForRowStep{Region.Receiver}});
    if (const ir::Function *Writer = writerOf(*Used.In))
      New.Notes.push_back({Writer->At, ViewStep::MemberStored});
    New.addCalls(*Region.Site, Found.Way->calls());
    noteOtherCallers(Found, New.Notes);
    New.Subject = tensorName(Region);
    New.Directness = directnessOf(Found);
    // All unchecked tensors of one function make one warning.
    if (Is == ViewProblem::LayoutUnchecked ||
        Is == ViewProblem::StrideUnchecked)
      New.Sources.push_back({Source::Kind::Function, Region.Where->identity()});
    Ctx.report(std::move(New));
  }

  RuleContext &Ctx;
  const std::vector<const FunctionTrace *> Traces;
  /// By the root of their trace, and the place that takes the pointer.
  DenseMap<std::pair<const ir::Function *, const ir::Node *>,
           SmallVector<UsedTensor, 1>>
      UsesAt;
  /// By that place alone, those that are reached through a call.
  DenseMap<const ir::Node *, SmallVector<UsedTensor, 1>> UsesInCallers;
  /// The tensors that have a dense copy.
  DenseSet<const Tensor *> Copied;
  DenseMap<const MemoryUse::Operand *, Mismatch> Layouts;
  /// For each place that takes a pointer and fails: whether a view or a copy is
  /// to blame, and not only a missing check.
  DenseMap<const ir::Node *, bool> Confirmed;
  /// For such a place, the new tensors that callers bring there.
  DenseMap<const ir::Node *, std::vector<UsedTensor>> FailingInCallers;
  using Name = std::pair<ir::Place, std::string>;
  MapVector<Name, Cause, std::map<Name, unsigned>> Causes;
  /// By their tensor, and by each tensor whose strides that one has.
  DenseMap<const Tensor *, SmallVector<Cause *, 1>> CausesOf, InheritingFrom;
};

} // namespace

void judgeViews(RuleContext &Ctx) { ViewRule(Ctx).run(); }

} // namespace cuda_tidy::rules
