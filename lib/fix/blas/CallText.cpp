#include "fix/blas/CallText.h"

#include "fix/OtherBuilds.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

std::string grouped(const std::string &Text) {
  return StringRef(Text).contains(' ') ? "(" + Text + ")" : Text;
}

std::string CallText::parameter(StringRef Name, const Frame &Where) const {
  const ir::Variable *InWrapper = Args.wrapperParameter(Name, Where);
  return InWrapper ? InWrapper->Name.str() : parameter(Name);
}

std::string CallText::spellColumns(const MatrixOperand &Matrix,
                                   const Frame &Where) const {
  return Args.spellSide(Matrix, Matrix.Contract->Columns, Matrix.Contract->Rows,
                        Where);
}

/// The parameters of the templates around a function that stand for a type.
static SmallVector<StringRef, 2> parametersFor(QualType Type,
                                               const FunctionDecl &Function) {
  SmallVector<StringRef, 2> Names;
  const auto Search = [&](const TemplateDecl &Template,
                          const TemplateArgumentList &Given) {
    for (const auto [Parameter, Argument] :
         llvm::zip(*Template.getTemplateParameters(), Given.asArray()))
      if (Argument.getKind() == TemplateArgument::Type &&
          Parameter->getIdentifier() &&
          Function.getASTContext().hasSameUnqualifiedType(Argument.getAsType(),
                                                          Type))
        Names.push_back(Parameter->getName());
  };
  for (const DeclContext *Scope = &Function; Scope; Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope);
        Outer && Outer->isTemplateInstantiation() &&
        Outer->getPrimaryTemplate())
      Search(*Outer->getPrimaryTemplate(),
             *Outer->getTemplateSpecializationArgs());
    else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Scope);
             Class &&
             isa_and_nonnull<ClassTemplateDecl *>(Class->getInstantiatedFrom()))
      Search(*Class->getSpecializedTemplate(), Class->getTemplateArgs());
  return Names;
}

std::string CallText::spellElementSize(const MatrixOperand &Matrix,
                                       const Frame &Where) const {
  if (Matrix.Indirect)
    return "sizeof(void *)";
  const Expr *Here = Ctx.syntax(Args.writtenIn(Matrix.Contract->Name, Where));
  const auto PointeeOf = [](const Expr *Address) {
    const QualType Type =
        Address ? Address->IgnoreImpCasts()->getType()->getPointeeType()
                : QualType();
    return Type.isNull() || Type->isVoidType() ? QualType() : Type;
  };
  const bool IsNamedHere = !PointeeOf(Here).isNull();
  const QualType Element =
      PointeeOf(IsNamedHere ? Here : Ctx.syntax(Matrix.Data->Written));
  if (Element.isNull())
    return symbolic::toString(Matrix.ElementBytes.constant().value_or(1));

  const auto *Replaced = Element->getAs<SubstTemplateTypeParmType>();
  if (Replaced || !IsNamedHere) {
    const auto Names = parametersFor(Element, Ctx.syntax(*Where.Function));
    const StringRef Own =
        Replaced ? Replaced->getReplacedParameter()->getName() : "";
    if (!Names.empty())
      return ("sizeof(" + (llvm::is_contained(Names, Own) ? Own : Names[0]) +
              ")")
          .str();
  }
  return "sizeof(" +
         (Replaced || (!IsNamedHere && &Where != Model.Call.Where)
              ? Element.getCanonicalType()
              : Element)
             .getUnqualifiedType()
             .getAsString(Ctx.AST.getPrintingPolicy()) +
         ")";
}

std::string CallText::spellFlipped(const Expr &Flag) const {
  const auto &Opposites = Ctx.Libraries.Contracts.OppositeFlags;
  if (const auto *Choice =
          dyn_cast<ConditionalOperator>(Flag.IgnoreParenImpCasts())) {
    const std::string Then =
        Opposites.lookup(Ctx.Text.text(*Choice->getTrueExpr()));
    const std::string Else =
        Opposites.lookup(Ctx.Text.text(*Choice->getFalseExpr()));
    if (!Then.empty() && !Else.empty())
      return Ctx.Text.text(*Choice->getCond()) + " ? " + Then + " : " + Else;
  }
  if (const std::string Opposite = Opposites.lookup(Ctx.Text.text(Flag));
      !Opposite.empty())
    return Opposite;
  const auto *Names =
      dyn_cast_or_null<EnumDecl>(Flag.getType()->getAsTagDecl());
  if (!Names || Names->enumerators().empty())
    return "";
  const std::string Plain = Names->enumerator_begin()->getNameAsString();
  const std::string Other = Opposites.lookup(Plain);
  return Other.empty() ? ""
                       : Ctx.Text.operand(Flag) + " == " + Plain + " ? " +
                             Other + " : " + Plain;
}

bool CallText::givesArgument(const ir::Node &Source) const {
  bool Found = false;
  for (const auto &Given : Model.Call.Arguments)
    if (const auto *Number = dyn_cast<Int>(Given.second.Holds))
      Number->walk([&](const Int &Step) {
        return !(Found |= Step.Source && Step.Source->In == Source.In &&
                          Source.covers(Step.Source->place()));
      });
  return Found;
}

