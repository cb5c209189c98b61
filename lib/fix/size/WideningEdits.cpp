// Writes a widening plan as edits.

#include "fix/size/Widening.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

/// "int64_t" and "long long" are different types, so if one place lacks the
/// first, all get the second.
bool Widening::needsLongLong() const {
  const auto Lacks = [&](SourceLocation Place) {
    return StringRef(Ctx->Style.wideType(Signed, Place)).ends_with("long long");
  };
  const auto LacksAt = [&](const Expr *Each) {
    const std::optional<CharSourceRange> Text =
        Ctx->Text.spellingOf(Each->getSourceRange());
    return Text && Lacks(Text->getBegin());
  };
  return llvm::any_of(Casts, LacksAt) || llvm::any_of(Undone, LacksAt) ||
         llvm::any_of(Extremes, LacksAt) ||
         llvm::any_of(Accumulations, LacksAt) ||
         llvm::any_of(Retyped, [&](const Decl *Each) {
           return Lacks(Each->getLocation());
         });
}

/// "long long" outranks "long", so arithmetic that was in size_t no longer is.
/// That matters where the type chooses an overload, or is deduced.
bool Widening::changesDeducedType(const Expr &Converted) const {
  const Expr *Top = &Converted;
  bool Computes = false;
  for (const Stmt *Above; (Above = Ctx->Code.parentOf(Top));
       Top = cast<Expr>(Above)) {
    const auto *Op = dyn_cast<BinaryOperator>(Above);
    if (Op ? Op->isAssignmentOp() || Op->isComparisonOp() ||
                 !Op->getType()->isIntegerType()
           : !isa<ParenExpr, ConditionalOperator, MaterializeTemporaryExpr>(
                 Above) &&
                 !(isa<ImplicitCastExpr>(Above) &&
                   cast<CastExpr>(Above)->getCastKind() == CK_NoOp))
      break;
    Computes |= isa<BinaryOperator, ConditionalOperator>(Above);
  }
  const Stmt *User = Ctx->Code.parentOf(Top);
  const std::optional<CallParts> Call =
      User ? CallParts::of(*User) : std::nullopt;
  const ValueDecl *Holder = Index->Flow.receiverOf(*Top);
  if (!Computes)
    return false;
  if (Holder && heldType(*Holder)->getContainedAutoType())
    return true;
  if (!Call || !Call->Callee)
    return false;
  const FunctionDecl *Pattern =
      Call->Callee->getTemplateInstantiationPattern(false);
  const size_t Position =
      llvm::find(Call->Arguments, Top) - Call->Arguments.begin();
  return Position >= Call->Callee->getNumParams() ||
         (Call->Callee->getPrimaryTemplate() && Pattern &&
          (Position >= Pattern->getNumParams() ||
           Pattern->getParamDecl(Position)->getType()->isDependentType())) ||
         (isOverloaded(*Call->Callee) && !effectOf(*Ctx, Call->Callee));
}

/// Takes away a cast, and keeps the text of its operand.
static Patch withoutCast(const FixContext &Ctx, const ExplicitCastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExprAsWritten();
  const Stmt *Above = Ctx.Code.parentOf(&Cast);
  while (isa_and_nonnull<ImplicitCastExpr>(Above))
    Above = Ctx.Code.parentOf(Above);
  const auto *Op = dyn_cast_or_null<BinaryOperator>(Above);
  const bool IsOperand =
      (Op && !Op->isAssignmentOp()) ||
      isa_and_nonnull<UnaryOperator, CStyleCastExpr, CXXOperatorCallExpr>(
          Above);
  const Expr &Inner = IsOperand ? Operand : *Operand.IgnoreParens();
  const bool Groups = IsOperand && !lower::bindsTightly(Inner);
  return Ctx.patch().unwrap(Cast, Inner, Groups ? "(" : "", Groups ? ")" : "");
}

