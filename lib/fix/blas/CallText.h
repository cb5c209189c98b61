// Writes new arguments for a BLAS call, or for a wrapper's call that leads to
// it.

#ifndef CUDA_TIDY_FIX_BLAS_CALLTEXT_H
#define CUDA_TIDY_FIX_BLAS_CALLTEXT_H

#include "fix/blas/ArgumentUses.h"
#include "rules/blas/Wrappers.h"

namespace cuda_tidy::fix {

using rules::CallModel;
using rules::grouped;
using rules::MatrixOperand;
using rules::Spelled;

class CallText {
public:
  CallText(const FixContext &Ctx, const ArgumentUses &Uses,
           rules::CallSite Site)
      : Ctx(Ctx), Uses(Uses), Model(Ctx.Rules, *Site.In, *Site.Call),
        Args(Model) {}
  CallText(const CallText &) = delete;

  /// "sizeof(float)", or a number if the element type has no name here.
  std::string spellElementSize(const MatrixOperand &Matrix,
                               const Frame &Where) const;
  /// The opposite of a transposition flag.
  std::string spellFlipped(const clang::Expr &Flag) const;

  /// Whether another build passes another flag, for which a fix would be wrong.
  bool hasFlagThatVaries() const;
  /// Whether the variables in New, which is in the words of a frame at the
  /// call, have the same values at an earlier place.
  bool meansTheSameAt(const clang::Expr &Place, const Frame &Where,
                      llvm::StringRef New) const;
  /// Whether New may go at a place where the variable that is an argument gets
  /// its value: it means the same there, and nothing else needs the variable.
  bool canWriteAt(const clang::Expr &Place, Spelled Old,
                  llvm::StringRef New) const;
  /// Replaces an argument, or the initialiser of a variable made only for it.
  Patch rewrite(Spelled Old, llvm::StringRef New) const;

  /// The right text for one of a call's arguments, in the words of a frame.
  using Speller = llvm::function_ref<std::string(
      const CallText &, llvm::StringRef Name, const Frame &)>;
  /// Whether all else that an argument's text is used for needs New too.
  bool suitsOtherUses(llvm::StringRef Name, Spelled Old, llvm::StringRef New,
                      Speller Spell) const;

  const FixContext &Ctx;
  const ArgumentUses &Uses;
  const CallModel Model;
  const rules::Wrappers Args;
};

} // namespace cuda_tidy::fix

#endif
