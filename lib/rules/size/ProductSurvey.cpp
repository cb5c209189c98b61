#include "rules/size/ProductSurvey.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::rules {

using Kind = analysis::SizeUse::Kind;
using symbolic::Range;

/// A value known to stay below this is a tile's size, not a buffer's.
constexpr Integer SmallRange = 4096;
/// Of the uses of one product, in one run.
constexpr unsigned MaxQuestions = 12;

ProductSurvey::ProductSurvey(RuleContext &Ctx, const Run &In)
    : Ctx(Ctx), In(In) {
  for (const analysis::SizeUse &Use : In.SizeUses) {
    if (Use.As == Kind::HostSubscript)
      Subscripts.insert(Use.Size);
    // What a launch takes for threads or shared memory is a block's shape.
    if (const auto &Sum = Use.Size->Number->Sum;
        Use.As == Kind::Small && isa<CallExpr>(Use.At) &&
        !Use.Where->OnDevice &&
        !isa<CXXOperatorCallExpr, CXXMemberCallExpr>(Use.At))
      for (const symbolic::Monomial &Part : Sum)
        if (Sum.size() == 1 || llvm::all_of(Sum, [](const auto &Each) {
              return Each.Coefficient > 0;
            }))
          BlockShapes.insert(Part.Factors.begin(), Part.Factors.end());
    llvm::DenseSet<const Int *> Seen;
    if (Use.As != Kind::Narrowed)
      trace(*Use.Size, {nullptr, &Use, symbolic::Huge, true, false}, Seen);
  }
}

void ProductSurvey::trace(const Int &Step, Reach Way,
                          llvm::DenseSet<const Int *> &Seen) {
  const Kind As = Way.Use->As;
  const unsigned Wanted = As == Kind::Allocation || As == Kind::Divided
                              ? Int::NarrowProduct | Int::WideProduct
                              : Int::NarrowProduct;
  if (!(Step.Traits & Wanted) || Step.Made == Int::Op::Reduce ||
      !Seen.insert(&Step).second)
    return;
  // A remainder or a quotient of a product says nothing of the product's size.
  if (As == Kind::Small &&
      (Step.Made == Int::Op::Divide || Step.Made == Int::Op::Either))
    return;
  const Integer Most = Range::ofType(Step.Bits, Step.Signed).High;
  if (Step.Bits <= 32) {
    // What holds a quotient does not limit its dividend.
    Way.Limit = Step.Made == Int::Op::Divide ? Most : std::min(Way.Limit, Most);
    Way.Direct &= Step.Made != Int::Op::Held || !Step.Holder;
  } else if (Step.Made == Int::Op::Multiply) {
    Way.TimesSizeOf |= (Step.Traits & Int::SizeOf) != 0;
  }
  if (In.Products.contains(&Step) &&
      (Step.Bits <= 32 || (Wanted & Int::WideProduct))) {
    Way.Product = &Step;
    Reach Found = Way;
    Found.Limit = Step.Bits <= 32 ? Way.Limit : Most;
    // "product / a == b" is how C tests a product.
    const bool Tested = As == Kind::Divided &&
                        &Way.Use->Size->core() == &Step &&
                        !Way.Use->Other->Number.constant() &&
                        divideExactly(Step.Number, Way.Use->Other->Number);
    if (As == Kind::Small || Tested)
      Excused.insert(&Step);
    else
      Reaches[Step.Source].push_back(Found);
  }
  if (Step.Left)
    trace(*Step.Left, Way, Seen);
  if (Step.Right && Step.Made != Int::Op::Divide)
    trace(*Step.Right, Way, Seen);
}

/// In "heads * (width / heads)", heads is no extent of its own if width is an
/// int.
static bool isDividedOut(const Atom *Factor, const symbolic::Monomial &Part) {
  return llvm::any_of(Part.Factors, [&](const Atom *Other) {
    return Other->Shape == Atom::Kind::Quotient &&
           Other->Second == Factor->Alone &&
           Other->First->Bounds.High <= UINT32_MAX;
  });
}

