#include "models/FlatUses.h"

#include "domain/ListView.h"
#include "domain/OwningObject.h"
#include "models/MemoryUses.h"

using namespace llvm;

namespace cuda_tidy::models {

/// The pointer, if it is to the start of memory that an object may own. Rows
/// that were allocated with a pitch in this trace have a rule of their own.
static const Pointer *startOfData(Machine &Running, const Value *Data) {
  const auto *Address = dyn_cast<Pointer>(Running.Mem.withoutNull(Data));
  return !Running.Record.IsMuted && Address && Address->Offset &&
                 Address->Offset.is(0) &&
                 !(Address->Region && Address->Region->Pitch)
             ? Address
             : nullptr;
}

/// Records each pair of the object's fields that passes a test, which is given
/// their values and the bytes of an element.
static void notePairs(Machine &Running, const Node &At, const Pointer &Data,
                      bool Writes, const ir::Function *Kernel,
                      const symbolic::Symbols &StepsBy,
                      function_ref<bool(Term, Term, int64_t)> AreSides) {
  const OwningObject *Of = owningObject(Running.Mem, &Data);
  if (!Of)
    return;
  const ir::Type &Held = *Of->Data->Type;
  const int64_t Bytes =
      (Held.isPointer() ? Held.pointee() : ListView::elementType(Held))
          .stepBytes();
  for (const auto [Index, First] : enumerate(Of->Integers))
    for (const auto &Second : drop_begin(Of->Integers, Index + 1))
      if (AreSides(First.Number, Second.Number, Bytes))
        Running.Trace.FlatUses.push_back({Running.Record.point(&At),
                                          Of,
                                          {First, Second},
                                          Bytes,
                                          Writes,
                                          Kernel,
                                          StepsBy});
}

void noteFlatCopy(Machine &Running, const Node &At, const Value *Data,
                  Term Bytes, bool Writes) {
  if (const Pointer *Start = startOfData(Running, Data))
    notePairs(Running, At, *Start, Writes, nullptr, {},
              [&](Term First, Term Second, int64_t Element) {
                return Bytes == First * Second * Element;
              });
}

/// Whether a kernel's tests and offsets are those of "p[i]" with i below
/// Height * Width, or of "p[i * Width + j]" with i and j below the two.
static bool walksBlock(const KernelAccesses &Kernel, ArrayRef<Term> Offsets,
                       Term Height, Term Width, int64_t Element) {
  const auto IndicesBelow = [&](Term Count) {
    SmallVector<Term> Found;
    for (const KernelAccesses::Bound &Each : Kernel.Bounds)
      if (Each.Count->Number == Count &&
          Found.size() < threshold::OffsetsOfKernel &&
          !is_contained(Found, Each.Index->Number))
        Found.push_back(Each.Index->Number);
    return Found;
  };
  SmallVector<Term> Dense = IndicesBelow(Height * Width);
  for (const Term Row : IndicesBelow(Height))
    for (const Term Column : IndicesBelow(Width))
      Dense.push_back(Row * Width + Column);
  return any_of(Dense, [&](Term Index) {
    return !Index.constant() && is_contained(Offsets, Index * Element);
  });
}

void noteFlatWalks(Machine &Running, const Call &Launch,
                   const KernelAccesses &Kernel) {
  for (const Argument &Given : Launch.Arguments) {
    const Pointer *Start = startOfData(Running, Given.Passed);
    const auto Offsets = Kernel.Offsets.lookup(Start ? Start->Target : nullptr);
    symbolic::Symbols StepsBy;
    for (const Term Each : Offsets)
      symbolic::addSymbols(StepsBy, Each->Mentions);
    if (Start && !Offsets.empty())
      notePairs(Running, *Launch.At, *Start, !isReadOnly(Given), Launch.Callee,
                StepsBy, [&](Term First, Term Second, int64_t Element) {
                  return walksBlock(Kernel, Offsets, First, Second, Element) ||
                         walksBlock(Kernel, Offsets, Second, First, Element);
                });
  }
}

} // namespace cuda_tidy::models
