#include "domain/TypeContracts.h"

using namespace llvm;

namespace cuda_tidy::domain {

TypeContracts::Meaning TypeContracts::of(const ir::Type &Type) const {
  const ir::Class *Record = Type.Record;
  if (!Record)
    return {};
  const auto [Slot, IsNew] = Meanings.try_emplace(Record);
  Meaning &Found = Slot->second;
  if (!IsNew)
    return Found;
  Found.Tensor =
      Contracts.tensorType(Record->QualifiedName, Record->ArgumentNames);
  if (!Record->FirstArgument->isNone()) {
    const kb::Function *Size =
        Contracts.function((Record->QualifiedName + "::size").str());
    Found.IsList = Size && Size->Does == kb::Effect::Length;
    const kb::Function *Constructor =
        Contracts.function((Record->QualifiedName + "::" + Record->Name).str());
    Found.IsSmartPointer =
        Constructor && Constructor->Does == kb::Effect::NewPointer;
  }
  Found.IsHardware =
      !Record->Name.empty() && Contracts.HardwareTypes.contains(Record->Name);
  return Found;
}

} // namespace cuda_tidy::domain