Patch Widening::patch() const {
  Patch Edits = Ctx->patch();
  const bool InKeywords = needsLongLong();
  const auto TypeAt = [&](SourceLocation Place) -> std::string {
    if (InKeywords)
      return Signed ? "long long" : "unsigned long long";
    return Ctx->Style.wideType(Signed, Place);
  };
  const QualType Planned =
      InKeywords ? (Signed ? Ctx->AST.LongLongTy : Ctx->AST.UnsignedLongLongTy)
                 : Ctx->AST.getIntTypeForBitwidth(64, Signed);

  for (const ValueDecl *Holder : Retyped) {
    const auto Values = Index->Flow.storedIn(*Holder);
    const bool Follows = heldType(*Holder)->getContainedAutoType() &&
                         !Values.empty() && widens(*Values[0]) &&
                         isa<VarDecl>(Holder);
    if (!Follows)
      Edits.retype(*Holder, TypeAt(Holder->getLocation()));
  }
  for (const Expr *Operand : Casts) {
    const std::string Type = TypeAt(Operand->getBeginLoc());
    const auto [Before, After] =
        Promoted.contains(Operand)
            ? std::pair(Ctx->Style.one(Type) + " * ", std::string())
            : Ctx->Style.castAround(*Operand, Type);
    Edits.surround(*Operand, Before, After, /*InMacroBody=*/true);
  }
  for (const Expr *Operand : UnsignedCasts) {
    const auto [Before, After] = Ctx->Style.castAround(
        *Operand, Ctx->Style.wideType(false, Operand->getBeginLoc()));
    Edits.surround(*Operand, Before, After);
  }
  for (const CallExpr *Call : Extremes)
    if (Call->getDirectCallee()->getPrimaryTemplate() &&
        !(widens(*Call->getArg(0)) && widens(*Call->getArg(1))))
      Edits.surround(*Call->getCallee(), "",
                     "<" + TypeAt(Call->getBeginLoc()) + ">");
  for (const CallExpr *Call : Accumulations) {
    const Expr &Initial = *Call->getArg(2);
    const std::string Type = TypeAt(Call->getBeginLoc());
    const auto [Before, After] = Ctx->Style.castAround(Initial, Type);
    Edits.surround(Initial, Before, After)
        .replace(*Call->getArg(3), "std::" +
                                       Call->getArg(3)
                                           ->getType()
                                           ->getAsCXXRecordDecl()
                                           ->getNameAsString() +
                                       "<" + Type + ">()");
  }

  for (const ExplicitCastExpr *Cast : Undone) {
    const ValueDecl *Holder = Index->Flow.receiverOf(*Cast);
    if ((Holder && !heldType(*Holder)->getContainedAutoType()) ||
        Ctx->AST.hasSameUnqualifiedType(Cast->getSubExprAsWritten()->getType(),
                                        Planned))
      Edits.add(withoutCast(*Ctx, *Cast));
    else
      Edits.replace(Cast->getTypeInfoAsWritten()->getTypeLoc().getSourceRange(),
                    TypeAt(Cast->getBeginLoc()));
  }
  for (const CastExpr *Cast : Conversions) {
    if (InKeywords && isa<ImplicitCastExpr>(Cast) &&
        !Ctx->AST.hasSameType(Cast->getType(), Planned) &&
        changesDeducedType(*Cast))
      return Edits.invalidate();
    // A cast that came too late has nothing left to do.
    const auto *Late = dyn_cast_or_null<ExplicitCastExpr>(
        isa<ImplicitCastExpr>(Cast) &&
                cast<ImplicitCastExpr>(Cast)->isPartOfExplicitCast()
            ? Ctx->Code.parentOf(Cast)
            : Cast);
    if (Late && Ctx->AST.hasSameUnqualifiedType(Late->getType(), Planned) &&
        !Late->getBeginLoc().isMacroID() && !Index->Text.isDependent(*Late) &&
        isa<BinaryOperator>(Late->getSubExprAsWritten()->IgnoreParens()) &&
        llvm::all_of(Index->Text.twinsOf(*Late->getSubExprAsWritten()),
                     [&](const Expr *Twin) { return widens(*Twin); }))
      if (Patch Shorter = Patch(Edits).add(withoutCast(*Ctx, *Late)))
        Edits = std::move(Shorter);
  }
  return Edits;
}

} // namespace cuda_tidy::fix
