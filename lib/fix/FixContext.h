// What all fixes of one translation unit need: its text, its style, and the
// facts that the rules had.

#ifndef CUDA_TIDY_FIX_FIXCONTEXT_H
#define CUDA_TIDY_FIX_FIXCONTEXT_H

#include "fix/FileStyle.h"
#include "fix/Fix.h"
#include "fix/RawNames.h"
#include "rules/RuleContext.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuda_tidy::fix {

using analysis::Frame;
using analysis::Int;
using analysis::MemoryUse;
using analysis::Run;
using analysis::Tensor;
using rules::Problem;
using rules::UsedTensor;
using symbolic::Atom;
using symbolic::Condition;
using symbolic::Facts;
using symbolic::Integer;
using symbolic::Term;

class FixContext {
public:
  FixContext(rules::RuleContext &Rules, const clang::Preprocessor &Macros)
      : Rules(Rules), AST(Rules.Seen.Context), Code(Rules.Seen.Code),
        Libraries(Rules.Seen.Libraries), Terms(Rules.Terms), Text(Rules.Text),
        Macros(Macros), Style(Text, Code) {}

  Patch patch() const { return Patch(Text); }
  /// The macros of one parameter that the user defines.
  llvm::ArrayRef<const clang::IdentifierInfo *> usersUnaryMacros() const;
  /// Of the file that holds a location.
  const RawNames &namesAround(clang::SourceLocation Place) const;
  /// Reserves the name of a new local variable for one purpose. False if
  /// another fix of that function has it for something else.
  bool claimName(const clang::FunctionDecl &In, const std::string &Name,
                 clang::SourceLocation Statement, const std::string &For) const;

  rules::RuleContext &Rules;
  clang::ASTContext &AST;
  const analysis::Program &Code;
  analysis::Library &Libraries;
  symbolic::Algebra &Terms;
  const rules::SourceReader &Text;
  const clang::Preprocessor &Macros;
  const FileStyle Style;

private:
  mutable std::optional<std::vector<const clang::IdentifierInfo *>> UnaryMacros;
  mutable std::map<clang::FileID, RawNames> Names;
  using PlacedText = std::pair<clang::SourceLocation, std::string>;
  mutable std::map<PlacedText, PlacedText> Claimed;
};

} // namespace cuda_tidy::fix

#endif
