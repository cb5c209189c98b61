#include "fix/size/LaunchBound.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

namespace {

using Role = analysis::SymbolInfo::Role;

/// The largest values that a kernel computes, in terms of its parameters and
/// of the shape of its launch. A bound is given only if some thread reaches it,
/// since a check of a looser one would refuse input that works.
class KernelBounds {
public:
  KernelBounds(const FixContext &Ctx, const FunctionDecl &Kernel)
      : Ctx(Ctx), Kernel(Kernel) {}

  /// Null if there is none.
  Term largest(const Int &Value, ArrayRef<Condition> Known,
               unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 64;
    const Term Number = Value.Number;
    if (isUniform(Number))
      return Number;
    if (const Term Tested = testedBound(Number, Known))
      return Tested;
    const Atom *Alone = Number.atom();
    if (Alone && Alone->Shape == Atom::Kind::Remainder &&
        isUniform(Alone->Second))
      return Alone->Second - 1;
    if (const std::optional<Axis> Index = Alone ? axisOf(Alone) : std::nullopt)
      return extentOf(*Index) - 1;
    const Term Left = Value.Left && Depth < MaxDepth
                          ? largest(*Value.Left, Known, Depth + 1)
                          : Term();
    if (!Left || Value.Made == Int::Op::Held || Value.Made == Int::Op::Convert)
      return Left;
    if (!Value.Right)
      return {};
    const Term By = Value.Right->Number;
    if (Value.Made == Int::Op::Subtract)
      return isUniform(By)                    ? Left - By
             : By.atom() && axisOf(By.atom()) ? Left
                                              : Term();
    if (Value.Made == Int::Op::Divide) {
      const std::optional<Term> Count =
          isUniform(By) ? divideExactly(Left + 1, By) : std::nullopt;
      return Count ? *Count - 1 : Term();
    }
    const Term Right = largest(*Value.Right, Known, Depth + 1);
    if (Right && Value.Made == Int::Op::Multiply)
      return Left * Right;
    return Right && Value.Made == Int::Op::Add &&
                   Number == Value.Left->Number + By
               ? Left + Right
               : Term();
  }

  /// The positive terms of a bound, as a launch would write them.
  SmallVector<RangeCheck::Product, 1>
  spell(Term Bound, const CUDAKernelCallExpr &Launch) const {
    SmallVector<RangeCheck::Product, 1> Sum;
    for (const symbolic::Monomial &Part : Bound->Sum) {
      if (Part.Coefficient < 0 || Part.Factors.empty())
        continue;
      RangeCheck::Product &Factors = Sum.emplace_back();
      for (const Atom *Symbol : Part.Factors)
        if (!spell(Symbol, Launch, Factors))
          return {};
      llvm::erase_if(Factors, [](const RangeCheck::Factor &Each) {
        return Each.Text == "1";
      });
      if (Part.Coefficient != 1 || Factors.empty())
        Factors.push_back(
            {symbolic::toString(Part.Coefficient), nullptr, Part.Coefficient});
    }
    return Sum;
  }

private:
  /// Whether of the grid, and 0 for x.
  using Axis = std::pair<bool, int64_t>;

  std::optional<Axis> axisOf(const Atom *Symbol) const {
    if (const auto Found = llvm::find(Extents, Symbol->Alone);
        Found != Extents.end())
      return Axis((Found - Extents.begin()) / 3, (Found - Extents.begin()) % 3);
    const analysis::SymbolInfo Info = Ctx.Rules.about(Symbol);
    const auto *Getter = dyn_cast_or_null<CallExpr>(Info.Read);
    if (effectOf(Ctx, Getter ? Getter->getDirectCallee() : nullptr) !=
        kb::Effect::LaunchVariable)
      return std::nullopt;
    return Axis(Info.Is == Role::BlockIndex || Info.Is == Role::GridSize,
                Ctx.Libraries.contractOf(*Getter->getDirectCallee())
                    .Function->Constants.at("axis"));
  }

  Term extentOf(Axis Along) {
    Term &Extent = Extents[Along.first * 3 + Along.second];
    if (!Extent)
      Extent = Ctx.Terms.symbol({1, INT32_MAX}, symbolic::Knowledge::Input);
    return Extent;
  }

