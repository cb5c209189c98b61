#include "driver/flags/BuildFlags.h"

#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "driver/flags/NvccOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

enum class Meaning {
  Joined,
  Folder,
  ForcedInclude,
  Standard,
  Language,
  Architecture,
  Toolkit,
  HostFlags,
  OptionsFile,
  Nothing,
};

/// An option with a value, which follows as the next word or after "=".
struct Option {
  StringRef Names;
  Meaning Means;
  StringRef ForClang;
  /// Whether the value may also follow the first name directly.
  bool Joins = false;
};

constexpr Option Options[] = {
    {"-D --define-macro", Meaning::Joined, "-D", true},
    {"-U --undefine-macro", Meaning::Joined, "-U", true},
    {"-I --include-path --include-directory", Meaning::Folder, "-I", true},
    {"-isystem --system-include", Meaning::Folder, "-isystem", true},
    {"-iquote", Meaning::Folder, "-iquote", true},
    {"-idirafter", Meaning::Folder, "-idirafter", true},
    {"--sysroot", Meaning::Folder, "--sysroot"},
    {"-include --pre-include --include", Meaning::ForcedInclude, "-include"},
    {"-imacros", Meaning::ForcedInclude, "-imacros"},
    {"-std --std", Meaning::Standard},
    {"-x --x", Meaning::Language, "", true},
    {"-arch --gpu-architecture -gencode --generate-code -code --gpu-code "
     "--cuda-gpu-arch --offload-arch",
     Meaning::Architecture},
    {"--cuda-path", Meaning::Toolkit},
    {"-Xcompiler --compiler-options", Meaning::HostFlags},
    {"-optf --options-file", Meaning::OptionsFile},
    {"-ftemplate-depth --ftemplate-depth", Meaning::Joined,
     "-ftemplate-depth="},
    {"-MQ -include-pch -Xassembler -mllvm", Meaning::Nothing},
};

constexpr StringRef DialectSwitches[] = {
    "-pthread",  "-funsigned-char", "-fsigned-char", "-fms-extensions",
    "-fchar8_t", "-fno-char8_t",    "-fshort-wchar", "-fno-operator-names"};

constexpr StringRef HostSwitchPrefixes[] = {
    "-march=", "-mavx", "-msse", "-mssse", "-mfma",
    "-mf16c",  "-mbmi", "-mamx", "-m32",   "-fopenmp"};

/// Options files may name each other.
constexpr unsigned MaxNesting = 16;

/// Takes the option at the front of Words, if it has a value.
std::optional<std::pair<const Option *, StringRef>>
takeOption(ArrayRef<std::string> &Words) {
  StringRef Word = Words.front();
  auto [Name, Value] = Word.split('=');
  for (const Option &O : Options) {
    StringRef FirstName = O.Names.split(' ').first;
    bool IsNamed = is_contained(split(O.Names, ' '), Name);
    if (IsNamed && Name == Word) {
      Value = Words.size() > 1 ? StringRef(Words[1]) : "";
      Words = Words.drop_front(Words.size() > 1);
    } else if (!IsNamed && O.Joins && Word.starts_with(FirstName)) {
      Value = Word.drop_front(FirstName.size());
    } else if (!IsNamed) {
      continue;
    }
    Words = Words.drop_front();
    return std::pair(&O, Value);
  }
  return std::nullopt;
}

/// nvcc reads a value as a list, but for commas that are escaped or quoted.
std::vector<std::string> splitAtCommas(StringRef Value) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (; !Value.empty(); Value = Value.drop_front()) {
    Quoted ^= Value.front() == '"';
    if (Value.starts_with("\\,"))
      Value = Value.drop_front();
    else if (Value.front() == ',' && !Quoted) {
      Items.emplace_back();
      continue;
    }
    Items.back() += Value.front();
  }
  return Items;
}

/// "A,B" and "A=1,B=2" are lists to nvcc, and of no use to clang.
bool isMacroList(StringRef Value) {
  const auto [First, Rest] = Value.split(',');
  return Value.find_first_of("(\"'<{") == StringRef::npos &&
         (!First.contains('=') || Rest.contains('='));
}

class FlagReader {
public:
  FlagReader(BuildFlags &Flags, StringRef Folder)
      : Flags(Flags), Folder(Folder) {}

