#include "models/Library.h"

#include "kb/CheckingNames.h"

using namespace llvm;

namespace cuda_tidy::models {

static bool isUsersContract(StringRef Place) {
  return !Place.starts_with("kb/api/");
}

bool Library::Contract::isUsers() const {
  return Routine ? isUsersContract(Routine->Place)
                 : Function && isUsersContract(Function->Place);
}

static SmallVector<StringRef, 24> namesFor(const ir::Function &Function,
                                           const kb::Routine *Contract) {
  if (!Contract || Contract->Parameters.empty())
    return to_vector<24>(Function.ParameterNames);
  // A C declaration with empty parentheses says nothing of its parameters.
  return to_vector_of<StringRef, 24>(
      Function.Parameters.empty()
          ? ArrayRef(Contract->Parameters)
          : ArrayRef(Contract->Parameters)
                .take_front(Function.Parameters.size()));
}

std::optional<Library::Parameter>
Library::findParameter(const ir::Function &Function, StringRef Name,
                       const kb::Routine *Of) const {
  const auto Names = namesFor(Function, Of);
  const std::optional<unsigned> At = Contracts.findParameter(Name, Names);
  if (!At)
    return std::nullopt;
  const unsigned Count = Function.Parameters.size();
  return Parameter{Count ? *At % Count : *At, Names[*At]};
}

Library::Contract Library::find(const ir::Function &Function) const {
  std::optional<Misfit> Unfit;
  for (const kb::Routine *Routine :
       Contracts.routines(Function.QualifiedName)) {
    const auto Missing =
        Contracts.missingParameter(*Routine, namesFor(Function, Routine));
    // Another of the user's contracts may be for this overload; a built-in one
    // is no excuse.
    if (!Missing && Unfit && !isUsersContract(Routine->Place))
      Misfits.push_back(*Unfit);
    if (!Missing)
      return {.Routine = Routine};
    if (!Unfit && isUsersContract(Routine->Place))
      Unfit = {&Function, Routine->Place, *Missing};
  }
  if (Unfit)
    Misfits.push_back(*Unfit);

  const kb::Function *Plain = Contracts.function(Function.QualifiedName);
  // A user's own "min" or "read" means what its body says.
  if (!Plain || !isUsersContract(Plain->Place))
    return {.Function = Function.Body ? nullptr : Plain};
  for (const auto &[Role, Parameter] : Plain->Roles)
    if (!Contracts.findParameter(Parameter, Function.ParameterNames)) {
      Misfits.push_back({&Function, Plain->Place, Parameter});
      return {};
    }
  return {.Function = Plain};
}

Library::Contract Library::contractOf(const ir::Declaration &Named) const {
  const auto [Slot, IsNew] = Found.try_emplace(&Named);
  if (IsNew)
    Slot->second =
        isa<ir::Function>(Named)
            ? find(cast<ir::Function>(Named))
            : Contract{.Function = Contracts.function(Named.QualifiedName)};
  return Slot->second;
}

bool Library::isCheckingName(StringRef Name) const {
  const auto [Slot, IsNew] = CheckingNames.try_emplace(Name);
  if (IsNew)
    Slot->second = kb::isCheckingName(Contracts, Name);
  return Slot->second;
}

std::optional<bool>
Library::writesArguments(const ir::Function &Function) const {
  using enum kb::Effect;
  const Contract Stated = contractOf(Function);
  if (!Stated.Routine && !Stated.Function)
    return std::nullopt;
  return Stated.Function &&
         is_contained({Assign, AssignOptional, Swap, Forget, Resize, Append,
                       Allocate, Read, Scan, Copy, CheckedAdd, CheckedMultiply,
                       HardwareCount, Reset, WorkspaceSize, Tie},
                      Stated.Function->Does);
}

} // namespace cuda_tidy::models
