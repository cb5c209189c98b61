#include "rules/objects/SetUps.h"

#include "domain/ListView.h"
#include "domain/Thresholds.h"
#include "rules/Forwarding.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cuda_tidy::rules {
namespace {

using domain::ObjectUser;
using domain::Scenario;
using ir::Opcode;
using symbolic::Atom;
using Has = ObjectUser::Has;
using Holders = SmallSetVector<const ir::Variable *, 4>;
using FunctionsByClass =
    DenseMap<const ir::Class *, SmallVector<const ir::Function *>>;

const ir::Node *userOf(const ir::Node &Place) {
  const ir::Node *User = Place.Parent;
  while (User && (User->isConversion() || User->is(Opcode::Group)))
    User = User->Parent;
  return User;
}

/// Whether a pointer is given a new value here, or its address is handed out.
bool isRepointed(const ir::Node &Place) {
  const ir::Node *User = userOf(Place);
  return User && !Place.has(ir::IsOnlyRead) &&
         (User->is(Opcode::AddressOf) || User->is(Opcode::Assign) ||
          (User->is(Opcode::Call) && !User->isOperatorCall() &&
           Place.Type->isPointer()));
}

class Planner {
public:
  Planner(analysis::Analysis &Traces, ObjectUser Root, const ir::Type *Object,
          Holders Buffers, Holders Descriptors)
      : Traces(Traces), Program(Traces.Program), Root(Root), Object(Object),
        Buffers(std::move(Buffers)), Descriptors(std::move(Descriptors)) {}

  SetUpPlans run(const FunctionsByClass &Methods,
                 const FunctionsByClass &Factories) {
    if (Object) {
      addClass(*Object->Record, Methods);
      addBuilders(Factories);
    }
    if (!IsPaired)
      addOtherWriters();
    SetUpPlans Plans;
    if (!IsPaired)
      copy_if(Buffers, std::back_inserter(Plans.Exposed),
              [&](const ir::Variable *Each) {
                // Any class may derive from a framework's base.
                return Each->Visibility != ir::Access::Protected ||
                       Each->Parent == Object->Record;
              });
    if (Builders.empty() && Sizers.empty())
      for (const ir::Variable *Each : Plans.Exposed)
        Program.hasUnseenStores(*Each);
    dropHelpers();
    if (IsOpen || isHandleShared() || Builders.size() > threshold::Builders ||
        Sizers.size() > threshold::Sizers)
      return {};
    for (const ObjectUser &Each : Builders)
      Plans.Groups.push_back(ordersAfter(Each));
    if (Builders.empty() && !Sizers.empty())
      Plans.Groups.push_back(ordersAfter({}));
    return Plans;
  }

private:
  /// The places in a function through which it may change a buffer.
  SmallVector<const ir::Node *> storesIn(const ir::Function &Function) const {
    SmallVector<const ir::Node *> Found;
    forEachNode(Function.Body, [&](const ir::Node &Each) {
      if ((!Each.is(Opcode::Member) && !Each.is(Opcode::Name)) ||
          !Buffers.contains(cast<ir::Variable>(Each.Named)))
        return;
      const bool IsStored =
          Each.Type->isPointer()
              ? isRepointed(Each)
              : !Each.has(ir::IsOnlyRead) && !Each.Type->IsConst;
      // What a pointer leads to can be sized through it.
      const bool LeadsToObject = Each.is(Opcode::Member) &&
                                 objectType(Traces, *Each.Type).isRecord() &&
                                 !Each.Type->isRecord();
      if (IsStored || LeadsToObject)
        Found.push_back(&Each);
    });
    return Found;
  }

  static bool takesOutsidePointer(const ir::Node *Place) {
    const ir::Node *User = userOf(*Place);
    return User && User->is(Opcode::Assign) && Place->Type->isPointer() &&
           forwarded(User->operand(1));
  }

  static bool setsInteger(const ir::Function &Method) {
    bool Found = false;
    forEachNode(Method.Body, [&](const ir::Node &Each) {
      Found |= Each.is(Opcode::Member) && Each.has(ir::IsAssigned) &&
               Each.Type->isInteger() &&
               Each.operand().ignoreImplicit().is(Opcode::This);
    });
    return Found;
  }

