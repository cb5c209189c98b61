#include "driver/lint/LeadingIncludes.h"

#include "driver/RawTokens.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::vector<Directive> leadingIncludesOf(StringRef File,
                                         vfs::FileSystem &Disk) {
  auto Buffer = Disk.getBufferForFile(File);
  if (!Buffer)
    return {};
  StringRef Source = (*Buffer)->getBuffer();
  std::vector<Directive> Directives;
  RawTokens Tokens(Source);
  std::optional<RawToken> Token = Tokens.next();
  while (Token && Token->Text == "#") {
    Directive Line{"#", Token->Offset};
    while ((Token = Tokens.next()) && !Token->StartsLine)
      Line.Text += (Token->FollowsSpace && Line.Text != "#" ? " " : "") +
                   Token->Text.str();
    Line.NextOffset = Token ? Token->Offset : Source.size();
    Line.Include = parseIncludeLine(Line.Text);
    if (!Line.Include && !StringRef(Line.Text).starts_with("#define "))
      break;
    Directives.push_back(std::move(Line));
  }
  while (!Directives.empty() && !Directives.back().Include)
    Directives.pop_back();
  return Directives;
}

} // namespace cuda_tidy::driver
