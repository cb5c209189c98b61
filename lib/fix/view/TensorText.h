// Writes source text about a tensor, in the spellings of its type's contract.

#ifndef CUDA_TIDY_FIX_VIEW_TENSORTEXT_H
#define CUDA_TIDY_FIX_VIEW_TENSORTEXT_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

class TensorText {
public:
  TensorText(const FixContext &Ctx, const kb::TensorType &Type,
             const clang::Expr &Written);
  TensorText(const FixContext &Ctx, const kb::TensorType &Type,
             const ir::Node &Written)
      : TensorText(Ctx, Type, Ctx.syntax(Written)) {}
  /// The tensor that a pointer was taken from.
  TensorText(const FixContext &Ctx, const domain::Buffer &Region)
      : TensorText(Ctx, *Region.Of->Type, *Region.Receiver) {}

  /// As a reader would call it.
  const std::string &name() const { return Name; }
  /// Empty if the type has no such spelling. Argument stands for "{1}".
  std::string spell(llvm::StringRef Purpose,
                    const std::string &Argument = "") const;
  /// The same for a size or a stride, counted from the outermost.
  std::string dimension(llvm::StringRef Purpose, int64_t Dimension) const;
  /// Makes the code before Inner insist that the tensor is dense.
  Patch requireDense(const clang::Expr &Inner) const;
  /// Likewise for any test. The message follows the tensor's name.
  Patch require(const clang::Expr &Inner, const std::string &Test,
                llvm::StringRef Message) const;
  /// A name that the function does not use yet, for a dense copy that is
  /// declared before a statement.
  std::string copyName(const clang::Stmt &Before) const;

private:
  std::string ownCheckMacro(clang::SourceLocation UsedAt) const;

  const FixContext &Ctx;
  const kb::TensorType &Type;
  const clang::Expr &Written;
  std::string Name;
  bool IsPointer;
};

} // namespace cuda_tidy::fix

#endif
