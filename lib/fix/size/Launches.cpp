#include "fix/size/Launches.h"

#include "fix/size/LaunchBound.h"
#include <set>

using namespace clang;

namespace cuda_tidy::fix {

Launches::Launches(const FixContext &Ctx) : Ctx(Ctx) {
  llvm::DenseMap<const ir::Function *, unsigned> Positions;
  for (const auto [Position, Root] :
       llvm::enumerate(Ctx.Traces.Program.roots()))
    if (Root->IsKernel)
      Positions[Root] = Position;
  Ctx.Traces.forEachSummary([&](const domain::TraceSummary &Each) {
    if (const auto Found = Positions.find(Each.Root); Found != Positions.end())
      for (const ir::Function *Followed : Each.Followed)
        Kernels[Followed].push_back(Found->second);
  });
}

SmallVector<Launches::Computed, 1>
Launches::valuesIn(const FunctionTrace &Kernel,
                   const rules::OverflowingProduct &Product) {
  const auto [Slot, IsNew] = Values.try_emplace({Kernel.Root, Product.UsedAs});
  ByProduct &All = Slot->second;
  if (IsNew) {
    llvm::DenseSet<const Int *> Visited;
    for (const domain::SizeUse &Use : Kernel.SizeUses)
      if (Use.As == Product.UsedAs)
        Use.Size->walk([&](const Int &Step) {
          if (!(Step.Traits & Int::NarrowProduct) ||
              !Visited.insert(&Step).second)
            return false;
          if (Kernel.Products.contains(&Step))
            All[Step.Source].push_back({Visited.size(), &Step, &Use});
          return true;
        });
  }
  SmallVector<Computed, 1> Found;
  for (const ir::Node *Each : Product.Instances)
    llvm::append_range(Found, All.lookup(Each));
  llvm::sort(Found, [](const Computed &Left, const Computed &Right) {
    return Left.Order < Right.Order;
  });
  return Found;
}

std::vector<RangeCheck> Launches::checksFor(const WrittenProduct &Product) {
  std::set<unsigned> Reaching;
  for (const ir::Node *Each : Product.Verdict.Instances)
    for (const unsigned Position : Kernels[Each->In])
      Reaching.insert(Position);

  std::vector<RangeCheck> Checks;
  for (const unsigned Position : Reaching) {
    const ir::Function &Root = *Ctx.Traces.Program.roots()[Position];
    const FunctionTrace &Kernel = *Ctx.Traces.traceOf(Root);
    const ArrayRef<const Expr *> Uses = Ctx.Code.usesOf(Ctx.syntax(Root));
    for (const Computed &Each : valuesIn(Kernel, Product.Verdict)) {
      if (Uses.empty())
        return {};
      const auto Given = Each.Use->Path.facts();
      for (const Expr *Use : Uses) {
        const auto *Launch = dyn_cast_or_null<CUDAKernelCallExpr>(
            Ctx.Code.parentOf(Ctx.Code.parentOf(Use)));
        std::optional<RangeCheck> Check =
            Launch ? checkAtLaunch(Ctx, Kernel, *Launch, *Each.Value, Given,
                                   Product.Verdict.Limit)
                   : std::nullopt;
        if (!Check)
          return {};
        Checks.push_back(std::move(*Check));
      }
    }
  }
  return Checks;
}

} // namespace cuda_tidy::fix
