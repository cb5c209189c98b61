#include "models/HostLoops.h"

#include "models/MemoryUses.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::models {

/// Code that has asked for a stride may step by it in ways that are lost here.
static bool isStrideRead(const Tensor &Subject) {
  return Subject.StrideRead ||
         (Subject.Parent && Subject.How != Tensor::Derivation::DenseCopy &&
          isStrideRead(*Subject.Parent));
}

static bool isTakenForDense(const Tensor &Subject) {
  return !Subject.Type->DenseRowsByConvention && !isStrideRead(Subject);
}

static bool isWritten(const Node &Element) {
  const Node *Place = &Element;
  while (Place->Parent && Place->Parent->is(Opcode::Group))
    Place = Place->Parent;
  const Node *User = Place->Parent;
  return User && (User->is(Opcode::Assign) || User->is(Opcode::Increment)) &&
         User->Operands[0] == Place;
}

/// The elements that each loop moves on by.
static void addSteps(Memory &Mem, MemoryUse &Into, const Pointer &Address,
                     const ir::Type &Element) {
  for (const symbolic::Atom *Counter : Address.Offset->Mentions)
    if (Mem.Owner.about(Counter).Is == SymbolInfo::Role::Counter)
      Into.Integers.push_back(
          Mem.integer((symbolic::Rewrite().replace(Counter, Counter->Alone + 1)(
                           Address.Offset) -
                       Address.Offset) /
                      Mem.Terms.number(Element.stepBytes())));
}

void noteHostAccess(ModelContext &Ctx, const Node &Element,
                    const Value *Address) {
  Machine &Running = Ctx.Running;
  if (!Ctx.HasStridedMemory || Running.isOnDevice() || Running.Record.IsMuted ||
      (Element.Parent && Element.Parent->is(Opcode::AddressOf)))
    return;
  using enum MemoryUse::Access;
  const bool Writes = isWritten(Element);
  // A pointer that is not to const may be written through in other places.
  const MemoryUse::Access Does = Writes                  ? Written
                                 : Element.Type->IsConst ? Read
                                                         : Unknown;
  MemoryUse Use = beginUse(Ctx, MemoryUse::Kind::HostLoop, {&Element});
  forEachAlternative(
      Address, Running.Terms.truth(true),
      [&](const Value *One, Condition When) {
        const auto *To = dyn_cast<Pointer>(One);
        const Tensor *Of = To && To->Region ? To->Region->Of : nullptr;
        if (!Of || !To->Offset || To->Offset.is(0) || To->Steps ||
            !isTakenForDense(*Of) ||
            !Ctx.HostAccesses.insert({To->Region, &Element}).second)
          return;
        Use.Operands.push_back({To, When, Does, Writes, dangles(Running, *Of)});
        addSteps(Running.Mem, Use, *To, *Element.Type);
      });
  finishUse(Ctx, std::move(Use));
}

void noteHostRange(ModelContext &Ctx, const Call &Use) {
  const auto IsRange = [&](const Argument &First, const Argument &Last) {
    const auto *Begin = dyn_cast<Pointer>(Ctx.Running.valueOf(First)),
               *End = dyn_cast<Pointer>(Ctx.Running.valueOf(Last));
    const Tensor *Of = Begin && Begin->Region ? Begin->Region->Of : nullptr;
    // A new tensor has no gaps, and many algorithms take any order.
    return Of && End && End->Region && End->Region->Of == Of &&
           Begin->Offset != End->Offset &&
           Of->How != Tensor::Derivation::Like && isTakenForDense(*Of);
  };
  if (Ctx.HasStridedMemory && !Ctx.Running.isOnDevice() &&
      std::ranges::adjacent_find(Use.Arguments, IsRange) != Use.Arguments.end())
    useArguments(Ctx, MemoryUse::Kind::Function, Use);
}

} // namespace cuda_tidy::models
