#include "domain/Memory.h"
#include "domain/Thresholds.h"
#include "ir/Builder.h"
#include <gtest/gtest.h>

namespace cuda_tidy::test {
namespace {

using namespace domain;

struct Domain : testing::Test, Builder {
  const domain::Int *input() {
    return llvm::cast<domain::Int>(
        Mem.fresh(Int, {.Source = Provenance::Input}));
  }
  const domain::Int *constant(Integer Value) {
    return Mem.integer(Mem.Terms.number(Value), Int);
  }
  Term termAt(const Value *Place) {
    return Mem.asInt(Mem.load(Place, Int))->Number;
  }
  const Pointer *local(const Value *Contents) {
    return Mem.allocate({Object::Lifetime::Local}, Contents);
  }
  const Tensor &tensor() {
    return *llvm::cast<TensorValue>(
                Mem.fresh(record("at::Tensor"), {.Source = Provenance::Input}))
                ->Layout;
  }

  const TypeContracts Types{kb::Contracts::builtin()};
  FunctionTrace Trace;
  Memory Mem{Code, Types, Trace};
};

TEST_F(Domain, BranchesMeetInASelect) {
  const Term N = input()->Number;
  const Pointer *X = local(constant(1));
  State Otherwise = Mem.branch(N >= 10);
  Mem.store(X, Int, constant(2));
  Mem.join(std::move(Otherwise));
  EXPECT_EQ(termAt(X),
            select(N >= 10, Mem.Terms.number(2), Mem.Terms.number(1)));
  EXPECT_TRUE(Mem.Now.Path.facts().empty());
  Mem.assume(N >= 20);
  EXPECT_TRUE(termAt(X).is(2));
}

TEST_F(Domain, AFactOfOneSideHoldsUnderItsTest) {
  const Term M = input()->Number, N = input()->Number;
  State Otherwise = Mem.branch(M >= 1);
  Mem.assume(N <= 5);
  Mem.join(std::move(Otherwise));
  EXPECT_EQ(Mem.Now.Path.facts(), (llvm::SmallVector{implies(M >= 1, N <= 5)}));
}

TEST_F(Domain, AContradictionEndsThePath) {
  const Term N = input()->Number;
  Mem.assume(N >= 10);
  Mem.assume(N <= 3);
  EXPECT_FALSE(Mem.Now.Reachable);
}

TEST_F(Domain, AFieldFromOutsideIsOneNamedSymbol) {
  const ir::Type &Shape = record("Shape");
  const Key Rows =
      Key::field(variable("rows", Int, ir::Declaration::Kind::Field));
  const Value *Whole = Mem.fresh(
      pointerTo(Shape), {.Source = Provenance::Input, .Name = "shape"});
  const Term First = termAt(Mem.member(Whole, Shape, Rows));
  EXPECT_EQ(termAt(Mem.member(Whole, Shape, Rows)), First);
  EXPECT_EQ(Trace.about(First.atom()).Name, "shape->rows");
}

TEST_F(Domain, HavocKeepsAPointersBuffer) {
  const Buffer Region;
  const Pointer *Start =
      Mem.firstElement(*local(Mem.aggregate({})), Int, &Region);
  const auto *Moved = llvm::cast<Pointer>(Mem.havoc(Start));
  EXPECT_EQ(Moved->Region, &Region);
  EXPECT_EQ(Moved->Offset.atom()->Source, Provenance::Unknown);
}

TEST_F(Domain, TooManyAlternativesAreUnknown) {
  const Value *Any = local(constant(0));
  for (unsigned Count = 2; Count <= threshold::Alternatives + 1; ++Count) {
    Any = Mem.choose(input()->Number >= 0, local(constant(0)), Any);
    EXPECT_EQ(Any == Mem.unknown(), Count > threshold::Alternatives);
  }
}

TEST_F(Domain, AChanceToCheckSurvivesAJoin) {
  const domain::Int *M = input(), *N = input();
  const ir::Node *Checker = number(0);
  State Otherwise = Mem.branch(M->Number >= 1);
  Mem.markMaybeChecked(N, *Checker);
  Mem.join(std::move(Otherwise));
  EXPECT_EQ(Mem.Now.Path.checkerOf(N->Number.atom()), Checker);
  EXPECT_EQ(Mem.Now.Path.checkerOf(M->Number.atom()), nullptr);
}

TEST_F(Domain, ATransposeExchangesSizesAndStrides) {
  const Tensor &X = tensor();
  Tensors &Geometry = Trace.Geometry;
  const Tensor &View = Geometry.derive({.How = Tensor::Derivation::Transpose,
                                        .Type = X.Type,
                                        .Parent = &X,
                                        .Dimensions = {0, 1}},
                                       {}, {});
  EXPECT_EQ(Geometry.size(View, 0, {}), Geometry.size(X, 1, {}));
  EXPECT_EQ(Geometry.stride(View, 1, {}), Geometry.stride(X, 0, {}));
  EXPECT_EQ(&View.base(), &X);
  Mem.assume(X.Dense);
  EXPECT_EQ(Mem.Now.Path.decides(View.Dense), std::nullopt);
}

} // namespace
} // namespace cuda_tidy::test
