#include "rules/size/Buffers.h"

#include "domain/Thresholds.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cuda_tidy::rules {

using domain::SizeUse;
using symbolic::Range;
using Kind = SizeUse::Kind;

ArrayRef<SizeUse> usesAround(const FunctionTrace &In, const SizeUse &Use) {
  const size_t Own = &Use - In.SizeUses.data();
  return ArrayRef(In.SizeUses)
      .take_front(Own + threshold::UsesAround)
      .drop_front(Own - std::min(Own, threshold::UsesAround));
}

namespace {

/// Of what a subscript gives, or what a moved pointer points to.
int64_t elementBytesAt(const ir::Node &Step) {
  const bool GivesPointer =
      Step.Type->isPointer() && !Step.is(ir::Opcode::Subscript);
  return (GivesPointer ? Step.Type->pointee() : *Step.Type).Bytes;
}

/// The frame of the kernel that a frame runs in; null on the host.
const Frame *kernelAround(const Frame *At) {
  const Frame *Kernel = nullptr;
  for (; At && At->OnDevice; At = At->Caller)
    Kernel = At;
  return Kernel;
}

Integer nearestMultiple(Integer Value, Integer Unit) {
  return (Value + Unit / 2) / Unit * Unit;
}

class Survey {
public:
  Survey(RuleContext &Ctx, const FunctionTrace &In, const Int &Computed,
         const Valuation &Example)
      : Ctx(Ctx), In(In), Computed(Computed) {
    for (const Atom *Symbol : Computed.Number->Mentions)
      if (Example.of(Symbol).isPoint())
        Pinned.set(Symbol, Example.of(Symbol));
  }

  /// Each buffer of a launch has to exist. Of several launches, one may be all
  /// that runs.
  Integer largestAround(const SizeUse &Own) {
    const Frame *OwnKernel = kernelAround(Own.Where);
    Integer Largest = largerOf(0, Own);
    MapVector<const Frame *, Integer> ByLaunch;
    DenseSet<std::pair<const symbolic::Polynomial *, const ir::Node *>>
        Measured;
    for (const SizeUse &Other : usesAround(In, Own)) {
      if (Measured.size() >= threshold::BuffersMeasured ||
          FactsRead > threshold::FactsForBuffers)
        break;
      const Frame *Kernel = kernelAround(Other.Where);
      if ((OwnKernel && Kernel && Kernel != OwnKernel) || &Other == &Own ||
          !unitOf(Other) || !isRelated(Other) ||
          !Measured.insert({Other.Size->Number.node(), Other.At}).second)
        continue;
      Integer &Most = Kernel && !OwnKernel ? ByLaunch[Kernel] : Largest;
      Most = largerOf(Most, Other);
    }
    const Integer Elements = Pinned.of(Computed.Number).Low;
    Integer OfLaunches = 0;
    for (const Integer Each : make_second_range(ByLaunch))
      if (Each >= Elements / 2 && (!OfLaunches || Each < OfLaunches))
        OfLaunches = Each;
    Largest = std::max({Largest, OfLaunches, ofTensor()});
    // Only a lopsided example needs so much, and a better one may not.
    return Largest / threshold::LargestShare > Elements ? Elements * unitOf(Own)
                                                        : Largest;
  }

private:
  bool isRelated(const SizeUse &Use) const {
    const auto &Own = Computed.Number->Mentions;
    return shareSymbol(Use.Size->Number->Mentions, Own) ||
           (Use.Where->OnDevice &&
            any_of(Use.Path.facts(), [&](Condition Fact) {
              return shareSymbol(Fact->Mentions, Own);
            }));
  }

  int64_t smallestElementAt(const ir::Node &Step) {
    if (Ctx.ElementBytes.empty())
      for (const ir::Node &Each : Ctx.Traces.Code.Nodes)
        if (const int64_t Bytes = elementBytesAt(Each);
            Bytes > 0 && Each.In &&
            (Each.is(ir::Opcode::Subscript) ||
             (Each.Type->isPointer() && Each.Computes != ir::Operator::None))) {
          int64_t &Least =
              Ctx.ElementBytes.try_emplace(Each.extent().MainToken, Bytes)
                  .first->second;
          Least = std::min(Least, Bytes);
        }
    const int64_t Least = Ctx.ElementBytes.lookup(Step.extent().MainToken);
    return Least ? Least : elementBytesAt(Step);
  }

  /// The bytes that a use counts in; 0 if it says nothing of a buffer.
  int64_t unitOf(const SizeUse &Use) {
    if (is_contained(
            {Kind::DeviceOffset, Kind::HostOffset, Kind::HostSubscript},
            Use.As))
      return smallestElementAt(*Use.At);
    if (Use.As == Kind::Stride)
      return Use.Other != nullptr;
    if (Use.As != Kind::Allocation && Use.As != Kind::Copy)
      return 0;
    const ir::Type &Object =
        Use.At->isMethodCall() ? *Use.At->object()->Type : *Use.At->Type;
    const ir::Type &List = Object.isPointer() ? Object.pointee() : Object;
    return !Use.At->is(ir::Opcode::New) &&
                   Ctx.Traces.Libraries.Types.isList(List)
               ? List.Record->FirstArgument->Bytes
               : 1;
  }

  bool isIndex(const Atom *Symbol) const {
    return is_contained({Role::ThreadIndex, Role::BlockIndex, Role::Counter},
                        In.about(Symbol).Is);
  }

