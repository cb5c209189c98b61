#include "rules/blas/Siblings.h"

#include "rules/blas/Wrappers.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// Whether a test holds of some other call's operand, at the same address and
/// with the same leading dimension.
static bool
anyAlike(const CallModel &Model, const MatrixOperand &Matrix,
         function_ref<bool(const CallModel &, const MatrixOperand &)> Test) {
  const domain::Pointer *Own = Matrix.address();
  const auto IsSame = [&](const domain::Value *Given) {
    const auto *Other = dyn_cast_or_null<domain::Pointer>(Given);
    return Other && Own->isInSameArrayAs(*Other) &&
           Own->Offset == Other->Offset;
  };
  return Own && any_of(Model.In.BlasCalls, [&](const BlasCall &Call) {
           if (Call.Order == Model.Call.Order ||
               none_of(Call.Arguments, [&](const auto &Each) {
                 return IsSame(Each.second.Holds);
               }))
             return false;
           const CallModel There(Model.Ctx, Model.In, Call);
           return any_of(There.Operands, [&](const MatrixOperand &Each) {
             return IsSame(Each.Data->Holds) && !Each.Contract->IsVector &&
                    Each.LeadingDim == Matrix.LeadingDim && Test(There, Each);
           });
         });
}

static bool isOutput(const MatrixOperand &Matrix) {
  return Matrix.Contract->Written && !Matrix.Contract->IsVector;
}

bool isScratch(const CallModel &Model, const MatrixOperand &Matrix) {
  const bool Fills = isOutput(Matrix);
  const auto IsPartner = [&](const domain::FlatUse &Flat) {
    return Matrix.Data->KeptIn && Flat.Of->isSameAs(*Matrix.Data->KeptIn) &&
           (Flat.Order < Model.Call.Order ? Flat.Writes : Fills);
  };
  return any_of(Model.In.FlatUses, IsPartner) ||
         anyAlike(Model, Matrix,
                  [&](const CallModel &There, const MatrixOperand &Other) {
                    return Fills ? There.Call.Order > Model.Call.Order &&
                                       !Other.Contract->Written
                                 : There.Call.Order < Model.Call.Order &&
                                       isOutput(Other);
                  });
}

/// The first field that the outermost text of an argument names, itself or
/// through a variable, and what it computes with that.
static std::pair<const ir::Declaration *, std::string>
fieldIn(const BlasCall &Call, StringRef Name) {
  const auto Chain = argumentChain(Call, Name);
  const ir::Node *Text = Chain.empty() ? nullptr : Chain.back().Text;
  if (const ir::Variable *Local =
          Text ? Text->ignoreConversions().variable() : nullptr;
      Local && Local->isLocal() && !Local->MayChange)
    Text = Local->Initialiser;
  const ir::Declaration *Found = nullptr;
  forEachNode(Text, [&](const ir::Node &Each) {
    if (!Found && Each.is(ir::Opcode::Member) &&
        (Each.operand().ignoreImplicit().is(ir::Opcode::This) ||
         forwarded(Each.operand())))
      Found = Each.Named;
  });
  const bool IsFormula = Found && Text->Type->isInteger() &&
                         Text->ignoreConversions().is(ir::Opcode::Binary);
  return {Found, IsFormula ? Text->text() : ""};
}

static bool hasRowsAsLeadingDim(const CallModel &, const MatrixOperand &Other) {
  return Other.Rows == Other.LeadingDim && Other.Columns != Other.Rows;
}

/// Other functions pass the same member with the same member as its rows.
static bool isConfirmedByClass(const CallModel &Model,
                               const MatrixOperand &Matrix) {
  const auto FieldsOf = [](const BlasCall &Call, const kb::Operand &Each) {
    return std::pair(fieldIn(Call, Each.Name),
                     fieldIn(Call, Each.LeadingDim.Name));
  };
  const auto Own = FieldsOf(Model.Call, *Matrix.Contract);
  if (!Own.first.first || !Own.second.first)
    return false;
  for (const FunctionTrace *In :
       Model.Ctx.Traces.tracesAbout(analysis::Topic::Blas))
    for (const BlasCall &Call : In->BlasCalls)
      for (const kb::Operand &Each : Call.Contract->Operands) {
        if (FieldsOf(Call, Each) != Own)
          continue;
        const CallModel There(Model.Ctx, *In, Call);
        if (any_of(There.Operands, [&](const MatrixOperand &Other) {
              return Other.Contract == &Each &&
                     hasRowsAsLeadingDim(There, Other);
            }))
          return true;
      }
  return false;
}

bool isUsedTransposedElsewhere(const CallModel &Model,
                               const MatrixOperand &Matrix) {
  return Matrix.Rows != Matrix.Columns &&
         anyAlike(Model, Matrix,
                  [&](const CallModel &, const MatrixOperand &Other) {
                    return Other.Rows == Matrix.Columns &&
                           Other.Columns == Matrix.Rows;
                  });
}

bool isLeadingDimConfirmed(const CallModel &Model,
                           const MatrixOperand &Matrix) {
  return !Matrix.Contract->IsVector && Matrix.LeadingDim != Matrix.Rows &&
         (anyAlike(Model, Matrix, hasRowsAsLeadingDim) ||
          isConfirmedByClass(Model, Matrix));
}

} // namespace cuda_tidy::rules
