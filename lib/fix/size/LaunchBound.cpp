#include "fix/size/LaunchBound.h"

#include "clang/AST/ASTContext.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

namespace {

using Role = domain::SymbolInfo::Role;

/// The largest values that a kernel computes, in terms of what one launch
/// writes. A bound is given only if some thread reaches it, since a check of a
/// looser one would refuse input that works.
class KernelBounds {
public:
  KernelBounds(const FixContext &Ctx, const FunctionTrace &In,
               const CUDAKernelCallExpr &Launch)
      : Ctx(Ctx), In(In), Kernel(Ctx.syntax(*In.Root)), Launch(Launch) {}

  /// Null if there is none.
  Term largest(const Int &Value, ArrayRef<Condition> Given,
               unsigned Depth = 0) {

    const Term Number = Value.Number;
    if (const Term Same = uniform(Number))
      return Same;
    if (const Term Tested = testedBound(Number, Given))
      return Tested;
    const Atom *Alone = Number.atom();
    if (const Term Divisor = Alone && Alone->Shape == Atom::Kind::Remainder
                                 ? uniform(Alone->Second)
                                 : Term())
      return Divisor - 1;
    if (const std::optional<Axis> Index = Alone ? axisOf(Alone) : std::nullopt)
      return extent(*Index) - 1;
    if (!Value.Left || Depth == threshold::LaunchBoundDepth ||
        ++Steps > threshold::LaunchBoundSteps)
      return {};
    const Term Left = largest(*Value.Left, Given, Depth + 1);
    if (!Left || Value.Op == Int::Opcode::Held ||
        Value.Op == Int::Opcode::Convert)
      return Left;
    if (!Value.Right)
      return {};
    const Term By = Value.Right->Number, Fixed = uniform(By);
    if (Value.Op == Int::Opcode::Subtract)
      return Fixed                            ? Left - Fixed
             : By.atom() && axisOf(By.atom()) ? Left
                                              : Term();
    if (Value.Op == Int::Opcode::Divide) {
      const std::optional<Term> Count =
          Fixed ? divideExactly(Left + 1, Fixed) : std::nullopt;
      return Count ? *Count - 1 : Term();
    }
    const Term Right = largest(*Value.Right, Given, Depth + 1);
    if (Right && Value.Op == Int::Opcode::Multiply)
      return Left * Right;
    return Right && Value.Op == Int::Opcode::Add &&
                   Number == Value.Left->Number + By
               ? Left + Right
               : Term();
  }

  /// The positive terms of a bound; none if it grew too large to follow.
  SmallVector<RangeCheck::Product, 1> spell(Term Bound) const {
    SmallVector<RangeCheck::Product, 1> Sum;
    for (const symbolic::Monomial &Part : Bound->Sum) {
      if (Part.Coefficient < 0 || Part.Factors.empty())
        continue;
      RangeCheck::Product &Factors = Sum.emplace_back();
      for (const Atom *Symbol : Part.Factors) {
        const auto Found = llvm::find_if(Written, [&](const auto &Each) {
          return Each.first == Symbol->Alone;
        });
        if (Found == Written.end())
          return {};
        Factors.push_back(Found->second);
      }
      if (Part.Coefficient != 1)
        Factors.push_back(
            {symbolic::toString(Part.Coefficient), nullptr, Part.Coefficient});
    }
    return Sum;
  }

private:
  /// Whether of the grid, and 0 for x.
  using Axis = std::pair<bool, int64_t>;

  std::optional<Axis> axisOf(const Atom *Symbol) const {
    const domain::SymbolInfo Info = In.about(Symbol);
    const ir::Function *Getter =
        Info.Read ? Info.Read->directCallee() : nullptr;
    const auto Contract = Getter ? Ctx.Traces.Libraries.contractOf(*Getter)
                                 : models::Library::Contract();
    if (!Contract.does(kb::Effect::LaunchVariable))
      return std::nullopt;
    return Axis(Info.Is == Role::BlockIndex || Info.Is == Role::GridSize,
                Contract.Function->Constants.at("axis"));
  }

  /// Gives each text a symbol, so that equal factors cancel.
  Term termFor(const RangeCheck::Product &Factors) {
    Term Product = In.terms().number(1);
    for (const RangeCheck::Factor &Each : Factors) {
      auto Found = llvm::find_if(Written, [&](const auto &Old) {
        return Old.second.Text == Each.Text;
      });
      if (Found == Written.end())
        Found = Written.emplace(
            Found,
            Each.Constant && llvm::isDigit(Each.Text[0])
                ? In.terms().number(*Each.Constant)
                : In.terms().symbol({0, INT32_MAX},
                                    symbolic::Provenance::Input),
            Each);
      Product = Product * Found->first;
    }
    return Product;
  }

  Term termFor(const Expr &Value) {
    RangeCheck::Product Factors;
    addFactors(Ctx, Value, Factors);
    return termFor(Factors);
  }