bool CallText::fitsAddresses(const Fix &New) const {
  const auto IsPointedTo = [](const ir::Node *Text) {
    return Text && Text->Parent && Text->Parent->is(ir::Opcode::AddressOf);
  };
  return llvm::all_of(Model.Call.Arguments, [&](const auto &Given) {
    const ir::Node *Text = Given.second.Written;
    if (!IsPointedTo(Text) || Text->IsImported)
      return true;
    const SourceLocation Begin =
        Ctx.AST.getSourceManager().getFileLoc(Ctx.syntax(*Text).getBeginLoc());
    return llvm::all_of(New.Edits.edits(), [&](const Edit &Each) {
      return Each.Range.getBegin() != Begin ||
             llvm::any_of(Model.Call.Scope, [&](const domain::Named &Other) {
               return !Other.Field && Other.Where == Model.Call.Where &&
                      Other.Variable->Name == Each.Text &&
                      Other.Variable->Type == Text->Type;
             });
    });
  });
}

bool CallText::hasFlagThatVaries() const {
  return llvm::any_of(Model.Call.Arguments.keys(), [&](StringRef Name) {
    return llvm::any_of(Args.chainOf(Name), [&](Spelled Link) {
      if (Link.Text->IsImported)
        return Link.Text->Type->isEnum() && rules::dependsOnTemplate(Link.Text);
      const Expr &Written = Ctx.syntax(*Link.Text);
      const auto *Flags = Written.getType()->getAs<EnumType>();
      return Flags &&
             llvm::any_of(
                 Flags->getDecl()->enumerators(),
                 [&](const EnumConstantDecl *Each) {
                   return Ctx.Libraries.Contracts.OppositeFlags.contains(
                       Each->getName());
                 }) &&
             variesByBuild(Ctx, Written, Differs::InTypeOrValue);
    });
  });
}

bool CallText::variesByInstantiation(const Frame &Where) const {
  return llvm::any_of(Model.Call.Arguments.keys(), [&](StringRef Name) {
    return rules::dependsOnTemplate(Args.writtenIn(Name, Where));
  });
}

bool CallText::meansTheSameAt(const Expr &Place, const Frame &Where,
                              StringRef New) const {
  SmallVector<StringRef> Words;
  llvm::SplitString(New, Words, " ()[]<>=!?:+-*/%&|,.");
  const auto IsLaterStore = [&](const Expr *Use) {
    return !Ctx.Code.isRead(*Use) &&
           Ctx.Text.isBefore(Place.getEndLoc(), Use->getBeginLoc());
  };
  return llvm::all_of(Model.Call.Scope, [&](const domain::Named &Each) {
    if (Each.Where != &Where || !llvm::is_contained(Words, Each.Variable->Name))
      return true;
    const ValueDecl &Variable = Ctx.syntax(*Each.Variable);
    return Ctx.Text.isBefore(Variable.getLocation(), Place.getBeginLoc()) &&
           llvm::none_of(Ctx.Code.usesOf(Variable), IsLaterStore);
  });
}

bool CallText::canWriteAt(const Expr &Place, Spelled Old, StringRef New) const {
  const Expr *Argument = Ctx.syntax(Old.Text);
  const VarDecl *Variable = variableOf(Argument);
  if (!Variable)
    return true;
  const auto OnlySetsItUp = [&](const Expr *Use) {
    const Stmt *User = Ctx.Code.parentOf(Use);
    while (isa_and_nonnull<ImplicitCastExpr>(User))
      User = Ctx.Code.parentOf(User);
    const auto *Op = dyn_cast_or_null<BinaryOperator>(User);
    return Ctx.Code.encloses(Argument, Use) ||
           (Op && Ctx.Code.mayChange(*Variable) &&
            (Op->isComparisonOp() || Op->getOpcode() == BO_Assign));
  };
  return !Variable->isConstexpr() &&
         llvm::all_of(Ctx.Code.usesOf(*Variable), OnlySetsItUp) &&
         meansTheSameAt(Place, *Old.Where, New);
}

Patch CallText::rewrite(Spelled Old, StringRef New) const {
  if (!Old.Text || Old.Text == Model.Call.At || New.empty())
    return Ctx.patch().invalidate();
  const Expr *Argument = Ctx.syntax(Old.Text);
  const VarDecl *Variable = variableOf(Argument);
  if (Variable && Variable->isLocalVarDecl() && Variable->getInit() &&
      Variable->getInitStyle() == VarDecl::CInit &&
      Ctx.Code.usesOf(*Variable).size() == 1 &&
      canWriteAt(*Variable->getInit(), Old, New))
    return Ctx.patch().replace(*Variable->getInit(), New);
  return Ctx.patch().replace(*Argument, New);
}

bool CallText::suitsOtherUses(StringRef Name, Spelled Old, StringRef New,
                              Speller Spell) const {
  SmallVector<const ir::Node *, 2> Ours;
  for (const Spelled &Link : Args.chainOf(Name)) {
    Ours.push_back(Link.Text);
    if (Link.Text == Old.Text)
      break;
    if (const ir::Variable *Parameter = rules::forwarded(*Link.Text);
        Parameter && Uses.hasOtherMeaning(*Parameter))
      return false;
  }
  return llvm::all_of(Uses.of(*Old.Text), [&](const ArgumentUses::Use &Each) {
    const auto Theirs =
        llvm::map_range(Each.Chain, [](Spelled Link) { return Link.Text; });
    return llvm::equal(Ours, Theirs) ||
           Spell(CallText(Ctx, Uses, Each.Site), Each.Name,
                 *Each.Chain.back().Where) == New;
  });
}

} // namespace cuda_tidy::fix
