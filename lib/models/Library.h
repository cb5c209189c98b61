// Finds the contract of a function, a field or an enumerator.

#ifndef CUDA_TIDY_MODELS_LIBRARY_H
#define CUDA_TIDY_MODELS_LIBRARY_H

#include "domain/TypeContracts.h"
#include "ir/Declaration.h"

namespace cuda_tidy::models {

class Library {
public:
  struct Contract {
    const kb::Routine *Routine = nullptr;
    const kb::Function *Function = nullptr;

    bool isUsers() const;
    bool does(kb::Effect Which) const {
      return Function && Function->Does == Which;
    }
  };

  /// A user's contract that does not fit the declaration it names.
  struct Misfit {
    const ir::Declaration *Declaration;
    std::string Place, Parameter;
  };

  explicit Library(const kb::Contracts &Contracts)
      : Contracts(Contracts), Types(Contracts) {}

  Contract contractOf(const ir::Declaration &Named) const;
  struct Parameter {
    unsigned Position;
    llvm::StringRef Name;
  };
  /// The one that a contract calls Name. Of is that contract, if it is a
  /// routine's.
  std::optional<Parameter> findParameter(const ir::Function &Function,
                                         llvm::StringRef Name,
                                         const kb::Routine *Of = nullptr) const;
  /// Nothing if it has no contract.
  std::optional<bool> writesArguments(const ir::Function &Function) const;
  bool isCheckingName(llvm::StringRef Name) const;
  /// Of the declarations that were asked about.
  llvm::ArrayRef<Misfit> misfits() const { return Misfits; }

  const kb::Contracts &Contracts;
  const domain::TypeContracts Types;

private:
  Contract find(const ir::Function &Function) const;

  mutable llvm::DenseMap<const ir::Declaration *, Contract> Found;
  mutable llvm::StringMap<bool> CheckingNames;
  mutable std::vector<Misfit> Misfits;
};

} // namespace cuda_tidy::models

#endif
