#include "fix/size/SizeFixes.h"

#include "fix/size/LaunchBound.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

namespace {

/// One signed widening and one unsigned, each for the values that it suits.
class Plans {
public:
  Plans(const SizeIndex &Index, ArrayRef<const Expr *> Flagged)
      : Both{Widening(Index, false, Flagged), Widening(Index, true, Flagged)},
        Results{{{Trust::Harmless, Index.Ctx.patch()},
                 {Trust::Harmless, Index.Ctx.patch()}}} {}

  /// Adds to the plan that it spoils least. False if neither can take it.
  bool add(bool PreferSigned, Trust AtWorst,
           llvm::function_ref<void(Widening &)> Step) {
    std::optional<std::tuple<bool, Widening, Result>> Best;
    for (const bool Signed : {PreferSigned, !PreferSigned}) {
      Widening Trial = Both[Signed];
      Step(Trial);
      Result Outcome = Trial.result();
      if (Outcome.first > AtWorst ||
          Patch(Outcome.second).add(Results[!Signed].second).isInvalid())
        continue;
      // The other type has to do better for this step, and not for earlier
      // ones.
      if (!Best || Outcome.first < std::get<Result>(*Best).first)
        Best.emplace(Signed, std::move(Trial), std::move(Outcome));
      if (std::get<Result>(*Best).first == Results[Signed].first)
        break;
    }
    if (Best) {
      const bool Signed = std::get<bool>(*Best);
      std::tie(std::ignore, Both[Signed], Results[Signed]) = std::move(*Best);
    }
    return Best.has_value();
  }

  bool isSigned(const Expr &Value) const { return Both[true].widens(Value); }
  bool isHarmless() const {
    return std::max(Results[0].first, Results[1].first) == Trust::Harmless;
  }
  Patch edits() const {
    return Patch(Results[0].second).add(Results[1].second);
  }

private:
  using Result = std::pair<Trust, Patch>;

  std::array<Widening, 2> Both;
  std::array<Result, 2> Results;
};

/// Whether the sums and products around a value end in an unsigned type.
bool endsUnsigned(const SizeIndex &Index, const Expr &Value) {
  const Expr *Top = &Value;
  for (const Stmt *Above; (Above = Index.Ctx.Code.parentOf(Top));
       Top = cast<Expr>(Above)) {
    const auto *Op = dyn_cast<BinaryOperator>(Above);
    if (isa<CastExpr>(Above) &&
        !isNarrow(cast<Expr>(Above)->getType(), Index.Ctx.AST))
      return cast<Expr>(Above)->getType()->isUnsignedIntegerType();
    if (!isa<ParenExpr, ImplicitCastExpr>(Above) &&
        !(Op && Op->getType()->isIntegerType() &&
          (Op->isAdditiveOp() || Op->getOpcode() == BO_Mul)))
      break;
  }
  const ValueDecl *Holder = Index.Flow.receiverOf(*Top);
  return Holder && heldType(*Holder)->isUnsignedIntegerType();
}

/// What is added to a product has to fit too. A term that may be negative is
/// left out, with those after it.
void addTermsAround(const SizeIndex &Index, const Expr &Product,
                    SmallVectorImpl<RangeCheck::Product> &Sum) {
  const FixContext &Ctx = Index.Ctx;
  const Expr *Top = &Product;
  for (const Stmt *Above; (Above = Ctx.Code.parentOf(Top));
       Top = cast<Expr>(Above)) {
    const auto *Op = dyn_cast<BinaryOperator>(Above);
    if (!(Op ? Op->getOpcode() == BO_Add
             : isa<ParenExpr, ImplicitCastExpr>(Above)) ||
        !isNarrow(cast<Expr>(Above)->getType(), Ctx.AST))
      return;
    SmallVector<const Expr *> Open;
    if (Op)
      Open.push_back(Op->getLHS() == Top ? Op->getRHS() : Op->getLHS());
    while (!Open.empty()) {
      const Expr &Term = *Open.pop_back_val()->IgnoreParenImpCasts();
      const auto *Inner = dyn_cast<BinaryOperator>(&Term);
      if (Inner && Inner->getOpcode() == BO_Add)
        Open.append({Inner->getRHS(), Inner->getLHS()});
      else if (Index.SignOf.of(Term) > (Term.getType()->isSignedIntegerType()
                                            ? Sign::IfSizesAre
                                            : Sign::NonNegative))
        return;
      else
        addFactors(Ctx, Term, Sum.emplace_back());
    }
  }
}

} // namespace