/// Facts that make a divisor small can only add to the extents of its quotient.
static bool hasQuotient(Term Value) {
  return llvm::any_of(Value->Sum, [](const symbolic::Monomial &Part) {
    return llvm::any_of(Part.Factors, [](const Atom *Factor) {
      return Factor->Shape == Atom::Kind::Quotient &&
             !Factor->Second.constant();
    });
  });
}

/// Whether a value is well above its one extent, as a rounded one is not.
static bool scalesUp(Term Value) {
  constexpr Integer Large = 1 << 20;
  Valuation Trial;
  for (const Atom *Symbol : Value->Mentions)
    Trial.set(Symbol, Range::of(std::clamp(Large, Symbol->Bounds.Low,
                                           Symbol->Bounds.High)));
  return Trial.of(Value).High >= Large * 3 / 2;
}

/// The most run-time extents that are multiplied together in a value.
unsigned ProductSurvey::extentsIn(Term Value, const Valuation &Ranges,
                                  unsigned Depth) const {
  const auto Count = [&](const Atom *Factor) -> unsigned {
    if (Ranges.of(Factor).High <= SmallRange || BlockShapes.contains(Factor) ||
        Depth > 5)
      return 0;
    if (Factor->isSymbol())
      return 1;
    const unsigned First = extentsIn(Factor->First, Ranges, Depth + 1);
    const unsigned Second = extentsIn(Factor->Second, Ranges, Depth + 1);
    if (Factor->Shape == Atom::Kind::Select)
      return std::max(First, Second);
    if (Factor->Shape == Atom::Kind::Remainder)
      return std::min(First, Second);
    return First > Second ? First - Second : std::min(First, 1U);
  };
  unsigned Most = 0;
  for (const symbolic::Monomial &Part : Value->Sum) {
    unsigned Extents = 0;
    for (const Atom *Factor : Part.Factors)
      Extents += isDividedOut(Factor, Part) ? 0 : Count(Factor);
    Most = std::max(Most, Extents);
  }
  return Most;
}

bool ProductSurvey::has(Term Value, Role Wanted) const {
  return llvm::any_of(Value->Mentions, [&](const Atom *Symbol) {
    return Ctx.about(Symbol).Is == Wanted;
  });
}

/// It depends on the block, or is a counter that starts at such a value.
bool ProductSurvey::isThreadIndex(const Int &Value) const {
  const Int &Core = Value.core();
  return has((Core.Made == Int::Op::Counter ? *Core.Left : Core).Number,
             Role::BlockIndex);
}

Facts ProductSurvey::factsFor(const Reach &Way, bool ForProof) {
  Facts Known = Ctx.factsAt(In, Way.Use->Known);
  const analysis::Path Formed = In.Products.lookup(Way.Product);
  for (Condition Fact :
       Formed.facts(analysis::Path::common(Formed, Way.Use->Known)))
    Known.add(Fact);
  if (Way.Use->As != Kind::Allocation && !ForProof)
    return Known;
  // A test of a size that has wrapped says nothing of its factors.
  llvm::SmallPtrSet<const symbolic::Predicate *, 4> Circular;
  for (const analysis::SizeUse &Test : In.SizeUses)
    if (Test.As == Kind::Compared && Test.Order < Way.Use->Order &&
        In.Products.contains(&Test.Size->core()) &&
        Test.Size->core().Number == Way.Product->Number &&
        Test.Size->core().Bits <= Way.Product->Bits)
      Circular.insert({Test.Says.node(), (!Test.Says).node()});
  Facts Sound;
  for (Condition Fact : Known.all())
    if (!Circular.contains(Fact.node()))
      Sound.add(Fact);
  return Sound;
}

