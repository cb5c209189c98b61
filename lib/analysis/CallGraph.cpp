#include "analysis/CallGraph.h"

#include "domain/OwningObject.h"

using namespace llvm;

namespace cuda_tidy::analysis {

using ir::Opcode;

static constexpr unsigned bitOf(Topic What) {
  return 4U << to_underlying(What);
}
constexpr unsigned DeviceCode = 1, Copy = 2;

static bool allocatesPaddedRows(const kb::Contracts &Contracts,
                                const kb::Function &Contract,
                                const ir::Declaration &Allocator) {
  const auto *Function = dyn_cast<ir::Function>(&Allocator);
  return is_contained(Contract.Positions, "pitch") ||
         is_contained(Contract.Positions, "extent") ||
         Contract.Roles.contains("pitch") ||
         (Function &&
          Contracts.findParameter("pitch", Function->ParameterNames));
}

static unsigned topicsOf(const models::Library &Libraries,
                         const ir::Declaration &Named) {
  const models::Library::Contract Stated = Libraries.contractOf(Named);
  if (!Stated.Function)
    return Stated.Routine ? bitOf(Topic::Blas) : 0;
  switch (Stated.Function->Does) {
  case kb::Effect::SetAttribute:
    return bitOf(Topic::Blas);
  case kb::Effect::Data:
  case kb::Effect::DenseCopy:
    return bitOf(Topic::View);
  case kb::Effect::Copy:
    return Copy;
  case kb::Effect::Allocate:
    return allocatesPaddedRows(Libraries.Contracts, *Stated.Function, Named)
               ? bitOf(Topic::View)
               : 0;
  // These convert integers themselves.
  case kb::Effect::ProductOfAll:
    return bitOf(Topic::Size);
  case kb::Effect::Launch:
    return bitOf(Topic::Size) | DeviceCode;
  default:
    return 0;
  }
}

/// A product of integers, a conversion that may drop bits, or a loop that
/// counts in fewer bits than its bound has.
static bool isSizeSite(const ir::Node &Use) {
  if (const ir::Node *Test = Use.is(Opcode::Loop) ? Use.Operands[0] : nullptr)
    return Test->is(Opcode::Binary) && Test->operand(0).Type->Bits > 32 &&
           Test->operand(0).ignoreConversions().Type->Bits == 32;
  if (Use.Computes == ir::Operator::Multiply && !Use.is(Opcode::Call))
    return (Use.ComputedAs ? Use.ComputedAs : Use.Type)->isInteger();
  const ir::Type *From =
      Use.is(Opcode::Convert) ? Use.operand().Type : Use.ComputedAs;
  return From && Use.Type->Bits == 32 &&
         (From->Bits > 32 || From->isFloating());
}

void CallGraph::scanName(const ir::Node &Use, Vertex &Into) {
  const auto AddCallee = [&](const ir::Function *Callee) {
    if (Callee && Callee->Body)
      Into.Callees.push_back(Callee);
  };
  if (const auto *Callee = dyn_cast<ir::Function>(Use.Named)) {
    Into.Reaches |= topicsOf(Libraries, *Callee);
    for_each(bodiesOf(*Callee), AddCallee);
    for_each(Program.overridersOf(*Callee), AddCallee);
    return;
  }
  const auto &Named = *cast<ir::Variable>(Use.Named);
  if (Use.is(Opcode::Declare) && Named.Type->Record) {
    AddCallee(Named.Type->Record->Destructor);
  } else if (Use.is(Opcode::Member)) {
    const ir::Type &Base = *Use.operand().Type;
    if (Libraries.Types.tensorType(Base.isPointer() ? Base.pointee() : Base))
      Into.Reaches |= topicsOf(Libraries, Named);
    else
      Into.NamesData |= domain::isDataOfSmallClass(Named, Libraries.Types);
  } else if (Named.Is == ir::Declaration::Kind::Global && Named.Initialiser) {
    const auto [Slot, IsNew] = Globals.try_emplace(&Named);
    Vertex &Start = Slot->second;
    if (IsNew)
      scan(Named.Initialiser, Start);
    if (&Start == &Into)
      return;
    // It may hold the address of a routine that has only a contract.
    Into.Reaches |= Start.Reaches & ~DeviceCode;
    AddCallee(Named.Initialiser->In);
    if (!Named.Initialiser->In)
      for_each(Start.Callees, AddCallee);
  }
}

void CallGraph::scan(const ir::Node *Part, Vertex &Into, bool Aborts) {
  if (!Part)
    return;
  Aborts = Aborts || isAbortPath(*Part);
  ++Into.Size;
  const size_t Earlier = Into.Callees.size();
  if (Part->Named)
    scanName(*Part, Into);
  if (!Aborts)
    append_range(Into.UsualCallees, drop_begin(Into.Callees, Earlier));
  if (Part->In && isSizeSite(*Part))
    Into.Reaches |= bitOf(Topic::Size);
  if (Part->is(Opcode::Launch))
    Into.Reaches |= DeviceCode | bitOf(Topic::Size);
  if (!Part->is(Opcode::SharedValue))
    for (const ir::Node *Each : Part->Operands)
      scan(Each, Into, Aborts);
}

void CallGraph::sort() {
  std::vector<bool> IsVisited(Vertices.size());
  // Each function on the way, and how many of its callees are done.
  SmallVector<std::pair<const ir::Function *, size_t>> Way;
  const auto Enter = [&](const ir::Function *Function) {
    if (!IsVisited[Function->Id])
      Way.emplace_back(Function, 0);
    IsVisited[Function->Id] = true;
  };
  for (const ir::Function *Root : Program.roots())
    for (Enter(Root); !Way.empty();) {
      auto &[Function, Done] = Way.back();
      if (Done < calleesOf(*Function).size())
        Enter(calleesOf(*Function)[Done++]);
      else
        Order.push_back(Way.pop_back_val().first);
    }
}

void CallGraph::spreadToCallers() {
  std::vector<SmallVector<Vertex *, 0>> Callers(Vertices.size());
  for (Vertex &Each : Vertices)
    for (const ir::Function *Callee : Each.Callees)
      Callers[Callee->Id].push_back(&Each);
  auto Open = to_vector(make_pointer_range(Vertices));
  while (!Open.empty()) {
    const Vertex *Callee = Open.pop_back_val();
    for (Vertex *Caller : Callers[Callee - Vertices.data()])
      if (Callee->Reaches & ~Caller->Reaches) {
        Caller->Reaches |= Callee->Reaches;
        Open.push_back(Caller);
      }
  }
}

CallGraph::CallGraph(const project::Program &Program,
                     const models::Library &Libraries)
    : Program(Program), Libraries(Libraries),
      Vertices(Program.Code.Functions.size()) {
  for (const ir::Function &Each : Program.Code.Functions) {
    scan(Each.Body, Vertices[Each.Id]);
    // clang marks every lambda and constexpr function as for both sides.
    if (Each.runsOnlyOnDevice())
      Vertices[Each.Id].Reaches |= DeviceCode;
  }
  sort();
  spreadToCallers();
  for (Vertex &Each : Vertices)
    Each.MayPassData =
        (Each.Reaches & (DeviceCode | Copy)) &&
        (Each.NamesData ||
         any_of(Each.Callees, [&](const ir::Function *Callee) {
           return Callee->Type->isPointer() && Vertices[Callee->Id].NamesData;
         }));
}

bool CallGraph::leadsTo(const ir::Function &Function, Topic What) const {
  const Vertex &Own = Vertices[Function.Id];
  return (Own.Reaches & bitOf(What)) ||
         (What == Topic::View && Own.MayPassData);
}

bool CallGraph::isPlain(const ir::Function &Function) const {
  return !(Vertices[Function.Id].Reaches & ~(bitOf(Topic::Size) | Copy));
}

} // namespace cuda_tidy::analysis
