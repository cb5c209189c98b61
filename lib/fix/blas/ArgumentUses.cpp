#include "fix/blas/ArgumentUses.h"

#include "rules/blas/Wrappers.h"

using namespace clang;

namespace cuda_tidy::fix {

ArgumentUses::ArgumentUses(const FixContext &Ctx) : Factors(Ctx) {
  for (const FunctionTrace *In : Ctx.Traces.tracesAbout(analysis::Topic::Blas))
    for (const domain::BlasCall &Call : In->BlasCalls) {
      ++Visits[{In, Call.At}];
      for (const StringRef Name : Call.Arguments.keys())
        if (const auto Chain = rules::argumentChain(Call, Name);
            !Chain.empty() && !Chain.back().Where->outsideLambdas().Caller)
          ByPlace[Chain.back().Text->extent().FirstToken].push_back(
              {{In, &Call}, Name, Chain});
    }
}

ArrayRef<ArgumentUses::Use> ArgumentUses::of(const ir::Node &Written) const {
  const auto Found = ByPlace.find(Written.extent().FirstToken);
  return Found == ByPlace.end() ? ArrayRef<Use>() : ArrayRef(Found->second);
}

bool ArgumentUses::hasOtherMeaning(const ir::Variable &Parameter) const {
  const auto IsOtherUse = [&](const ir::Node *Value) {
    for (; of(*Value).empty(); Value = Value->Parent) {
      const ir::Node *User = Value->Parent;
      if (!User)
        return false;
      if (User->isConversion() || User->is(ir::Opcode::Group))
        continue;
      if (User->is(ir::Opcode::Call))
        return !User->isOperatorCall() && User->directCallee() &&
               !User->directCallee()->IsVariadic;
      const ir::Node *Loop = User->Parent;
      return Loop && Loop->is(ir::Opcode::Loop) && Loop->Operands[0] == User;
    }
    return false;
  };
  bool Found = false;
  forEachNode(Parameter.Owner->Body, [&](const ir::Node &Each) {
    Found |= Each.is(ir::Opcode::Name) && Each.Named == &Parameter &&
             IsOtherUse(&Each);
  });
  return Found;
}

} // namespace cuda_tidy::fix
