#include "symbolic/Memo.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

Fingerprint::Fingerprint(ArrayRef<Condition> Conditions,
                         const Valuation &Ranges)
    : Ranges(Ranges) {
  addNumber(Conditions.size());
  for (const Condition Each : Conditions)
    add(Each);
}

void Fingerprint::addNumber(Integer Number) {
  // Most are small, and take one byte.
  if (Number >= INT8_MIN + 1 && Number <= INT8_MAX)
    return Bytes.push_back(Number);
  Bytes.push_back(INT8_MIN);
  append_range(Bytes, bit_cast<std::array<uint8_t, sizeof(Number)>>(Number));
}

bool Fingerprint::isNew(const void *Node) {
  const auto [Slot, IsNew] = Numbers.try_emplace(Node, Numbers.size());
  addNumber(Slot->second);
  return IsNew;
}

void Fingerprint::add(Range Bounds) {
  addNumber(Bounds.Low);
  addNumber(Bounds.High);
}

void Fingerprint::add(const Atom *Factor) {
  if (!isNew(Factor))
    return;
  AtomIds.push_back(Factor->Id);
  addNumber(to_underlying(Factor->Shape));
  add(Factor->Bounds);
  if (Factor->isSymbol())
    return add(Ranges.of(Factor));
  if (Factor->Shape == Atom::Kind::Select)
    add(Factor->Test);
  add(Factor->First);
  add(Factor->Second);
}

void Fingerprint::add(Term Value) {
  addNumber(Value->Sum.size());
  for (const Monomial &Part : Value->Sum) {
    addNumber(Part.Coefficient);
    addNumber(Part.Factors.size());
    for (const Atom *Factor : Part.Factors)
      add(Factor);
  }
}

void Fingerprint::add(Condition Test) {
  if (!isNew(Test.node()))
    return;
  addNumber(to_underlying(Test->Shape));
  if (Test->isComparison())
    return add(Test->Value);
  addNumber(Test->Parts.size());
  for (const Condition Part : Test->Parts)
    add(Part);
}

void Fingerprint::addOrderOfCreation() {
  auto Order = to_vector<32>(seq(AtomIds.size()));
  std::ranges::sort(Order, {}, [&](size_t Index) { return AtomIds[Index]; });
  for (const size_t Index : Order)
    addNumber(Index);
}

Fingerprint::Digest Fingerprint::digest() const {
  const XXH128_hash_t Hash = xxh3_128bits(Bytes);
  return {Hash.low64, Hash.high64};
}

} // namespace cuda_tidy::symbolic
