// Finds where a BLAS call's arguments were written, through the wrappers that
// only pass them on, and spells values in the words of each.

#ifndef CUDA_TIDY_RULES_BLAS_WRAPPERS_H
#define CUDA_TIDY_RULES_BLAS_WRAPPERS_H

#include "rules/Forwarding.h"
#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// The argument at the call, then in each caller that supplied it.
llvm::SmallVector<Spelled, 2> argumentChain(const RuleContext &Ctx,
                                            const BlasCall &Call,
                                            llvm::StringRef Name);

class Wrappers {
public:
  explicit Wrappers(const CallModel &Model) : Model(Model), Ctx(Model.Ctx) {}

  llvm::SmallVector<Spelled, 2> chainOf(llvm::StringRef Name) const {
    return argumentChain(Ctx, Model.Call, Name);
  }
  const clang::Expr *writtenIn(llvm::StringRef Name, const Frame &Where) const;
  /// The outermost place where the argument is chosen apart from the sizes.
  Spelled blame(llvm::StringRef Name) const;
  /// The outermost frame that writes all of these that the call has.
  const Frame *commonFrame(llvm::ArrayRef<std::string> Names) const;
  /// Whether a template's value goes into an argument that a frame writes.
  bool variesByInstantiation(const Frame &Where) const;
  /// The parameter's name in the header.
  std::string parameter(llvm::StringRef Name) const;

  /// Its name in the wrapper that a frame passes it to.
  std::string parameter(llvm::StringRef Name, const Frame &Where) const;

  // These give "" if the frame has no words for it.
  std::string spell(const kb::Formula &Written, const Frame &Where) const;
  std::string spell(Term Value, const Frame &Where,
                    clang::SourceLocation Before = {}) const;
  std::string spellRows(const MatrixOperand &Matrix, const Frame &Where) const;
  std::string spellColumns(const MatrixOperand &Matrix,
                           const Frame &Where) const;

  /// Notes on the calls that lead from a frame to the routine.
  void addCallNotes(Finding &To, const Frame &From) const;

private:
  std::string spellTest(const kb::Formula &Test, const Frame &Where) const;
  std::string spellSide(const MatrixOperand &Matrix, const kb::Formula &Plain,
                        const kb::Formula &Transposed,
                        const Frame &Where) const;

  const CallModel &Model;
  const RuleContext &Ctx;
};

/// Text in parentheses, unless it is one name or number.
std::string grouped(const std::string &Text);

} // namespace cuda_tidy::rules

#endif
