// A BLAS call's contract, evaluated on its arguments or on others in their
// place.

#ifndef CUDA_TIDY_RULES_BLAS_CALLMODEL_H
#define CUDA_TIDY_RULES_BLAS_CALLMODEL_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

using domain::BlasCall;

/// Values that stand in for arguments, by the contract's names.
using Replacements = std::map<std::string, Term, std::less<>>;

struct MatrixOperand {
  const kb::Operand *Contract;
  /// Rows and columns are those of the stored matrix.
  Term LeadingDim, Rows, Columns;
  /// Null unless the routine is strided.
  Term Stride;
  /// Null if the element type is not known.
  Term ElementBytes;
  Condition Transposed, Validated, Used;
  const domain::BlasArgument *Data;
  /// The argument is an array of pointers to the matrices.
  bool Indirect;
  /// Of the object that it is kept in, as far as that was learnt.
  ObjectShape Shape = {};

  /// How many elements one matrix spans.
  Term span() const { return (Columns - 1) * LeadingDim + Rows; }
  /// The one place that the pointer can point to; null if there are several.
  const domain::Pointer *address() const;
};

class CallModel {
public:
  CallModel(RuleContext &Ctx, const FunctionTrace &In, const BlasCall &Call,
            Replacements Changed = {});

  CallSite site() const { return {&In, &Call}; }
  /// The same call with more arguments replaced.
  CallModel with(const Replacements &More) const;
  /// Null if the call lacks a parameter that the formula names.
  Term evaluate(const kb::Formula &Written) const;
  Term argument(llvm::StringRef Name) const;
  bool isTranspositionFlag(llvm::StringRef Name) const;
  /// The argument that a formula names, with its history; else null.
  const Int *integerOf(const kb::Formula &Written) const;

  /// Values for which a claim fails, unless unseen code may have ruled them
  /// out.
  std::optional<Valuation> refute(Condition Claim, Condition Given) const;
  /// The same for `Less <= More`. Symbols that cancel out get values too.
  std::optional<Valuation> refuteAtMost(Term Less, Term More,
                                        Condition Given) const;
  bool prove(Condition Claim, Condition Given) const;
  bool areEqual(Term Left, Term Right, Condition Given) const {
    return Left == Right || prove(equals(Left, Right), Given);
  }
  /// Whether a value depends only on sizes of this call, flags and loop
  /// counters. The caller is responsible for any other value.
  bool isTied(Term Value) const;
  bool hasCounter(Term Value) const;
  /// The values of the symbols in these terms, or else of the terms themselves.
  Witness witness(const Valuation &Values,
                  llvm::ArrayRef<std::pair<std::string, Term>> Shown) const;

  RuleContext &Ctx;
  const FunctionTrace &In;
  const BlasCall &Call;
  std::vector<Term> Sizes;
  /// 1 unless the routine is batched.
  Term Batch;
  /// Its matrices are stored row by row.
  Condition RowMajor;
  std::vector<MatrixOperand> Operands;
  /// An operand was left out, because its shape is not known.
  bool HasUnknownOperand = false;
  /// The facts of the path, for a call that has work to do.
  Facts Assumed;

private:
  void addOperand(const kb::Operand &Contract);
  Term elementBytes(const kb::Operand &Contract, const ir::Type &Element) const;
  Condition holds(const std::optional<kb::Formula> &Written,
                  bool IfAbsent) const;
  void assumeUsualFlags();
  void assumeNoNegativeSizes();

  Replacements Changed;
  /// Alternative assumptions, under each of which a claim has to fail.
  llvm::SmallVector<Condition, 2> Spellings;
};

/// The answers to queries for a workspace that a value is computed from.
llvm::SmallVector<const Atom *> workspaceSizesIn(const FunctionTrace &In,
                                                 Term Value);
/// Whether one is the answer to the query that belongs to this operand.
bool isOwnWorkspaceSize(const CallModel &Model, const kb::Operand &Contract,
                        const Atom *Answer);

} // namespace cuda_tidy::rules

#endif
