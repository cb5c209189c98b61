// Tells whether a product spans a buffer on the way to a use, and which problem
// it is if it wraps there.

#include "domain/Thresholds.h"
#include "rules/size/ProductUses.h"

namespace cuda_tidy::rules {

using domain::SizeUse;
using symbolic::Range;
using Kind = SizeUse::Kind;

/// In "heads * (width / heads)", heads is no extent of its own if width is an
/// int.
static bool isDividedOut(const Atom *Factor, const symbolic::Monomial &Part) {
  return llvm::any_of(Part.Factors, [&](const Atom *Other) {
    return Other->Shape == Atom::Kind::Quotient &&
           Other->Second == Factor->Alone &&
           Other->First->Bounds.High <= UINT32_MAX;
  });
}

/// Facts that make a divisor small can only add to the extents of its quotient.
static bool hasQuotient(Term Value) {
  return llvm::any_of(Value->Sum, [](const symbolic::Monomial &Part) {
    return llvm::any_of(Part.Factors, [](const Atom *Factor) {
      return Factor->Shape == Atom::Kind::Quotient &&
             !Factor->Second.constant();
    });
  });
}

/// Whether a value is well above its one extent, as a rounded one is not.
static bool scalesUp(Term Value) {
  Valuation Trial;
  for (const Atom *Symbol : Value->Mentions)
    Trial.set(Symbol,
              Range::of(std::clamp(threshold::LargeExtent, Symbol->Bounds.Low,
                                   Symbol->Bounds.High)));
  return Trial.of(Value).High >= threshold::ScaledExtent;
}

/// The most run-time extents that are multiplied together in a value.
unsigned ProductUses::extentsIn(Term Value, const Valuation &Ranges,
                                unsigned Depth) const {
  const auto Count = [&](const Atom *Factor) -> unsigned {
    if (Ranges.of(Factor).High <= threshold::TileSize ||
        BlockShapes.contains(Factor) || Depth > threshold::ExtentDepth)
      return 0;
    if (Factor->isSymbol())
      return 1;
    const unsigned First = extentsIn(Factor->First, Ranges, Depth + 1);
    const unsigned Second = extentsIn(Factor->Second, Ranges, Depth + 1);
    if (Factor->Shape == Atom::Kind::Select)
      return std::max(First, Second);
    if (Factor->Shape == Atom::Kind::Remainder)
      return std::min(First, Second);
    return First > Second ? First - Second : std::min(First, 1U);
  };
  unsigned Most = 0;
  for (const symbolic::Monomial &Part : Value->Sum) {
    unsigned Extents = 0;
    for (const Atom *Factor : Part.Factors)
      Extents += isDividedOut(Factor, Part) ? 0 : Count(Factor);
    Most = std::max(Most, Extents);
  }
  return Most;
}

bool ProductUses::has(Term Value, Role Wanted) const {
  return llvm::any_of(Value->Mentions, [&](const Atom *Symbol) {
    return In.about(Symbol).Is == Wanted;
  });
}

/// It depends on the block, or is a counter that starts at such a value.
bool ProductUses::isThreadIndex(const Int &Value) const {
  const Int &Core = Value.core();
  return has((Core.Op == Int::Opcode::Counter ? *Core.Left : Core).Number,
             Role::BlockIndex);
}

/// A thread's number is fine in 32 bits while a 32-bit bound limits it.
bool ProductUses::isWideThreadId(const WayToUse &Way,
                                 const Facts &Assumed) const {
  const auto HasWideBound = [&](const SizeUse *Test) {
    const Int *Bound = Test->Other;
    while (Bound->Bits > 32 && Bound != &Bound->core())
      Bound = Bound->Left;
    return Bound->Bits > 32 && Assumed.rangeOf(Bound->Number).High > UINT32_MAX;
  };
  const auto HasNarrowBound = [&](const SizeUse *Test) {
    return !Test->Other->Number.is(0) && !HasWideBound(Test);
  };
  const Term Id = Way.Product->Number;
  // With blockIdx.y and 1024 threads, only a third factor could wrap.
  const auto HasTwoFactorsAtMost = [](const symbolic::Monomial &Part) {
    return Part.Factors.size() <= 2;
  };
  const bool IsUsedWide =
      has(Id, Role::BlockIndex) &&
      (Way.Use->As == Kind::Compared
           ? HasWideBound(Way.Use)
           : Way.Use->As == Kind::Widened && Way.Direct &&
                 has(Id, Role::BlockSize) &&
                 llvm::all_of(Id->Sum, HasTwoFactorsAtMost));
  const auto Tests = Comparisons.find(Way.Product);
  return IsUsedWide && (Tests == Comparisons.end() ||
                        llvm::none_of(Tests->second, HasNarrowBound));
}

std::optional<SizeProblem>
ProductUses::classifyWide(const WayToUse &Way) const {
  if (Way.Use->As != Kind::Allocation)
    return std::nullopt;
  llvm::SmallPtrSet<const Tensor *, 2> Tensors;
  unsigned Parsed = 0;
  for (const Atom *Symbol : Way.Product->Number->Mentions) {
    const domain::SymbolInfo Info = In.about(Symbol);
    // Any number of int sizes, widened first, is the accepted fix.
    if (Symbol->Bounds.High <= UINT32_MAX ||
        (Way.Product->Traits & Int::Narrowing))
      continue;
    if (Info.Is == Role::Untrusted ||
        (Info.Is == Role::Parsed && ++Parsed == 2))
      return SizeProblem::InputProductWraps;
    if (Info.Of && Info.Of->How == Tensor::Derivation::Input)
      Tensors.insert(Info.Of);
    else if (Ctx.Strict)
      return SizeProblem::InputProductWraps;
  }
  return Tensors.size() > 1 ? std::optional(SizeProblem::ExtentProductWraps)
                            : std::nullopt;
}

bool ProductUses::mayMatter(const WayToUse &Way) const {
  if (Way.Product->Bits > 32)
    return classifyWide(Way).has_value();
  const Term Value = Way.Product->Number;
  const Kind As = Way.Use->As;
  if (Value.constant() || Ctx.Strict)
    return true;
  if (As == Kind::HostSubscript ||
      (As == Kind::Divided && !has(Way.Use->Other->Number, Role::GridSize)))
    return false;
  const unsigned Extents = extentsIn(Value, Valuation());
  return Extents >= 2 ||
         (Extents == 1 &&
          (Way.TimesSizeOf || As == Kind::Widened || As == Kind::Compared)) ||
         hasQuotient(Value);
}

std::optional<SizeProblem> ProductUses::classify(const WayToUse &Way,
                                                 const Facts &Assumed) const {
  if (Way.Product->Bits > 32)
    return classifyWide(Way);
  const Term Value = Way.Product->Number;
  const unsigned Extents = extentsIn(Value, Assumed.ranges(Value->Mentions));
  const bool IsLength =
      Way.Use->As == Kind::Allocation || Way.Use->As == Kind::Copy;
  const bool Spans = Extents >= 2 || Value.constant() ||
                     (Ctx.Strict && Extents == 1) ||
                     (Extents == 1 && IsLength && Way.TimesSizeOf &&
                      !has(Value, Role::Counter) && scalesUp(Value));
  if (Spans)
    return problemOfUse(Way);
  return Extents == 1 && isWideThreadId(Way, Assumed)
             ? std::optional(SizeProblem::ProductWidened)
             : std::nullopt;
}

/// For a 32-bit product that spans a buffer.
std::optional<SizeProblem>
ProductUses::problemOfUse(const WayToUse &Way) const {
  const Term Value = Way.Product->Number;
  const SizeUse &Use = *Way.Use;
  const bool OnlyData = llvm::all_of(Value->Mentions, [&](const Atom *Symbol) {
    return In.about(Symbol).Is == Role::Loaded;
  });
  switch (Use.As) {
  case Kind::Allocation:
    // Where size_t has 32 bits, there is no wider type to compute in.
    return Ctx.Traces.Code.Builtin.Size->Bits <= 32
               ? SizeProblem::InputProductWraps
               : SizeProblem::ProductAllocates;
  case Kind::Copy:
    return SizeProblem::ProductCopies;
  case Kind::Stride:
    return SizeProblem::ProductStrides;
  case Kind::Grid:
    return SizeProblem::ProductSizesGrid;
  case Kind::DeviceOffset:
    return SizeProblem::ProductIndexes;
  case Kind::HostOffset:
    return SizeProblem::ProductOffsetsHost;
  case Kind::HostSubscript:
    if (Ctx.Strict)
      return SizeProblem::ProductOffsetsHost;
    break;
  case Kind::Widened:
    if (!Subscripts.contains(Use.Size) && (!OnlyData || Value.constant()))
      return SizeProblem::ProductWidened;
    break;
  case Kind::Divided:
    if (Way.Direct && has(Value, Role::BlockIndex) &&
        has(Use.Other->Number, Role::GridSize))
      return SizeProblem::ProductDivided;
    break;
  case Kind::Compared:
    if (Use.Where->OnDevice && !has(Value, Role::BlockIndex) &&
        (isThreadIndex(*Use.Other) || Ctx.Strict))
      return SizeProblem::ProductBounds;
    break;
  default:
    break;
  }
  return std::nullopt;
}

} // namespace cuda_tidy::rules
