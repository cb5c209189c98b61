#include "driver/commands/CommandLine.h"

#include "driver/Console.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy::driver {

static void printHelp(const CommandLine &Command) {
  outs() << Command.Usage << "\nOptions:\n";
  for (const Option &O : Command.Options)
    outs() << formatv("  {0,-22} {1}\n", (O.Name + " " + O.ValueName).str(),
                      O.Help);
}

static Error unknownOption(StringRef Name, ArrayRef<Option> Options) {
  constexpr unsigned MaxTypos = 2;
  std::string Advice = "see --help; compiler flags go after '--'";
  for (const Option &O : Options)
    if (O.Name.starts_with("--") && O.Name.edit_distance(Name) <= MaxTypos)
      Advice = ("did you mean '" + O.Name + "'?").str();
  return createStringError("unknown option '" + Name + "'; " + Advice);
}

static Error assign(const Option &O, std::optional<StringRef> Value) {
  if (auto *Switch = std::get_if<bool *>(&O.Target)) {
    **Switch = true;
    return Value ? createStringError(O.Name + " takes no value")
                 : Error::success();
  }
  if (!Value || Value->empty())
    return createStringError(O.Name + " needs a value: " + O.ValueName);
  if (auto *Text = std::get_if<std::string *>(&O.Target))
    **Text = *Value;
  else if (!to_integer(*Value, *std::get<unsigned *>(O.Target), 10))
    return createStringError(O.Name + " needs a whole number, not '" + *Value +
                             "'");
  return Error::success();
}

/// Takes the option at the front of Arguments, with its value.
static Error takeOption(ArrayRef<const char *> &Arguments,
                        ArrayRef<Option> Options) {
  StringRef Word = Arguments.front(), Name = Word.split('=').first;
  Arguments = Arguments.drop_front();
  for (const Option &O : Options) {
    std::optional<StringRef> Value;
    if (Word == O.Name && !O.ValueName.empty() && !Arguments.empty()) {
      Value = Arguments.front();
      Arguments = Arguments.drop_front();
    } else if (Word != O.Name && Name == O.Name) {
      Value = Word.split('=').second;
    } else if (Word != O.Name && O.Name.size() == 2 &&
               Word.starts_with(O.Name)) {
      Value = Word.drop_front(2);
    } else if (Word != O.Name) {
      continue;
    }
    return assign(O, Value);
  }
  return unknownOption(Name, Options);
}

std::optional<int> CommandLine::parse(ArrayRef<const char *> Arguments) {
  while (!Arguments.empty()) {
    StringRef Word = Arguments.front();
    if (Word == "--") {
      CompilerFlags.assign(Arguments.begin() + 1, Arguments.end());
      break;
    }
    if (Word == "--help" || Word == "-h") {
      printHelp(*this);
      return ExitClean;
    }
    if (!Word.starts_with("-")) {
      Paths.push_back(Word.str());
      Arguments = Arguments.drop_front();
    } else if (Error Mistake = takeOption(Arguments, Options)) {
      return fail(std::move(Mistake));
    }
  }
  return std::nullopt;
}

} // namespace cuda_tidy::driver