  Error read(ArrayRef<std::string> Words, FlagSource Source, unsigned Depth) {
    if (Depth > MaxNesting)
      return createStringError("options files name each other without end");
    while (!Words.empty()) {
      const StringRef Name = StringRef(Words.front()).split('=').first;
      if (auto Taken = takeOption(Words)) {
        // Only nvcc has these names, and reads their values as lists.
        const bool IsList =
            is_contained({"--define-macro", "--undefine-macro",
                          "--include-path", "--system-include", "--pre-include",
                          "--options-file", "-optf"},
                         Name) ||
            (Taken->first->ForClang == "-D" && isMacroList(Taken->second)) ||
            (Taken->first->Means == Meaning::Folder &&
             !sys::fs::exists(pathIn(Folder, Taken->second)));
        if (Error E = readValues(*Taken->first, Taken->second,
                                 IsList && Source == FlagSource::User
                                     ? FlagSource::Nvcc
                                     : Source,
                                 Depth))
          return E;
        continue;
      }
      if (const size_t Count = Source == FlagSource::HostCompiler &&
                                       Name != "-o" && !Name.starts_with("-M")
                                   ? 0
                                   : ignoredNvccWords(Words)) {
        Words = Words.drop_front(Count);
        continue;
      }
      StringRef Word = Words.front();
      Words = Words.drop_front();
      if (Word.consume_front("@")) {
        if (Error E = readOptionsFile(Word, Source, Depth))
          return E;
      } else if (Word != "-Xclang" || Words.empty()) {
        readSwitch(Word, Source);
      } else if (Source == FlagSource::User) {
        Flags.Arguments.insert(Flags.Arguments.end(),
                               {"-Xclang", Words.front()});
        Words = Words.drop_front();
      } else if (Words.size() >= 3 && Words[0] == "-include" &&
                 Words[1] == "-Xclang") {
        // How CMake hands clang a precompiled header's source.
        addForcedInclude("-include", Words[2]);
        Words = Words.drop_front(3);
      } else {
        Words = Words.drop_front();
      }
    }
    return Error::success();
  }

private:
  Error readValues(const Option &O, StringRef List, FlagSource Source,
                   unsigned Depth) {
    if (Source != FlagSource::Nvcc && O.Means != Meaning::HostFlags)
      return readValue(O, List, Source, Depth);
    // The quotes around a list of host flags are the shell's that runs them.
    if (O.Means == Meaning::HostFlags && List.starts_with("\"") &&
        List.count('"') == 2)
      List = List.trim('"');
    for (const std::string &Value : splitAtCommas(List))
      if (Error E = readValue(O, Value, Source, Depth))
        return E;
    return Error::success();
  }

  Error readValue(const Option &O, StringRef Value, FlagSource Source,
                  unsigned Depth) {
    if (Value.empty())
      return Error::success();
    switch (O.Means) {
    case Meaning::Joined:
      Flags.Arguments.push_back((O.ForClang + Value).str());
      break;
    case Meaning::Folder:
      Flags.Arguments.insert(Flags.Arguments.end(),
                             {O.ForClang.str(), pathIn(Folder, Value)});
      break;
    case Meaning::ForcedInclude:
      addForcedInclude(O.ForClang, Value);
      break;
    case Meaning::Standard:
      Flags.Standard = Value;
      break;
    case Meaning::Language:
      Flags.Lang = StringSwitch<std::optional<Language>>(Value.split('-').first)
                       .Case("cu", Language::Cuda)
                       .Case("cuda", Language::Cuda)
                       .Case("c++", Language::Cxx)
                       .Case("c", Language::C)
                       .Default(std::nullopt);
      break;
    case Meaning::Architecture:
      addArchitectures(Value);
      break;
    case Meaning::Toolkit:
      Flags.ToolkitPrefix = pathIn(Folder, Value);
      break;
    case Meaning::HostFlags:
      return read(splitCommand(Value), FlagSource::HostCompiler, Depth + 1);
    case Meaning::OptionsFile:
      return readOptionsFile(Value, Source, Depth);
    case Meaning::Nothing:
      break;
    }
    return Error::success();
  }

