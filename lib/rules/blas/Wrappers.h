// Finds where a BLAS call's arguments were written, through the wrappers that
// only pass them on, and spells new ones there.

#ifndef CUDA_TIDY_RULES_BLAS_WRAPPERS_H
#define CUDA_TIDY_RULES_BLAS_WRAPPERS_H

#include "rules/Forwarding.h"
#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

class Wrappers {
public:
  explicit Wrappers(const CallModel &Model)
      : Model(Model), Court(Model.Court) {}

  /// The argument at the call, then in each caller that supplied it.
  llvm::SmallVector<Spelled, 2> chainOf(llvm::StringRef Name) const;
  const clang::Expr *writtenIn(llvm::StringRef Name, const Frame &Where) const;
  /// The outermost place where the argument is chosen apart from the sizes.
  Spelled blame(llvm::StringRef Name) const;
  /// The outermost frame that writes all of these that the call has.
  const Frame *commonFrame(llvm::ArrayRef<std::string> Names) const;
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
  /// "sizeof(float)", or a number if the element type has no name here.
  std::string spellElementSize(const MatrixOperand &Matrix,
                               const Frame &Where) const;
  /// The opposite of a transposition flag.
  std::string spellFlipped(const clang::Expr &Flag) const;

  /// Replaces an argument, or the initialiser of a variable made only for it.
  fix::Patch rewrite(Spelled Old, llvm::StringRef New) const;
  /// Notes on the calls that lead from a frame to the routine.
  void addCallNotes(Finding &To, const Frame &From) const;

private:
  std::string spellTest(const kb::Formula &Test, const Frame &Where) const;
  std::string spellSide(const MatrixOperand &Matrix, const kb::Formula &Plain,
                        const kb::Formula &Transposed,
                        const Frame &Where) const;

  const CallModel &Model;
  const Judge &Court;
};

/// Text in parentheses, unless it is one name or number.
std::string grouped(const std::string &Text);

} // namespace cuda_tidy::rules

#endif
