#include "models/ContractCall.h"

#include "domain/ListView.h"
#include "models/UnseenCalls.h"

using namespace llvm;

namespace cuda_tidy::models {

const Argument *ContractCall::argument(StringRef Role) const {
  const ArrayRef<Argument> All = Use.Arguments;
  const auto At = [&](size_t Position) {
    return Position < All.size() ? &All[Position] : nullptr;
  };
  if (const auto Listed = find(Contract.Positions, Role);
      Listed != Contract.Positions.end())
    return At(Listed - Contract.Positions.begin());
  const auto Named = Contract.Roles.find(Role);
  if (Named == Contract.Roles.end()) {
    if (!Contract.Positions.empty())
      return nullptr;
    if (Role == "self" || Role == "other")
      return At(Role == "other");
  }
  const auto Found =
      Use.Callee ? Ctx.Libraries.findParameter(
                       *Use.Callee,
                       Named == Contract.Roles.end() ? Role : Named->second)
                 : std::nullopt;
  return Found ? At(Found->Position + Use.HasObject) : nullptr;
}

const Value *ContractCall::value(StringRef Role) const {
  const Argument *Given = argument(Role);
  return Given ? Running.valueOf(*Given) : nullptr;
}

const Int *ContractCall::integer(StringRef Role) const {
  if (const auto Fixed = Contract.Constants.find(Role);
      Fixed != Contract.Constants.end())
    return Mem.integer(Terms.number(Fixed->second));
  const Argument *Given = argument(Role);
  return Given ? integerIn(Running.valueOf(*Given), *Given->Type) : nullptr;
}

const Int *ContractCall::integerIn(const Value *Passed,
                                   const ir::Type &As) const {
  if (!isa<Aggregate>(Passed))
    return Mem.asInt(Passed, As);
  if (Mem.truth(Mem.read(Passed, Key::slot(Slot::HasValue, *Mem.Builtin.Bool)))
          .isFalse())
    return nullptr;
  const ir::Type &Wide = *Mem.Builtin.Int64;
  return Mem.asInt(Mem.read(Passed, Key::slot(Slot::Contents, Wide)), Wide);
}

std::optional<int64_t> ContractCall::constant(StringRef Role) const {
  const Int *Given = integer(Role);
  const std::optional<Integer> Number =
      Given ? Mem.Now.Path.valueOf(Given->Number) : std::nullopt;
  return Number ? std::optional(static_cast<int64_t>(*Number)) : std::nullopt;
}

const Value *ContractCall::tensorIn(StringRef Role) const {
  const Argument *Given = argument(Role);
  if (!Given)
    return Mem.unknown();
  const Value *Passed = Running.valueOf(*Given);
  if (!Given->Type->isPointer())
    return Passed;
  if (isa<Pointer>(Passed))
    Mem.assume(Mem.truth(Passed));
  return Mem.load(Passed, Given->Type->pointee());
}

Term ContractCall::format() const {
  if (const Int *Given = integer("memory_format"))
    return Given->Number;
  if (const auto *Options = dyn_cast_or_null<Aggregate>(
          value(Contract.Does == Effect::WithFormat ? "self" : "options")))
    for (const auto &[Part, Holds] : Options->Entries)
      if (Part.Hidden == Slot::Format)
        return Mem.asInt(Holds)->Number;
  return {};
}

bool ContractCall::learnDtypes(const ir::Type &Enum) const {
  const StringMap<kb::Dtype> &Table = Ctx.Libraries.Contracts.Dtypes;
  const auto [Slot, IsNew] = Ctx.IsDtype.try_emplace(&Enum.unqualified());
  for (const ir::Variable *Each : Enum.unqualified().Enumerators)
    if (const auto Found =
            IsNew && Each->Value
                ? Table.find(
                      (Enum.unqualified().Name + "::" + Each->Name).str())
                : Table.end();
        Found != Table.end()) {
      Geometry.Dtypes[*Each->Value] = &Found->second;
      Slot->second = true;
    }
  return Slot->second;
}

Term ContractCall::dtype() const {
  const auto Any = [&] {
    return Terms.symbol({0, threshold::Dtypes}, Provenance::Input);
  };
  for (const Argument &Given : reverse(Use.Arguments)) {
    const Value *Passed = Running.valueOf(Given);
    if (Given.Written && Given.Written->has(ir::IsDefault))
      continue;
    // A dtype may come in an optional.
    const ir::Type &Enum =
        Given.Type->Record ? ListView::elementType(*Given.Type) : *Given.Type;
    if (learnDtypes(Enum)) {
      const Int *Code = integerIn(Passed, Enum);
      return Code ? Code->Number : Term();
    }
    if (const auto *Parts = dyn_cast<Aggregate>(Passed))
      for (const auto &[Part, Holds] : Parts->Entries)
        if (Part.Hidden == Slot::Dtype)
          return Mem.asInt(Holds)->Number;
    // Options from elsewhere, or a tensor to copy, bring a dtype of their own.
    if (!Given.Parameter ||
        !is_contained({"options", "dtype", "other"}, Given.Parameter->Name))
      continue;
    const auto *Other = dyn_cast<TensorValue>(Passed);
    if (Other && Contract.Does != Effect::Convert)
      continue;
    return Other ? Geometry.dtype(*Other->Layout) : Any();
  }
  return {};
}

std::optional<SmallVector<const Int *, 4>>
ContractCall::items(const Value *List, const ir::Type &Element) const {
  if (!isa_and_nonnull<Aggregate>(List))
    return std::nullopt;
  const std::optional<Integer> Count = Mem.Now.Path.valueOf(
      Mem.asInt(Mem.read(List, ListView::lengthKey(Mem)))->Number);
  if (!Count || *Count > threshold::ShapeItems)
    return std::nullopt;
  SmallVector<const Int *, 4> All;
  for (Integer Index = 0; Index < *Count; ++Index)
    All.push_back(Mem.asInt(
        Mem.read(List, Key::element(Terms.number(Index * Element.stepBytes()),
                                    Element)),
        Element));
  return All;
}

std::optional<SmallVector<Term, 4>>
ContractCall::items(const Value *List) const {
  const auto All = items(List, *Mem.Builtin.Int64);
  if (!All)
    return std::nullopt;
  return to_vector<4>(map_range(*All, std::mem_fn(&Int::Number)));
}

const Value *ContractCall::give(const Value *Result) const {
  return Result && Use.At->has(ir::IsPlace) ? Running.temporary(Result)
                                            : Result;
}

const Value *ContractCall::give(Condition Result) const {
  return give(Running.boolean(Result, *Use.At));
}

const Value *ContractCall::giveAddress(const Value *Address) const {
  const bool IsArrow =
      Use.Callee && Use.Callee->Overloads == ir::Function::Operator::Arrow;
  return Use.At->has(ir::IsPlace) || IsArrow ? Address
                                             : Mem.load(Address, Type, Use.At);
}

const Value *ContractCall::giveUnknown() const {
  return unseenResult(Ctx, Use, /*IsLibrary=*/true);
}

const Value *ContractCall::forEachTensor(
    const Value *Self,
    function_ref<const Value *(const TensorValue &)> Answer) const {
  if (!isa<TensorValue, Choice>(Self))
    return nullptr;
  return give(Mem.map(Self, [&](const Value *One) {
    const auto *Held = dyn_cast<TensorValue>(One);
    return Held ? Answer(*Held) : Mem.unknown(Type);
  }));
}

} // namespace cuda_tidy::models
