#include "lower/Declarations.h"

#include "lower/Expressions.h"
#include "lower/Statements.h"
#include "lower/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cuda_tidy::lower {

using Kind = ir::Declaration::Kind;

std::optional<int64_t> bitsOf(const llvm::APSInt &Number) {
  if (Number.isUnsigned() && Number.getBitWidth() == 64)
    return static_cast<int64_t>(Number.getZExtValue());
  return Number.tryExtValue();
}

bool storesNothingNew(const FunctionDecl &Function) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Function.isDeleted() || isa<CXXDestructorDecl>(Function) ||
         (Constructor && (Constructor->isCopyOrMoveConstructor() ||
                          Constructor->isDelegatingConstructor())) ||
         (Method && (Method->isCopyAssignmentOperator() ||
                     Method->isMoveAssignmentOperator()));
}

static void describe(Lowering &To, const ValueDecl &Declared, QualType Type,
                     ir::Declaration &New) {
  To.Declarations[Declared.getCanonicalDecl()] = &New;
  New.IsLibrary = To.Unit.Libraries.contains(Declared);
  New.Name = Declared.getIdentifier()
                 ? To.Code.save(Declared.getName())
                 : To.Code.save(Declared.getNameAsString());
  if (!isa<VarDecl>(Declared))
    New.QualifiedName = To.Code.save(contractName(Declared));
  New.Type = &lowerType(To, Type);
  New.Visibility = Declared.getAccess() == AS_private ? ir::Access::Private
                   : Declared.getAccess() == AS_protected
                       ? ir::Access::Protected
                       : ir::Access::Public;
  if (!New.IsLibrary)
    New.At = To.place(Declared.getLocation());
}

static void describeStart(Lowering &To, const VarDecl &Variable,
                          ir::Variable &New) {
  const VarDecl *Definition = nullptr;
  const Expr *Initialiser = Variable.getAnyInitializer(Definition);
  if (!Initialiser)
    return;
  if ((New.IsConstant || New.isStatic()) && New.Type->Bits > 0 &&
      !Initialiser->isValueDependent())
    if (const APValue *Start = Definition->evaluateValue();
        Start && Start->isInt())
      New.Value = bitsOf(Start->getInt());
  // That of a local variable is lowered with its declaration.
  if (!New.IsLibrary && !New.isLocal())
    To.later([&To, &New, Initialiser] {
      New.Initialiser = lowerShared(To, *Initialiser);
    });
}

static void describeVariable(Lowering &To, const VarDecl &Variable,
                             ir::Variable &New) {
  New.Is = isa<ParmVarDecl>(Variable)    ? Kind::Parameter
           : Variable.isStaticLocal()    ? Kind::StaticLocal
           : Variable.hasGlobalStorage() ? Kind::Global
                                         : Kind::Local;
  New.IsConstant = Variable.getType().isConstant(To.Context);
  New.IsInstantiated =
      isTemplateInstantiation(Variable.getTemplateSpecializationKind());
  New.IsCopied = New.IsInstantiated || Variable.isInline();
  New.LivesIn = Variable.hasAttr<CUDASharedAttr>() ? ir::Variable::Space::Shared
                : Variable.hasAttr<CUDADeviceAttr>() ||
                        Variable.hasAttr<CUDAConstantAttr>()
                    ? ir::Variable::Space::Device
                    : ir::Variable::Space::Host;
  if (!New.IsLibrary) {
    New.MayChange = To.Unit.Syntax.mayChange(Variable);
    New.IsExternal = New.isStatic() && Variable.isExternallyVisible();
    New.IsDefinedHere = Variable.hasDefinition();
  }
  if (!New.isParameter())
    describeStart(To, Variable, New);
}

