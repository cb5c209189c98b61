#include "lower/Types.h"

#include "lower/Declarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::lower {

using Kind = ir::Type::Kind;

static Kind kindOf(QualType Type) {
  if (Type->isVoidType())
    return Kind::Void;
  if (Type->isEnumeralType())
    return Type->isIntegerType() ? Kind::Enum : Kind::ScopedEnum;
  if (Type->isIntegerType())
    return Type->isBooleanType() ? Kind::Bool
           : Type->isCharType()  ? Kind::Char
                                 : Kind::Integer;
  if (Type->isRealFloatingType())
    return Kind::Floating;
  if (Type->isPointerType())
    return Kind::Pointer;
  if (Type->isReferenceType())
    return Kind::Reference;
  if (Type->isArrayType())
    return Kind::Array;
  if (Type->isRecordType())
    return Kind::Record;
  return Type->isScalarType() ? Kind::OtherScalar : Kind::Other;
}

static bool isSized(QualType Type) {
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe();
      Array && !isSized(Array->getElementType()))
    return false;
  return !Type->isDependentType() && !Type->isIncompleteType() &&
         !Type->isPlaceholderType() && !Type->isUndeducedType() &&
         !Type->isFunctionType() && !Type->isReferenceType() &&
         Type->isConstantSizeType() && !Type->containsErrors() &&
         !(Type->isRecordType() && Type->getAsRecordDecl()->isInvalidDecl());
}

static ir::Type describe(Lowering &To, QualType Type) {
  ir::Type Draft{.Is = kindOf(Type),
                 .IsConst = Type.isConstQualified(),
                 .IsSigned = Type->isSignedIntegerOrEnumerationType(),
                 .IsDependent = Type->isDependentType()};
  if (isSized(Type)) {
    Draft.Bytes = To.Context.getTypeSizeInChars(Type).getQuantity();
    if (Type->isIntegralOrEnumerationType())
      Draft.Bits = To.Context.getIntWidth(Type);
  }
  if (const ArrayType *Array = To.Context.getAsArrayType(Type)) {
    Draft.Element = &lowerType(To, Array->getElementType());
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      Draft.Length = Fixed->getZExtSize();
  } else if (Draft.isPointer() || Draft.isReference()) {
    Draft.Element = &lowerType(To, Type->getPointeeType());
  } else if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    Draft.Record = &lowerClass(To, *Record);
  } else if (const auto *Builtin = Type->getAs<BuiltinType>()) {
    Draft.Name = Builtin->getName(To.Context.getPrintingPolicy());
  }
  if (Type.hasQualifiers())
    Draft.Unqualified = &lowerType(To, Type.getUnqualifiedType());
  return Draft;
}

const ir::Type &lowerType(Lowering &To, QualType Written) {
  if (Written.isNull())
    return ir::NoType;
  const QualType Type = Written.getCanonicalType();
  if (const ir::Type *Earlier = To.Types.lookup(Type))
    return *Earlier;
  ir::Type Draft = describe(To, Type);
  ir::Type &New = To.Code.addType();
  Draft.Id = New.Id;
  New = std::move(Draft);
  To.Types[Type] = &New;
  if (const auto *Names = dyn_cast_or_null<EnumDecl>(Type->getAsTagDecl())) {
    New.Name = To.Code.save(contractName(*Names));
    // An enumerator has this type itself.
    To.later([&To, &New, Names] {
      for (const EnumConstantDecl *Each : Names->enumerators())
        New.Enumerators.push_back(&lowerVariable(To, *Each));
    });
  }
  return New;
}

static void addNames(Lowering &To, ArrayRef<TemplateArgument> Arguments,
                     ir::Class &New) {
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Pack)
      addNames(To, Each.pack_elements(), New);
    else if (Each.getKind() == TemplateArgument::Integral)
      New.ArgumentNames.push_back(
          To.Code.save(toString(Each.getAsIntegral(), /*Radix=*/10)));
    else if (Each.getKind() == TemplateArgument::Type)
      if (const TagDecl *Tag = Each.getAsType()->getAsTagDecl())
        New.ArgumentNames.push_back(To.Code.save(contractName(*Tag)));
}

