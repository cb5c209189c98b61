// Finds BLAS's complaints about a parameter's number, and looks the number up.

#include "explain/ArgumentRule.h"
#include "explain/RefusedArgument.h"
#include "explain/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

/// Parts of a log's folded text.
struct Complaint {
  StringRef Whole, Routine;
  unsigned Number = 0;
};

constexpr size_t MaxNameLength = 48;

StringRef between(StringRef First, StringRef Last) {
  return {First.begin(), static_cast<size_t>(Last.end() - First.begin())};
}

/// Reads the complaint around the word "parameter" at Offset, if there is one.
std::optional<Complaint> complaintAt(const Log &Text, size_t Offset) {
  constexpr StringLiteral OnEntry = "onentryto";
  const StringRef Word = Text.folded().substr(Offset, strlen("parameter"));
  StringRef After =
      Text.folded().substr(Offset + Word.size(), 2 * MaxNameLength);
  const bool NamedBefore = After.consume_front("number");
  // The batched solvers count downwards, as LAPACK's info does.
  After.consume_front("-");
  Complaint Found;
  const StringRef Digits = After.take_while(isDigit);
  if (After.consumeInteger(10, Found.Number))
    return std::nullopt;

  if (NamedBefore) {
    const StringRef Before =
        Text.folded().take_front(Offset).take_back(MaxNameLength);
    Found.Routine = Before.rsplit(OnEntry).second;
    Found.Whole = between(Found.Routine, Digits);
  } else if (After.consume_front("toroutine") &&
             After.contains("wasincorrect")) {
    Found.Routine = After.split("wasincorrect").first;
    Found.Whole = between(Word, Found.Routine);
  } else if (After.consume_front("wasincorrect") &&
             After.consume_front(OnEntry)) {
    Found.Routine = After.split('.').first;
    Found.Whole = between(Word, Found.Routine);
  }
  if (Found.Routine.empty())
    return std::nullopt;
  return Found;
}

/// There are several meanings where routines print the same name.
std::vector<RefusedArgument> meanings(const Complaint &Made, const Log &Text,
                                      const kb::Contracts &Known) {
  std::vector<RefusedArgument> Ruled, Others;
  for (const kb::Numbering &Table : reverse(Known.Numberings)) {
    if (Made.Number - 1 >= Table.Parameters.size() ||
        !Table.Names.contains(Made.Routine))
      continue;
    const std::string &Parameter = Table.Parameters[Made.Number - 1];
    const kb::Routine *Contract = Known.routines(Table.Routine).front();
    const kb::Localized Rule = argumentRule(*Contract, Parameter);
    std::vector<RefusedArgument> &Into = Rule.empty() ? Others : Ruled;
    if (Parameter == "_" || any_of(Into, [&](const RefusedArgument &Earlier) {
          return Earlier.Parameter == Parameter;
        }))
      continue;
    const std::string Routine = Text.spelling(Made.Routine);
    const kb::Localized Name =
        Into.empty()
            ? worded("Parameter {0} of {1} is {2}.",
                     "{1} 的第 {0} 个参数是 {2}。", Made.Number, Routine,
                     Parameter)
            : worded("It can also be {0}.", "它也可能是 {0}。", Parameter);
    Into.push_back(
        {Text.rowsOf(Made.Whole), Contract, Routine, Parameter, Name + Rule});
  }
  return Ruled.empty() ? Others : Ruled;
}

} // namespace

std::vector<RefusedArgument>
decodeParameterNumbers(const Log &Text, const kb::Contracts &Known) {
  std::vector<RefusedArgument> Found;
  std::set<std::pair<StringRef, unsigned>> Seen;
  for (size_t Offset = Text.folded().find("parameter");
       Offset != StringRef::npos && Found.size() < MaxRefusedArguments;
       Offset = Text.folded().find("parameter", Offset + 1))
    if (const std::optional<Complaint> Made = complaintAt(Text, Offset);
        Made && Seen.emplace(Made->Routine, Made->Number).second)
      append_range(Found, meanings(*Made, Text, Known));
  return Found;
}

} // namespace cuda_tidy::explain