  void consider(ObjectUser User) {
    const ir::Function &Function = *User.Function;
    if (&Function == Root.Function || Function.StoresNothingNew ||
        !Visited.insert(&Function).second)
      return;
    const auto Stores = storesIn(Function);
    const bool UsesBlas = Traces.leadsTo(Function, analysis::Topic::Blas);
    IsOpen |= any_of(Stores, takesOutsidePointer);
    User.MustAllocate = !Stores.empty();
    if (!Stores.empty() && (!UsesBlas || setsInteger(Function) ||
                            any_of(Stores, [](const ir::Node *Each) {
                              return isRepointed(*Each);
                            })))
      Sizers.push_back(User);
    else if (Stores.empty() && !UsesBlas && !Function.Parameters.empty() &&
             setsInteger(Function))
      Setters.push_back(User);
  }

  /// A method of a template that this file does not instantiate.
  bool isPatternHere(const ir::Function &Method) const {
    return any_of(Program.roots(), [&](const ir::Function *Each) {
      return Each->QualifiedName == Method.QualifiedName && !Each->IsImported &&
             Each->Parent != Method.Parent;
    });
  }

  /// Bases come first, as they do in a constructor.
  void addClass(const ir::Class &Class, const FunctionsByClass &Methods) {
    Hierarchy.insert(&Class);
    const auto Own = Methods.lookup(&Class);
    for (const ir::Function *Each : Own)
      Visited.insert(Each->Overrides.begin(), Each->Overrides.end());
    for (const ir::Class *Base : Class.Bases)
      addClass(*Base, Methods);
    if (Class.UnseenMutators.size() > threshold::UnseenMethods) {
      IsOpen = true;
      return;
    }
    for (const ir::Function *Each : Class.UnseenMutators)
      if (!Each->Body && !Each->IsPureVirtual && !Each->IsPattern &&
          !Visited.contains(Each)) {
        Program.ask(project::Need::Body, *Each);
        IsOpen |= !isPatternHere(*Each);
      }
    for (const ir::Function *Each : Own)
      if (Each->Acts == ir::Function::Role::Method && !Each->IsConstMethod)
        consider({Each});
  }

  bool namesRoot(const ir::Function &Function) const {
    return any_of(Program.addressesOf(*Root.Function),
                  [&](const ir::Node *Use) { return Use->In == &Function; });
  }

  void addBuilders(const FunctionsByClass &Factories) {
    for (const ir::Function *Each : Object->Record->Constructors) {
      if (!Each->Body)
        Program.ask(project::Need::Body, *Each);
      IsOpen |= !Each->Body && !Each->IsPattern;
      if (Each->Body && !Each->IsPattern)
        Builders.push_back({Each});
    }
    SmallVector<ObjectUser> Makers;
    for (const ir::Function *Each : Factories.lookup(Object->Record))
      if (Each != Root.Function && !storesIn(*Each).empty() &&
          !userFor(*Each).Function) {
        Makers.push_back({Each, Has::AsResult, 0, /*MustAllocate=*/true});
        Visited.insert(Each);
      }
    // A struct that many kinds of layer share is made for this root by the
    // function that puts the root's address into it.
    const auto IsOurs = [&](ObjectUser Each) {
      return namesRoot(*Each.Function);
    };
    IsPaired = any_of(Makers, IsOurs);
    if (IsPaired)
      erase_if(Makers, std::not_fn(IsOurs));
    if (!Makers.empty())
      Builders = std::move(Makers);
  }

  /// Empty unless the function is given the object.
  ObjectUser userFor(const ir::Function &Function) const {
    if (!Object)
      return {&Function, Has::AsGlobal};
    for (const ir::Variable *Each : Function.Parameters)
      if (Each->Type->Record != Object->Record &&
          objectType(Traces, *Each->Type).Record == Object->Record)
        return {&Function, Has::AsParameter, Each->Position};
    return {};
  }

  void addOtherWriters() {
    for (const ir::Variable *Buffer : Buffers)
      for (const ir::Node *Store : Program.storesOf(*Buffer)) {
        const ir::Function *Writer = Store->In;
        if (!Writer || Hierarchy.contains(Writer->Parent) ||
            Writer == Root.Function || Visited.contains(Writer))
          continue;
        // Another class that derives from the same base has other objects.
        const bool IsOwnObject =
            Store->is(Opcode::Member) &&
            Store->operand().ignoreImplicit().is(Opcode::This);
        if (IsOwnObject && !Writer->Parent->isDerivedFrom(*Object->Record))
          continue;
        if (const ObjectUser User = userFor(*Writer);
            User.Function && Program.isRoot(*Writer))
          consider(User);
        else
          IsOpen |=
              isRepointed(*Store) ||
              (IsOwnObject && !Traces.leadsTo(*Writer, analysis::Topic::Blas));
      }
  }