static void addArguments(Lowering &To, ArrayRef<TemplateArgument> Arguments,
                         ir::Class &New) {
  addNames(To, Arguments, New);
  New.FirstArgumentIsPack =
      !Arguments.empty() && Arguments[0].getKind() == TemplateArgument::Pack;
  if (New.FirstArgumentIsPack)
    Arguments = Arguments[0].pack_elements();
  if (!Arguments.empty() && Arguments[0].getKind() == TemplateArgument::Type)
    New.FirstArgument = &lowerType(To, Arguments[0].getAsType());
}

static void addMethods(Lowering &To, const CXXRecordDecl &Class,
                       ir::Class &New) {
  for (const CXXBaseSpecifier &Each : Class.bases())
    if (const RecordDecl *Base = Each.getType()->getAsRecordDecl();
        Base && Base != &Class)
      New.Bases.push_back(&lowerClass(To, *Base));
  New.DeclaresConstructor = Class.hasUserDeclaredConstructor();
  New.InheritsConstructors = Class.hasInheritedConstructor();
  New.HasFriends = Class.hasFriends();
  if (New.InheritsConstructors)
    for (const CXXBaseSpecifier &Base : Class.bases())
      markUnseenConstruction(To, Base.getType());
  if (Class.hasUserDeclaredDestructor() && Class.getDestructor())
    New.Destructor = &lowerFunction(To, *Class.getDestructor());
  if (Class.isLambda()) {
    New.CallOperator = &lowerFunction(To, *Class.getLambdaCallOperator());
    return;
  }
  for (const Decl *Member : Class.decls()) {
    const auto *Method =
        dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
    if (!Method || storesNothingNew(*Method))
      continue;
    if (isa<CXXConstructorDecl>(Method))
      New.Constructors.push_back(&lowerFunction(To, *Method));
    else if (!Method->isConst() && !Method->isStatic() &&
             !To.Unit.Libraries.bodyOf(*Method))
      New.UnseenMutators.push_back(&lowerFunction(To, *Method));
  }
}

static void addMembers(Lowering &To, const RecordDecl &Record, ir::Class &New) {
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record))
    addArguments(To, Instance->getTemplateArgs().asArray(), New);
  if (!New.IsComplete)
    return;
  // A library's private fields would bring in most of that library.
  if (!New.IsLibrary || (!Record.field_empty() &&
                         Record.field_begin()->getAccess() != AS_private &&
                         Record.field_begin()->getAccess() != AS_protected))
    for (const FieldDecl *Field : Record.fields())
      New.Fields.push_back(&lowerVariable(To, *Field));
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (!Class)
    return;
  New.IsEmpty = Class->isEmpty();
  New.HasBases = Class->getNumBases() > 0;
  New.NeedsDestruction = !Class->hasTrivialDestructor();
  if (!New.IsLibrary)
    addMethods(To, *Class, New);
}

const ir::Class &lowerClass(Lowering &To, const RecordDecl &Declared) {
  const ir::Class *&Slot = To.Classes[Declared.getCanonicalDecl()];
  if (Slot)
    return *Slot;
  const RecordDecl *Record =
      Declared.getDefinition() ? Declared.getDefinition() : &Declared;
  ir::Class &New = To.Code.addClass();
  Slot = &New;
  To.ClassSyntax.push_back(Record);
  New.Name = Record->getIdentifier() ? To.Code.save(Record->getName()) : "";
  New.QualifiedName = To.Code.save(contractName(*Record));
  New.IsLibrary = To.Unit.Libraries.contains(*Record);
  if (!New.IsLibrary)
    New.At = To.place(Record->getLocation());
  New.IsComplete = Record->isCompleteDefinition();
  New.IsUnion = Record->isUnion();
  To.later([&To, &New, Record] { addMembers(To, *Record, New); });
  return New;
}

} // namespace cuda_tidy::lower
