#include "rules/view/Borrowing.h"

#include "rules/Guard.h"
#include "rules/view/Remedies.h"
#include "rules/view/TensorText.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::rules {

/// The tensor as it is written in "t.stride(0)".
static const Expr *receiverOf(const Int &Stride) {
  const auto *Call = dyn_cast_or_null<CXXMemberCallExpr>(Stride.Source);
  return Call ? Call->getImplicitObjectArgument() : nullptr;
}

/// The strides of other tensors, which may not be dense, that a kernel takes
/// for this one's.
static SmallVector<const Int *> borrowedStrides(Judge &Court,
                                                const UsedTensor &Used) {
  SmallVector<const Int *> Borrowed;
  for (const Int *Each : Used.Operand->WalkedBy)
    if (!Used.tensor().descendsFrom(*Each->Of) &&
        !Court.factsAt(*Used.In, Used.Use->Known).prove(Each->Of->Dense))
      Borrowed.push_back(Each);
  return Borrowed;
}

/// Strides that serve no other tensor are replaced; shared ones must be equal.
static Remedy replaceOrMatch(const Judge &Court, const UsedTensor &Used,
                             ArrayRef<const Int *> Borrowed) {
  const TensorText Text(Court, Used.region());
  Remedy Fix{Mend::MatchStrides, {Text.name()}, Court.patch()};
  const Tensor &Lender = *Borrowed[0]->Of;
  if (!llvm::all_of(Borrowed, [&](const Int *Each) {
        return Each->Of == &Lender && Each->Dimension && receiverOf(*Each) &&
               Each->Where == Used.region().Where;
      }))
    return Fix;
  const bool IsShared =
      llvm::any_of(Used.Use->Operands, [&](const MemoryUse::Operand &Peer) {
        return &Peer != Used.Operand &&
               llvm::any_of(Peer.WalkedBy, [&](const Int *Each) {
                 return llvm::is_contained(Borrowed, Each);
               });
      });
  const Expr *Call = callIn(*Used.region().Where, *Used.Use);
  if (!IsShared && Call && analysis::variableOf(Used.region().Receiver) &&
      llvm::all_of(Borrowed, [&](const Int *Each) {
        return Court.Seen.Code.encloses(Call, Each->Source);
      })) {
    Fix.Does = Mend::PassOwnStrides;
    for (const Int *Each : Borrowed)
      Fix.Edits.add(replaceReceiver(Court, *Each->Source, Text.name()));
    return Fix;
  }

  const Expr &Written = *receiverOf(*Borrowed[0]);
  const std::optional<Anchor> At = Anchor::of(Court, *Used.region().Site);
  if (!At || !At->sees(Court, Written) || Text.dimension("stride", 0).empty())
    return Fix;
  const TensorText Other(Court, *Lender.Type, Written);
  llvm::SmallSetVector<int64_t, 4> Dimensions;
  for (const Int *Each : Borrowed)
    Dimensions.insert(*Each->Dimension);
  Dimensions.insert(-1);
  SmallVector<std::string> Tests;
  for (int64_t Each : Dimensions)
    Tests.push_back(Text.dimension("stride", Each) +
                    " == " + Other.dimension("stride", Each));
  Fix.Edits = Text.require(*Used.region().Site, llvm::join(Tests, " && "),
                           "must have the strides of " + Other.name());
  return Fix;
}

std::optional<Remedy> mendBorrowedStrides(Judge &Court,
                                          ArrayRef<UsedTensor> Uses) {
  const Tensor &Subject = Uses[0].tensor();
  if (Subject.How == Tensor::Made::Like || Subject.How == Tensor::Made::Fresh ||
      Subject.Type->ByteStrides)
    return std::nullopt;
  std::optional<Remedy> All;
  for (const UsedTensor &Each : Uses) {
    const SmallVector<const Int *> Borrowed = borrowedStrides(Court, Each);
    if (Borrowed.empty())
      continue;
    Remedy Fix = replaceOrMatch(Court, Each, Borrowed);
    if (All)
      All->Edits.add(Fix.Edits);
    else
      All = std::move(Fix);
  }
  return All;
}

} // namespace cuda_tidy::rules
