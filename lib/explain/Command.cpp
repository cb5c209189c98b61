#include "explain/Command.h"

#include "explain/Json.h"
#include "explain/Pages.h"
#include "kb/NearNames.h"
#include "kb/Text.h"
#include "kb/UserKnowledge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

constexpr StringLiteral Usage =
    R"(usage: cuda-tidy explain [OPTION...] [ID | CHECK | FILE | -]

  (nothing)   list the checks and the entries of the knowledge base
  ID, CHECK   print that entry or check
  FILE, -     read a log, and print the entries that match it, best first

  --lang en|zh                   English (the default) or Chinese
  --format text|json|markdown    text is the default

Entries in .cuda-tidy/ folders, from here towards the root, count too.
Exit status: 0, done; 1, no entry matches the log; 2, an error.
)";

enum ExitStatus { Done, NoMatch, Failed };
enum class Format { Text, Json, Markdown };

struct Request {
  bool Help = false;
  kb::Language Language = kb::Language::English;
  Format Output = Format::Text;
  std::optional<StringRef> Subject;
};

template <typename Choice>
Error choose(StringRef Option, StringRef Value,
             std::initializer_list<std::pair<StringRef, Choice>> Choices,
             Choice &Chosen) {
  for (const auto &[Name, Meaning] : Choices)
    if (Name == Value) {
      Chosen = Meaning;
      return Error::success();
    }
  return createStringError(Option + " must be one of " +
                           join(make_first_range(Choices), ", ") + "; not '" +
                           Value + "'");
}

Error setOption(StringRef Option, StringRef Value, Request &Into) {
  if (Option == "--lang")
    return choose(
        Option, Value,
        {{"en", kb::Language::English}, {"zh", kb::Language::Chinese}},
        Into.Language);
  if (Option == "--format")
    return choose(Option, Value,
                  {{"text", Format::Text},
                   {"json", Format::Json},
                   {"markdown", Format::Markdown}},
                  Into.Output);
  return createStringError(
      "explain has no option '" + Option + "'" +
      kb::suggestion(Option, {"--lang", "--format", "--help"}));
}

Expected<Request> parseArguments(ArrayRef<const char *> Arguments) {
  Request Parsed;
  for (size_t At = 0; At < Arguments.size(); ++At) {
    const StringRef Argument = Arguments[At];
    if (Argument == "--help" || Argument == "-h") {
      Parsed.Help = true;
    } else if (Argument.starts_with("-") && Argument != "-") {
      auto [Option, Value] = Argument.split('=');
      if (Option == Argument && At + 1 < Arguments.size())
        Value = Arguments[++At];
      if (Error Fault = setOption(Option, Value, Parsed))
        return Fault;
    } else if (Parsed.Subject) {
      return createStringError("explain takes one name or log, but got '" +
                               *Parsed.Subject + "' and '" + Argument + "'");
    } else {
      Parsed.Subject = Argument;
    }
  }
  return Parsed;
}

void print(const Request &Asked, const Page &Blocks, json::Object Json) {
  if (Asked.Output == Format::Json)
    return printJson(std::move(Json), outs());
  if (Asked.Output == Format::Markdown)
    return printMarkdown(Blocks, outs());
  const unsigned Columns = sys::Process::StandardOutColumns();
  outs().enable_colors(outs().has_colors() &&
                       sys::Process::GetEnv("NO_COLOR").value_or("").empty());
  printForTerminal(Blocks, Columns ? std::clamp(Columns, 40U, 100U) : 80,
                   outs());
}

Expected<ExitStatus> explainLog(const Request &Asked,
                                const kb::Knowledge &Known) {
  const StringRef Path = *Asked.Subject;
  if (Path == "-" && sys::Process::StandardInIsUserInput())
    errs() << "Paste the log, then press Ctrl-D.\n";
  const auto Bytes = MemoryBuffer::getFileOrSTDIN(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return createStringError("cannot read '" + Path +
                             "': " + Bytes.getError().message());
  if ((*Bytes)->getBufferSize() > Log::MaxBytes)
    return createStringError("the log is larger than " +
                             Twine(Log::MaxBytes >> 30) +
                             " GiB; pass a part of it, with head or tail");
  if ((*Bytes)->getBuffer().starts_with("\x1F\x8B"))
    return createStringError("the log is compressed; pass it through zcat");
  const std::vector<Candidate> Candidates =
      findCandidates(Log((*Bytes)->getBuffer()), Known);
  print(Asked, candidatesPage(Candidates, Asked.Language),
        candidatesJson(Candidates));
  return Candidates.empty() ? NoMatch : Done;
}

Error unknownName(StringRef Name, const kb::Knowledge &Known) {
  constexpr size_t MaxShown = 4;
  auto Names = to_vector_of<StringRef>(make_first_range(Known.Entries));
  append_range(Names, make_first_range(kb::builtinChecks()));
  const std::vector<StringRef> Near = kb::nearNames(Name, Names);
  const std::string Advice =
      Near.empty() ? "`cuda-tidy explain` lists the names, and "
                     "`cuda-tidy explain -` reads a message."
                   : "The nearest are:\n  " +
                         join(ArrayRef(Near).take_front(MaxShown), "\n  ");
  return createStringError("no entry, check or file is named '" + Name + "'\n" +
                           Advice);
}

Expected<ExitStatus> answer(const Request &Asked, const kb::Knowledge &Known) {
  if (!Asked.Subject) {
    print(Asked, indexPage(Known, Asked.Language), indexJson(Known));
    return Done;
  }
  const StringRef Name = *Asked.Subject;
  if (const auto Check = kb::builtinChecks().find(Name);
      Check != kb::builtinChecks().end()) {
    print(Asked, checkPage(Check->second, Known, Asked.Language),
          checkJson(Check->second));
    return Done;
  }
  if (const kb::Entry *Entry = Known.entry(Name)) {
    print(Asked, entryPage(*Entry, Known, Asked.Language), entryJson(*Entry));
    return Done;
  }
  if (Name == "-" || sys::fs::exists(Name))
    return explainLog(Asked, Known);
  return unknownName(Name, Known);
}

Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  Expected<Request> Asked = parseArguments(Arguments);
  if (!Asked)
    return Asked.takeError();
  if (Asked->Help) {
    outs() << Usage;
    return Done;
  }
  Expected<std::shared_ptr<const kb::Knowledge>> Known = kb::knowledgeIn(".");
  if (!Known)
    return Known.takeError();
  return answer(*Asked, **Known);
}

} // namespace

int runCommand(ArrayRef<const char *> Arguments) {
  Expected<ExitStatus> Status = run(Arguments);
  if (Status)
    return *Status;
  errs() << "cuda-tidy: error: " << kb::printable(toString(Status.takeError()))
         << '\n';
  return Failed;
}

} // namespace cuda_tidy::explain
