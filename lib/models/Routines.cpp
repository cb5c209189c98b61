#include "models/Routines.h"

#include "domain/OwningObject.h"
#include "models/MemoryUses.h"
#include "models/UnseenCalls.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::models {

/// Nothing if its parts are not known.
static std::optional<bool> isZero(const Aggregate &Complex) {
  const auto Parts = make_second_range(Complex.Entries);
  if (Parts.empty() && Complex.Rest->Gives != Origin::Kind::Zero &&
      Complex.Rest->Source != Provenance::Input)
    return std::nullopt;
  return (Complex.Rest->Gives == Origin::Kind::Zero || size(Parts) > 1) &&
         all_of(Parts, [](const Value *Each) {
           return isa<Int>(Each) && cast<Int>(Each)->Number.is(0);
         });
}

/// The "n" of "&n", or a string whose first letter is a flag.
static const Node *pointeeText(const Node *Address) {
  const Node *Bare = Address ? &Address->ignoreConversions() : nullptr;
  return !Bare                         ? nullptr
         : Bare->is(Opcode::AddressOf) ? Bare->Operands[0]
         : Bare->is(Opcode::Untracked) ? Bare
                                       : nullptr;
}

/// Fortran's arguments, a size of one group, and a factor such as beta are
/// passed by their address.
static const Value *pointedTo(Memory &Mem, const BlasArgument &Given,
                              Term Group) {
  const ir::Type &Element = Given.Type->pointee();
  const Value *Address = Given.Holds;
  if (const auto *Array = dyn_cast<Pointer>(Address);
      Array && Array->Offset && Group) {
    Pointer *Entry = Mem.Owner.make(*Array);
    Entry->Offset = Array->Offset + Group * Element.stepBytes();
    Address = Entry;
  }
  const Value *Found =
      Mem.load(Address, Element.isVoid() ? ir::NoType : Element);
  // All that matters of a factor is whether it is 0.
  if (const auto *Complex = dyn_cast<Aggregate>(Found);
      Complex && Element.isRecord()) {
    const std::optional<bool> IsZero = isZero(*Complex);
    return IsZero ? Mem.integer(Mem.Terms.number(!*IsZero)) : Mem.unknown();
  }
  return isa<Int>(Found) || Element.isInteger() || Element.isEnum()
             ? Found
             : Mem.integer(Mem.Terms.number(1));
}

static void bindArgument(ModelContext &Ctx, BlasCall &To, StringRef Name,
                         const Call &Use, Term Group) {
  Memory &Mem = Ctx.Running.Mem;
  if (Name.empty() || To.Arguments.contains(Name))
    return;
  const auto [Parameter, Property] = Name.split('.');
  const auto Found =
      Ctx.Libraries.findParameter(*Use.Callee, Parameter, To.Contract);
  if (!Found || Found->Position + Use.HasObject >= Use.Arguments.size())
    return;
  const Argument &Given = Use.Arguments[Found->Position + Use.HasObject];
  BlasArgument Bound{Given.Written, Ctx.Running.valueOf(Given), Given.Type,
                     Found->Name};
  const bool IsData = any_of(To.Contract->Operands, [&](const auto &Each) {
    return Each.Name == Name;
  });

  if (!Property.empty()) {
    const ir::Type &Wide = *Mem.Builtin.Int64;
    const Int *Stored =
        Mem.asInt(Mem.read(Mem.load(Bound.Holds),
                           Key::slot(Mem.Owner.property(Property), Wide)),
                  Wide);
    Bound = {Stored->Source, Stored, &Wide, Mem.Owner.save(Property)};
  } else if (!IsData && Given.Type->isPointer()) {
    Bound.Holds = pointedTo(Mem, Bound, Group);
    Bound.Written = Group ? nullptr : pointeeText(Given.Written);
    if (Given.Type->pointee().isInteger())
      Bound.Type = &Given.Type->pointee();
  }
  if (IsData)
    Bound.KeptIn = owningObject(Mem, Bound.Holds);
  else
    Bound.Holds = Mem.asInt(Bound.Holds, *Bound.Type);
  To.Arguments[Name] = Bound;
}

