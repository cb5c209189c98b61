// Reads the calls in cuBLAS's own log, which looks like this:
//
//   I! cuBLAS (v13.1.0) function cublasStatus_t cublasSgemm_v2(...) called:
//   i!  transa: type=cublasOperation_t; val=CUBLAS_OP_T(1)
//   i!  m: type=int; val=4
//   i! Time: ...

#include "explain/ArgumentRule.h"
#include "explain/RefusedArgument.h"
#include "explain/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

constexpr StringLiteral Opening = "functioncublasstatus_t";

class LoggedCall {
public:
  LoggedCall(const Log &Text, size_t FirstRow, const kb::Contracts &Known)
      : Known(Known) {
    constexpr size_t MaxRows = 64;
    for (size_t Row = FirstRow; Row < std::min(Text.size(), FirstRow + MaxRows);
         ++Row) {
      const StringRef Line = Text.folded({Row, Row + 1}).split("i!").second;
      if (Line.starts_with("time:") || Line.starts_with("cublas("))
        break;
      if (const auto [Name, Rest] = Line.split(":type="); !Rest.empty()) {
        Names.push_back(Name);
        Values.push_back(number(Rest.split(";val=").second));
      }
    }
  }

  bool fits(const kb::Routine &Contract) const {
    return !Known.missingParameter(Contract, Names);
  }

  /// Each parameter that breaks its rule, with the values that show it.
  std::vector<std::pair<std::string, std::string>>
  violations(const kb::Routine &Contract) const {
    std::vector<std::pair<std::string, std::string>> Found;
    const auto NotNegative = [&](const kb::Formula &Size) {
      if (Size.isName() && valueOf(Size).value_or(0) < 0)
        Found.emplace_back(Size.Name, shown({&Size}));
    };
    for_each(Contract.Sizes, NotNegative);
    if (Contract.Batch)
      NotNegative(*Contract.Batch);
    for (const kb::Operand &Operand : Contract.Operands) {
      const std::optional<int64_t> Given = valueOf(Operand.LeadingDim);
      const std::optional<int64_t> Transposed =
          Operand.Transposed ? valueOf(*Operand.Transposed) : 0;
      if (!Operand.LeadingDim.isName() || !Given || !Transposed ||
          (Operand.MayRepeat && *Given == 0) ||
          (Operand.When && !valueOf(*Operand.When).value_or(0)))
        continue;
      const kb::Formula &Rows = *Transposed ? Operand.Columns : Operand.Rows;
      if (Operand.IsVector
              ? *Given == 0
              : *Given < std::max<int64_t>(1, valueOf(Rows).value_or(1)))
        Found.emplace_back(Operand.LeadingDim.Name,
                           shown({&Operand.LeadingDim, &Rows}));
    }
    return Found;
  }

private:
  /// Reads "4" or "cublas_op_t(1)".
  static std::optional<int64_t> number(StringRef Text) {
    if (Text.consume_back(")"))
      Text = Text.rsplit('(').second;
    if (int64_t Value = 0; !Text.getAsInteger(10, Value))
      return Value;
    return std::nullopt;
  }

  std::optional<int64_t> valueOf(StringRef Name) const {
    const std::optional<unsigned> Position = Known.findParameter(Name, Names);
    return Position ? Values[*Position] : std::nullopt;
  }

  std::optional<int64_t> valueOf(const kb::Formula &Part) const {
    return Part.evaluate([&](StringRef Name) { return valueOf(Name); });
  }

  /// "lda=4, k=5"
  std::string shown(ArrayRef<const kb::Formula *> Parts) const {
    SmallVector<std::string> Pairs;
    StringSet<> Seen;
    for (const kb::Formula *Part : Parts)
      Part->forEachName([&](StringRef Name) {
        if (const auto Value = valueOf(Name); Value && Seen.insert(Name).second)
          Pairs.push_back((Name + "=" + Twine(*Value)).str());
      });
    return join(Pairs, ", ");
  }

  const kb::Contracts &Known;
  SmallVector<StringRef, 32> Names;
  SmallVector<std::optional<int64_t>, 32> Values;
};

} // namespace

std::vector<RefusedArgument> checkLoggedCalls(const Log &Text,
                                              const kb::Contracts &Known) {
  constexpr size_t MaxNameLength = 64;
  std::vector<RefusedArgument> Found;
  StringMap<std::vector<const kb::Routine *>> Contracts;
  StringSet<> Seen;
  for (StringRef Rest = Text.folded().split(Opening).second;
       !Rest.empty() && Found.size() < MaxRefusedArguments;
       Rest = Rest.split(Opening).second) {
    const StringRef Folded = Rest.take_front(MaxNameLength).split('(').first;
    if (Folded.empty())
      continue;
    const std::string Name = Text.spelling(Folded);
    const auto [Named, IsNew] = Contracts.try_emplace(Name);
    if (IsNew)
      Named->second = Known.routines(Name);
    if (Named->second.empty())
      continue;

    const Rows Where = Text.rowsOf(Folded);
    const LoggedCall Call(Text, Where.End, Known);
    const auto Contract = find_if(Named->second, [&](const kb::Routine *Each) {
      return Call.fits(*Each);
    });
    if (Contract == Named->second.end())
      continue;
    for (const auto &[Parameter, Values] : Call.violations(**Contract))
      if (Seen.insert((Name + " " + Twine(Parameter)).str()).second)
        Found.push_back({Where, *Contract, Name, Parameter,
                         worded("This call of {0} has {1}, so {2} is wrong.",
                                "这次 {0} 调用中 {1}，因此 {2} 有误。", Name,
                                Values, Parameter) +
                             argumentRule(**Contract, Parameter)});
  }
  return Found;
}

} // namespace cuda_tidy::explain
