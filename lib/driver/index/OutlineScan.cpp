#include "driver/index/OutlineScan.h"

#include "driver/index/Heading.h"
#include "driver/project/IncludeLines.h"
#include "driver/project/SiteScan.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

using project::Word;
using project::wordFor;

void addWords(ArrayRef<RawToken> Tokens, std::vector<Word> &Into) {
  for (const RawToken &Each : Tokens)
    if (Each.isWord())
      Into.push_back(wordFor(Each.Text));
}

void sortWords(std::vector<Word> &Words) {
  sort(Words);
  Words.erase(llvm::unique(Words), Words.end());
}

class Scanner {
public:
  Scanner(const kb::Contracts &Contracts, project::Outline &Into)
      : Signs(Contracts), Into(Into) {}

  void scan(const std::string &Text) {
    RawTokens Raw(Text);
    for (std::optional<RawToken> Token = Raw.next(); Token;) {
      if (!Token->StartsLine || Token->Text != "#") {
        take(*Token);
        Token = Raw.next();
        continue;
      }
      const StringRef Rest = StringRef(Text).substr(Token->Offset);
      std::vector<RawToken> Line;
      while ((Token = Raw.next()) && !Token->StartsLine)
        Line.push_back(*Token);
      takeDirective(Line, Rest.take_until([](char Letter) {
        return Letter == '\n' || Letter == '\r';
      }));
    }
    if (Now.Open)
      define(*Now.Open, Pending);
    else
      addWords(Pending, Into.Mentions);
    sortWords(Into.Mentions);
  }

private:
  struct Scope {
    Word Name = 0;
    bool IsInternal = false, IsClass = false;
  };
  struct State {
    SmallVector<Scope, 4> Scopes{1};
    /// The function whose body is being read.
    std::optional<project::Definition> Open;
    /// Of the braces in a body or an initialiser.
    unsigned Depth = 0;
  };

  /// Directly, or through one variable.
  bool returnsProduct(ArrayRef<RawToken> Body) {
    StringSet<> Products;
    while (!Body.empty()) {
      const ArrayRef<RawToken> Statement = Body.take_until(
          [](const RawToken &Each) { return Each.Text == ";"; });
      Body = Body.drop_front(std::min(Statement.size() + 1, Body.size()));
      for (const auto [At, Each] : enumerate(Statement)) {
        const ArrayRef<RawToken> Rest = Statement.drop_front(At + 1);
        if (Each.Text == "return")
          if (Signs.in(Rest).Product ||
              (Rest.size() == 1 && Products.contains(Rest[0].Text)))
            return true;
        if (At > 0 && (Each.Text == "*=" || Each.Text == "=")) {
          if (Each.Text == "*=" || Signs.in(Rest).Product)
            Products.insert(Statement[At - 1].Text);
          break;
        }
      }
    }
    return false;
  }

  void define(project::Definition New, ArrayRef<RawToken> Body) {
    addWords(Body, New.Mentions);
    sortWords(New.Mentions);
    const SiteSigns::Found Has = Signs.in(Body);
    New.UsesDevice = Has.Device;
    New.MakesSize = (Has.Product && Has.Buffer) || returnsProduct(Body);
    Into.Definitions.push_back(std::move(New));
  }

  void takeDirective(ArrayRef<RawToken> Line, StringRef Text) {
    const StringRef Keyword = Line.empty() ? "" : Line[0].Text;
    if (const std::optional<IncludeLine> Include = parseIncludeLine(Text)) {
      Into.Includes.push_back(Include->Header);
    } else if (Keyword == "define" && Line.size() > 2) {
      define({.Name = wordFor(Line[1].Text), .IsMacro = true},
             Line.drop_front(2));
    } else if (Keyword.starts_with("if")) {
      AtIfs.push_back(Now);
    } else if (Keyword.starts_with("el") && !AtIfs.empty()) {
      // Each branch may open the same brace.
      if (Now.Open && !AtIfs.back().Open)
        define(*Now.Open, std::exchange(Pending, {}));
      Now = AtIfs.back();
    } else if (Keyword == "endif" && !AtIfs.empty()) {
      AtIfs.pop_back();
    }
  }

  void endDeclaration() { addWords(std::exchange(Pending, {}), Into.Mentions); }

  void openBrace() {
    const Heading Head = readHeading(Pending);
    const Scope &Outer = Now.Scopes.back();
    if (Head.Is == Heading::Kind::Namespace ||
        Head.Is == Heading::Kind::Class) {
      const bool IsClass = Head.Is == Heading::Kind::Class;
      Now.Scopes.push_back({Head.Name.empty() ? Outer.Name : wordFor(Head.Name),
                            Outer.IsInternal || Head.IsInternal, IsClass});
      return endDeclaration();
    }
    Now.Depth = 1;
    if (Head.Is != Heading::Kind::Function)
      return Pending.push_back({"{"});
    Now.Open = project::Definition{
        .Name = wordFor(Head.Name),
        .Scope = Head.Qualifier.empty() ? Outer.Name : wordFor(Head.Qualifier),
        .Parameters = Head.Parameters,
        .IsInternal = Outer.IsInternal || (Head.IsInternal && !Outer.IsClass)};
    // A definition is no use of its own name.
    Pending.erase(Pending.begin(), Pending.begin() + Head.NameEnd);
  }

  void take(const RawToken &Token) {
    const StringRef Text = Token.Text;
    if (Now.Depth > 0) {
      Now.Depth += (Text == "{") - (Text == "}");
      Pending.push_back(Token);
      if (Now.Depth == 0 && Now.Open)
        define(*std::exchange(Now.Open, {}), std::exchange(Pending, {}));
    } else if (Text == "{") {
      openBrace();
    } else if (Text == ";" || Text == "}") {
      endDeclaration();
      if (Text == "}" && Now.Scopes.size() > 1)
        Now.Scopes.pop_back();
    } else {
      Pending.push_back(Token);
    }
  }

  SiteSigns Signs;
  project::Outline &Into;
  State Now;
  std::vector<State> AtIfs;
  /// The tokens of the declaration that is being read.
  std::vector<RawToken> Pending;
};

} // namespace

void scanOutline(const std::string &Text, const kb::Contracts &Contracts,
                 project::Outline &Into) {
  Scanner(Contracts, Into).scan(Text);
}

} // namespace cuda_tidy::driver
