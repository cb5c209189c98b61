// Spells types, casts and headers the way the file around them does.

#ifndef CUDA_TIDY_FIX_FILESTYLE_H
#define CUDA_TIDY_FIX_FILESTYLE_H

#include "lower/SourceReader.h"
#include "lower/SyntaxIndex.h"
#include <map>

namespace cuda_tidy::fix {

class FileStyle {
public:
  FileStyle(const lower::SourceReader &Reader, const lower::SyntaxIndex &Code)
      : Reader(Reader), Context(Reader.Context), Code(Code) {}

  /// A 64-bit integer type that is known at a place.
  std::string wideType(bool Signed, clang::SourceLocation Place) const;
  /// What goes before and after an operand to cast it.
  std::pair<std::string, std::string> castAround(const clang::Expr &Operand,
                                                 llvm::StringRef Type) const;
  std::string cast(llvm::StringRef Operand, llvm::StringRef Type,
                   clang::SourceLocation Place) const;
  /// The number 1, of a type.
  std::string one(llvm::StringRef Type) const;
  /// How often the file around a location has some text.
  size_t countIn(clang::SourceLocation Place, llvm::StringRef Text) const;

private:
  bool prefersNamedCasts(clang::SourceLocation Place) const;
  bool isShadowed(const std::string &Type) const;

  const lower::SourceReader &Reader;
  const clang::ASTContext &Context;
  const lower::SyntaxIndex &Code;
  mutable std::map<std::string, bool> Shadowed;
  mutable std::map<std::pair<clang::FileID, std::string>, size_t> Counts;
};

} // namespace cuda_tidy::fix

#endif
