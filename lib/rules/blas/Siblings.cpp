#include "rules/blas/Siblings.h"

#include "rules/blas/Wrappers.h"
#include "rules/objects/SetUps.h"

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

/// The field that an argument's value was read from, or else the first member
/// that its outermost text names; null if neither.
static const ir::Declaration *fieldIn(const FunctionTrace &In,
                                      const BlasCall &Call, StringRef Name) {
  const domain::Value *Given = Call.Arguments.lookup(Name).Holds;
  if (const auto *Data = dyn_cast_or_null<domain::Pointer>(Given);
      Data && Data->LoadedFrom)
    return Data->LoadedFrom->Route.back().Field;
  if (const auto *Number = dyn_cast_or_null<Int>(Given))
    for (const auto &Each : In.StoredInputs)
      if (Each.Symbol == Number->Number)
        return Each.Declaration;
  const auto Chain = argumentChain(Call, Name);
  const ir::Declaration *Found = nullptr;
  forEachNode(Chain.empty() ? nullptr : Chain.back().Text,
              [&](const ir::Node &Each) {
                if (!Found && Each.is(ir::Opcode::Member) &&
                    Each.operand().ignoreImplicit().is(ir::Opcode::This))
                  Found = Each.Named;
              });
  return Found;
}

static bool hasRowsAsLeadingDim(const CallModel &, const MatrixOperand &Other) {
  return Other.Rows == Other.LeadingDim && Other.Columns != Other.Rows;
}

/// Other functions pass the same member with the same member as its rows.
static bool isConfirmedByClass(const CallModel &Model,
                               const MatrixOperand &Matrix) {
  const auto FieldsOf = [](const FunctionTrace &In, const BlasCall &Call,
                           const kb::Operand &Each) {
    return std::pair(fieldIn(In, Call, Each.Name),
                     fieldIn(In, Call, Each.LeadingDim.Name));
  };
  const auto Own = FieldsOf(Model.In, Model.Call, *Matrix.Contract);
  if (!Own.first || !Own.second)
    return false;
  for (const FunctionTrace *In :
       Model.Ctx.Traces.tracesAbout(analysis::Topic::Blas))
    for (const BlasCall &Call : In->BlasCalls)
      for (const kb::Operand &Each : Call.Contract->Operands) {
        if (FieldsOf(*In, Call, Each) != Own)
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

/// The parameter or member of the root that an input was read from.
static std::optional<Supplier> objectOf(const FunctionTrace &In, Term Value) {
  const Atom *Symbol = Value.atom();
  const domain::Origin *From =
      Symbol && Symbol->isSymbol() ? In.about(Symbol).From : nullptr;
  return From ? std::optional(supplierOf(*From, nullptr)) : std::nullopt;
}

bool comesWithData(const CallModel &Model, const MatrixOperand &Matrix) {
  const domain::Pointer *Address = Matrix.address();
  const Supplier Data = Address ? supplierOf(*Address) : Supplier();
  const std::optional<Supplier> Step = objectOf(Model.In, Matrix.LeadingDim),
                                Rows = objectOf(Model.In, Matrix.Rows);
  return Data.Field && Data.Argument != "this" && Step && Rows &&
         Step->Argument == Data.Argument && Rows->Argument != Data.Argument;
}

bool isLeadingDimConfirmed(const CallModel &Model,
                           const MatrixOperand &Matrix) {
  return !Matrix.Contract->IsVector && Matrix.LeadingDim != Matrix.Rows &&
         (anyAlike(Model, Matrix, hasRowsAsLeadingDim) ||
          isConfirmedByClass(Model, Matrix));
}

} // namespace cuda_tidy::rules
