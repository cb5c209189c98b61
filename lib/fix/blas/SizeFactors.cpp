#include "fix/blas/SizeFactors.h"

using namespace clang;

namespace cuda_tidy::fix {

/// If a variable also gives the length of a copy, a larger value would make
/// that copy run past its other buffer.
bool SizeFactors::onlySizesAllocations(const ir::Declaration &Bytes) const {
  const auto [Slot, IsNew] = OnlySizesAllocations.try_emplace(&Bytes);
  if (!IsNew)
    return Slot->second;
  const ArrayRef<const Expr *> Uses = Ctx.Code.usesOf(Ctx.syntax(Bytes));
  return Slot->second =
             Uses.size() == 1 || llvm::all_of(Uses, [&](const Stmt *User) {
               while (isa_and_nonnull<DeclRefExpr, CastExpr, ParenExpr,
                                      BinaryOperator>(User))
                 User = Ctx.Code.parentOf(User);
               const auto *Call = dyn_cast_or_null<CallExpr>(User);
               return Call && Ctx.contractOf(Call->getDirectCallee())
                                  .does(kb::Effect::Allocate);
             });
}

void SizeFactors::collect(const Int &Size, rules::Spelled Written,
                          SmallVectorImpl<Factor> &Into) const {
  const ir::Node *Source = Size.Source;
  const bool IsAssignment = Source && Source->is(ir::Opcode::Assign);
  const bool HasTwoSides =
      IsAssignment || (Source && Source->is(ir::Opcode::Binary));
  const bool Inherits =
      !Size.Holder || Size.Holder->isParameter() ||
      (Size.Holder->isVariable() && Size.core().Op == Int::Opcode::Multiply &&
       onlySizesAllocations(*Size.Holder));
  if (Size.Op == Int::Opcode::Multiply && (HasTwoSides || !Source)) {
    collect(*Size.Left, {Source ? Source->Operands[0] : nullptr, Size.Where},
            Into);
    collect(*Size.Right, {Source ? Source->Operands[1] : nullptr, Size.Where},
            Into);
  } else if (Size.Op == Int::Opcode::Convert) {
    collect(*Size.Left, Written, Into);
  } else if (Size.Op == Int::Opcode::Held && Source && Inherits &&
             !IsAssignment) {
    collect(*Size.Left, {Source, Size.Where}, Into);
  } else {
    Into.push_back({&Size, Written});
  }
}

SmallVector<SizeFactors::Factor> SizeFactors::of(const Int &Size) const {
  SmallVector<Factor> Factors;
  collect(Size, {}, Factors);
  return Factors;
}

SizeFactors::BuffersByFactor
SizeFactors::indexBuffers(const FunctionTrace &In) const {
  BuffersByFactor Index;
  llvm::SmallPtrSet<const domain::Buffer *, 8> Visited;
  const auto Visit = [&](const domain::Value *One, Condition) {
    const auto *Address = dyn_cast<domain::Pointer>(One);
    const domain::Buffer *Region = Address ? Address->Region : nullptr;
    if (Region && Region->Bytes && Visited.insert(Region).second)
      for (const Factor &Each : of(*Region->Bytes))
        Index[Each.Written.Text].insert(Region);
  };
  for (const domain::BlasCall &Call : In.BlasCalls)
    for (const auto &Given : Call.Arguments)
      if (Given.second.Holds)
        forEachAlternative(Given.second.Holds, In.terms().truth(true), Visit);
  return Index;
}

bool SizeFactors::sizesAnother(const FunctionTrace &In,
                               const domain::Buffer &Region,
                               const Factor &Shared) const {
  const auto [Slot, IsNew] = Buffers.try_emplace(&In);
  if (IsNew)
    Slot->second = indexBuffers(In);
  return llvm::any_of(
      Slot->second[Shared.Written.Text],
      [&](const domain::Buffer *Each) { return Each != &Region; });
}

} // namespace cuda_tidy::fix