/// A thread's number is fine in 32 bits while a 32-bit bound limits it.
bool ProductSurvey::isWideThreadId(const Reach &Way, const Facts &Known) {
  const auto IsWideBound = [&](const Reach &Test) {
    const Int *Bound = Test.Use->Other;
    while (Bound->Bits > 32 && Bound != &Bound->core())
      Bound = Bound->Left;
    return Bound->Bits > 32 && Known.rangeOf(Bound->Number).High > UINT32_MAX;
  };
  const Term Id = Way.Product->Number;
  if (!has(Id, Role::BlockIndex) ||
      llvm::any_of(Reaches[Way.Product->Source], [&](const Reach &Other) {
        return Other.Product == Way.Product &&
               Other.Use->As == Kind::Compared && !IsWideBound(Other) &&
               !Other.Use->Other->Number.is(0);
      }))
    return false;
  if (Way.Use->As == Kind::Compared)
    return IsWideBound(Way);
  return Way.Use->As == Kind::Widened && Way.Direct &&
         has(Id, Role::BlockSize) &&
         llvm::all_of(Id->Sum, [&](const symbolic::Monomial &Part) {
           // With blockIdx.y and 1024 threads, only a third factor could wrap.
           return Part.Factors.size() <= 2;
         });
}

std::optional<Problem> ProductSurvey::classifyWide(const Reach &Way) const {
  if (Way.Use->As != Kind::Allocation)
    return std::nullopt;
  llvm::SmallPtrSet<const Tensor *, 2> Tensors;
  unsigned Parsed = 0;
  for (const Atom *Symbol : Way.Product->Number->Mentions) {
    const analysis::SymbolInfo Info = Ctx.about(Symbol);
    // Any number of int sizes, widened first, is the accepted remedy.
    if (Symbol->Bounds.High <= UINT32_MAX ||
        (Way.Product->Traits & Int::Narrowing))
      continue;
    if (Info.Is == Role::Untrusted ||
        (Info.Is == Role::Parsed && ++Parsed == 2))
      return Problem::InputProductWraps;
    if (Info.Of && Info.Of->How == Tensor::Made::Input)
      Tensors.insert(Info.Of);
    else if (Ctx.Strict)
      return Problem::InputProductWraps;
  }
  return Tensors.size() > 1 ? std::optional(Problem::ExtentProductWraps)
                            : std::nullopt;
}

/// What can be told without the facts, which cost far more.
bool ProductSurvey::mayMatter(const Reach &Way) const {
  if (Way.Product->Bits > 32)
    return classifyWide(Way).has_value();
  const Term Value = Way.Product->Number;
  const Kind As = Way.Use->As;
  if (Value.constant() || Ctx.Strict)
    return true;
  if (As == Kind::HostSubscript ||
      (As == Kind::Divided && !has(Way.Use->Other->Number, Role::GridSize)))
    return false;
  const unsigned Extents = extentsIn(Value, Valuation());
  return Extents >= 2 ||
         (Extents == 1 &&
          (Way.TimesSizeOf || As == Kind::Widened || As == Kind::Compared)) ||
         hasQuotient(Value);
}

std::optional<Problem> ProductSurvey::classify(const Reach &Way,
                                               const Facts &Known) {
  const Term Value = Way.Product->Number;
  const analysis::SizeUse &Use = *Way.Use;
  const unsigned Extents = extentsIn(Value, Known.ranges(Value->Mentions));
  const bool Sizes = Use.As == Kind::Allocation || Use.As == Kind::Copy;
  const bool OnlyData = llvm::all_of(Value->Mentions, [&](const Atom *Symbol) {
    return Ctx.about(Symbol).Is == Role::Loaded;
  });
  const bool Spans = Extents >= 2 || Value.constant() ||
                     (Ctx.Strict && Extents == 1) ||
                     (Extents == 1 && Sizes && Way.TimesSizeOf &&
                      !has(Value, Role::Counter) && scalesUp(Value));
  if (!Spans)
    return Extents == 1 && isWideThreadId(Way, Known)
               ? std::optional(Problem::ProductWidened)
               : std::nullopt;

  switch (Use.As) {
  case Kind::Allocation: {
    const ASTContext &Context = Ctx.Seen.Context;
    const bool AlreadyWidest = Context.getTypeSize(Context.getSizeType()) <= 32;
    return AlreadyWidest ? Problem::InputProductWraps
                         : Problem::ProductAllocates;
  }
  case Kind::Copy:
    return Problem::ProductCopies;
  case Kind::Stride:
    return Problem::ProductStrides;
  case Kind::Grid:
    return Problem::ProductSizesGrid;
  case Kind::DeviceOffset:
    return Problem::ProductIndexes;
  case Kind::HostOffset:
    return Problem::ProductOffsetsHost;
  case Kind::HostSubscript:
    if (Ctx.Strict)
      return Problem::ProductOffsetsHost;
    break;
  case Kind::Widened:
    if (!Subscripts.contains(Use.Size) && (!OnlyData || Value.constant()))
      return Problem::ProductWidened;
    break;
  case Kind::Divided:
    if (Way.Direct && has(Value, Role::BlockIndex) &&
        has(Use.Other->Number, Role::GridSize))
      return Problem::ProductDivided;
    break;
  case Kind::Compared:
    if (Use.Where->OnDevice && !has(Value, Role::BlockIndex) &&
        (isThreadIndex(*Use.Other) || Ctx.Strict))
      return Problem::ProductBounds;
    break;
  default:
    break;
  }
  return std::nullopt;
}

