#include "fix/RawNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuda_tidy::fix {

RawNames::RawNames(const ASTContext &AST, FileID File) {
  const SourceManager &Files = AST.getSourceManager();
  Lexer Raw(File, Files.getBufferOrFake(File), Files, AST.getLangOpts());
  int Depth = 0;
  // Each open branch, and the depth at its #if, where its siblings start too.
  SmallVector<std::pair<size_t, int>> Open;
  const auto ReadDirective = [&](StringRef Name, SourceLocation Place) {
    SourceLocation Chain = Place;
    const bool IsSibling = Name == "else" || Name.starts_with("elif");
    if ((IsSibling || Name == "endif") && !Open.empty()) {
      const auto [Index, DepthAtIf] = Open.pop_back_val();
      Branches[Index].End = Place;
      Chain = Branches[Index].Chain;
      Depth = IsSibling ? DepthAtIf : Depth;
    }
    if (IsSibling || Name.starts_with("if")) {
      Open.emplace_back(Branches.size(), Depth);
      Branches.push_back({Place, Files.getLocForEndOfFile(File), Chain});
    } else if (Name == "include") {
      Includes.push_back(Place);
    }
  };

  // The words of a line that starts with "#", up to the end of a macro's head.
  SmallVector<StringRef> Head;
  bool InDirective = false, InHead = false;
  Token Previous, Next;
  Previous.startToken();
  for (; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof); Previous = Next) {
    if (Next.isAtStartOfLine()) {
      InHead = InDirective = Next.is(tok::hash);
      Head.clear();
    }
    if (!InDirective)
      Depth += Next.isOneOf(tok::l_brace, tok::l_paren) -
               Next.isOneOf(tok::r_brace, tok::r_paren);
    const bool Defines = InDirective && Head.size() >= 2 && Head[0] == "define";
    if (Head.size() == 2 && Previous.is(tok::raw_identifier))
      InHead &= Defines && Next.is(tok::l_paren) && !Next.hasLeadingSpace();
    InHead &= Next.isNot(tok::r_paren) && (Head.empty() || Head[0] == "define");
    if (Next.isNot(tok::raw_identifier))
      continue;
    const StringRef Name = Next.getRawIdentifier();
    if (InHead) {
      Head.push_back(Name);
      if (Head.size() == 1)
        ReadDirective(Name, Next.getLocation());
      else if (Head.size() == 2)
        ++Definitions[Name];
    } else if (!llvm::is_contained(Head, Name)) {
      Mentions[Name].push_back({Next.getLocation(),
                                Previous.isOneOf(tok::period, tok::arrow),
                                Defines ? Head[1] : "", Depth});
      if (!Open.empty())
        ConditionalMentions[Name].push_back(Mentions[Name].back());
    }
  }
}

static ArrayRef<RawNames::Mention>
lookup(const llvm::StringMap<std::vector<RawNames::Mention>> &All,
       StringRef Name) {
  const auto Found = All.find(Name);
  return Found == All.end() ? ArrayRef<RawNames::Mention>()
                            : ArrayRef(Found->second);
}

ArrayRef<RawNames::Mention> RawNames::mentionsOf(StringRef Name) const {
  return lookup(Mentions, Name);
}

ArrayRef<RawNames::Mention>
RawNames::conditionalMentionsOf(StringRef Name) const {
  return lookup(ConditionalMentions, Name);
}

const RawNames::Branch *RawNames::branchAt(SourceLocation Place) const {
  for (const Branch &Each : llvm::reverse(Branches))
    if (Each.contains(Place))
      return &Each;
  return nullptr;
}

} // namespace cuda_tidy::fix