  Term extent(Axis Along) {
    // In a lambda, two pointers come before the grid and the block.
    const auto Config =
        llvm::find_if(Launch.getConfig()->arguments(), [](const Expr *Each) {
          return !Each->getType()->isPointerType();
        });
    const Expr *Shape = (*std::next(Config, Along.first ? 0 : 1))
                            ->IgnoreUnlessSpelledInSource();
    if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Shape);
        Cast && Cast->getType()->isRecordType())
      Shape = Cast->getSubExpr()->IgnoreImplicit();
    if (const auto *Built = dyn_cast<CXXConstructExpr>(Shape);
        Built && Built->getNumArgs() == 3)
      return Built->getArg(Along.second)->isDefaultArgument()
                 ? In.terms().number(1)
                 : termFor(*Built->getArg(Along.second));
    if (Shape->getType()->isRecordType())
      return termFor(
          {{Ctx.Text.operand(*Shape) + "." + "xyz"[Along.second], Shape}});
    return Along.second == 0 ? termFor(*Shape) : In.terms().number(1);
  }

  /// The parameter that a symbol is, or is a field of, and the fields' names.
  std::pair<const ParmVarDecl *, StringRef>
  parameterOf(const Atom *Symbol) const {
    const StringRef Name = In.about(Symbol).Name;
    const StringRef Root = Name.split('.').first;
    const auto *Found =
        llvm::find_if(Kernel.parameters(), [&](const ParmVarDecl *Each) {
          return !Root.empty() && Each->getName() == Root;
        });
    if (Found == Kernel.param_end() ||
        Name.find_first_of("-[(") != StringRef::npos)
      return {};
    return {*Found, Name.substr(Root.size())};
  }

  Term uniform(const Atom *Symbol) {
    if (const Role Is = In.about(Symbol).Is;
        Is == Role::BlockSize || Is == Role::GridSize)
      return extent(*axisOf(Symbol));
    const auto [Parameter, Fields] = parameterOf(Symbol);
    if (!Parameter || Parameter->getFunctionScopeIndex() >= Launch.getNumArgs())
      return {};
    const Expr &Given = *Launch.getArg(Parameter->getFunctionScopeIndex());
    const Expr &Whole = *Given.IgnoreUnlessSpelledInSource();
    if (Given.isDefaultArgument() ||
        (!Fields.empty() && !lower::holderOf(&Whole)))
      return {};
    return Fields.empty()
               ? termFor(Given)
               : termFor({{Ctx.Text.operand(Whole) + Fields.str(), &Whole}});
  }

  /// Null unless all threads have the same value, and the launcher can compute
  /// it.
  Term uniform(Term Value) {
    Term Sum = In.terms().number(0);
    for (const symbolic::Monomial &Part : Value->Sum) {
      Term Product = In.terms().number(Part.Coefficient);
      for (const Atom *Factor : Part.Factors) {
        const Term There =
            Factor->isSymbol() ? uniform(Factor) : uniformQuotient(*Factor);
        if (!There)
          return {};
        Product = Product * There;
      }
      Sum = Sum + Product;
    }
    return Sum;
  }

  /// A product divided by a number, such as "width / 4".
  Term uniformQuotient(const Atom &Ratio) {
    if (Ratio.Shape != Atom::Kind::Quotient || Ratio.Second.constant() <= 0)
      return {};
    const Term Dividend = uniform(Ratio.First);
    if (!Dividend || !Dividend.atom())
      return {};
    RangeCheck::Factor Whole = spell(Dividend)[0][0];
    Whole.Text = "(" + Whole.Text + " / " +
                 symbolic::toString(*Ratio.Second.constant()) + ")";
    if (Whole.Constant)
      *Whole.Constant /= *Ratio.Second.constant();
    return termFor({Whole});
  }

  Term testedBound(Term Value, ArrayRef<Condition> Given) {
    using Kind = symbolic::Predicate::Kind;
    for (const Condition Fact : llvm::reverse(Given))
      if (const Term Bound =
              Fact->Shape == Kind::All ? testedBound(Value, Fact->Parts)
              : Fact->Shape == Kind::NonNegative ? uniform(Fact->Value + Value)
                                                 : Term())
        return Bound;
    return {};
  }

  const FixContext &Ctx;
  const FunctionTrace &In;
  const FunctionDecl &Kernel;
  const CUDAKernelCallExpr &Launch;
  std::vector<std::pair<Term, RangeCheck::Factor>> Written;
  unsigned Steps = 0;
};

} // namespace

std::optional<RangeCheck>
checkAtLaunch(const FixContext &Ctx, const FunctionTrace &Kernel,
              const CUDAKernelCallExpr &Launch, const Int &Value,
              ArrayRef<Condition> Given, Integer Limit) {
  KernelBounds Bounds(Ctx, Kernel, Launch);
  const Term Largest = Bounds.largest(Value, Given);
  if (!Largest || Bounds.spell(Largest).empty())
    return std::nullopt;
  return RangeCheck{&Launch, Bounds.spell(Largest), Limit};
}

} // namespace cuda_tidy::fix
