#include "rules/view/Members.h"

#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::rules {

const ir::Variable *memberBehind(const Tensor &Subject) {
  const Tensor *First = &Subject;
  while (First->Parent)
    First = First->Parent;
  const ir::Variable *Outermost = nullptr;
  for (const domain::Origin *At = First->From; At; At = At->Parent) {
    Outermost = At->ReadFrom ? At->ReadFrom : Outermost;
    if (!At->Parent && At->Name == "this")
      return Outermost;
  }
  return nullptr;
}

/// Whether a member is the left side of an assignment.
static bool isAssignedTo(const ir::Node &Member) {
  const ir::Node *User = Member.Parent;
  while (User && User->isConversion())
    User = User->Parent;
  const ir::Function *Callee = User ? User->directCallee() : nullptr;
  return Callee && Callee->Name == "operator=" && User->object() &&
         &User->object()->ignoreImplicit() == &Member;
}

SmallVector<const FunctionTrace *>
runAfterWriters(RuleContext &Ctx, const ir::Function &Method,
                ArrayRef<const ir::Variable *> Fields) {
  const project::Program &Program = Ctx.Traces.Program;
  // What its callers know of the object shows in their own traces.
  if (Fields.empty() || !Method.This || Method.IsPattern ||
      !Program.callersOf(Method).empty())
    return {};
  const ir::Type &Object = Method.This->pointee();
  SmallSetVector<const ir::Function *, 4> Writers;
  for (const ir::Function *Each : Object.Record->Constructors) {
    if (!Each->Body)
      Program.ask(project::Need::Body, *Each);
    else if (!Each->Parameters.empty() && !Each->IsPattern)
      Writers.insert(Each);
  }
  for (const ir::Variable *Field : Fields)
    for (const ir::Node *Store : Program.storesOf(*Field)) {
      const ir::Function *Writer = Store->In;
      if (!Writer || Writer == &Method || Writer->isConstructor() ||
          !isAssignedTo(*Store) || !Program.callersOf(*Writer).empty())
        continue;
      // One that takes nothing can only mend what another has stored.
      if (Writer->Parameters.empty() || Writer->Parent != Object.Record)
        return {};
      Writers.insert(Writer);
    }
  SmallVector<const FunctionTrace *> Found;
  for (const ir::Function *Each :
       Writers.getArrayRef().take_front(threshold::Sizers))
    if (Program.callersOf(*Each).empty())
      Found.push_back(
          Ctx.Scenarios
              .emplace_back(Ctx.Traces.run(Method, {.SetUp = {{Each}},
                                                    .NeedsBuffers = false,
                                                    .Root = {&Method},
                                                    .Object = &Object}))
              .get());
  return Found;
}

const ir::Function *writerOf(const FunctionTrace &In) {
  return In.Plan.SetUp.empty() ? nullptr : In.Plan.SetUp[0].Function;
}

} // namespace cuda_tidy::rules
