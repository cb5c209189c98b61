#include "analysis/TracePrinter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace cuda_tidy::analysis {
namespace {

using namespace domain;
using symbolic::Atom;

StringRef nameOf(SizeUse::Kind As) {
  using enum SizeUse::Kind;
  static const std::map<SizeUse::Kind, StringRef> Names{
      {Allocation, "allocation"},
      {Copy, "copy"},
      {Stride, "stride"},
      {Grid, "grid"},
      {DeviceOffset, "device offset"},
      {HostOffset, "host offset"},
      {HostSubscript, "host subscript"},
      {Widened, "widened"},
      {Narrowed, "narrowed"},
      {Divided, "divided"},
      {Compared, "compared"},
      {Small, "small"}};
  return Names.at(As);
}

StringRef nameOf(MemoryUse::Access Does) {
  using enum MemoryUse::Access;
  return Does == FirstElement ? "first element"
         : Does == Read       ? "read"
         : Does == Written    ? "written"
                              : "read or written";
}

class TracePrinter {
public:
  TracePrinter(const FunctionTrace &Trace, raw_ostream &Out)
      : Trace(Trace), Out(Out) {}

  void run() {
    for (const SizeUse &Use : Trace.SizeUses)
      add(Use, nameOf(Use.As) + " " + describe(*Use.Size));
    for (const BlasCall &Call : Trace.BlasCalls)
      add(Call, describe(Call));
    for (const AttributeMismatch &Set : Trace.AttributeMismatches)
      add(Set, Set.Attribute + " set from " + Twine(Set.Given) + " bytes");
    for (const MemoryUse &Use : Trace.MemoryUses)
      add(Use, describe(Use));
    for (const TensorEvent &Discard : Trace.Discards)
      add(Discard, "dense copy discarded");

    Out << "trace of " << Trace.Root->QualifiedName
        << (Trace.Unfinished  ? ", unfinished"
            : Trace.Truncated ? ", with calls that were not followed"
                              : "")
        << '\n';
    PathCondition Earlier;
    for (const auto &[When, Text] : make_second_range(Lines)) {
      Out << "  " << placeOf(*When) << ": " << Text << '\n';
      const PathCondition Shared = PathCondition::common(Earlier, When->Path);
      if (const size_t Ended = Earlier.facts(Shared).size())
        Out << "    without the last " << Ended << " of those facts\n";
      for (const Condition Fact : When->Path.facts(Shared))
        Out << "    given " << text(Fact) << '\n';
      Earlier = When->Path;
    }
  }

private:
  void add(const ProgramPoint &When, const Twine &Text) {
    Lines[When.Order] = {&When, Text.str()};
  }

  static std::string placeOf(const ProgramPoint &When) {
    std::string Place =
        When.At ? "line " + utostr(When.At->extent().ShownLine) : "exit";
    if (When.Where->Caller)
      Place += " in " + When.Where->outsideLambdas().Function->Name.str();
    return Place;
  }

  std::string describe(const Int &Size) const {
    return text(Size.Number) + " in " + utostr(Size.Bits) + " bits" +
           (Size.Traits & Int::NarrowProduct ? ", from a 32-bit product" : "") +
           (Size.Traits & Int::Narrowing ? ", from a narrowing" : "");
  }

  std::string describe(const BlasCall &Call) const {
    SmallVector<std::string> Numbers;
    for (const auto &Given : Call.Arguments)
      if (const auto *Number = dyn_cast<Int>(Given.second.Holds))
        Numbers.push_back(Given.first().str() + " = " + text(Number->Number));
    sort(Numbers);
    return Call.Contract->Family + " with " + join(Numbers, ", ");
  }

  std::string describe(const MemoryUse &Use) const {
    SmallVector<std::string> Pointers;
    for (const MemoryUse::Operand &Each : Use.Operands) {
      const Buffer &Region = *Each.Address->Region;
      Pointers.push_back((Region.Of ? Region.Receiver->text() : "padded rows") +
                         " (" + nameOf(Each.Does).str() +
                         (Region.Of ? ", dense if " + text(Region.Of->Dense) +
                                          describe(*Region.Of, Use.Path)
                                    : "") +
                         ")");
    }
    return "memory of " + join(Pointers, ", ");
  }

  /// What is known of its shape.
  std::string describe(const Tensor &Subject, PathCondition Path) const {
    std::string Known;
    const auto Add = [&](StringRef Name, const auto &List) {
      if (List)
        Known += formatv(
            ", {0} [{1}]", Name,
            join(map_range(*List, [&](Term Each) { return text(Each); }),
                 ", "));
    };
    Add("sizes", Trace.Geometry.sizes(Subject, Path));
    Add("strides", Trace.Geometry.strides(Subject, Path));
    if (const int64_t Bytes = Trace.Geometry.elementBytes(Subject, Path))
      Known += ", elements of " + itostr(Bytes) + " bytes";
    return Known;
  }

  std::string text(const Atom &Factor) const {
    switch (Factor.Shape) {
    case Atom::Kind::Quotient:
      return "((" + text(Factor.First) + ") / (" + text(Factor.Second) + "))";
    case Atom::Kind::Remainder:
      return "((" + text(Factor.First) + ") % (" + text(Factor.Second) + "))";
    case Atom::Kind::Select:
      return "(" + text(Factor.Test) + " ? " + text(Factor.First) + " : " +
             text(Factor.Second) + ")";
    case Atom::Kind::Symbol:
      break;
    }
    const SymbolInfo Info = Trace.about(&Factor);
    return (Factor.Source == Provenance::Unknown    ? "?"
            : Factor.Source == Provenance::Estimate ? "~"
                                                    : "") +
           (Info.Variable        ? Info.Variable->Name.str()
            : !Info.Name.empty() ? Info.Name.str()
            : Info.Read          ? Info.Read->operandText()
                                 : "#" + utostr(Factor.Id));
  }

  std::string text(Term Value) const {
    std::string Sum;
    for (const symbolic::Monomial &Part : reverse(Value->Sum)) {
      SmallVector<std::string> Factors;
      if (symbolic::magnitude(Part.Coefficient) != 1 || Part.Factors.empty())
        Factors.push_back(
            symbolic::toString(symbolic::magnitude(Part.Coefficient)));
      for (const Atom *Each : Part.Factors)
        Factors.push_back(text(*Each));
      const StringRef Sign = Part.Coefficient < 0 ? " - " : " + ";
      Sum += Sum.empty() ? Sign.trim(" +") : Sign;
      Sum += join(Factors, "*");
    }
    return Sum.empty() ? "0" : Sum;
  }

  std::string text(Condition Test) const {
    using Kind = symbolic::Predicate::Kind;
    if (Test.isTrue() || Test.isFalse())
      return Test.isTrue() ? "true" : "false";
    if (Test->isComparison())
      return text(Test->Value) + (Test->Shape == Kind::NonNegative ? " >= 0"
                                  : Test->Shape == Kind::Zero      ? " == 0"
                                                                   : " != 0");
    SmallVector<std::string> Parts;
    for (const Condition Each : Test->Parts)
      Parts.push_back(text(Each));
    return "(" + join(Parts, Test->Shape == Kind::All ? " && " : " || ") + ")";
  }

  const FunctionTrace &Trace;
  raw_ostream &Out;
  /// By their order in the trace.
  std::map<unsigned, std::pair<const ProgramPoint *, std::string>> Lines;
};

} // namespace

void print(const FunctionTrace &Trace, raw_ostream &Out) {
  TracePrinter(Trace, Out).run();
}

} // namespace cuda_tidy::analysis
