// Splits the state at a test, and merges values and states where branches meet
// and after loops.

#include "domain/Memory.h"
#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::domain {

static unsigned leavesOf(const Value *Any) {
  const auto *Both = dyn_cast<Choice>(Any);
  return Both ? Both->Leaves : 1;
}

static bool equivalent(const Value *Left, const Value *Right) {
  if (Left == Right)
    return true;
  if (const auto *First = dyn_cast<Pointer>(Left))
    if (const auto *Second = dyn_cast<Pointer>(Right))
      return First->Target == Second->Target && First->Route == Second->Route &&
             First->Offset == Second->Offset && First->Region == Second->Region;
  return false;
}

const Value *Memory::chooseAggregate(Condition Test, const Aggregate &Then,
                                     const Aggregate &Else) {
  const auto HasFixedKeys = [](const Aggregate &Side) {
    return all_of(Side.Entries, [](const auto &Entry) {
      return !Entry.first.Offset || Entry.first.Offset.constant();
    });
  };
  if (Then.Rest != Else.Rest || !HasFixedKeys(Then) || !HasFixedKeys(Else))
    return aggregate({.Gives = Origin::Kind::Either,
                      .Test = Test,
                      .First = &Then,
                      .Second = &Else});
  SmallVector<Aggregate::Entry, 16> Entries;
  for (const Aggregate *Side : {&Then, &Else})
    for (const Key &Part : make_first_range(Side->Entries))
      if (!is_contained(make_first_range(Entries), Part))
        Entries.emplace_back(
            Part, choose(Test, read(&Then, Part), read(&Else, Part)));
  Aggregate *Merged = Owner.make(Then);
  Merged->Entries = Owner.copy(Entries);
  return Merged;
}

const Value *Memory::choose(Condition Test, const Value *Then,
                            const Value *Else) {
  if (Test.isTrue() || equivalent(Then, Else))
    return Then;
  if (Test.isFalse())
    return Else;
  const auto *First = dyn_cast<Int>(Then), *Second = dyn_cast<Int>(Else);
  // A variable that was set on one side only is worth keeping for that side.
  if (First && Else == Unknown)
    Second = asInt(Else);
  else if (Second && Then == Unknown)
    First = asInt(Then);
  if (First && Second) {
    Int Draft;
    Draft.Number = select(Test, First->Number, Second->Number);
    Draft.Op = Int::Opcode::Either;
    Draft.Test = Test;
    Draft.Left = First;
    Draft.Right = Second;
    const Int *Typed = Then == Unknown ? Second : First;
    Draft.Bits = Typed->Bits;
    Draft.Signed = Typed->Signed;
    return integer(Draft);
  }
  if (isa<Aggregate>(Then) && isa<Aggregate>(Else))
    return chooseAggregate(Test, *cast<Aggregate>(Then),
                           *cast<Aggregate>(Else));
  if (leavesOf(Then) + leavesOf(Else) > threshold::Alternatives)
    return Unknown;
  Choice *Both = Owner.make<Choice>();
  Both->Test = Test;
  Both->Then = Then;
  Both->Else = Else;
  Both->Leaves = leavesOf(Then) + leavesOf(Else);
  return Both;
}

const Value *Memory::map(const Value *Any,
                         function_ref<const Value *(const Value *)> Change) {
  const auto *Both = dyn_cast<Choice>(Any);
  if (!Both)
    return Change(Any);
  if (const std::optional<bool> Taken = Now.Path.decides(Both->Test))
    return map(*Taken ? Both->Then : Both->Else, Change);
  const Value *Then = map(Both->Then, Change);
  return choose(Both->Test, Then, map(Both->Else, Change));
}

Condition Memory::truth(const Value *Any) {
  if (const auto *Number = dyn_cast<Int>(Any))
    return !equals(Number->Number, 0);
  if (const auto *Address = dyn_cast<Pointer>(Any))
    return Address->NonNull;
  if (const auto *Both = dyn_cast<Choice>(Any))
    return select(Both->Test, truth(Both->Then), truth(Both->Else));
  return isa<Callable>(Any) ? Terms.truth(true)
                            : Terms.flag(Provenance::Unknown);
}

void Memory::assume(Condition Fact) {
  if (const std::optional<bool> Holds = Now.Path.decides(Fact))
    Now.Reachable &= *Holds;
  else
    Now.Path = Now.Path.assuming(Fact, Owner);
}