  /// The parameter that a symbol is, or is a field of, and the fields' names.
  std::pair<const ParmVarDecl *, StringRef>
  parameterOf(const Atom *Symbol) const {
    const StringRef Name = Ctx.Rules.about(Symbol).Name;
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

  /// Whether all threads have the same value, which the launcher can compute.
  bool isUniform(Term Value) const {
    return llvm::all_of(Value->Sum, [&](const symbolic::Monomial &Part) {
      return llvm::all_of(Part.Factors, [&](const Atom *Factor) {
        const Role Is = Ctx.Rules.about(Factor).Is;
        return Factor->isSymbol() &&
               (Is == Role::BlockSize || Is == Role::GridSize ||
                parameterOf(Factor).first);
      });
    });
  }

  Term testedBound(Term Value, ArrayRef<Condition> Known) const {
    for (const Condition Fact : llvm::reverse(Known))
      if (Fact->Shape == symbolic::Predicate::Kind::All) {
        if (const Term Bound = testedBound(Value, Fact->Parts))
          return Bound;
      } else if (Fact->Shape == symbolic::Predicate::Kind::NonNegative &&
                 isUniform(Fact->Value + Value)) {
        return Fact->Value + Value;
      }
    return {};
  }

  bool spell(const Atom *Symbol, const CUDAKernelCallExpr &Launch,
             RangeCheck::Product &Into) const {
    if (const std::optional<Axis> Along = axisOf(Symbol)) {
      const Expr *Shape = Launch.getConfig()
                              ->getArg(Along->first ? 0 : 1)
                              ->IgnoreUnlessSpelledInSource();
      if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Shape);
          Cast && Cast->getType()->isRecordType())
        Shape = Cast->getSubExpr()->IgnoreImplicit();
      const auto *Built = dyn_cast<CXXConstructExpr>(Shape);
      const Expr *Extent = Built && Built->getNumArgs() == 3
                               ? Built->getArg(Along->second)
                               : nullptr;
      if (!Extent && Shape->getType()->isRecordType())
        Into.push_back(
            {Ctx.Text.operand(*Shape) + "." + "xyz"[Along->second], Shape});
      else if (Extent ? !Extent->isDefaultArgument() : Along->second == 0)
        addFactors(Ctx, Extent ? *Extent : *Shape, Into);
      return true;
    }
    const auto [Parameter, Fields] = parameterOf(Symbol);
    if (!Parameter || Parameter->getFunctionScopeIndex() >= Launch.getNumArgs())
      return false;
    const Expr &Given = *Launch.getArg(Parameter->getFunctionScopeIndex());
    if (Given.isDefaultArgument())
      return false;
    if (const Expr &Whole = *Given.IgnoreUnlessSpelledInSource();
        !Fields.empty())
      Into.push_back({Ctx.Text.operand(Whole) + Fields.str(), &Whole});
    else
      addFactors(Ctx, Given, Into);
    return Fields.empty() ||
           analysis::holderOf(Given.IgnoreUnlessSpelledInSource());
  }

  const FixContext &Ctx;
  const FunctionDecl &Kernel;
  /// Stand for blockDim and gridDim, which the kernel need not read itself.
  std::array<Term, 6> Extents;
};

/// Each time that a run computes the product, and what is known where it is
/// used.
SmallVector<std::pair<const Int *, SmallVector<Condition, 16>>, 1>
valuesIn(const Run &In, const rules::OverflowingProduct &Product) {
  SmallVector<std::pair<const Int *, SmallVector<Condition, 16>>, 1> Values;
  llvm::DenseSet<const Int *> Visited;
  for (const analysis::SizeUse &Use : In.SizeUses)
    if (Use.As == Product.UsedAs)
      Use.Size->walk([&](const Int &Step) {
        if (!(Step.Traits & Int::NarrowProduct) ||
            !Visited.insert(&Step).second)
          return false;
        if (In.Products.contains(&Step) &&
            llvm::is_contained(Product.Instances, Step.Source))
          Values.emplace_back(&Step, Use.Known.facts());
        return true;
      });
  return Values;
}

} // namespace

std::vector<RangeCheck>
checksAtLaunches(const FixContext &Ctx,
                 const rules::OverflowingProduct &Product) {
  std::vector<RangeCheck> Checks;
  for (const Run &In : Ctx.Rules.Seen.Runs) {
    const auto Reaches = [&](const Expr *Each) {
      const FunctionDecl *Function = Ctx.Code.functionOf(Each);
      return Function == In.Root || In.Followed.contains(Function);
    };
    if (!In.Root->hasAttr<CUDAGlobalAttr>() ||
        llvm::none_of(Product.Instances, Reaches))
      continue;
    KernelBounds Bounds(Ctx, *In.Root);
    for (const auto &[Value, Known] : valuesIn(In, Product)) {
      const Term Largest = Bounds.largest(*Value, Known);
      if (!Largest || Ctx.Code.usesOf(*In.Root).empty())
        return {};
      for (const Expr *Use : Ctx.Code.usesOf(*In.Root)) {
        const auto *Launch = dyn_cast_or_null<CUDAKernelCallExpr>(
            Ctx.Code.parentOf(Ctx.Code.parentOf(Use)));
        if (!Launch)
          return {};
        Checks.push_back(
            {Launch, Bounds.spell(Largest, *Launch), Product.Limit});
        if (Checks.back().Sum.empty())
          return {};
      }
    }
  }
  return Checks;
}

} // namespace cuda_tidy::fix
