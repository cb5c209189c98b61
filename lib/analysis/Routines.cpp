// Records a call of a BLAS routine, with its arguments under the names that its
// contract uses.

#include "analysis/Interpreter.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

void Interpreter::bindRoutineArgument(BlasCall &To, StringRef Name,
                                      const Call &Made, Term Group) {
  if (Name.empty() || To.Arguments.contains(Name))
    return;
  const auto [Parameter, Property] = Name.split('.');
  const SmallVector<StringRef, 16> Names = parameterNames(*Made.Callee);
  const std::optional<unsigned> Position =
      Shared.Libraries.Known.findParameter(Parameter, Names);
  if (!Position || *Position + Made.HasObject >= Made.Arguments.size())
    return;
  const Argument &Given = Made.Arguments[*Position + Made.HasObject];
  BlasArgument Bound{Given.Written, valueOf(Given), Given.Type,
                     Names[*Position]};
  const bool IsData =
      llvm::any_of(To.Contract->Operands,
                   [&](const auto &Each) { return Each.Name == Name; });

  if (!Property.empty()) {
    const Value *Descriptor = Mem.load(Bound.Holds, {});
    const Int *Stored = Mem.asInt(
        Mem.read(Descriptor,
                 {Owner.property(Property), {}, Shared.Context.LongLongTy}),
        Shared.Context.LongLongTy);
    Bound = {Stored->Source, Stored, Shared.Context.LongLongTy,
             Owner.save(Property)};
  } else if (!IsData && Given.Type->isPointerType()) {
    // A size of one group, or a factor such as beta.
    const QualType Element = Given.Type->getPointeeType();
    const Value *Address = Bound.Holds;
    if (const auto *Array = dyn_cast<Pointer>(Address);
        Array && Array->Offset && Group) {
      Pointer *Entry = Owner.make(*Array);
      Entry->Offset = Array->Offset + Group * Mem.sizeOf(Element);
      Address = Entry;
    }
    Bound.Holds =
        Mem.load(Address, Element->isVoidType() ? QualType() : Element);
    Bound.Written = nullptr;
    if (!isa<Int>(Bound.Holds) && !Element->isIntegerType())
      Bound.Holds = Mem.integer(Terms.number(1), {});
  }
  if (!IsData)
    Bound.Holds = Mem.asInt(Bound.Holds, Bound.Type);
  To.Arguments[Name] = Bound;
}

void Interpreter::callRoutine(const kb::Routine &Contract, const Call &Made) {
  if (Muted)
    return;
  BlasCall Recorded{moment(Made.At), &Contract, Made.Callee};
  Term Group;
  bindRoutineArgument(Recorded, Contract.Groups, Made, Group);
  if (const Value *Count = Recorded.Arguments.lookup(Contract.Groups).Holds) {
    Group = Owner.symbol({0, 1 << 30}, Knowledge::Input,
                         {.Is = SymbolInfo::Role::Counter});
    Recorded.Known =
        Recorded.Known.assuming(Group < cast<Int>(Count)->Number, Owner);
  }
  Contract.forEachName([&](StringRef Name) {
    bindRoutineArgument(Recorded, Name, Made, Group);
  });
  const auto Bound = [&](const std::optional<kb::Formula> &Part) {
    return dyn_cast_or_null<Int>(
        Part ? Recorded.Arguments.lookup(Part->Name).Holds : nullptr);
  };

  MemoryUse Use = beginUse(MemoryUse::Kind::Blas, Made);
  for (const kb::Operand &Each : Contract.Operands) {
    const BlasArgument Data = Recorded.Arguments.lookup(Each.Name);
    if (!Data.Holds)
      continue;
    const size_t First = Use.Operands.size();
    gather(Use, Data.Holds,
           Each.Written ? MemoryUse::Access::Written : MemoryUse::Access::Read);
    for (MemoryUse::Operand &Added : llvm::drop_begin(Use.Operands, First))
      Added.RowStep = Bound(Each.LeadingDim);
    for (const Int *Step : {Bound(Each.LeadingDim), Bound(Each.Stride)})
      if (Step)
        Use.Integers.push_back(Step);
    noteSize(SizeUse::Kind::Stride, Bound(Each.Stride), *Made.At);
  }
  finishUse(std::move(Use));
  Recorded.Scope = scope();
  Seen.BlasCalls.push_back(std::move(Recorded));

  // Results such as a pivot's index come back through pointers.
  for (const Argument &Given : Made.Arguments)
    if (Given.Type->isPointerType() &&
        Given.Type->getPointeeType()->isScalarType() &&
        !Given.Type->getPointeeType()->isPointerType())
      forgetWritable(Given);
}

} // namespace cuda_tidy::analysis
