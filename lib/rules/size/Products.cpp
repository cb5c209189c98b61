// Reports the products that overflow, one warning for each cause.

#include "rules/Rules.h"
#include "rules/Sites.h"
#include "rules/size/ProductSurvey.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::rules {
namespace {

bool isWrap(Problem Is) {
  return Is == Problem::InputProductWraps || Is == Problem::ExtentProductWraps;
}

bool isIndex(Problem Is) {
  return Is == Problem::ProductIndexes || Is == Problem::ProductBounds ||
         Is == Problem::ProductDivided;
}

/// One multiplication as written, in all its instantiations and expansions.
struct Site {
  Overflow First;
  SmallVector<const Expr *, 1> Instances;
  /// The variables and fields among its factors.
  SmallVector<const ValueDecl *> Factors;
  std::vector<Finding::Source> Sources;

  const Expr &expression() const { return *Instances[0]; }
};

void collectFactors(const Expr &Product,
                    SmallVectorImpl<const ValueDecl *> &Into) {
  const Expr *Bare = Product.IgnoreParenImpCasts();
  if (const auto *Op = dyn_cast<BinaryOperator>(Bare)) {
    collectFactors(*Op->getLHS(), Into);
    if (Op->isAdditiveOp() || Op->getOpcode() == BO_Mul)
      collectFactors(*Op->getRHS(), Into);
    return;
  }
  const auto *Member = dyn_cast<MemberExpr>(Bare);
  const ValueDecl *Named =
      Member ? Member->getMemberDecl() : analysis::variableOf(Bare);
  if (Named && !llvm::is_contained(Into, Named) &&
      (Bare->isValueDependent() ||
       !Bare->isEvaluatable(Named->getASTContext())))
    Into.push_back(Named);
}

class ProductRule {
public:
  explicit ProductRule(RuleContext &Ctx) : Ctx(Ctx) {}

  void run() {
    for (const bool OwnFunction : {true, false})
      for (const Run &Each : Ctx.Seen.Runs)
        collect(Each, OwnFunction);
    SiteSurvey Verdicts(Ctx);
    if (Ctx.wantsSites())
      addSites(Verdicts);
    dropInnerProducts();
    inheritFactors();
    noteSources();
    // Sites with a common cause are always in one function, under one check.
    llvm::MapVector<std::pair<SourceLocation, unsigned>,
                    std::vector<const Site *>>
        Groups;
    for (const Site &Each : llvm::make_second_range(Sites)) {
      const Problem Is = Each.First.Is;
      if (std::vector Alone{&Each};
          Ctx.IsSilenced(Ctx.placeOf(Each.expression()), Is)) {
        reportLargestCause(Alone);
        continue;
      }
      Groups[{Each.First.Product->Where->outsideLambdas()
                  .Function->getLocation(),
              isWrap(Is)    ? 0U
              : isIndex(Is) ? 1U
                            : 2U}]
          .push_back(&Each);
    }
    for (std::vector<const Site *> &Group : llvm::make_second_range(Groups)) {
      llvm::stable_sort(Group, [&](const Site *Left, const Site *Right) {
        return Ctx.Text.isBefore(Left->expression().getExprLoc(),
                                 Right->expression().getExprLoc());
      });
      while (!Group.empty())
        reportLargestCause(Group);
    }
    Verdicts.finish();
  }

private:
  ProductSurvey &survey(const Run &In) {
    return Surveys.try_emplace(&In, Ctx, In).first->second;
  }

  void addSites(SiteSurvey &Verdicts) {
    for (const Expr *Product : Confirmed)
      Verdicts.markFailing(*Product);
    // What is a site in one run has to be proven in all, also where a caller's
    // constant keeps a warning away.
    llvm::DenseMap<const Expr *, const Overflow *> Asked;
    for (const Run &In : Ctx.Seen.Runs)
      for (const Expr *Product : survey(In).sites())
        if (Confirmed.contains(Product))
          Verdicts.add(*Product, In, nullptr, Problem::ProductUndecided);
        else if (!Asked.contains(Product) &&
                 survey(In).judge(*Product, Purpose::Finding).IsSite)
          Asked[Product] = &survey(In).judge(*Product, Purpose::Finding);
    for (const Run &In : Ctx.Seen.Runs)
      for (const Expr *Product : survey(In).sites())
        if (const Overflow *Found = Asked.lookup(Product))
          Verdicts.add(
              *Product, In,
              [this, &In, Product] { return survey(In).doubtAbout(*Product); },
              isWrap(Found->Is)    ? Problem::WideProductUndecided
              : isIndex(Found->Is) ? Problem::IndexUndecided
                                   : Problem::ProductUndecided,
              Found->Use ? Verdict(ProductsOverflow{
                               {{{Product}, Found->Limit, Found->Use->As}},
                               nullptr,
                               isWrap(Found->Is)})
                         : Unproven{});
  }