bool SizeFixes::wouldRefuseWorkingInput(const Expr &Value) const {
  const Destinations Ends = Index.destinations(Value);
  const bool OnlyCaps =
      Ends.CappedGrid && !Ends.Grid && !Ends.Extent && !Ends.Other;
  return OnlyCaps ||
         (!Ends.isSize() &&
          (Ends.Scrambled || (Value.getType()->isUnsignedIntegerType() &&
                              wasScrambled(Ctx, Index.Flow, Value))));
}

std::vector<RangeCheck>
SizeFixes::checksFor(const rules::OverflowingProduct &Product) const {
  const Expr &Written = *Product.Instances[0];
  // The check would also stand in an instantiation that has the room.
  const auto HasMoreRoom = [&](const Expr *Twin) {
    return !Twin->getType()->isIntegerType() ||
           Ctx.AST.getIntWidth(Twin->getType()) >
               Ctx.AST.getIntWidth(Written.getType());
  };
  if (wouldRefuseWorkingInput(Written) ||
      llvm::any_of(Index.Text.twinsOf(Written), HasMoreRoom))
    return {};
  if (runsOnDevice(*Ctx.Code.functionOf(&Written)))
    if (std::vector<RangeCheck> Checks = checksAtLaunches(Ctx, Product);
        !Checks.empty() && llvm::all_of(Checks, [&](const RangeCheck &Each) {
          // One text cannot hold the constants of two instantiations.
          return Each.patch(Ctx) &&
                 llvm::none_of(Checks, [&](const RangeCheck &Other) {
                   return Other.Before != Each.Before &&
                          Ctx.Rules.placeOf(*Other.Before) ==
                              Ctx.Rules.placeOf(*Each.Before) &&
                          llvm::none_of(Checks, [&](const RangeCheck &Same) {
                            return Same.Before == Other.Before &&
                                   Same.implies(Each) && Each.implies(Same);
                          });
                 });
        }))
      return Checks;
  RangeCheck InPlace{&Written, {{}}, Product.Limit};
  addFactors(Ctx, Written, InPlace.Sum[0]);
  if (RangeCheck Whole = InPlace; Product.Limit <= UINT32_MAX) {
    addTermsAround(Index, Written, Whole.Sum);
    if (Whole.patch(Ctx))
      return {Whole};
  }
  return InPlace.patch(Ctx) ? std::vector{InPlace} : std::vector<RangeCheck>();
}

static bool isUnchanging(const FixContext &Ctx, const RangeCheck &Check,
                         bool InMemoryToo) {
  return llvm::all_of(Check.Sum, [&](const RangeCheck::Product &Factors) {
    return llvm::all_of(Factors, [&](const RangeCheck::Factor &Each) {
      return !Each.Source || isUnchanging(Ctx, *Each.Source, InMemoryToo);
    });
  });
}