static void useOperands(ModelContext &Ctx, const BlasCall &Recorded,
                        const Call &Use) {
  const auto Bound = [&](const std::optional<kb::Formula> &Part) {
    return dyn_cast_or_null<Int>(
        Part ? Recorded.Arguments.lookup(Part->Name).Holds : nullptr);
  };
  MemoryUse Pointers = beginUse(Ctx, MemoryUse::Kind::Blas, Use);
  for (const kb::Operand &Each : Recorded.Contract->Operands) {
    const BlasArgument Data = Recorded.Arguments.lookup(Each.Name);
    if (!Data.Holds)
      continue;
    const size_t First = Pointers.Operands.size();
    gather(Ctx, Pointers, Data.Holds,
           Each.Written ? MemoryUse::Access::Written : MemoryUse::Access::Read);
    for (MemoryUse::Operand &Added : drop_begin(Pointers.Operands, First))
      Added.RowStep = Bound(Each.LeadingDim);
    for (const Int *Step : {Bound(Each.LeadingDim), Bound(Each.Stride)})
      if (Step)
        Pointers.Integers.push_back(Step);
    // A "void *" has elements of one byte at least.
    const Int *Batch = Bound(Recorded.Contract->Batch);
    Ctx.Running.Record.noteSize(
        SizeUse::Kind::Stride, Bound(Each.Stride), *Use.At,
        Batch ? Ctx.Running.Mem.integer(
                    maximum(Batch->Number, Ctx.Running.Terms.number(2)) *
                    Data.Type->pointee().stepBytes())
              : nullptr);
  }
  finishUse(Ctx, std::move(Pointers));
}

BlasCall describeCall(ModelContext &Ctx, const kb::Routine &Contract,
                      const Call &Use) {
  Machine &Running = Ctx.Running;
  Arena &Owner = Running.Mem.Owner;
  BlasCall Recorded{Running.Record.point(Use.At), &Contract, Use.Callee};
  Term Group;
  bindArgument(Ctx, Recorded, Contract.Groups, Use, Group);
  if (const Value *Count = Recorded.Arguments.lookup(Contract.Groups).Holds) {
    Group = Owner.symbol({0, threshold::Groups}, Provenance::Input,
                         {.Is = SymbolInfo::Role::Counter});
    Recorded.Path =
        Recorded.Path.assuming(Group < cast<Int>(Count)->Number, Owner);
  }
  Contract.forEachName(
      [&](StringRef Name) { bindArgument(Ctx, Recorded, Name, Use, Group); });
  return Recorded;
}

/// The test by which an operand is the data of one object or of another, as in
/// "flag ? a.data : b.data"; null if there is none.
static Condition choiceOfObjects(Memory &Mem, const BlasCall &Call) {
  for (const kb::Operand &Each : Call.Contract->Operands)
    if (const auto *Both =
            dyn_cast_or_null<Choice>(Call.Arguments.lookup(Each.Name).Holds)) {
      const OwningObject *First = owningObject(Mem, Both->Then),
                         *Second = owningObject(Mem, Both->Else);
      if (First && Second && !First->isSameAs(*Second))
        return Both->Test;
    }
  return {};
}

/// The call as it is where a condition holds.
static BlasCall assuming(Memory &Mem, BlasCall Call, Condition Holds) {
  symbolic::Rewrite Within;
  Within.assume(Holds);
  Call.Path = Call.Path.assuming(Holds, Mem.Owner);
  for (auto &Each : Call.Arguments) {
    BlasArgument &Given = Each.second;
    if (const auto *Number = dyn_cast<Int>(Given.Holds)) {
      Int *New = Mem.Owner.make(*Number);
      New->Number = Within(Number->Number);
      Given.Holds = New;
    } else if (const auto *Both = dyn_cast<Choice>(Given.Holds);
               Both && (Both->Test == Holds || Both->Test == !Holds)) {
      Given.Holds = Both->Test == Holds ? Both->Then : Both->Else;
      Given.KeptIn = owningObject(Mem, Given.Holds);
    }
  }
  return Call;
}

void callRoutine(ModelContext &Ctx, const kb::Routine &Contract,
                 const Call &Use) {
  Machine &Running = Ctx.Running;
  if (Running.Record.IsMuted)
    return;
  BlasCall Recorded = describeCall(Ctx, Contract, Use);
  useOperands(Ctx, Recorded, Use);
  Recorded.Scope = namesInScope(Running);
  // Each object's data has to be seen with its own fields.
  if (const Condition Test = choiceOfObjects(Running.Mem, Recorded);
      Test.node())
    for (const Condition Side : {Test, !Test})
      Running.Trace.BlasCalls.push_back(assuming(Running.Mem, Recorded, Side));
  else
    Running.Trace.BlasCalls.push_back(std::move(Recorded));

  // Results such as a pivot's index come back through pointers.
  const auto IsSize = [&](const Argument &Given) {
    const Node *Text = pointeeText(Given.Written);
    return Text && any_of(Running.Trace.BlasCalls.back().Arguments,
                          [&](const auto &Each) {
                            return Each.second.Written == Text;
                          });
  };
  for (const Argument &Given : Use.Arguments)
    if (Given.Type->isPointer() && Given.Type->pointee().isNumber() &&
        !IsSize(Given))
      havocWritable(Running.Mem, Given);
}

} // namespace cuda_tidy::models