  /// A function's own run comes first, so that limits are in its own names.
  void collect(const Run &In, bool OwnFunction) {
    const SourceManager &Sources = Ctx.Seen.Context.getSourceManager();
    for (const Expr *Product : survey(In).sites()) {
      if ((Ctx.Seen.Code.functionOf(Product) == In.Root) != OwnFunction ||
          Confirmed.contains(Product) || !Ctx.Seen.Code.functionOf(Product))
        continue;
      // Another instantiation adds nothing to the verdict, only to the fix.
      if (auto *Earlier = Sites.find(Sources.getFileLoc(Product->getExprLoc()));
          Earlier != Sites.end() &&
          Earlier->second.expression().getExprLoc() == Product->getExprLoc() &&
          Ctx.Seen.Context.hasSameType(Earlier->second.expression().getType(),
                                       Product->getType())) {
        Confirmed.insert(Product);
        Earlier->second.Instances.push_back(Product);
        continue;
      }
      const Overflow &Found = survey(In).judge(*Product, Purpose::Finding);
      const Run *Outermost =
          Found.Result != Outcome::Fails
              ? nullptr
              : Ctx.exposure(In, {.Blind = false, .OpenToOtherFiles = true},
                             [&](const Run &Outer) {
                               return survey(Outer)
                                   .judge(*Product, Purpose::Excuse)
                                   .Result;
                             });
      if (!Outermost)
        continue;
      Confirmed.insert(Product);
      Site &Entry = Sites[Sources.getFileLoc(Product->getExprLoc())];
      if (Entry.Instances.empty()) {
        Entry.First = Found;
        // Values that the callers in the file can really bring there.
        if (const std::string &From =
                survey(*Outermost)
                    .judge(*Product, Outermost == &In ? Purpose::Finding
                                                      : Purpose::Excuse)
                    .From;
            !From.empty())
          Entry.First.From = From;
        collectFactors(*Product, Entry.Factors);
      }
      Entry.Instances.push_back(Product);
    }
  }

  /// "a * b" is not a second cause inside "a * b * c".
  void dropInnerProducts() {
    // By place, since the outer one may wrap only in another instantiation.
    llvm::DenseSet<SourceLocation> Outer;
    for (const Expr *Each : Confirmed)
      Outer.insert(Each->getExprLoc());
    Sites.remove_if([&](const auto &Entry) {
      const Stmt *At = &Entry.second.expression();
      while (isa_and_nonnull<BinaryOperator, ParenExpr, ImplicitCastExpr>(
          At = Ctx.Seen.Code.parentOf(At)))
        if (isa<BinaryOperator>(At) &&
            Outer.contains(cast<Expr>(At)->getExprLoc()) &&
            !llvm::is_contained(Entry.second.Instances, At) &&
            Ctx.Seen.Context.hasSameType(cast<Expr>(At)->getType(),
                                         Entry.second.expression().getType()))
          return true;
      return false;
    });
  }

  /// After "int n = a * b", "n * 32" has the same cause.
  void inheritFactors() {
    const SourceManager &Sources = Ctx.Seen.Context.getSourceManager();
    for (Site &Outer : llvm::make_second_range(Sites))
      Outer.First.Product->walk([&](const Int &Step) {
        if (Step.Made == Int::Op::Multiply && Step.Source &&
            &Step != Outer.First.Product)
          if (const auto *Inner =
                  Sites.find(Sources.getFileLoc(Step.Source->getExprLoc()));
              Inner != Sites.end() && &Inner->second != &Outer)
            llvm::append_range(Outer.Factors, Inner->second.Factors);
        return (Step.Traits & Int::NarrowProduct) != 0;
      });
  }

  /// Products have one cause if they are offsets of one device function, are of
  /// the same sizes in one function, or come to the same value in one caller.
  void noteSources() {
    llvm::DenseMap<const Expr *, Site *> SiteOf;
    for (Site &Each : llvm::make_second_range(Sites)) {
      const void *Function = Each.First.Product->Where->identity();
      if (Each.First.Product->Where->OnDevice)
        Each.Sources.emplace_back(Function, nullptr);
      for (const ValueDecl *Factor : Each.Factors)
        Each.Sources.emplace_back(Function,
                                  Factor->getLocation().getPtrEncoding());
      for (const Atom *Symbol : Each.First.Product->Number->Mentions)
        Each.Sources.emplace_back(Function, Symbol);
      for (const Expr *Instance : Each.Instances)
        SiteOf[Instance] = &Each;
    }
    for (const Run &In : Ctx.Seen.Runs)
      for (const Int *Product : llvm::make_first_range(In.Products))
        if (Site *Each = SiteOf.lookup(Product->Source);
            Each && !Product->Number.constant())
          Each->Sources.emplace_back(&In, Product->Number.node());
  }

