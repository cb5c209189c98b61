// Which variable, parameter, field or result each value is stored in, and where
// it is read again. These four are called holders.

#ifndef CUDA_TIDY_FIX_SIZE_STORES_H
#define CUDA_TIDY_FIX_SIZE_STORES_H

#include "fix/size/Syntax.h"

namespace cuda_tidy::fix {

class Stores {
public:
  explicit Stores(const FixContext &Ctx);

  /// Null unless the whole expression is copied into an integer holder.
  const clang::ValueDecl *receiverOf(const clang::Expr &Value) const {
    return Receivers.lookup(&Value);
  }
  /// Initialisers, assigned values, arguments or returned values.
  llvm::ArrayRef<const clang::Expr *>
  storedIn(const clang::ValueDecl &Holder) const;
  /// The expressions that name it, or for a function the calls.
  llvm::SmallVector<const clang::Expr *>
  readsOf(const clang::ValueDecl &Holder) const;
  /// The holder whose value an expression is: by its name, or as a call.
  const clang::ValueDecl *holderOf(const clang::Expr &Value) const;

private:
  void add(const clang::Expr *Value, const clang::ValueDecl *Holder);
  void addArguments(const clang::Expr &Call);

  const FixContext &Ctx;
  llvm::DenseMap<const clang::Expr *, const clang::ValueDecl *> Receivers;
  llvm::DenseMap<const clang::ValueDecl *,
                 llvm::SmallVector<const clang::Expr *, 1>>
      Stored;
};

} // namespace cuda_tidy::fix

#endif