std::optional<Doubt> ProductSurvey::doubtAbout(const Expr &Site) {
  const auto Found = Reaches.find(&Site);
  if (Found == Reaches.end())
    return std::nullopt;
  unsigned Questions = 0;
  for (const Reach &Way : Found->second) {
    // A comparison is no use of its own if what passes it is used.
    const bool IsTest = Way.Use->As == Kind::Compared &&
                        llvm::any_of(Found->second, [](const Reach &Each) {
                          return Each.Use->As != Kind::Compared;
                        });
    if (Excused.contains(Way.Product) || IsTest ||
        (Way.Product->Bits > 32 && !mayMatter(Way)))
      continue;
    if (++Questions > MaxQuestions)
      return Doubt{Doubt::Kind::Budget, {functionName(*In.Root)}};
    const Facts Sound = factsFor(Way, /*ForProof=*/true);
    if (std::optional<Doubt> Why =
            exceeds(Ctx, In, Sound, Way.Use->Known, *Way.Product, Way.Limit,
                    Purpose::Excuse)
                .Why)
      return Why;
  }
  return std::nullopt;
}

const Overflow &ProductSurvey::judge(const Expr &Site, Purpose For) {
  const auto [Slot, IsNew] = Outcomes.try_emplace({&Site, For});
  Overflow &Worst = Slot->second;
  if (!IsNew)
    return Worst;
  const auto Found = Reaches.find(&Site);
  if (Found == Reaches.end()) {
    Worst.Result = Outcome::Unseen;
    return Worst;
  }
  // The uses that say most about the product come first in the enumeration.
  SmallVector<Reach> Ways(Found->second.begin(), Found->second.end());
  llvm::stable_sort(Ways, [](const Reach &Left, const Reach &Right) {
    return Left.Use->As < Right.Use->As;
  });

  unsigned Questions = 0;
  for (const Reach &Way : Ways) {
    if (Excused.contains(Way.Product) || !mayMatter(Way))
      continue;
    const Facts Known = factsFor(Way);
    const std::optional<Problem> Is =
        Way.Product->Bits > 32 ? classifyWide(Way) : classify(Way, Known);
    if (!Is) {
      Worst.IsSite |= Ctx.wantsSites() &&
                      Known.rangeOf(Way.Product->Number).High <= Way.Limit;
      continue;
    }
    Worst.IsSite = true;
    if (++Questions > MaxQuestions)
      break;
    const Excess Answer =
        exceeds(Ctx, In, Known, Way.Use->Known, *Way.Product, Way.Limit, For);
    if (Answer.Result > Worst.Result || (Answer.Why && !Worst.Why))
      Worst = {Answer, *Is, Way.Product, Way.Use, Way.Limit, true};
    if (Answer.Result == Outcome::Fails)
      break;
  }
  return Worst;
}

} // namespace cuda_tidy::rules