ir::Variable &lowerVariable(Lowering &To, const ValueDecl &Declared) {
  if (ir::Declaration *Earlier =
          To.Declarations.lookup(Declared.getCanonicalDecl()))
    return *cast<ir::Variable>(Earlier);
  ir::Variable &New = To.Code.addVariable();
  To.VariableSyntax.push_back(&Declared);
  describe(To, Declared, Declared.getType(), New);
  if (const auto *Variable = dyn_cast<VarDecl>(&Declared)) {
    describeVariable(To, *Variable, New);
  } else if (const auto *Field = dyn_cast<FieldDecl>(&Declared)) {
    New.Is = Kind::Field;
    New.Parent = &lowerClass(To, *Field->getParent());
    New.Position = Field->getFieldIndex();
    New.IsConstant = New.Type->IsConst;
    New.HasDefault = Field->hasInClassInitializer();
    if (const Expr *Default = Field->getInClassInitializer();
        Default && !New.IsLibrary && !Default->isValueDependent())
      if (Expr::EvalResult Start; Default->EvaluateAsInt(Start, To.Context))
        New.Value = bitsOf(Start.Val.getInt());
    if (Field->isBitField() && !Field->getBitWidth()->isValueDependent())
      New.Bits = Field->getBitWidth()
                     ->EvaluateKnownConstInt(To.Context)
                     .getZExtValue();
  } else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Declared)) {
    New.Is = Kind::Enumerator;
    New.Value = Enumerator->getInitVal().tryExtValue();
  }
  return New;
}

const ir::Variable &lowerName(Lowering &To, StringRef Name) {
  const ir::Variable *&Slot = To.UnresolvedNames[Name];
  if (!Slot) {
    ir::Variable &New = To.Code.addVariable();
    To.VariableSyntax.push_back(nullptr);
    New.Is = Kind::Unresolved;
    New.Name = To.Code.save(Name);
    Slot = &New;
  }
  return *Slot;
}

static ir::Function::Role roleOf(const CXXMethodDecl &Member) {
  using enum ir::Function::Role;
  if (isa<CXXConstructorDecl>(Member))
    return Constructor;
  if (isa<CXXDestructorDecl>(Member))
    return Destructor;
  if (isLambdaCallOperator(&Member))
    return Lambda;
  if (isa<CXXConversionDecl>(Member) && Member.getParent()->isLambda())
    return LambdaConversion;
  if (Member.isCopyAssignmentOperator() || Member.isMoveAssignmentOperator())
    return Assignment;
  return Member.isStatic() ? Free : Method;
}

static ir::Function::Operator operatorOf(const FunctionDecl &Function) {
  using enum ir::Function::Operator;
  switch (Function.getOverloadedOperator()) {
  case OO_None:
    return None;
  case OO_Call:
    return Call;
  case OO_Subscript:
    return Subscript;
  case OO_Arrow:
    return Arrow;
  default:
    return CXXOperatorCallExpr::isAssignmentOp(Function.getOverloadedOperator())
               ? Assign
               : Other;
  }
}

static void describeMethod(Lowering &To, const CXXMethodDecl &Method,
                           ir::Function &New) {
  New.Acts = roleOf(Method);
  New.Parent = &lowerClass(To, *Method.getParent());
  if (Method.isImplicitObjectMemberFunction())
    New.This = &lowerType(To, Method.getThisType());
  New.IsConstMethod = Method.isConst();
  New.IsVirtual = Method.isVirtual();
  New.IsPureVirtual = Method.isPureVirtual();
  if (New.IsLibrary)
    return;
  for (const CXXMethodDecl *Base : Method.overridden_methods())
    New.Overrides.push_back(&lowerFunction(To, *Base));
  if (const FunctionTemplateDecl *Generic =
          New.isLambda() ? Method.getDescribedFunctionTemplate() : nullptr)
    for (const FunctionDecl *Each : Generic->specializations())
      New.Instances.push_back(&lowerFunction(To, *Each));
}

