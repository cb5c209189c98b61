// Reports tensors that are used as dense memory and may not be: one warning for
// each tensor in each function, unless all callers in the file see to it.

#include "rules/Rules.h"
#include "rules/Sites.h"
#include "rules/view/Copies.h"
#include "rules/view/Names.h"
#include "rules/view/Pitch.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cuda_tidy::rules {
namespace {

using How = Tensor::Made;

void forEachTensorUse(const Run &In,
                      llvm::function_ref<void(const UsedTensor &)> Visit) {
  for (const MemoryUse &Use : In.MemoryUses)
    for (const MemoryUse::Operand &Each : Use.Operands)
      if (Each.Address->Region->Of)
        Visit({&In, &Use, &Each});
}

class ViewRule {
public:
  explicit ViewRule(RuleContext &Ctx) : Ctx(Ctx) {}

  void run() {
    for (const bool OwnFunction : {true, false})
      for (const Run &In : Ctx.Seen.Runs)
        forEachTensorUse(In, [&](const UsedTensor &Used) {
          if ((Used.region().Where->Depth == 0) == OwnFunction)
            consider(Used);
        });
    for (const Run &In : Ctx.Seen.Runs) {
      for (const analysis::TensorEvent &Discard : In.Discards)
        if (Discard.Where->Depth == 0)
          reportDiscard(In, Discard);
      for (const MemoryUse &Use : In.MemoryUses)
        for (const MemoryUse::Operand &Each : Use.Operands)
          judgePitch(Ctx, In, Use, Each);
    }
    for (Cause &Each : llvm::make_second_range(Causes))
      adoptFollower(Each);
    for (const Cause &Each : llvm::make_second_range(Causes))
      if (!Each.Absorbed)
        report(Each);
    if (Ctx.wantsSites())
      settleSites();
  }

private:
  struct Cause {
    Mismatch First;
    std::vector<UsedTensor> Uses;
    std::vector<const Tensor *> Followers;
    std::vector<Note> Notes;
    bool Absorbed = false, IsSilenced = false;
  };

  const Mismatch &layoutOf(const UsedTensor &Used) {
    const auto [Slot, IsNew] = Layouts.try_emplace(Used.Operand);
    if (IsNew)
      Slot->second = judgeLayout(Ctx, Used);
    return Slot->second;
  }

  std::optional<Doubt> doubtIn(const UsedTensor &Used) {
    const Mismatch &Found = layoutOf(Used);
    if (Found.Result == Outcome::Safe && Found.IsProven)
      return std::nullopt;
    if (Found.IsBeyondProver)
      return Doubt{Doubt::Kind::ProverLimit};
    return doubtAbout(Ctx, *Used.In, Used.Use->Known, Used.tensor(),
                      tensorName(Ctx, Used.region()));
  }

  void settleSites() {
    SiteSurvey Sites(Ctx);
    for (const Expr *Site : llvm::make_first_range(Confirmed))
      Sites.markFailing(*Site);
    for (const Run &In : Ctx.Seen.Runs)
      forEachTensorUse(In, [&](const UsedTensor &Used) {
        Sites.add(
            *Used.region().Site, In, [this, Used] { return doubtIn(Used); },
            breakingView(Used.tensor()) ? Problem::ViewUndecided
                                        : Problem::LayoutUndecided);
      });
    Sites.addUnreached(
        [](const auto &Known) {
          return Known.Function && Known.Function->Does == kb::Effect::Data;
        },
        Problem::LayoutUndecided);
    Sites.finish();
  }

  bool isExposed(const UsedTensor &Used,
                 llvm::function_ref<Outcome(const UsedTensor &)> Judged) {
    return Ctx.exposure(*Used.In,
                        {.Blind = !Ctx.Strict, .OpenToOtherFiles = false},
                        [&](const Run &Outer) {
                          Outcome Worst = Outcome::Unseen;
                          forEachTensorUse(Outer, [&](const UsedTensor &There) {
                            if (There.region().Site == Used.region().Site &&
                                Worst != Outcome::Fails)
                              Worst = std::max(Worst, Judged(There));
                          });
                          return Worst;
                        });
  }

