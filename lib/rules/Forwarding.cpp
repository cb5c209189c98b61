#include "rules/Forwarding.h"

namespace cuda_tidy::rules {

/// A function of namespace std that gives back a reference, as std::forward and
/// std::move do.
static bool passesArgumentOn(const ir::Node &Call) {
  if (!Call.is(ir::Opcode::Call) || !Call.has(ir::IsPlace) ||
      Call.arguments().size() != 1 || !Call.directCallee())
    return false;
  llvm::StringRef Name = Call.directCallee()->QualifiedName;
  return Name.consume_front("std::") && Name == Call.directCallee()->Name;
}

const ir::Variable *forwarded(const ir::Node &Written) {
  const ir::Node &Bare = Written.ignoreConversions();
  const ir::Variable *Named =
      (passesArgumentOn(Bare) ? *Bare.arguments()[0] : Bare)
          .ignoreImplicit()
          .variable();
  return Named && Named->isParameter() ? Named : nullptr;
}

Spelled argumentBehind(Spelled Inner) {
  const ir::Variable *Parameter = forwarded(*Inner.Text);
  const domain::Frame &Callee = *Inner.Where;
  const ir::Node *Call = Callee.Call;
  if (!Parameter || Parameter->Owner != Callee.Function ||
      (!Parameter->Type->isReference() && Parameter->MayChange))
    return {};
  // A lambda that a library's function calls does not get that one's arguments.
  if (!Call ||
      !(Call->is(ir::Opcode::Call) || Call->is(ir::Opcode::Construct)) ||
      (Callee.Function->isLambda() && !Call->isOperatorCall()))
    return {};
  const llvm::ArrayRef<const ir::Node *> Given = Call->arguments();
  if (Parameter->Position >= Given.size() ||
      Given[Parameter->Position]->has(ir::IsDefault))
    return {};
  return {Given[Parameter->Position], Callee.Caller};
}

} // namespace cuda_tidy::rules