  /// A counter that cannot hold its bound runs to the end of its type.
  bool countsUpToOwn(const Atom *Symbol, ArrayRef<Condition> Path) const {
    return Symbol->Bounds.High <= UINT32_MAX &&
           is_contained(Path, Symbol->Alone < Computed.Number);
  }

  /// An offset such as `index / width` is largest for the smallest width, so
  /// the sizes that the example leaves open are tried both small and ordinary.
  /// That is spared for a buffer that is no larger than Known anyway.
  Integer largerOf(Integer Known, const SizeUse &Use) {
    const Integer Bytes = bytesOf(Use, 1);
    if (Bytes <= Known)
      return Known;
    const Integer Ordinary = bytesOf(Use, threshold::OrdinarySize);
    return std::max(Known, Ordinary ? std::min(Bytes, Ordinary) : Bytes);
  }

  /// The other sizes are as near to Size as the path allows, and each thread
  /// and round that it allows counts. 0 if the path rules out the example.
  Integer bytesOf(const SizeUse &Use, Integer Size) {
    const int64_t Unit = unitOf(Use);
    SmallVector<Condition, 16> Path = Use.Path.facts();
    FactsRead += Path.size();
    Valuation Values = Pinned;
    if (!Unit || !Values.tighten(Path))
      return 0;
    symbolic::Symbols All = Use.Size->Number->Mentions;
    if (Use.As == Kind::Stride)
      symbolic::addSymbols(All, Use.Other->Number->Mentions);
    for (const Condition Fact : Path)
      if (shareSymbol(Fact->Mentions, All))
        symbolic::addSymbols(All, Fact->Mentions);
    llvm::erase_if(Path, [&](Condition Fact) {
      return !shareSymbol(Fact->Mentions, All);
    });
    FactsRead += Path.size() * All.size();
    for (const bool Indices : {false, true})
      for (const Atom *Symbol : All) {
        const Range Open = Values.of(Symbol);
        if (isIndex(Symbol) != Indices || Open.isPoint())
          continue;
        const bool IsBounded =
            Open.High < Symbol->Bounds.High - 1 || countsUpToOwn(Symbol, Path);
        Valuation Trial = Values;
        Trial.set(Symbol,
                  Range::of(Indices && IsBounded
                                ? Open.High
                                : std::clamp<Integer>(Indices ? 0 : Size,
                                                      Open.Low, Open.High)));
        if (Trial.tighten(Path))
          Values = std::move(Trial);
      }
    // The last matrix of a batch lies so many strides from the first.
    const Integer Times =
        Use.As == Kind::Stride ? Values.of(Use.Other->Number).Low : 1;
    const Integer Most = threshold::Elements;
    return std::clamp<Integer>(Values.of(Use.Size->Number).Low, 0, Most << 8) *
           std::clamp<Integer>(Times, 1, INT32_MAX) * Unit;
  }

  /// For a tensor's own count of its elements.
  Integer ofTensor() const {
    const Tensor *Of = Computed.core().Of;
    if (!Of || Computed.core().Measures != Int::Measure::Total)
      return 0;
    int64_t Least = In.Geometry.elementBytes(*Of, {});
    for (const domain::MemoryUse &Use : In.MemoryUses)
      for (const domain::MemoryUse::Operand &Each : Use.Operands)
        if (const domain::Buffer &Region = *Each.Address->Region;
            Region.Of &&
            (Region.Of->descendsFrom(*Of) || Of->descendsFrom(*Region.Of)))
          if (const int64_t Bytes = Region.Site->Type->pointee().Bytes;
              Bytes > 0 && (!Least || Bytes < Least))
            Least = Bytes;
    return Pinned.of(Computed.Number).Low * Least;
  }

  RuleContext &Ctx;
  const FunctionTrace &In;
  const Int &Computed;
  Valuation Pinned;
  size_t FactsRead = 0;
};

} // namespace

Footprint measureBuffers(RuleContext &Ctx, const FunctionTrace &In,
                         const SizeUse &Use, const Int &Computed, Integer Limit,
                         const Valuation &Values) {
  const Integer Reached = Values.of(Computed.Number).Low;
  Integer Bytes = Survey(Ctx, In, Computed, Values).largestAround(Use);
  // A smaller buffer is not the one that the size is about, unless the size
  // counts threads or bits.
  const Integer Share = is_contained({Kind::Grid, Kind::Divided}, Use.As)
                            ? threshold::SmallestShare
                            : 2;
  if (Reached <= Limit || Bytes < Reached / Share)
    return {.Bytes = static_cast<uint64_t>(Limit + 1)};
  // An example is round, and so somewhat past the limit.
  if (!Computed.Number.constant())
    Bytes = static_cast<Integer>(static_cast<long double>(Bytes) *
                                 static_cast<long double>(Limit + 1) /
                                 static_cast<long double>(Reached));
  // The rounding of an offset must not keep it just below a round size.
  const Integer Gibibyte = 1 << 30;
  if (const Integer Round = nearestMultiple(Bytes, Gibibyte);
      Round > Bytes && Round - Bytes < Bytes / 32)
    Bytes = Round;
  const Integer Mebibyte = 1 << 20;
  Bytes = nearestMultiple(Bytes, Mebibyte);
  return {.Bytes = static_cast<uint64_t>(std::min(Bytes, threshold::Elements)),
          .IsMeasured = true};
}

} // namespace cuda_tidy::rules
