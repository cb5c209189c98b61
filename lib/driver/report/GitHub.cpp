// Findings as workflow commands, which GitHub Actions shows on the diff.

#include "driver/Json.h"
#include "driver/report/Report.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::driver {

static std::string escaped(StringRef Text, StringRef Special = "%\r\n") {
  std::string Result;
  for (char C : asUtf8(Text))
    if (Special.contains(C))
      Result += "%" + toHex(StringRef(&C, 1));
    else
      Result += C;
  return Result;
}

static std::string escapedProperty(StringRef Text) {
  return escaped(Text, "%\r\n:,");
}

void writeGitHub(const Report &R, raw_ostream &Out) {
  for (const Finding *F : R.warnings()) {
    std::string Text = F->Main.Text;
    for (const Message &Note : F->Notes)
      Text += "\n" + R.pathOf(Note.Place.File) + ":" +
              utostr(R.startOf(Note.Place).Line) + ": note: " + Note.Text;
    Position Start = R.startOf(F->Main.Place);
    Out << "::warning file=" << escapedProperty(R.pathOf(F->Main.Place.File))
        << ",line=" << Start.Line << ",col=" << Start.CodePoint
        << ",title=" << escapedProperty(F->Check) << "::" << escaped(Text)
        << '\n';
  }
  for (const Failure &F : R.Failures)
    Out << "::error file=" << escapedProperty(R.pathOf(F.File))
        << ",title=not analysed::" << escaped(F.Cause) << '\n';
}

} // namespace cuda_tidy::driver