  /// Takes the sites that share the most common factor out of a group.
  static std::pair<std::vector<const Site *>, const ValueDecl *>
  takeLargestCause(std::vector<const Site *> &Group) {
    const auto Has = [](const ValueDecl *Factor) {
      return [Factor](const Site *Each) {
        return llvm::any_of(Each->Factors, [&](const ValueDecl *Other) {
          return Other->getLocation() == Factor->getLocation();
        });
      };
    };
    const auto Score = [&](const ValueDecl *Factor) {
      const auto *Variable = dyn_cast<VarDecl>(Factor);
      return 2 * llvm::count_if(Group, Has(Factor)) +
             (Variable && Variable->isLocalVarDecl());
    };
    const ValueDecl *Best = nullptr;
    for (const Site *Each : Group)
      for (const ValueDecl *Factor : Each->Factors)
        if (!Best || Score(Factor) > Score(Best))
          Best = Factor;
    auto End =
        Best ? std::stable_partition(Group.begin(), Group.end(), Has(Best))
             : Group.begin() + 1;
    // "m * n" has no cause of its own beside "m * k" and "k * n".
    const std::vector<const Site *> Sharing(Group.begin(), End);
    End = std::stable_partition(End, Group.end(), [&](const Site *Each) {
      return !Each->Factors.empty() &&
             llvm::all_of(Each->Factors, [&](const ValueDecl *Factor) {
               return llvm::any_of(Sharing, Has(Factor));
             });
    });
    std::vector<const Site *> Cause(Group.begin(), End);
    Group.erase(Group.begin(), End);
    return {Cause, Best};
  }

  void reportLargestCause(std::vector<const Site *> &Group) {
    const auto [Cause, Factor] = takeLargestCause(Group);
    const Overflow &First = Cause[0]->First;
    const Expr &Product = Cause[0]->expression();
    const auto *Root = dyn_cast_or_null<VarDecl>(Factor);

    const bool AtRoot = Cause.size() > 1 && Root && Root->isLocalVarDecl() &&
                        !isWrap(First.Is) &&
                        llvm::all_of(Cause, [&](const Site *Each) {
                          return llvm::is_contained(Each->Factors, Root);
                        });
    const std::string Bits = std::to_string(First.Product->Bits);
    Finding New{First.Is,
                Ctx.placeOf(Product),
                {Ctx.Text.text(Product), Bits},
                First.From};

    if (AtRoot) {
      New.Is = isIndex(First.Is) ? Problem::DeclarationIndexes
                                 : Problem::DeclarationOverflows;

      New.Place =
          Ctx.Seen.Context.getSourceManager().getFileLoc(Root->getLocation());
      New.Details = {Root->getNameAsString(), Bits,
                     std::to_string(Cause.size()), Ctx.Text.text(Product)};
    }

    ProductsOverflow Found{{}, AtRoot ? Root : nullptr, isWrap(First.Is)};
    for (const Site *Each : Cause) {
      llvm::append_range(New.Sources, Each->Sources);
      if (AtRoot || Each != Cause[0])
        New.Notes.push_back(
            {Ctx.placeOf(Each->expression()),
             Evidence::Product,
             {Ctx.Text.text(Each->expression()), Each->First.From}});
      Found.Products.push_back(
          {Each->Instances, Each->First.Limit, Each->First.Use->As});
    }
    const SourceManager &Sources = Ctx.Seen.Context.getSourceManager();
    if (const SourceLocation Used = Ctx.placeOf(*First.Use->At);
        !AtRoot && Sources.getSpellingLineNumber(Used) !=
                       Sources.getSpellingLineNumber(New.Place))
      New.Notes.push_back({Used, Evidence::SizeUse});

    New.Facts = std::move(Found);
    Ctx.report(std::move(New));
  }

  RuleContext &Ctx;

  std::map<const Run *, ProductSurvey> Surveys;
  llvm::DenseSet<const Expr *> Confirmed;
  llvm::MapVector<SourceLocation, Site> Sites;
};

} // namespace

void judgeProducts(RuleContext &Ctx) { ProductRule(Ctx).run(); }

} // namespace cuda_tidy::rules
