#include "fix/FileStyle.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuda_tidy::fix {

size_t FileStyle::countIn(SourceLocation Place, StringRef Text) const {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [Slot, IsNew] = Counts.try_emplace(
      {Sources.getFileID(Sources.getFileLoc(Place)), Text.str()});
  if (IsNew)
    Slot->second = Reader.fileAround(Place).count(Text);
  return Slot->second;
}

/// Whether a namespace or class gives a standard name to a shorter type.
bool FileStyle::isShadowed(const std::string &Type) const {
  const auto [Slot, IsNew] = Shadowed.try_emplace(Type);
  if (IsNew)
    for (const DeclContext *Scope : Code.functions())
      for (; Scope; Scope = Scope->getParent())
        if (Scope->isRecord() || Scope->isNamespace())
          for (const NamedDecl *Each : Scope->lookup(&Context.Idents.get(Type)))
            if (const auto *Name = dyn_cast<TypedefNameDecl>(Each))
              Slot->second |=
                  !Name->getUnderlyingType()->isIntegerType() ||
                  Context.getIntWidth(Name->getUnderlyingType()) < 64;
  return Slot->second;
}

std::string FileStyle::one(StringRef Type) const {
  if (Type.ends_with("long long"))
    return Type.starts_with("unsigned") ? "1ULL" : "1LL";
  return (Context.getLangOpts().CPlusPlus11 ? Type + "{1}" : "(" + Type + ")1")
      .str();
}

std::string FileStyle::wideType(bool Signed, SourceLocation Place) const {
  const bool WideSize = Context.getTypeSize(Context.getSizeType()) >= 64;
  const std::string Name = Signed     ? "int64_t"
                           : WideSize ? "size_t"
                                      : "uint64_t";
  // What this includer has declared before a header, the next may not have.
  const SourceManager &Sources = Context.getSourceManager();
  // Nor does C declare int64_t unasked, under a strict standard.
  const bool IsShared =
      (!Context.getLangOpts().CPlusPlus && Signed) ||
      llvm::is_contained({".h", ".hh", ".hpp", ".hxx"},
                         llvm::sys::path::extension(
                             Sources.getFilename(Sources.getFileLoc(Place))));
  const bool HasItsOwn =
      countIn(Place, Name) > 0 ||
      countIn(Place, Name == "size_t" ? "#include <" : "stdint") > 0;
  if (!Reader.isDeclared(Name, Place) || isShadowed(Name) ||
      (IsShared && !HasItsOwn) ||
      (Signed && countIn(Place, Name) == 0 && countIn(Place, "long long") > 0))
    return Signed ? "long long" : "unsigned long long";
  const bool Qualified =
      2 * countIn(Place, "std::" + Name) > countIn(Place, Name);
  return Qualified ? "std::" + Name : Name;
}

bool FileStyle::prefersNamedCasts(SourceLocation Place) const {
  const size_t OldStyle =
      countIn(Place, "(size_t)") + countIn(Place, "(int64_t)") +
      countIn(Place, "(long long)") + countIn(Place, "(float)") +
      countIn(Place, "*)") - countIn(Place, "sizeof(float)") -
      countIn(Place, "sizeof(size_t)") - countIn(Place, "sizeof(int64_t)");
  return Context.getLangOpts().CPlusPlus &&
         OldStyle <= countIn(Place, "_cast<") + 1;
}

std::pair<std::string, std::string>
FileStyle::castAround(const Expr &Operand, StringRef Type) const {
  if (prefersNamedCasts(Operand.getBeginLoc())) {
    // The parentheses may be those of a macro, which the text does not show.
    if (isa<ParenExpr>(Operand.IgnoreImplicit()) &&
        Reader.text(Operand).starts_with("("))
      return {("static_cast<" + Type + ">").str(), ""};
    return {("static_cast<" + Type + ">(").str(), ")"};
  }
  const std::string Cast = ("(" + Type + ")").str();
  if (lower::bindsTightly(Operand))
    return {Cast, ""};
  return {Cast + "(", ")"};
}

std::string FileStyle::cast(StringRef Operand, StringRef Type,
                            SourceLocation Place) const {
  if (!prefersNamedCasts(Place))
    return ("(" + Type + ")" + Operand).str();
  int Depth = 0;
  const bool IsGrouped =
      Operand.starts_with("(") &&
      llvm::all_of(Operand.drop_back(), [&](char Letter) {
        return (Depth += (Letter == '(') - (Letter == ')')) > 0;
      });
  return ("static_cast<" + Type + ">" + (IsGrouped ? "" : "(") + Operand +
          (IsGrouped ? "" : ")"))
      .str();
}

} // namespace cuda_tidy::fix
