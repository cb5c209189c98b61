#include "analysis/Analysis.h"

#include "analysis/FollowPlan.h"
#include "models/LibraryModels.h"

using namespace llvm;

namespace cuda_tidy::analysis {

static bool isAbout(const FunctionTrace &Trace, Topic What) {
  switch (What) {
  case Topic::Blas:
    return !Trace.BlasCalls.empty() || !Trace.AttributeMismatches.empty() ||
           any_of(Trace.Demands, std::mem_fn(&domain::Demand::EndsPath));
  case Topic::View:
    return !Trace.MemoryUses.empty() || !Trace.Discards.empty() ||
           !Trace.FlatUses.empty();
  case Topic::Size:
    return !Trace.SizeUses.empty();
  }
  llvm_unreachable("a topic is missing");
}

struct Analysis::Traces {
  struct Slot {
    /// Null before its first run, and after it is freed.
    std::unique_ptr<FunctionTrace> Trace;
    std::unique_ptr<TraceSummary> Summary;
    size_t Bytes = 0;
    unsigned WaitingSites = 0;
    bool IsKept = false;
    /// Some trace ran its body.
    bool IsFollowed = false;

    bool isAwaited() const {
      return WaitingSites > 0 && Summary->Steps <= threshold::AwaitedSteps;
    }
  };

  explicit Traces(Analysis &Owner)
      : Owner(Owner), Calls(Owner.Program, Owner.Libraries),
        Plan(Owner.Program, Calls, Owner.Libraries),
        Shared{Owner.Program, Owner.Libraries.Types,
               interp::ChangeFinder([&Owner](const ir::Function &Callee) {
                 return Owner.Libraries.writesArguments(Callee);
               }),
               [this](const ir::Function &Callee) {
                 return LiveBytes > threshold::KeptBytes && !Callee.isLambda()
                            ? interp::Priority::NotFollowed
                            : Plan.priorityOf(Callee,
                                              Slots[Callee.Id].isAwaited());
               },
               [this](const ir::Function &Callee) {
                 return Calls.isPlain(Callee) && !Callee.isLambda() &&
                        !Slots[Callee.Id].isAwaited();
               }},
        Slots(Owner.Code.Functions.size()) {}

  bool hasOwnTrace(const ir::Function &Function) const {
    return Owner.Program.isRoot(Function) || Slots[Function.Id].Summary;
  }

  const FunctionTrace &run(const ir::Function &Root) {
    Slot &Own = Slots[Root.Id];
    if (Own.Trace)
      return *Own.Trace;
    Own.Trace = models::makeTrace(Shared, Owner.Libraries, Root);
    const FunctionTrace &New = *Own.Trace;
    LiveBytes += Own.Bytes = New.Values.bytesTaken();
    if (!Calls.leadsTo(Root, Topic::Blas))
      Own.Trace->Demands.clear();
    Own.IsKept |= isAbout(New, Topic::Blas) || isAbout(New, Topic::View);
    Owner.HitTermLimit |= New.terms().hitLimit();
    if (!Own.Summary)
      Own.Summary = std::make_unique<TraceSummary>(New);
    for (const ir::Function *Each : New.Followed)
      Slots[Each->Id].IsFollowed = true;
    Owner.PointersTaken.insert(New.PointersTaken.begin(),
                               New.PointersTaken.end());
    for (const domain::Int *Product : make_first_range(New.Products))
      if (Product->Bits <= 32)
        Owner.RiskyProducts.insert(Product->Source);
    return New;
  }

  void release(const ir::Function &Root) {
    Slot &Own = Slots[Root.Id];
    if (Own.IsKept)
      return;
    Own.Trace.reset();
    LiveBytes -= std::exchange(Own.Bytes, 0);
  }

