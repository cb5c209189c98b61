#include "kb/Check.h"

#include "kb/YamlReader.h"

using namespace llvm;

namespace cuda_tidy::kb {

Expected<Check> readCheck(StringRef File, StringRef Text) {
  Expected<YamlNode> Parsed = parseYaml(File, Text);
  if (!Parsed)
    return Parsed.takeError();
  const YamlNode &Root = *Parsed;
  YamlReader Read(File);
  Read.expectVersion(Root);
  Read.expectKeys(Root,
                  {"version", "name", "kind", "entry", "summary", "summary_zh",
                   "finds", "finds_zh", "why", "why_zh", "example", "corrected",
                   "fix_on", "fix", "fix_zh", "strict_mode", "strict_mode_zh",
                   "limits"},
                  {"strict_example"});
  const auto IsFirst = [&](StringRef Key, StringRef First, StringRef Second) {
    const std::string Value = Read.text(Root[Key]);
    if (Value != First && Value != Second)
      Read.fail(Root[Key], "'" + Key + "' must be " + First + " or " + Second);
    return Value == First;
  };
  Check Result{.Name = Read.text(Root["name"]),
               .IsDefect = IsFirst("kind", "defect", "hazard"),
               .Entry = Read.text(Root["entry"]),
               .Summary = Read.localized(Root, "summary"),
               .Finds = Read.localized(Root, "finds"),
               .Why = Read.localized(Root, "why"),
               .Example = Read.text(Root["example"]),
               .Corrected = Read.text(Root["corrected"]),
               .FixIsSafe = IsFirst("fix_on", "warning", "note"),
               .Fix = Read.localized(Root, "fix"),
               .StrictMode = Read.localized(Root, "strict_mode"),
               .StrictExample = Read.text(Root["strict_example"])};
  for (const YamlNode &Item : Read.list(Root["limits"])) {
    Read.expectKeys(Item, {"text", "text_zh"});
    Result.Limits.push_back(Read.localized(Item, "text"));
  }
  if (Error Fault = Read.takeError())
    return Fault;
  return Result;
}

} // namespace cuda_tidy::kb
