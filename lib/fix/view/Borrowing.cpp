#include "fix/view/Borrowing.h"

#include "fix/Guard.h"
#include "fix/view/Layout.h"
#include "fix/view/TensorText.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

/// The tensor as it is written in "t.stride(0)".
static const Expr *receiverOf(const FixContext &Ctx, const Int &Stride) {
  const auto *Call =
      dyn_cast_or_null<CXXMemberCallExpr>(Ctx.syntax(Stride.Source));
  return Call ? Call->getImplicitObjectArgument() : nullptr;
}

/// The strides of other tensors, which may not be dense, that a kernel takes
/// for this one's.
static SmallVector<const Int *> borrowedStrides(FixContext &Ctx,
                                                const UsedTensor &Used) {
  SmallVector<const Int *> Borrowed;
  for (const Int *Each : Used.Operand->WalkedBy)
    if (!Used.tensor().descendsFrom(*Each->Of) &&
        !Ctx.Rules.factsAt(*Used.In, Used.Use->Path).prove(Each->Of->Dense))
      Borrowed.push_back(Each);
  return Borrowed;
}

/// Strides that serve no other tensor are replaced; shared ones must be equal.
static Fix replaceOrMatch(const FixContext &Ctx, const UsedTensor &Used,
                          ArrayRef<const Int *> Borrowed) {
  const TensorText Text(Ctx, Used.region());
  Fix New{FixKind::MatchStrides, Text.name(), Ctx.patch()};
  const Tensor &Lender = *Borrowed[0]->Of;
  if (!llvm::all_of(Borrowed, [&](const Int *Each) {
        return Each->Of == &Lender && Each->Dimension &&
               receiverOf(Ctx, *Each) && Each->Where == Used.region().Where;
      }))
    return New;
  const bool IsShared =
      llvm::any_of(Used.Use->Operands, [&](const MemoryUse::Operand &Peer) {
        return &Peer != Used.Operand &&
               llvm::any_of(Peer.WalkedBy, [&](const Int *Each) {
                 return llvm::is_contained(Borrowed, Each);
               });
      });
  const Expr *Call = callOf(Ctx, Used);
  if (!IsShared && Call && variableOf(Ctx.syntax(Used.region().Receiver)) &&
      llvm::all_of(Borrowed, [&](const Int *Each) {
        return Ctx.Code.encloses(Call, Ctx.syntax(Each->Source));
      })) {
    New.Kind = FixKind::PassOwnStrides;
    for (const Int *Each : Borrowed)
      New.Edits.add(
          replaceReceiver(Ctx, Ctx.syntax(*Each->Source), Text.name()));
    return New;
  }

  const Expr &Written = *receiverOf(Ctx, *Borrowed[0]);
  const std::optional<Anchor> At =
      Anchor::of(Ctx, Ctx.syntax(*Used.region().Site));
  if (!At || !At->sees(Ctx, Written) || Text.dimension("stride", 0).empty())
    return New;
  const TensorText Other(Ctx, *Lender.Type, Written);
  llvm::SmallSetVector<int64_t, 4> Dimensions;
  for (const Int *Each : Borrowed)
    Dimensions.insert(*Each->Dimension);
  Dimensions.insert(-1);
  SmallVector<std::string> Tests;
  for (int64_t Each : Dimensions)
    Tests.push_back(Text.dimension("stride", Each) +
                    " == " + Other.dimension("stride", Each));
  New.Edits =
      Text.require(Ctx.syntax(*Used.region().Site), llvm::join(Tests, " && "),
                   "must have the strides of " + Other.name());
  return New;
}

std::optional<Fix> fixBorrowedStrides(FixContext &Ctx,
                                      ArrayRef<UsedTensor> Uses) {
  const Tensor &Subject = Uses[0].tensor();
  // Strides in bytes differ between tensors of one layout and two element
  // types.
  if (Subject.How == Tensor::Derivation::Like ||
      Subject.How == Tensor::Derivation::Fresh || Subject.Type->ByteStrides)
    return std::nullopt;
  std::optional<Fix> All;
  for (const UsedTensor &Each : Uses) {
    const SmallVector<const Int *> Borrowed = borrowedStrides(Ctx, Each);
    if (Borrowed.empty())
      continue;
    Fix New = replaceOrMatch(Ctx, Each, Borrowed);
    if (All)
      All->Edits.add(New.Edits);
    else
      All = std::move(New);
  }
  return All;
}

} // namespace cuda_tidy::fix
