#include "rules/Doubt.h"

#include "rules/Symbols.h"

namespace cuda_tidy::rules {

using domain::FunctionTrace;
using domain::Tensor;
using symbolic::Atom;
using enum Doubt::Kind;

static Doubt mayCheck(const ir::Node &Checker, std::string Name) {
  if (const llvm::StringRef Callee = ir::calleeName(Checker); !Callee.empty())
    return {.Is = CallMayCheck,
            .Callee = Callee.str(),
            .Value = std::move(Name),
            .Missing = Checker.directCallee()};
  return {.Is = TestMayCheck,
          .Value = std::move(Name),
          .Line = Checker.IsImported ? 0 : Checker.extent().Line};
}

/// For a value that a call gave.
static std::optional<Doubt> fromCall(const analysis::Analysis &Traces,
                                     const FunctionTrace &In,
                                     const ir::Node *Call) {
  if (!Call || !Call->is(ir::Opcode::Call) || Call->isOperatorCall())
    return std::nullopt;
  const llvm::StringRef Name = ir::calleeName(*Call);
  if (Name.empty())
    return std::nullopt;
  const ir::Function *Callee = Call->directCallee();
  if (Callee && Callee->IsLibrary) {
    if (Traces.Libraries.contractOf(*Callee).Function)
      return std::nullopt;
    return Doubt{.Is = NoContract, .Callee = Name.str()};
  }
  if (!Callee || !Callee->Body || Callee->IsVirtual)
    return Doubt{.Is = NoBody, .Callee = Name.str(), .Missing = Callee};
  return In.Truncated ? std::optional(Doubt{Budget, In.Root}) : std::nullopt;
}

static Doubt fromCallers(const FunctionTrace &In, std::string Name) {
  return {.Is = CallersDecide, .Function = In.Root, .Value = std::move(Name)};
}

static bool isUnknown(const Atom *Symbol) {
  return Symbol->Source != symbolic::Provenance::Input;
}

/// The first name that tells a reader something, as that of an index does not.
static std::string firstName(const FunctionTrace &In,
                             llvm::ArrayRef<const Atom *> Symbols,
                             const ir::Node *Whole) {
  using enum domain::SymbolInfo::Role;
  for (const Atom *Symbol : Symbols)
    if (!llvm::is_contained({ThreadIndex, BlockIndex, Counter},
                            In.about(Symbol).Is))
      if (std::string Name = nameOf(In, Symbol); !Name.empty())
        return Name;
  return Whole ? Whole->text() : "";
}

/// An unknown value that a test compares with one of the symbols, or null.
static const Atom *unknownLimit(domain::PathCondition Path,
                                llvm::ArrayRef<const Atom *> Symbols) {
  for (const symbolic::Condition Fact : Path.facts())
    if (symbolic::shareSymbol(Symbols, Fact->Mentions))
      if (const auto *Limit = llvm::find_if(Fact->Mentions, isUnknown);
          Limit != Fact->Mentions.end())
        return *Limit;
  return nullptr;
}

Doubt doubtAbout(const analysis::Analysis &Traces, const FunctionTrace &In,
                 domain::PathCondition Path,
                 llvm::ArrayRef<const Atom *> Symbols, const ir::Node *Whole) {
  if (In.Root->IsPattern)
    return {NotInstantiated, In.Root};
  for (const Atom *Symbol : Symbols)
    if (const ir::Node *Checker = checkerOf(In, Path, Symbol)) {
      const std::string Name = nameOf(In, Symbol);
      return mayCheck(*Checker, Name.empty() && Whole ? Whole->text() : Name);
    }
  const auto Unknown =
      llvm::to_vector(llvm::make_filter_range(Symbols, isUnknown));
  for (const Atom *Symbol : Unknown)
    if (std::optional<Doubt> Why = fromCall(Traces, In, In.about(Symbol).Read))
      return *Why;
  if (!Unknown.empty())
    return {.Is = UnknownValue, .Value = firstName(In, Unknown, Whole)};
  if (const Atom *Limit = unknownLimit(Path, Symbols))
    return {.Is = UnknownLimit,
            .Value = firstName(In, Symbols, Whole),
            .Limit = nameOf(In, Limit)};
  return fromCallers(In, firstName(In, Symbols, Whole));
}

Doubt doubtAbout(const analysis::Analysis &Traces, const FunctionTrace &In,
                 domain::PathCondition Path, const Tensor &Subject,
                 const std::string &Name) {
  if (In.Root->IsPattern)
    return {NotInstantiated, In.Root};
  if (const ir::Node *Checker = checkerOf(Path, Subject))
    return mayCheck(*Checker, Name);
  const Tensor *First = &Subject;
  while (First->Parent && First->How != Tensor::Derivation::Unknown &&
         !(First->IsCopy && First->Parent->breakingView()))
    First = First->Parent;
  if (First->How == Tensor::Derivation::Input && !Subject.IsOrderLost)
    return fromCallers(In, Name);
  return fromCall(Traces, In,
                  First->Site   ? First->Site
                  : First->From ? First->From->Read
                                : nullptr)
      .value_or(Doubt{.Is = UnknownLayout, .Value = Name});
}

} // namespace cuda_tidy::rules
