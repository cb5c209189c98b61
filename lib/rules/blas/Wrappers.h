// Finds where a BLAS call's arguments were written, through the wrappers that
// only pass them on, and spells values with the variables of each.

#ifndef CUDA_TIDY_RULES_BLAS_WRAPPERS_H
#define CUDA_TIDY_RULES_BLAS_WRAPPERS_H

#include "rules/Forwarding.h"
#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// The argument at the call, then in each caller that supplied it.
llvm::SmallVector<Spelled, 2> argumentChain(const BlasCall &Call,
                                            llvm::StringRef Name);

class Wrappers {
public:
  explicit Wrappers(const CallModel &Model) : Model(Model) {}

  llvm::SmallVector<Spelled, 2> chainOf(llvm::StringRef Name) const {
    return argumentChain(Model.Call, Name);
  }
  const ir::Node *writtenIn(llvm::StringRef Name, const Frame &Where) const;
  /// The same, but also through wrappers that translate a flag, as in
  /// "transposed ? OP_T : OP_N".
  const ir::Node *chooserOf(llvm::StringRef Flag, const Frame &Where) const;
  /// The outermost place where the argument is chosen apart from the sizes.
  Spelled blame(llvm::StringRef Name) const;
  /// The outermost frame that writes all of these that the call has.
  const Frame *commonFrame(llvm::ArrayRef<std::string> Names) const;
  /// The parameter of the wrapper that a frame passes an argument to. Null if
  /// it goes straight to the routine, or into a pack.
  const ir::Variable *wrapperParameter(llvm::StringRef Name,
                                       const Frame &Where) const;

  // These give source text, or "" if the frame has no way to write it.
  std::string spell(const kb::Formula &Written, const Frame &Where) const;
  /// If Before is given, only with a variable that is declared before it.
  std::string spell(Term Value, const Frame &Where,
                    ir::Place Before = {}) const;
  /// One side of a stored matrix, which is one or the other as its flag
  /// says.
  std::string spellSide(const MatrixOperand &Matrix, const kb::Formula &IfPlain,
                        const kb::Formula &IfTransposed,
                        const Frame &Where) const;
  std::string spellRows(const MatrixOperand &Matrix, const Frame &Where) const;

  /// Notes on the calls that lead from a frame to the routine.
  void addCallNotes(Finding &To, const Frame &From) const;

private:
  std::string holderOf(const kb::Formula &Argument, const Frame &Where) const;
  std::string spellTest(const kb::Formula &Test, const Frame &Where) const;

  const CallModel &Model;
};

/// Whether an expression that is constant here can differ in another
/// instantiation. False for null.
bool dependsOnTemplate(const ir::Node *Written);

} // namespace cuda_tidy::rules

#endif