  void consider(const UsedTensor &Used) {
    const analysis::Buffer &Region = Used.region();
    // A view that a caller is seen to pass says more than a missing check.
    const bool IsView = breakingView(Used.tensor());
    if (const auto Earlier = Confirmed.find(Region.Site);
        Earlier != Confirmed.end() && Region.Where->Depth > 0 &&
        (Earlier->second || !IsView)) {
      if (Used.tensor().How == How::Like &&
          layoutOf(Used).Result == Outcome::Fails)
        FailingInCallers[Region.Site].push_back(Used);
      return;
    }
    if (std::optional<Finding> Misuse = judgeCopyUse(Ctx, Used);
        Misuse && isExposed(Used, [&](const UsedTensor &There) {
          return judgeCopyUse(Ctx, There) ? Outcome::Fails : Outcome::Safe;
        })) {
      Confirmed[Region.Site] = true;
      return Ctx.report(std::move(*Misuse));
    }
    const Mismatch Found = layoutOf(Used);
    if (Found.Result != Outcome::Fails ||
        !isExposed(Used, [&](const UsedTensor &There) {
          return layoutOf(There).Result;
        }))
      return;
    Confirmed[Region.Site] |= IsView;
    const SourceLocation Place = Ctx.placeOf(*Region.Site);
    const bool IsSilenced = Ctx.IsSilenced(Place, classify({Found, {Used}}));
    Cause &Entry = Causes[{
        IsSilenced ? Place
                   : Region.Where->outsideLambdas().Function->getLocation(),
        tensorName(Ctx, Region)}];
    if (IsView && Region.Where->Depth > 0 && !Entry.Uses.empty() &&
        !breakingView(Entry.Uses[0].tensor()))
      Entry.Uses.clear();
    if (Entry.Uses.empty())
      Entry.First = Found;
    Entry.Uses.push_back(Used);
    Entry.IsSilenced = IsSilenced;
  }

  void reportDiscard(const Run &In, const analysis::TensorEvent &Discard) {
    std::optional<Finding> New = judgeDiscard(Ctx, In, Discard);
    for (Cause &Each : llvm::make_second_range(Causes))
      if (Each.Uses[0].tensor().descendsFrom(*Discard.Subject->Parent) &&
          !breakingView(Each.Uses[0].tensor())) {
        Each.Absorbed = true;
        New->Notes.push_back({Ctx.placeOf(*Each.Uses[0].region().Site),
                              Evidence::PointerTaken,
                              {tensorName(Ctx, Each.Uses[0].region())}});
      }
    Ctx.report(std::move(*New));
  }

  /// A tensor allocated like a strided one has the same cause as that one.
  void adoptFollower(Cause &Follower) {
    const Tensor &Like = Follower.Uses[0].tensor();
    if (Like.How != How::Like || Follower.Absorbed || Follower.IsSilenced)
      return;
    for (Cause &Each : llvm::make_second_range(Causes))
      if (&Each.Uses[0].tensor() == Like.Parent &&
          Like.Parent->How == How::Input && !Each.Absorbed &&
          !Each.IsSilenced) {
        Each.Followers.push_back(&Like);
        Each.Notes.push_back({Ctx.placeOf(*Follower.Uses[0].region().Site),
                              Evidence::SameLayout,
                              {tensorName(Ctx, Follower.Uses[0].region())}});
        Follower.Absorbed = true;
        return;
      }
  }

  static bool hasDenseCopy(const Run &In, const Tensor &Subject) {
    return llvm::any_of(In.Geometry->all(), [&](const Tensor *Each) {
      return Each->How == How::DenseCopy && Each->Parent == &Subject;
    });
  }

