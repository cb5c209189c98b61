// Writes new arguments for a BLAS call, or for a wrapper's call that leads to
// it.

#ifndef CUDA_TIDY_FIX_BLAS_CALLTEXT_H
#define CUDA_TIDY_FIX_BLAS_CALLTEXT_H

#include "fix/Fix.h"
#include "fix/blas/ArgumentNames.h"
#include "fix/blas/ArgumentUses.h"
#include "rules/blas/Wrappers.h"

namespace cuda_tidy::fix {

using rules::BlasProblem;
using rules::CallModel;
using rules::MatrixOperand;
using rules::Spelled;

/// Text in parentheses, unless it is one name or number.
std::string grouped(const std::string &Text);

class CallText {
public:
  CallText(const FixContext &Ctx, const ArgumentUses &Uses,
           rules::CallSite Site)
      : Ctx(Ctx), Uses(Uses), Model(Ctx.Rules, *Site.In, *Site.Call),
        Args(Model) {}
  CallText(const CallText &) = delete;

  /// What a message calls an argument.
  std::string parameter(llvm::StringRef Name) const {
    return argumentName(Model.Call, Name);
  }
  /// The same, but by its name in the wrapper that a frame passes it to.
  std::string parameter(llvm::StringRef Name, const Frame &Where) const;

  /// Empty if the frame has no way to write them.
  std::string spellColumns(const MatrixOperand &Matrix,
                           const Frame &Where) const;
  /// "sizeof(float)", or a number if the element type has no name here.
  std::string spellElementSize(const MatrixOperand &Matrix,
                               const Frame &Where) const;
  /// The opposite of a transposition flag.
  std::string spellFlipped(const clang::Expr &Flag) const;

  /// Whether another build passes another flag, for which a fix would be wrong.
  bool hasFlagThatVaries() const;
  /// Whether an integer argument of the call is computed from an expression.
  bool givesArgument(const ir::Node &Source) const;
  /// Fortran takes each size by its address, and so only a variable of the same
  /// type can stand in for another.
  bool fitsAddresses(const Fix &New) const;
  /// Whether a template's value goes into an argument that a frame writes.
  bool variesByInstantiation(const Frame &Where) const;
  /// Whether the variables of a frame that New names have the same values at an
  /// earlier place as at the call.
  bool meansTheSameAt(const clang::Expr &Place, const Frame &Where,
                      llvm::StringRef New) const;
  /// Whether New may go at a place where the variable that is an argument gets
  /// its value: it means the same there, and nothing else needs the variable.
  bool canWriteAt(const clang::Expr &Place, Spelled Old,
                  llvm::StringRef New) const;
  /// Replaces an argument, or the initialiser of a variable made only for it.
  Patch rewrite(Spelled Old, llvm::StringRef New) const;

  /// The right text for one of a call's arguments, as a frame would write it.
  using Speller = llvm::function_ref<std::string(
      const CallText &, llvm::StringRef Name, const Frame &)>;
  /// Whether New is also right for every other use of the argument's text.
  bool suitsOtherUses(llvm::StringRef Name, Spelled Old, llvm::StringRef New,
                      Speller Spell) const;

  const FixContext &Ctx;
  const ArgumentUses &Uses;
  const CallModel Model;
  const rules::Wrappers Args;
};

} // namespace cuda_tidy::fix

#endif
