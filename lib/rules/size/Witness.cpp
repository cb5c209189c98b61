#include "rules/size/Witness.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cuda_tidy::rules {

using NamedValues = SmallVector<std::pair<std::string, symbolic::Range>>;

static NamedValues inputsOf(const RuleContext &Ctx, const Valuation &Values,
                            const Int &Computed) {
  NamedValues Named;
  for (const Atom *Symbol : Computed.Number->Mentions)
    if (Values.of(Symbol).Low != 0 || Ctx.about(Symbol).Is != Role::ThreadIndex)
      Named.emplace_back(Ctx.nameOf(Symbol, Computed.Source
                                                ? Computed.Source->getBeginLoc()
                                                : SourceLocation()),
                         Values.of(Symbol));
  return Named;
}

static void addOperands(const RuleContext &Ctx, const Valuation &Values,
                        const Expr &Written, const Int *Step,
                        NamedValues &Into) {
  const Expr &Bare = *Written.IgnoreParenCasts();
  while (Step->Made == Int::Op::Convert && Step->Left)
    Step = Step->Left;
  if (const auto *Op = dyn_cast<BinaryOperator>(&Bare);
      Op && Step->Source == Op && Step->Left && Step->Right) {
    addOperands(Ctx, Values, *Op->getLHS(), Step->Left, Into);
    addOperands(Ctx, Values, *Op->getRHS(), Step->Right, Into);
  } else if ((Bare.isValueDependent() ||
              !Bare.isEvaluatable(Ctx.Seen.Context)) &&
             Values.of(Step->Number).Low != 0) {
    Into.emplace_back(Ctx.Text.operand(Bare), Values.of(Step->Number));
  }
}

/// Two calls of one function give two values under the name of its variable.
static bool repeatsName(const NamedValues &Named) {
  llvm::StringSet<> Names;
  return llvm::any_of(llvm::make_first_range(Named), [&](StringRef Name) {
    return !Name.empty() && !Names.insert(Name).second;
  });
}

std::string wordValues(const RuleContext &Ctx, const Valuation &Values,
                       const Int &Computed) {
  NamedValues Named = inputsOf(Ctx, Values, Computed);
  const bool NeedsUnnamedSize =
      llvm::any_of(Computed.Number->Mentions, [&](const Atom *Symbol) {
        return Ctx.about(Symbol).Is == Role::Size &&
               Ctx.nameOf(Symbol).empty() && Values.of(Symbol).Low > 1;
      });
  if ((Computed.Where->Depth > 0 || NeedsUnnamedSize || repeatsName(Named)) &&
      Computed.Source) {
    Named.clear();
    addOperands(Ctx, Values, *Computed.Source, &Computed, Named);
  }

  llvm::MapVector<std::string, SmallVector<std::string>,
                  std::map<std::string, unsigned>>
      Groups;
  for (const auto &[Name, Value] : Named)
    if (!Name.empty() && Value.isPoint())
      if (auto &Names = Groups[symbolic::toString(Value.Low)];
          !llvm::is_contained(Names, Name))
        Names.push_back(Name);
  SmallVector<std::string> Parts;
  for (const auto &[Number, Names] : Groups)
    Parts.push_back(llvm::join(Names, " = ") + " = " + Number);
  if (Parts.empty())
    return "a value of " + symbolic::toString(Values.of(Computed.Number).Low);
  return llvm::join(Parts, ", ");
}

} // namespace cuda_tidy::rules
