#include "analysis/ListView.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuda_tidy::analysis {

QualType ListView::elementType(QualType Container) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Container->getAsRecordDecl());
  if (!Instance || Instance->getTemplateArgs().size() == 0 ||
      Instance->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  return Instance->getTemplateArgs()[0].getAsType();
}

Key ListView::lengthKey(const ASTContext &Context) {
  return {.Field = &part::Length, .Type = Context.getSizeType()};
}

std::optional<ListView> ListView::of(Memory &Mem, Library &Libraries,
                                     const Value *Address, QualType Type) {
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  if (const ArrayType *Array = Mem.context().getAsArrayType(Type))
    return ListView(Mem, Address, Type, Array->getElementType());
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || !Record->isCompleteDefinition())
    return std::nullopt;
  const QualType Element = elementType(Type);
  if (Element.isNull() || !Libraries.isList(*Record))
    return std::nullopt;
  // std::array is a struct around an array, and is initialised as one.
  if (const auto First = Record->field_begin();
      First != Record->field_end() && First->getType()->isArrayType())
    return ListView(Mem,
                    Mem.member(Address, Type, {*First, {}, First->getType()}),
                    First->getType(), Element);
  return ListView(Mem, Address, Type, Element);
}

const Int *ListView::length() const {
  const Key Length = lengthKey(Mem->context());
  if (const auto *Array = Mem->context().getAsConstantArrayType(Type))
    return Mem->integer(Mem->terms().number(Array->getZExtSize()), Length.Type);
  return Mem->asInt(Mem->read(Mem->load(Address, Type), Length), Length.Type);
}

const Value *ListView::element(Term Index) const {
  return Mem->map(Address, [&](const Value *One) -> const Value * {
    const auto *List = dyn_cast<Pointer>(One);
    if (!List)
      return One;
    Pointer *At = Mem->firstElement(*List, Type, nullptr);
    At->Offset = Index * Mem->sizeOf(Element);
    return At;
  });
}

const Value *ListView::begin() const {
  const Int *Length = length();
  Int Bytes;
  Bytes.Number = Length->Number * Mem->sizeOf(Element);
  Bytes.Made = Int::Op::Multiply;
  Bytes.Left = Length;
  Bytes.Right = Mem->integer(Mem->terms().number(Mem->sizeOf(Element)), {});
  const Buffer *Region =
      Mem->owner().make(Buffer{.Small = Type->isArrayType(),
                               .Bytes = Mem->integer(Bytes, {}),
                               .Site = Length->Source,
                               .Where = Length->Where});
  return Mem->map(Address, [&](const Value *One) -> const Value * {
    const auto *List = dyn_cast<Pointer>(One);
    if (!List || !List->Target)
      return One;
    // What a temporary list shows, such as a tensor's strides, outlives it.
    if (List->Target->Lives == Object::Lifetime::Temporary)
      List = Mem->allocate({}, Mem->load(List, Type));
    return Mem->firstElement(*List, Type, Region);
  });
}

} // namespace cuda_tidy::analysis
