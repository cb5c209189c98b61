// What all fixes of one translation unit need: its syntax, its style, and the
// facts that the rules had.

#ifndef CUDA_TIDY_FIX_FIXCONTEXT_H
#define CUDA_TIDY_FIX_FIXCONTEXT_H

#include "domain/Thresholds.h"
#include "fix/FileStyle.h"
#include "fix/Fix.h"
#include "fix/RawNames.h"
#include "lower/LoweredUnit.h"
#include "rules/RuleContext.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuda_tidy::fix {

using domain::Frame;
using domain::FunctionTrace;
using domain::Int;
using domain::MemoryUse;
using domain::Tensor;
using lower::holderOf;
using lower::variableOf;
using rules::UsedTensor;
using symbolic::Atom;
using symbolic::Condition;
using symbolic::Facts;
using symbolic::Integer;
using symbolic::Term;

class FixContext {
public:
  FixContext(rules::RuleContext &Rules, const lower::LoweredUnit &Unit,
             const clang::Preprocessor &Macros)
      : Rules(Rules), Traces(Rules.Traces), Unit(Unit), AST(Unit.Context),
        Code(Unit.Syntax), Libraries(Unit.Libraries), Text(Unit.Text),
        Macros(Macros), Style(Text, Code) {}

  /// Verdicts speak of the IR, and edits are made to the syntax behind it.
  decltype(auto) syntax(const auto &Lowered) const {
    return Unit.syntaxOf(Lowered);
  }
  /// Of a function or a field; none for null.
  models::Library::Contract contractOf(const clang::ValueDecl *Named) const;
  /// Null unless the type is a tensor.
  const kb::TensorType *tensorType(clang::QualType Type) const {
    return Traces.Libraries.Types.tensorType(Unit.typeOf(Type));
  }
  /// Whether it is a multiplication whose 32-bit result may not fit.
  bool isRisky(const clang::Expr *Product) const;
  /// Whether every use of a function is a direct call.
  bool isOnlyCalled(const clang::FunctionDecl &Function) const;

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
  analysis::Analysis &Traces;
  const lower::LoweredUnit &Unit;
  clang::ASTContext &AST;
  const lower::SyntaxIndex &Code;
  const lower::LibraryFiles &Libraries;
  const lower::SourceReader &Text;
  const clang::Preprocessor &Macros;
  const FileStyle Style;

private:
  mutable std::optional<std::vector<const clang::IdentifierInfo *>> UnaryMacros;
  mutable std::map<clang::FileID, RawNames> Names;
  mutable llvm::DenseSet<const clang::Expr *> Risky;
  /// How many nodes Risky was made from. A new trace may add some.
  mutable size_t RiskyNodes = 0;
  using PlacedText = std::pair<clang::SourceLocation, std::string>;
  mutable std::map<PlacedText, PlacedText> Claimed;
};

} // namespace cuda_tidy::fix

#endif
