#include "driver/Console.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuda_tidy::driver {

void say(const Twine &Text) {
  outs().flush();
  errs() << "cuda-tidy: " + printable(Text.str()) + "\n";
}

void sayError(const Twine &Text) { say("error: " + Text); }

int fail(Error Cause) {
  sayError(toString(std::move(Cause)));
  return ExitTrouble;
}

bool wantsColor(const raw_ostream &Stream) {
  auto IsSet = [](StringRef Name) {
    return !sys::Process::GetEnv(Name).value_or("").empty();
  };
  return !IsSet("NO_COLOR") && (IsSet("CLICOLOR_FORCE") || Stream.has_colors());
}

std::string printable(StringRef Text) {
  std::string Result;
  for (char C : Text)
    if (isASCII(C) && !isPrint(C))
      Result += "<U+00" + toHex(StringRef(&C, 1)) + ">";
    else
      Result += C;
  return Result;
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace cuda_tidy::driver
