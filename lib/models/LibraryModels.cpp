#include "models/LibraryModels.h"

#include "interp/Roots.h"
#include "models/Effects.h"
#include "models/HostLoops.h"
#include "models/Launches.h"
#include "models/MemoryUses.h"
#include "models/Routines.h"
#include "models/StoredValues.h"
#include "models/UnseenCalls.h"

namespace cuda_tidy::models {
namespace {

const Value *applyEffect(const ContractCall &Use) {
  static constexpr std::array ByEffect{
#define EFFECT(Group, Enumerator, Name, Roles) applyTo##Group,
#include "kb/Effects.def"
  };
  return ByEffect[llvm::to_underlying(Use.Contract.Does)](Use);
}

class LibraryModels : public Models {
public:
  LibraryModels(Unit &Shared, const Library &Libraries, FunctionTrace &Trace)
      : Running(Shared, Trace, *this), Ctx{Running, Libraries} {}

  void run() {
    RunningLaunch Unseen;
    if (const ir::Function &Root = *Running.Trace.Root;
        Root.IsKernel || Root.IsDevice)
      Ctx.Launched = &Unseen;
    runRoot(Running);
    Ctx.Launched = nullptr;
  }

private:
  bool hasContract(const ir::Declaration &Named) const override {
    return Ctx.Libraries.contractOf(Named).Function;
  }

  const Value *apply(const ir::Declaration &Named, const Call &Use) override {
    const Library::Contract Stated = Ctx.Libraries.contractOf(Named);
    if (Stated.Routine) {
      callRoutine(Ctx, *Stated.Routine, Use);
      return unseenResult(Ctx, Use, /*IsLibrary=*/true);
    }
    return Stated.Function ? applyEffect({Ctx, *Stated.Function, Use})
                           : nullptr;
  }

  const Value *callUnseen(const Call &Use) override {
    return models::callUnseen(Ctx, Use);
  }

  void launch(const Call &Use, const LaunchShape &Shape) override {
    models::launch(Ctx, Use, Shape);
  }

  const Value *allocate(const Node &Site, const Int *Count, const Int *Each,
                        const Value *Contents) override {
    return newBuffer(Running, Site, Count, Each, Contents);
  }

  void access(const Node &Element, const Value *Address) override {
    noteHostAccess(Ctx, Element, Address);
  }

  bool hasUsersContract(const ir::Function &Function) const override {
    return Ctx.Libraries.contractOf(Function).isUsers();
  }

  void enterRoot(const Call &Use) override {
    if (const Library::Contract Own = Ctx.Libraries.contractOf(*Use.Callee);
        Own.Routine && Own.isUsers())
      Running.Trace.OwnContract = describeCall(Ctx, *Own.Routine, Use);
  }

  void leaveRoot(const Value *Result) override {
    if (Running.Trace.Plan.RecordsLayouts)
      noteAllocationsLeft(Running, Result);
    noteKeptPointers(Ctx, Result);
    noteStoredValues(Running);
    if (const auto *Number = llvm::dyn_cast_or_null<Int>(Result))
      Running.Trace.ReturnsProduct =
          (Number->Traits & Int::NarrowProduct) && !Number->Number.constant();
  }

  Machine Running;
  ModelContext Ctx;
};

} // namespace

std::unique_ptr<FunctionTrace> makeTrace(Unit &Shared, const Library &Libraries,
                                         const ir::Function &Root,
                                         Scenario Plan) {
  auto Trace = std::make_unique<FunctionTrace>();
  Trace->Plan = std::move(Plan);
  Trace->Root = &Root;
  LibraryModels(Shared, Libraries, *Trace).run();
  return Trace;
}

} // namespace cuda_tidy::models