  /// Visits the roots that lead to a topic, and then the lambdas that they only
  /// store or return: code out of sight calls those. Visit runs each.
  void forEachRoot(ArrayRef<const ir::Function *> Functions, Topic What,
                   function_ref<void(const ir::Function &)> Visit) {
    SetVector<const ir::Function *> Lambdas;
    const auto Take = [&](const ir::Function &Root) {
      Visit(Root);
      for (const ir::Node *Lambda : Slots[Root.Id].Summary->Lambdas)
        for (const ir::Function *Body :
             bodiesOf(*cast<ir::Function>(Lambda->Named)))
          if (Lambda->In && Body->Body && Calls.leadsTo(*Body, What))
            Lambdas.insert(Body);
    };
    for (const ir::Function *Each : Functions)
      if (Owner.Program.isRoot(*Each) && Owner.Program.matters(*Each) &&
          Calls.leadsTo(*Each, What))
        Take(*Each);
    // Taking one may add more.
    size_t Next = 0;
    while (Next < Lambdas.size())
      if (const ir::Function &Body = *Lambdas[Next++];
          hasOwnTrace(Body) || !Slots[Body.Id].IsFollowed)
        Take(Body);
  }

  Analysis &Owner;
  const CallGraph Calls;
  const FollowPlan Plan;
  interp::Unit Shared;
  /// By the Id of the root.
  std::vector<Slot> Slots;
  size_t LiveBytes = 0;
  std::map<Topic, std::vector<const FunctionTrace *>> ByTopic;
};

Analysis::Analysis(const ir::Module &Code, const kb::Contracts &Contracts,
                   project::Importer *Others)
    : Code(Code), Program(Code, Others), Libraries(Contracts),
      All(std::make_unique<Traces>(*this)) {}

Analysis::~Analysis() = default;

ArrayRef<const FunctionTrace *> Analysis::tracesAbout(Topic What) {
  const auto [Slot, IsNew] = All->ByTopic.try_emplace(What);
  std::vector<const FunctionTrace *> &Found = Slot->second;
  if (IsNew)
    All->forEachRoot(Program.roots(), What, [&](const ir::Function &Root) {
      // One that was freed had nothing to say on BLAS or views.
      const Traces::Slot &Own = All->Slots[Root.Id];
      if (Own.Summary && !Own.Trace && What != Topic::Size)
        return;
      const FunctionTrace &Trace = All->run(Root);
      if (isAbout(Trace, What)) {
        keep(Trace);
        Found.push_back(&Trace);
      }
      // A sweep for sizes may still come.
      if (!All->Calls.leadsTo(Root, Topic::Size))
        All->release(Root);
    });
  return Found;
}

void Analysis::sweep(Topic What,
                     function_ref<void(const FunctionTrace &)> Visit) {
  All->forEachRoot(All->Calls.calleesFirst(), What,
                   [&](const ir::Function &Root) {
                     Visit(All->run(Root));
                     All->release(Root);
                   });
}

void Analysis::keep(const FunctionTrace &Trace) {
  All->Slots[Trace.Root->Id].IsKept = true;
}

void Analysis::beginWait(const ir::Function &ForCallersOf) {
  ++All->Slots[ForCallersOf.Id].WaitingSites;
}

void Analysis::endWait(const ir::Function &ForCallersOf) {
  --All->Slots[ForCallersOf.Id].WaitingSites;
}

const FunctionTrace *Analysis::traceOf(const ir::Function &Root) {
  if (!All->hasOwnTrace(Root))
    return nullptr;
  const FunctionTrace &Trace = All->run(Root);
  keep(Trace);
  return &Trace;
}

const TraceSummary *Analysis::summaryOf(const ir::Function &Root) {
  if (!All->Slots[Root.Id].Summary && Program.isRoot(Root))
    All->run(Root);
  return All->Slots[Root.Id].Summary.get();
}

std::unique_ptr<FunctionTrace> Analysis::run(const ir::Function &Root,
                                             domain::Scenario Plan) {
  return models::makeTrace(All->Shared, Libraries, Root, std::move(Plan));
}

bool Analysis::leadsTo(const ir::Function &Function, Topic What) const {
  return All->Calls.leadsTo(Function, What);
}

bool Analysis::isPlain(const ir::Function &Function) const {
  return All->Calls.isPlain(Function);
}

const ir::Function *Analysis::rootAround(const ir::Node &Inner) const {
  const ir::Function *Around = Inner.In;
  while (Around && !All->hasOwnTrace(*Around)) {
    const ir::Node *Lambda = Program.definitionOf(*Around);
    Around = Lambda ? Lambda->In : nullptr;
  }
  return Around;
}

void Analysis::forEachSummary(
    function_ref<void(const TraceSummary &)> Visit) const {
  for (const Traces::Slot &Each : All->Slots)
    if (Each.Summary)
      Visit(*Each.Summary);
}

} // namespace cuda_tidy::analysis