void Memory::markMaybeChecked(const Value *Any, const ir::Node &Checker) {
  const auto Mark = [&](PathCondition::Subject What) {
    Now.Path = Now.Path.withMaybeChecked(What, Checker, Owner);
  };
  const auto Visit = [&](const Value *Part, Condition) {
    // What may already have wrapped is beyond checking.
    if (const auto *Number = dyn_cast<Int>(Part);
        Number && !(Number->Traits & (Int::NarrowProduct | Int::Narrowing)))
      for (const symbolic::Atom *Symbol : Number->Number->Mentions) {
        Mark(Symbol);
        if (const SymbolInfo Info = Owner.about(Symbol);
            Info.Is == SymbolInfo::Role::Layout)
          Mark(Info.Of);
      }
    if (const auto *Parts = dyn_cast<Aggregate>(Part)) {
      if (Parts->Rest->Gives == Origin::Kind::Strides)
        Mark(Parts->Rest->Of);
      else if (Parts->Rest->Source == Provenance::Input)
        Mark(Parts->Rest);
    }
    if (const auto *Held = dyn_cast<TensorValue>(Part))
      Mark(Held->Layout);
  };
  const Condition Always = Terms.truth(true);
  forEachPart(Any, Always, [&](const Value *Part, Condition) {
    Visit(Part, Always);
    const auto *Address = dyn_cast<Pointer>(Part);
    if (!Address)
      return;
    const Value *Pointee = surroundings(*Address);
    // A variable that is a pointer stands for what it points to.
    if (const auto *Inner = dyn_cast<Pointer>(Pointee))
      Pointee = surroundings(*Inner);
    forEachPart(Pointee, Always, Visit);
  });
}

State Memory::branch(Condition Taken) {
  const std::optional<bool> Holds = Now.Path.decides(Taken);
  if (Holds == true)
    return {.Reachable = false};
  State Other = Now;
  if (Holds) {
    Now.Reachable = false;
  } else {
    Other.Path = Other.Path.assuming(!Taken, Owner);
    Now.Path = Now.Path.assuming(Taken, Owner);
  }
  return Other;
}

Condition Memory::join(State Other) {
  if (!Other.Reachable)
    return Terms.truth(false);
  if (!Now.Reachable) {
    Now = std::move(Other);
    return Terms.truth(true);
  }
  const auto [Joined, IsOther] =
      PathCondition::join(Other.Path, Now.Path, Owner);
  Now.Path = Joined;
  if (Now.Contents == Other.Contents)
    return IsOther;
  Holdings Merged;
  auto Next = Now.Contents.begin(), OtherNext = Other.Contents.begin();
  while (Next != Now.Contents.end() || OtherNext != Other.Contents.end()) {
    const unsigned Id = Next == Now.Contents.end() ? UINT_MAX : Next->first->Id;
    const unsigned OtherId =
        OtherNext == Other.Contents.end() ? UINT_MAX : OtherNext->first->Id;
    const Object *Target = (Id < OtherId ? Next : OtherNext)->first;
    const Value *Ours = Id <= OtherId ? Next++->second : Target->Initial;
    const Value *Theirs = OtherId <= Id ? OtherNext++->second : Target->Initial;
    // A variable that only one side has is out of scope.
    if (Id == OtherId || Target->Lives != Object::Lifetime::Local)
      Merged.set(Target, !Ours ? Theirs
                         : !Theirs || Theirs == Ours
                             ? Ours
                             : choose(IsOther, Theirs, Ours));
  }
  Now.Contents = std::move(Merged);
  return IsOther;
}

const Value *Memory::havoc(const Value *Any) {
  return map(Any, [&](const Value *One) -> const Value * {
    if (const auto *Number = dyn_cast<Int>(One)) {
      Int Draft;
      Draft.Number =
          Terms.symbol(symbolic::Range::ofType(Number->Bits, Number->Signed),
                       Provenance::Unknown);
      Draft.Op = Int::Opcode::Other;
      Draft.Left = Number;
      Draft.Bits = Number->Bits;
      Draft.Signed = Number->Signed;
      return integer(Draft);
    }
    if (const auto *Address = dyn_cast<Pointer>(One);
        Address && Address->Offset) {
      Pointer *Moved = Owner.make(*Address);
      Moved->Offset = Terms.symbol({}, Provenance::Unknown);
      return Moved;
    }
    if (const auto *Parts = dyn_cast<Aggregate>(One))
      return aggregate({.Gives = Origin::Kind::Havocked, .First = Parts});
    return One;
  });
}

const Value *Memory::afterLoop(const Value *Head, const Value *End,
                               Condition Ran) {
  if (equivalent(Head, End))
    return Head;
  const auto *Before = dyn_cast<Aggregate>(Head);
  const auto *After = dyn_cast<Aggregate>(End);
  // A list that a loop fills from a file holds untrusted numbers.
  if (After && any_of(After->Entries, [&](const Aggregate::Entry &Each) {
        const auto *Number = dyn_cast<Int>(Each.second);
        return Each.first.Offset && !Each.first.Offset.constant() && Number &&
               Number->Number.atom() &&
               Owner.about(Number->Number.atom()).Is ==
                   SymbolInfo::Role::Untrusted;
      }))
    return aggregate({.Source = Provenance::Input, .Untrusted = true});
  if (Before && After && Before->Rest == After->Rest) {
    SmallVector<Aggregate::Entry, 16> Entries(After->Entries);
    for (auto &[Part, Holds] : Entries)
      Holds = afterLoop(read(Before, Part), Holds, Ran);
    Aggregate *Merged = Owner.make(*After);
    Merged->Entries = Owner.copy(Entries);
    return Merged;
  }
  return isa<Int>(End) ? havoc(End) : choose(Ran, havoc(End), Head);
}

} // namespace cuda_tidy::domain