  /// Whether a function runs only as a part of a builder, or of the root.
  bool runsInScenario(const ir::Function *Function) const {
    const auto IsStep = [&](const ir::Function *Each) {
      return Each == Root.Function ||
             any_of(concat<const ObjectUser>(Builders, Sizers),
                    [&](const ObjectUser &Step) {
                      return Step.Function == Each &&
                             (Each->isConstructor() ||
                              any_of(storesIn(*Each), [](const ir::Node *Use) {
                                return isRepointed(*Use);
                              }));
                    });
    };
    return IsStep(Function) || (!Program.callersOf(*Function).empty() &&
                                all_of(Program.callersOf(*Function), IsStep));
  }

  /// A descriptor's attributes can be set through any copy of its handle.
  bool isHandleShared() const {
    return !Descriptors.empty() &&
           any_of(Traces.Code.Nodes, [&](const ir::Node &Use) {
             const auto *Field = dyn_cast_or_null<ir::Variable>(Use.Named);
             if (!Use.In || !Descriptors.contains(Field) ||
                 runsInScenario(Use.In))
               return false;
             const ir::Node *User = userOf(Use);
             const ir::Function *Callee = User ? User->directCallee() : nullptr;
             if (Callee && Callee->IsLibrary)
               return Traces.Libraries.contractOf(*Callee).does(
                   kb::Effect::SetAttribute);
             return User && (Callee || User->is(Opcode::Return));
           });
  }

  /// A function that another step calls has run with that one's arguments.
  void dropHelpers() {
    SmallPtrSet<const ir::Function *, 8> Steps;
    for (const ObjectUser &Each : concat<ObjectUser>(Builders, Sizers))
      Steps.insert(Each.Function);
    const auto IsHelper = [&](const ObjectUser &Each) {
      return any_of(Program.callersOf(*Each.Function),
                    [&](const ir::Function *Caller) {
                      return Steps.contains(Caller) || Caller == Root.Function;
                    }) &&
             !Each.Function->IsVirtual;
    };
    erase_if(Sizers, IsHelper);
    erase_if(Setters, IsHelper);
    if (Sizers.empty() || Setters.size() > threshold::Sizers)
      Setters.clear();
  }

  bool shareBuffer(const ObjectUser &Left, const ObjectUser &Right) const {
    return any_of(storesIn(*Left.Function), [&](const ir::Node *Ours) {
      return any_of(storesIn(*Right.Function), [&](const ir::Node *Theirs) {
        return Ours->Named == Theirs->Named;
      });
    });
  }

  std::vector<Scenario> ordersAfter(ObjectUser Builder) const {
    Scenario Declared{.Root = Root, .Object = Object};
    if (Builder.Function)
      Declared.SetUp.push_back(Builder);
    append_range(Declared.SetUp, concat<const ObjectUser>(Setters, Sizers));
    std::vector<Scenario> All{Declared};
    for (const auto [Index, Each] : enumerate(Sizers))
      if (any_of(drop_begin(Sizers, Index + 1), [&](const ObjectUser &Later) {
            return shareBuffer(Each, Later);
          })) {
        auto &Steps = All.emplace_back(Declared).SetUp;
        const auto Moved = Steps.end() - (Sizers.size() - Index);
        std::rotate(Moved, Moved + 1, Steps.end());
      }
    return All;
  }

  analysis::Analysis &Traces;
  const project::Program &Program;
  const ObjectUser Root;
  const ir::Type *Object;
  const Holders Buffers;
  /// The fields that hold the handles of descriptors.
  const Holders Descriptors;
  /// Constructors and factories; those that size a buffer later; and those that
  /// only set integers.
  SmallVector<ObjectUser> Builders, Sizers, Setters;
  SmallPtrSet<const ir::Function *, 16> Visited;
  SmallPtrSet<const ir::Class *, 4> Hierarchy;
  /// Code that is not seen, or a caller, may supply the buffers.
  bool IsOpen = false;
  bool IsPaired = false;
};

/// A function that only others of its kind call may rely on their tests. Their
/// scenarios come to its calls.
bool isEntered(const project::Program &Program, const ObjectUser &Root) {
  const ir::Function &Function = *Root.Function;
  if (!Program.isOnlyCalled(Function))
    return true;
  const auto Callers = Program.callersOf(Function);
  return Root.How == Has::AsThis
             ? none_of(Callers,
                       [&](const ir::Function *Each) {
                         return Each->This && Each->Parent == Function.Parent;
                       })
             : Callers.empty();
}

} // namespace

