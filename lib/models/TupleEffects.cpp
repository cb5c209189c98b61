// The effects on pairs and tuples.

#include "models/Effects.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

class TupleEffects : ContractCall {
public:
  explicit TupleEffects(const ContractCall &Use) : ContractCall(Use) {}

  const Value *apply() {
    switch (Contract.Does) {
    case Effect::NewTuple:
      return newTuple();
    case Effect::Tie:
      return tie();
    case Effect::Part:
      return part();
    default:
      return assignParts();
    }
  }

private:
  /// A pair has fields, and a tuple's are hidden.
  Key keyOf(const ir::Type &Whole, size_t Index, const ir::Type &Part) const {
    if (Whole.Record && Index < Whole.Record->Fields.size())
      return Key::field(*Whole.Record->Fields[Index]);
    return Key::slot(Mem.Owner.property(std::to_string(Index)), Part);
  }

  Key targetOf(size_t Index, const ir::Type &Part) const {
    return Key::slot(Mem.Owner.property("&" + std::to_string(Index)), Part);
  }

  bool isKept(const ir::Type &Part) const {
    return Part.isInteger() || Mem.Types.tensorType(Part);
  }

  /// Whoever gets the tuple may read a tensor in it.
  const Value *newTuple() {
    const Value *Whole = Mem.aggregate({});
    for (const auto [Index, Given] : enumerate(Use.Arguments)) {
      const Value *Part = Running.valueOf(Given);
      if (isa<Int>(Part) || isKept(*Given.Type))
        Whole = Mem.with(Whole, keyOf(Type, Index, *Given.Type), Part);
      if (!isa<Int>(Part))
        Running.Record.handOver(Part, Use.At, /*Escapes=*/true);
    }
    return give(Whole);
  }

  /// What it ties becomes unknown, in case the assignment is not understood.
  const Value *tie() {
    const Value *Whole = Mem.aggregate({});
    for (const auto [Index, Given] : enumerate(Use.Arguments)) {
      if (!Given.ByReference || Given.Type->IsConst)
        continue;
      Mem.store(Given.Passed, *Given.Type, Mem.fresh(*Given.Type, {}, Use.At));
      if (isKept(*Given.Type))
        Whole = Mem.with(Whole, targetOf(Index, *Given.Type), Given.Passed);
    }
    return give(Whole);
  }

  const Value *part() {
    const Argument *Self = argument("self");
    if (!Self || !Self->ByReference || Use.At->Number == 0 || !isKept(Type) ||
        Mem.Types.isList(*Self->Type))
      return nullptr;
    return giveAddress(
        Mem.member(Self->Passed, *Self->Type,
                   keyOf(*Self->Type, Use.At->Number - 1, Type)));
  }

  const Value *assignParts() {
    const Argument *Self = argument("self"), *Other = argument("other");
    const auto *Tied = dyn_cast_or_null<Aggregate>(value("self"));
    if (!Tied || !Other || !Self->ByReference)
      return nullptr;
    const Value *New = Running.valueOf(*Other);
    bool IsTie = false;
    for (const auto &[Target, Address] : Tied->Entries)
      for (size_t Index = 0; Index < threshold::TupleParts; ++Index)
        if (Target == targetOf(Index, ir::NoType)) {
          IsTie = true;
          const ir::Type &Part = *Target.Type;
          Mem.store(Address, Part,
                    Mem.read(New, keyOf(*Other->Type, Index, Part), Use.At));
        }
    return IsTie ? Self->Passed : nullptr;
  }
};

} // namespace

const Value *applyToTuples(const ContractCall &Use) {
  return TupleEffects(Use).apply();
}

} // namespace cuda_tidy::models
