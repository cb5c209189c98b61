#include "interp/Recorder.h"

#include "domain/OwningObject.h"
#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::interp {

SizeUse *Recorder::noteSize(SizeUse::Kind As, const Value *Size,
                            const ir::Node &At, const Int *Other, bool Whole) {
  const auto *Number = dyn_cast_or_null<Int>(Size);
  if (!Number || IsMuted || !Mem.Now.Reachable)
    return nullptr;
  // These say what a narrowed value means, even if it was narrowed elsewhere.
  // A stride's test against 0 may have to be mended.
  const bool Tells = Whole || As == SizeUse::Kind::Allocation ||
                     As == SizeUse::Kind::Copy || As == SizeUse::Kind::Small ||
                     (As == SizeUse::Kind::Compared && Other->Number.is(0) &&
                      Number->Measures == Int::Measure::Stride);
  if (!(Number->Traits & Int::MayWrap) && (!Tells || Number->Number.constant()))
    return nullptr;
  return &Trace.SizeUses.emplace_back(
      SizeUse{point(&At), As, Number, Other, Whole});
}

SizeUse *Recorder::noteLimit(Bottleneck By, const Int &Size, Integer Limit,
                             const ir::Node &At) {
  if (IsMuted || !Mem.Now.Reachable || Size.Number->Bounds.High <= Limit)
    return nullptr;
  SizeUse &New = Trace.SizeUses.emplace_back(
      SizeUse{point(&At), SizeUse::Kind::Narrowed, &Size});
  New.By = By;
  New.Limit = Limit;
  return &New;
}

void Recorder::noteTableEntry(const Value *Address, const Value *Stored) {
  const auto *Table = dyn_cast<Pointer>(Address);
  const auto *Member = dyn_cast_or_null<Pointer>(Stored);
  if (!IsMuted && Table && Table->Offset && Member && Member->Offset &&
      !Member->Offset.constant())
    Trace.TableEntries.push_back({Table, Member});
}

void Recorder::noteTableCopy(const Pointer &To, const Pointer &From) {
  const auto Last = find_if(reverse(Trace.TableEntries), [&](TableEntry Each) {
    return Each.Table->isInSameArrayAs(From);
  });
  if (!IsMuted && Last != Trace.TableEntries.rend())
    Trace.TableEntries.push_back({&To, Last->Member});
}

void Recorder::noteStep(const Pointer &To, const Int &Index) {
  if (!Kernel)
    return;
  if (To.Region && To.Region->Pitch)
    Kernel->Walks[To.Region].insert(&Index);
  if (!To.LoadedFrom && !endsInUsersField(To))
    return;
  if (auto &Offsets = Kernel->Offsets[To.Target];
      Offsets.size() < threshold::OffsetsOfKernel &&
      !is_contained(Offsets, To.Offset))
    Offsets.push_back(To.Offset);
}

void Recorder::touch(const Value *Address, Touch How) {
  if (!Kernel)
    return;
  forEachPart(Address, Mem.Terms.truth(true), [&](const Value *One, Condition) {
    if (const auto *To = dyn_cast<Pointer>(One); To && To->Region)
      Kernel->Touches[To->Region] |= How;
  });
}

void Recorder::handOver(const Value *Any, const ir::Node *At, bool Escapes,
                        TensorEvent::Exit Leaves) {
  if (IsMuted || !Mem.Now.Reachable || isa<Int>(Any))
    return;
  forEachPart(Any, Mem.Terms.truth(true),
              [&](const Value *Part, Condition When) {
                if (const auto *Address = dyn_cast<Pointer>(Part))
                  Part = Mem.surroundings(*Address);
                const auto *Held = dyn_cast<TensorValue>(Part);
                if (!Held)
                  return;
                ProgramPoint Now = point(At);
                Now.Path = Now.Path.assuming(When, Mem.Owner);
                Trace.Handovers.push_back({Now, Held->Layout, Leaves});
                if (Escapes)
                  EscapedTensors.insert(Held->Layout);
              });
}

} // namespace cuda_tidy::interp
