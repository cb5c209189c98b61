#include "rules/blas/SquareSetUp.h"

#include "rules/blas/CallRule.h"

using namespace llvm;

namespace cuda_tidy::rules {
namespace {

/// A number that was written as a constructor's argument, and then stored.
struct SetUp {
  const Int *Literal = nullptr;
  const ir::Declaration *Field = nullptr;
};

SetUp setUpOf(const domain::Value *Held) {
  const ir::Declaration *Field = nullptr;
  bool IsConstructed = false;
  const auto *Step = dyn_cast_or_null<Int>(Held);
  for (; Step &&
         (Step->Op == Int::Opcode::Held || Step->Op == Int::Opcode::Convert);
       Step = Step->Left) {
    const auto *Holder = dyn_cast_or_null<ir::Variable>(Step->Holder);
    if (!Holder)
      continue;
    // One variable for several sizes says that they are meant to be equal.
    if (IsConstructed)
      return {};
    if (Holder->isField())
      Field = Holder;
    IsConstructed = Field && Holder->isParameter() && Holder->Owner &&
                    Holder->Owner->isConstructor();
  }
  const bool IsLiteral =
      Step && Step->Op == Int::Opcode::Leaf && Step->Source &&
      Step->Source->ignoreImplicit().is(ir::Opcode::Constant);
  return IsConstructed && IsLiteral ? SetUp{Step, Field} : SetUp{};
}

} // namespace

std::vector<Finding> judgeWithFieldsApart(const CallModel &Model) {
  // By where they are written, since a macro for all sizes makes them one too.
  std::map<ir::Place, SetUp> Numbers;
  for (const auto &Given : Model.Call.Arguments)
    if (const SetUp Found = setUpOf(Given.second.Holds);
        Found.Literal && !Found.Literal->Source->place().InMacro)
      Numbers.emplace(Found.Literal->Source->place(), Found);

  domain::Arena &Values = Model.In.Values;
  DenseMap<const Int *, Term> Symbols;
  for (const SetUp &Each : make_second_range(Numbers))
    if (count_if(make_second_range(Numbers), [&](const SetUp &Other) {
          return Other.Literal->Number == Each.Literal->Number;
        }) > 1)
      Symbols[Each.Literal] = Values.symbol({1, INT32_MAX}, Provenance::Input,
                                            {.Name = Each.Field->Name});
  if (Symbols.empty())
    return {};

  const auto Free = [&](const domain::Value *&Held) {
    if (const Term Symbol = Symbols.lookup(setUpOf(Held).Literal)) {
      Int *New = Values.make(*cast<Int>(Held));
      New->Number = Symbol;
      Held = New;
    }
  };
  BlasCall &Apart = *Values.make(Model.Call);
  for (auto &Given : Apart.Arguments)
    Free(Given.second.Holds);
  for (domain::Named &Each : Apart.Scope)
    Free(Each.Holds);

  const CallModel General(Model.Ctx, Model.In, Apart);
  std::vector<Finding> Found = judgeCall(General);
  // Buffers and other numbers still have the sizes of this one set-up.
  erase_if(Found, [&](const Finding &Each) {
    const auto *Wrong =
        std::get_if<WrongLeadingDim>(&std::get<BlasVerdict>(Each.Facts));
    const auto IsFreed = [&](Term Size) {
      return is_contained(make_second_range(Symbols), Size);
    };
    return !Wrong || Each.Is == Problem(BlasProblem::LeadingDimUnproven) ||
           !IsFreed(General.Operands[Wrong->Operand].Rows) ||
           !IsFreed(General.Operands[Wrong->Operand].LeadingDim);
  });
  return Found;
}

} // namespace cuda_tidy::rules