  Problem classify(const Cause &Found) const {
    const UsedTensor &Used = Found.Uses[0];
    const Tensor &Subject = Used.tensor();
    // A conversion makes a dense copy, unless there turns out to be nothing to
    // convert.
    if (Subject.How == How::Convert)
      return Problem::LayoutUnchecked;
    if (breakingView(Subject))
      return Problem::ViewUsedDense;
    // Libraries with byte strides mostly keep rows dense by convention.
    if (Found.First.SomeStridePassed)
      return Subject.Type->ByteStrides ? Problem::StrideUnchecked
                                       : Problem::StrideNotPassed;
    if (copyInScope(Ctx, Used))
      return Problem::OriginalInPlaceOfCopy;
    if (Subject.How == How::Fresh ||
        (Subject.How == How::Like && hasDenseCopy(*Used.In, *Subject.Parent)))
      return Problem::LayoutInherited;
    return Problem::LayoutUnchecked;
  }

  void report(const Cause &Found) {
    const UsedTensor &Used = Found.Uses[0];
    const Tensor &Subject = Used.tensor();
    const Tensor *View = breakingView(Subject);
    const auto *Operation = View ? dyn_cast<CallExpr>(View->Site) : nullptr;
    Finding New{
        classify(Found),
        Ctx.placeOf(*Used.region().Site),
        {tensorName(Ctx, Used.region()),
         Operation && Operation->getDirectCallee()
             ? Operation->getDirectCallee()->getNameAsString()
             : "operator",
         std::to_string(Subject.Type->InnermostFirst && Found.First.Rank > 0
                            ? Found.First.Rank - 1 - Found.First.Dimension
                            : Found.First.Dimension)},
        Found.First.Example,
        Found.Notes};
    if (View || Subject.How == How::Like || Subject.How == How::Fresh)
      New.Notes.push_back({Ctx.placeOf(*(View ? View : &Subject)->Site),
                           View ? Evidence::ViewMade : Evidence::LayoutChosen});
    llvm::DenseSet<SourceLocation> Places{New.Place};
    for (const UsedTensor &Each : Found.Uses)
      if (const SourceLocation Place = Ctx.placeOf(*Each.region().Site);
          Places.insert(Place).second)
        New.Notes.push_back({Place, Evidence::PointerTaken, {New.Details[0]}});
    if (const Expr *Use = Used.Use->At; Use && !Ctx.covers(*Use, New.Place))
      New.Notes.push_back({Ctx.placeOf(*Use), Evidence::DenseUse});
    if (const Int *Step = Used.Operand->RowStep;
        Step && Step->Source && Used.Use->By == MemoryUse::Kind::Blas &&
        Ctx.covers(*Used.Use->At, Ctx.placeOf(*Step->Source)))
      New.Notes.push_back(
          {Ctx.placeOf(*Step->Source), Evidence::RowStep, {New.Details[0]}});
    New.Facts = LayoutMismatch{Found.Uses, Found.First, Found.Followers,
                               FailingInCallers.lookup(Used.region().Site)};
    // The function does not check its tensors.
    if (New.Is == Problem::LayoutUnchecked ||
        New.Is == Problem::StrideUnchecked)
      New.Sources.emplace_back(Used.region().Where->identity(), nullptr);
    Ctx.report(std::move(New));
  }

  RuleContext &Ctx;
  llvm::DenseMap<const MemoryUse::Operand *, Mismatch> Layouts;
  /// For each place that takes a pointer, whether the cause is known.
  llvm::DenseMap<const Expr *, bool> Confirmed;
  /// For such a place, the new tensors that callers bring there.
  llvm::DenseMap<const Expr *, std::vector<UsedTensor>> FailingInCallers;
  using Name = std::pair<SourceLocation, std::string>;
  llvm::MapVector<Name, Cause, std::map<Name, unsigned>> Causes;
};

} // namespace

void judgeViews(RuleContext &Ctx) { ViewRule(Ctx).run(); }

} // namespace cuda_tidy::rules