static void addParameters(Lowering &To, const FunctionDecl &Function,
                          ir::Function &New) {
  const FunctionDecl *Pattern =
      New.IsLibrary ? nullptr : Function.getTemplateInstantiationPattern();
  for (const ParmVarDecl *Each : Function.parameters()) {
    ir::Variable &Parameter = lowerVariable(To, *Each);
    Parameter.Owner = &New;
    Parameter.Position = New.Parameters.size();
    Parameter.HasDefault = Each->hasDefaultArg();
    Parameter.IsFromPack =
        Pattern &&
        llvm::any_of(Pattern->parameters(), [&](const ParmVarDecl *Written) {
          return Written->isParameterPack() &&
                 Written->getLocation() == Each->getLocation();
        });
    New.Parameters.push_back(&Parameter);
  }
  for (const StringRef Name : parameterNames(Function))
    New.ParameterNames.push_back(To.Code.save(Name));
}

void markUnseenConstruction(Lowering &To, QualType Built) {
  const CXXRecordDecl *Class = Built->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !To.Unit.Libraries.contains(*Class))
    for (const CXXConstructorDecl *Each : Class->getDefinition()->ctors())
      if (!Each->isImplicit() && !Each->isCopyOrMoveConstructor())
        To.Code.Functions[lowerFunction(To, *Each).Id].HasUnseenCalls = true;
}

/// A library's template that takes any arguments, as std::make_unique and
/// emplace_back do, may hand them to a class among its template arguments.
static void markForwarding(Lowering &To, const FunctionDecl &Function) {
  const FunctionTemplateDecl *Generic = Function.getPrimaryTemplate();
  if (!Generic || llvm::none_of(Generic->getTemplatedDecl()->parameters(),
                                std::mem_fn(&ParmVarDecl::isParameterPack)))
    return;
  auto Arguments =
      llvm::to_vector(Function.getTemplateSpecializationArgs()->asArray());
  if (const auto *Owner =
          dyn_cast<ClassTemplateSpecializationDecl>(Function.getParent()))
    llvm::append_range(Arguments, Owner->getTemplateArgs().asArray());
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Type)
      To.later([&To, Built = Each.getAsType()] {
        markUnseenConstruction(To, Built);
      });
}

const ir::Function &lowerFunction(Lowering &To, const FunctionDecl &Declared) {
  if (const ir::Declaration *Earlier =
          To.Declarations.lookup(Declared.getCanonicalDecl()))
    return *cast<ir::Function>(Earlier);
  const FunctionDecl *Definition = To.Unit.Libraries.bodyOf(Declared);
  const FunctionDecl &Function = Definition ? *Definition : Declared;
  ir::Function &New = To.Code.addFunction();
  To.FunctionSyntax.push_back(&Function);
  describe(To, Function, Function.getReturnType(), New);
  if (New.IsLibrary)
    markForwarding(To, Function);
  New.Overloads = operatorOf(Function);
  New.IsKernel = Function.hasAttr<CUDAGlobalAttr>();
  New.IsDevice = Function.hasAttr<CUDADeviceAttr>();
  New.IsHost = Function.hasAttr<CUDAHostAttr>();
  New.IsVariadic = Function.isVariadic();
  New.IsConstexpr = Function.isConstexpr();
  New.IsNoReturn = Function.isNoReturn() || Declared.isNoReturn();
  New.IsDefaulted = Function.isDefaulted();
  New.IsPure = Function.hasAttr<ConstAttr>() || Function.hasAttr<PureAttr>();
  New.IsPattern = Function.isDependentContext();
  New.IsCopied = Function.isInlined() || Function.isTemplateInstantiation();
  New.IsExplicitInstance = Function.getTemplateSpecializationKind() ==
                           TSK_ExplicitInstantiationDefinition;
  New.IsMain = Function.isMain();
  New.IsExternal = !New.IsLibrary && Function.isExternallyVisible();
  New.StoresNothingNew = storesNothingNew(Function);
  addParameters(To, Function, New);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    describeMethod(To, *Method, New);
  if (Definition && New.Instances.empty())
    To.later([&To, &New, Definition] {
      New.Body = lowerBody(To, *Definition, New);
    });
  return New;
}

} // namespace cuda_tidy::lower
