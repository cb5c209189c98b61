#include "rules/Symbols.h"

#include "ir/Module.h"

namespace cuda_tidy::rules {

using domain::FunctionTrace;
using domain::PathCondition;
using symbolic::Atom;

std::string nameOf(const FunctionTrace &In, const Atom *Symbol, ir::Place At) {
  const domain::SymbolInfo Info = In.about(Symbol);
  const bool HasOtherName = !Info.Name.empty() || Info.Read;
  if (Info.Variable && !Info.Variable->Name.empty() &&
      (!At || !HasOtherName || In.Root->In->isBefore(Info.Variable->At, At)))
    return Info.Variable->Name.str();
  return Info.Name.empty() && Info.Read ? Info.Read->text() : Info.Name.str();
}

/// Two objects may have one field, and two functions one variable. They then go
/// by their whole paths, or else by their order.
static void separateNamesakes(const FunctionTrace &In,
                              llvm::ArrayRef<const Atom *> Symbols,
                              Witness &Example) {
  const auto CountIn = [](llvm::ArrayRef<NamedValue> Some,
                          llvm::StringRef Name) {
    return llvm::count_if(
        Some, [&](const NamedValue &Each) { return Each.Name == Name; });
  };
  const Witness Short = Example;
  for (auto [Each, Symbol] : llvm::zip(Example, Symbols))
    if (const llvm::StringRef Path = In.about(Symbol).Name;
        CountIn(Short, Each.Name) > 1 && !Path.empty())
      Each.Name = Path;
  const Witness Long = Example;
  for (auto [Index, Each] : llvm::enumerate(Example))
    if (const auto Earlier =
            CountIn(llvm::ArrayRef(Long).take_front(Index), Each.Name))
      Each.Name += " (" + std::to_string(Earlier + 1) + ")";
}

/// Whether a variable's name now means another one.
static bool isHidden(const ir::Variable *Variable,
                     llvm::ArrayRef<domain::Named> Scope) {
  const auto HasName = [&](const domain::Named &Each) {
    return Each.Variable->Owner == Variable->Owner &&
           Each.Variable->Name == Variable->Name;
  };
  if (!Variable)
    return false;
  const auto Innermost = llvm::find_if(llvm::reverse(Scope), HasName);
  return Innermost != Scope.rend() && Innermost->Variable != Variable;
}

Witness witnessOf(const FunctionTrace &In, const symbolic::Valuation &Values,
                  llvm::ArrayRef<const Atom *> Symbols,
                  llvm::ArrayRef<domain::Named> Scope) {
  Witness Found;
  llvm::SmallVector<const Atom *> Shown;
  for (const Atom *Symbol : Symbols) {
    const symbolic::Range Value = Values.of(Symbol);
    if (!Value.isPoint())
      continue;
    NamedValue Each{nameOf(In, Symbol), Value.Low};
    if (const domain::SymbolInfo Info = In.about(Symbol);
        !Info.Name.empty() && isHidden(Info.Variable, Scope))
      Each.Name = Info.Name;
    if (!Each.Name.empty() && !llvm::is_contained(Found, Each)) {
      Found.push_back(std::move(Each));
      Shown.push_back(Symbol);
    }
  }
  separateNamesakes(In, Shown, Found);
  return Found;
}

static const ir::Node *checkerOfOrigin(PathCondition Path,
                                       const domain::Origin *From) {
  for (; From; From = From->Parent)
    if (const ir::Node *Checker = Path.checkerOf(From))
      return Checker;
  return nullptr;
}

const ir::Node *checkerOf(const FunctionTrace &In, PathCondition Path,
                          const Atom *Symbol) {
  if (const ir::Node *Checker = Path.checkerOf(Symbol))
    return Checker;
  const domain::SymbolInfo Info = In.about(Symbol);
  if (const ir::Node *Checker = checkerOfOrigin(Path, Info.From))
    return Checker;
  return Info.Of ? checkerOf(Path, *Info.Of) : nullptr;
}

const ir::Node *checkerOf(PathCondition Path, const domain::Tensor &Subject) {
  if (const ir::Node *Checker = Path.checkerOf(&Subject))
    return Checker;
  if (const ir::Node *Checker = checkerOfOrigin(Path, Subject.From))
    return Checker;
  if (const auto *General = llvm::dyn_cast_or_null<domain::TensorValue>(
          Subject.From ? Subject.From->General : nullptr))
    return checkerOf(Path, *General->Layout);
  return Subject.Parent && !Subject.breaksDensity()
             ? checkerOf(Path, *Subject.Parent)
             : nullptr;
}

} // namespace cuda_tidy::rules