  void readSwitch(StringRef Word, FlagSource Source) {
    auto Begins = [&](StringRef Prefix) { return Word.starts_with(Prefix); };
    // For it, clang would run a program that looks for GPUs.
    if (Begins("-fopenmp-targets"))
      return;
    if (Word == "--cuda-host-only" || Word == "--cuda-device-only")
      Flags.OnlyPass = Word.contains("host") ? Pass::Host : Pass::Device;
    else if (any_of(HostSwitchPrefixes, Begins))
      Flags.HostArguments.push_back(Word.str());
    else if (Word == "--no-exceptions" || Word == "-noeh")
      Flags.Arguments.emplace_back("-fno-exceptions");
    else if (is_contained(DialectSwitches, Word) || Source == FlagSource::User)
      Flags.Arguments.push_back(Word.str());
  }

  Error readOptionsFile(StringRef Name, FlagSource Source, unsigned Depth) {
    // CMake writes a module map only when it builds; it holds no flag of ours.
    if (Name.ends_with(".modmap"))
      return Error::success();
    Expected<std::string> Text = readDocument(pathIn(Folder, Name));
    if (!Text)
      return createStringError("cannot read the options file " +
                               toString(Text.takeError()));
    return read(splitCommand(*Text), Source, Depth + 1);
  }

  void addForcedInclude(StringRef Flag, StringRef Header) {
    // One that is not in the build's folder is looked for on the include path.
    // Clang's tools would take "@name" for a file of flags.
    std::string Path = pathIn(Folder, Header);
    bool IsHere = sys::fs::exists(Path) || Header.starts_with("@");
    Flags.Arguments.insert(Flags.Arguments.end(),
                           {Flag.str(), IsHere ? Path : Header.str()});
  }

  /// Every spelling holds sm_NN, compute_NN or lto_NN.
  void addArchitectures(StringRef Value) {
    while (!(Value = Value.split('_').second).empty())
      if (unsigned Number = 0;
          !Value.consumeInteger(10, Number) && Number < 1000) {
        Flags.Architectures.push_back(Number);
        if (Value.starts_with("a"))
          Flags.SpecificArchitectures.push_back(Number);
      }
  }

  BuildFlags &Flags;
  StringRef Folder;
};

const std::string *findNvcc(ArrayRef<std::string> Command) {
  return find_if(Command, [](StringRef Word) {
    return !Word.starts_with("-") && sys::path::filename(Word) == "nvcc";
  });
}

} // namespace

Error BuildFlags::add(ArrayRef<std::string> Flags, StringRef Folder,
                      FlagSource Source) {
  return FlagReader(*this, Folder).read(Flags, Source, 0);
}

Error BuildFlags::addCommand(ArrayRef<std::string> Command, StringRef Folder) {
  // Words that are no flags, such as the compiler and its launcher, are
  // dropped.
  if (!runsNvcc(Command))
    return add(Command, Folder, FlagSource::HostCompiler);
  const std::string *Nvcc = findNvcc(Command);
  if (sys::path::has_parent_path(*Nvcc))
    ToolkitPrefix = parentOf(parentOf(realPath(pathIn(Folder, *Nvcc))));
  return add({Nvcc, Command.end()}, Folder, FlagSource::Nvcc);
}

bool runsNvcc(ArrayRef<std::string> Command) {
  return findNvcc(Command) != Command.end();
}

// LLVM's tokenizer reads a backslash between single quotes as an escape, which
// spoils the defines of PyTorch's extension builder.
std::vector<std::string> splitCommand(StringRef Command) {
  std::vector<std::string> Words;
  std::optional<std::string> Word;
  char Quote = 0;
  for (size_t I = 0; I < Command.size(); ++I) {
    char C = Command[I];
    if (!Quote && isSpace(C)) {
      if (Word)
        Words.push_back(*std::exchange(Word, std::nullopt));
      continue;
    }
    if (!Word)
      Word.emplace();
    bool Escapes = C == '\\' && I + 1 < Command.size() && Quote != '\'' &&
                   (!Quote || StringRef("\"\\$`").contains(Command[I + 1]));
    if (Escapes)
      *Word += Command[++I];
    else if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? 0 : C;
    else
      *Word += C;
  }
  if (Word)
    Words.push_back(*Word);
  return Words;
}

} // namespace cuda_tidy::driver