const ir::Type &objectType(const analysis::Analysis &Traces,
                           const ir::Type &Written) {
  const ir::Type &Held = Written.withoutReference();
  return Traces.Libraries.Types.isSmartPointer(Held)
             ? domain::ListView::elementType(Held)
         : Held.isPointer() ? Held.pointee()
                            : Held;
}

Supplier supplierOf(const domain::Origin &From, const ir::Variable *Outermost) {
  for (const domain::Origin *At = &From;; At = At->Parent) {
    Outermost = At->ReadFrom ? At->ReadFrom : Outermost;
    if (!At->Parent)
      return {At->Name, Outermost};
  }
}

Supplier supplierOf(const domain::Pointer &Address) {
  const auto *Contents =
      Address.Target
          ? dyn_cast_or_null<domain::Aggregate>(Address.Target->Initial)
          : nullptr;
  if (!Contents || Contents->Rest->Source != symbolic::Provenance::Input)
    return {};
  const ir::Variable *Outermost = nullptr;
  for (const domain::Key &Part : reverse(Address.Route))
    Outermost = Part.Field ? Part.Field : Outermost;
  return supplierOf(*Contents->Rest, Outermost);
}

/// The innermost field through which an input was read, or null.
static const domain::Origin *fieldBehind(const domain::FunctionTrace &In,
                                         const domain::Value &Input) {
  const Atom *Symbol = cast<domain::Int>(Input).Number.atom();
  const domain::Origin *At =
      Symbol && Symbol->Source == symbolic::Provenance::Input
          ? In.about(Symbol).From
          : nullptr;
  while (At && !At->ReadFrom)
    At = At->Parent;
  return At;
}

SetUpPlans SetUps::planFor(const domain::FunctionTrace &Reader) {
  const ir::Function &Root = *Reader.Root;
  if (Root.IsPattern || Root.isConstructor() || !Traces.Program.isRoot(Root))
    return {};
  MapVector<StringRef, Holders> ByObject;
  const auto Add = [&](Supplier From) {
    if (From.Field && !From.Field->IsLibrary)
      ByObject[From.Argument].insert(From.Field);
  };
  for (const domain::BlasCall &Call : Reader.BlasCalls)
    for (const kb::Operand &Operand : Call.Contract->Operands)
      if (const domain::Value *Data = Call.Arguments.lookup(Operand.Name).Holds)
        forEachAlternative(Data, Reader.terms().truth(true),
                           [&](const domain::Value *One, symbolic::Condition) {
                             if (const auto *To =
                                     dyn_cast<domain::Pointer>(One))
                               Add(supplierOf(*To));
                           });
  // A descriptor is set up as a buffer is.
  Holders Descriptors;
  for (const domain::BlasCall &Call : Reader.BlasCalls)
    for (const auto &[Name, Given] : Call.Arguments)
      if (const domain::Origin *Handle = Name.contains('.')
                                             ? fieldBehind(Reader, *Given.Holds)
                                             : nullptr) {
        Descriptors.insert(Handle->ReadFrom);
        Add(supplierOf(*Handle, nullptr));
      }
  if (ByObject.empty())
    return {};
  const auto &[Name, Buffers] =
      *max_element(ByObject, [](auto &Left, auto &Right) {
        return std::pair(Left.first == "this", Left.second.size()) <
               std::pair(Right.first == "this", Right.second.size());
      });

  ObjectUser User{&Root, Name == "this" ? Has::AsThis : Has::AsGlobal};
  const ir::Type *Object = Name == "this" ? &Root.This->pointee() : nullptr;
  for (const ir::Variable *Each : Root.Parameters)
    if (!Name.empty() && Each->Name == Name) {
      User = {&Root, Has::AsParameter, Each->Position};
      Object = &objectType(Traces, *Each->Type).unqualified();
    }
  if ((Object ? !Object->Record || Object->Record->IsLibrary ||
                    Traces.Libraries.Types.tensorType(*Object)
              : !all_of(Buffers, std::mem_fn(&ir::Variable::isStatic))) ||
      !isEntered(Traces.Program, User))
    return {};

  if (!std::exchange(IsIndexed, true))
    for (const ir::Function *Each : Traces.Program.roots()) {
      if (Each->This)
        Methods[Each->Parent].push_back(Each);
      if (!Each->Type->isReference())
        Factories[objectType(Traces, *Each->Type).Record].push_back(Each);
    }
  return Planner(Traces, User, Object, Buffers, Descriptors)
      .run(Methods, Factories);
}

} // namespace cuda_tidy::rules