/// Whether every run that gets to the later check has passed the earlier one.
/// If memory changes between them, the warning stays and gets its own check.
bool SizeFixes::covers(const RangeCheck &Earlier,
                       const RangeCheck &Later) const {
  if (!Earlier.implies(Later))
    return false;
  const std::optional<Anchor> First = Anchor::of(Ctx, *Earlier.Before),
                              Second = Anchor::of(Ctx, *Later.Before);
  const SourceManager &Files = Ctx.AST.getSourceManager();
  const SourceLocation From = Files.getFileLoc(First->Statement->getBeginLoc()),
                       To = Files.getFileLoc(Second->Statement->getBeginLoc());
  if (From == To)
    return First->OnlyIf.empty() || First->OnlyIf == Second->OnlyIf;
  const Stmt *Block = Ctx.Code.parentOf(First->Statement);
  return First->OnlyIf.empty() && isa<CompoundStmt>(Block) &&
         Ctx.Code.encloses(Block, Second->Statement) &&
         Ctx.Text.isBefore(From, To) &&
         isUnchanging(Ctx, Later, /*InMemoryToo=*/false);
}

/// Whether only declarations lie between two checks, so that the later one
/// refuses nothing more if it is made first.
bool SizeFixes::canMoveUp(const RangeCheck &Later, const RangeCheck &To) const {
  const std::optional<Anchor> First = Anchor::of(Ctx, *To.Before),
                              Second = Anchor::of(Ctx, *Later.Before);
  const auto *Block =
      dyn_cast<CompoundStmt>(Ctx.Code.parentOf(First->Statement));
  if (!Block || !First->OnlyIf.empty() || !Second->OnlyIf.empty() ||
      !isUnchanging(Ctx, Later, /*InMemoryToo=*/true))
    return false;
  const auto *Begin = llvm::find(Block->body(), First->Statement);
  const auto *End = std::find(Begin, Block->body_end(), Second->Statement);
  return End != Block->body_end() &&
         std::all_of(Begin, End, llvm::IsaPred<DeclStmt>) &&
         RangeCheck{To.Before, Later.Sum, Later.Limit}.patch(Ctx);
}

Patch SizeFixes::guardAll(std::vector<RangeCheck> Checks) {
  std::vector<RangeCheck> Kept;
  for (RangeCheck &New : Checks) {
    const auto Covers = [&](const RangeCheck &Each) {
      return covers(Each, New);
    };
    if (const auto Shared = llvm::find_if(Offered, Covers);
        Shared != Offered.end())
      New = *Shared;
    if (llvm::any_of(Kept, Covers))
      continue;
    for (const RangeCheck &Each : Kept)
      if (New.implies(Each) && canMoveUp(New, Each))
        New.Before = Each.Before;
    llvm::erase_if(Kept,
                   [&](const RangeCheck &Each) { return covers(New, Each); });
    Kept.push_back(std::move(New));
  }
  Patch Edits = Ctx.patch();
  for (const RangeCheck &Each : Kept)
    Edits.add(Each.patch(Ctx));
  llvm::append_range(Offered, Kept);
  return Edits;
}

Fix SizeFixes::fixFor(const rules::ProductsOverflow &Found) {
  SmallVector<const Expr *> Flagged;
  for (const rules::OverflowingProduct &Each : Found.Products)
    llvm::append_range(Flagged, Each.Instances);
  const auto WidenEach =
      [&](Plans &Into, ArrayRef<const rules::OverflowingProduct *> Products,
          Trust AtWorst = Trust::NeedsReview) {
        SmallVector<const rules::OverflowingProduct *> Left;
        for (const rules::OverflowingProduct *Each : Products)
          if (const Expr &First = *Each->Instances[0];
              Found.AlreadyWidest ||
              !Into.add(Into.isSigned(First) || !endsUnsigned(Index, First),
                        AtWorst, [&](Widening &Plan) {
                          for (const Expr *Instance : Each->Instances)
                            Plan.widenProduct(*Instance);
                        }))
            Left.push_back(Each);
        return Left;
      };
  const auto All = llvm::to_vector(llvm::make_pointer_range(Found.Products));

  Plans Wider(Index, Flagged);
  // One wider declaration reads better than a cast in each product.
  if (Found.Root)
    Wider.add(heldType(*Found.Root)->isSignedIntegerType(), Trust::Harmless,
              [&](Widening &Plan) { Plan.widenDeclaration(*Found.Root); });
  // What is harmless goes first, and the rest is warned about again.
  if (Plans Plain = Wider;
      WidenEach(Plain, All, Trust::Harmless).size() < All.size())
    return {FixKind::Widen, {}, Plain.edits(), /*Harmless=*/true};
  const auto Left = WidenEach(Wider, All);
  if (Left.empty())
    return {FixKind::Widen, {}, Wider.edits()};

  std::vector<RangeCheck> Checks;
  for (const rules::OverflowingProduct *Each : Left) {
    const std::vector<RangeCheck> Its = checksFor(*Each);
    if (Its.empty())
      return {Found.AlreadyWidest ? FixKind::GuardRange : FixKind::Widen};
    llvm::append_range(Checks, Its);
  }
  // What the checks keep small needs no widening as well.
  SmallVector<const rules::OverflowingProduct *> Unchecked;
  llvm::copy_if(
      All, std::back_inserter(Unchecked),
      [&](const rules::OverflowingProduct *Each) {
        const std::vector<RangeCheck> Its = checksFor(*Each);
        return Its.empty() || !llvm::all_of(Its, [&](const RangeCheck &Needed) {
                 return llvm::any_of(Checks, [&](const RangeCheck &Made) {
                   return covers(Made, Needed);
                 });
               });
      });
  Plans Rest(Index, Flagged);
  if (!WidenEach(Rest, Unchecked).empty())
    Rest = Wider;
  return {Rest.edits() ? FixKind::WidenAndGuard : FixKind::GuardRange,
          {},
          Rest.edits().add(guardAll(std::move(Checks)))};
}

Fix SizeFixes::fixFor(const rules::ValueCut &Found) {
  const auto IsOwnOperand = [](const rules::ValueCut::Cut &Each) {
    const auto *Cast = dyn_cast<CastExpr>(Each.Conversion);
    return Each.Value == (Cast ? Cast->getSubExpr() : Each.Conversion);
  };
  Plans Wider(Index, {});
  if (llvm::all_of(Found.Cuts, IsOwnOperand) &&
      Wider.add(Found.Cuts[0].Conversion->getType()->isSignedIntegerType(),
                Trust::NeedsReview,
                [&](Widening &Plan) {
                  for (const rules::ValueCut::Cut &Each : Found.Cuts)
                    Plan.undoCut(*Each.Conversion);
                }) &&
      Wider.edits())
    return {FixKind::Widen, {}, Wider.edits(), Wider.isHarmless()};

  // The check would also stand in an instantiation that keeps all the bits.
  const auto IsKeptWhole = [&](const Expr *Twin) {
    if (llvm::any_of(Found.Cuts, [&](const auto &Each) {
          return Each.Value->IgnoreImplicit() == Twin->IgnoreImplicit();
        }))
      return false;
    while (const auto *Cast =
               dyn_cast_or_null<CastExpr>(Ctx.Code.parentOf(Twin)))
      Twin = Cast;
    return !isNarrow(Twin->getType(), Ctx.AST);
  };
  Fix New{FixKind::GuardRange, {}, Ctx.patch()};
  std::vector<RangeCheck> Made;
  for (const auto &[Conversion, Value] : Found.Cuts) {
    if ((Value == Conversion && isa<CompoundAssignOperator, CallExpr>(Value)) ||
        wouldRefuseWorkingInput(*Value) ||
        llvm::any_of(Index.Text.twinsOf(*Value->IgnoreImplicit()), IsKeptWhole))
      return {FixKind::Widen};
    const Patch Edits = guardValue(Ctx, *Value, Found.Limit);
    const RangeCheck Check{
        Value, {{{Ctx.Text.operand(*Value), Value}}}, Found.Limit};
    if (Edits && llvm::any_of(Made, [&](const RangeCheck &Each) {
          return covers(Each, Check);
        }))
      continue;
    New.Edits.add(Edits);
    if (Edits)
      Made.push_back(Check);
  }
  return New;
}

} // namespace cuda_tidy::fix
