#include "analysis/Analysis.h"
#include "analysis/TracePrinter.h"
#include "ir/Builder.h"
#include <gtest/gtest.h>

namespace cuda_tidy::test {
namespace {

using namespace domain;
using analysis::Topic;

struct Models : testing::Test, Builder {
  analysis::Analysis &analyse() {
    return Traces.emplace(Code, kb::Contracts::builtin());
  }

  std::vector<llvm::StringRef> swept() {
    std::vector<llvm::StringRef> Names;
    analyse().sweep(Topic::Size, [&](const FunctionTrace &Each) {
      Names.push_back(Each.Root->Name);
    });
    return Names;
  }

  const ir::Node *scale(const ir::Node *Count, const ir::Node *Step) {
    const ir::Function &Scal = function("cublasSscal_v2", Int,
                                        {{"handle", &Address},
                                         {"n", &Int},
                                         {"alpha", &Address},
                                         {"x", &Address},
                                         {"incx", &Int}});
    const auto Null = [&] { return node(Opcode::Null, Address); };
    return call(Scal, {Null(), Count, Null(), Null(), Step});
  }

  std::optional<analysis::Analysis> Traces;
  ir::Function &F = procedure("f");
};

TEST_F(Models, AnAllocatorsArgumentSizesABuffer) {
  define(F, {limit(F, 0, 100), allocate(product(F))});
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  analysis::print(*analyse().traceOf(F), Out);
  EXPECT_EQ(Text,
            "trace of f\n"
            "  line 12: widened m*n in 64 bits, from a 32-bit product\n"
            "    given -m + 100 >= 0\n"
            "  line 13: allocation m*n in 64 bits, from a 32-bit product\n");
}

TEST_F(Models, ARoutinesArgumentsGoByTheContractsNames) {
  define(F, {scale(load(F, 1), number(3))});
  const auto About = analyse().tracesAbout(Topic::Blas);
  ASSERT_EQ(About.size(), 1U);
  const BlasCall &Call = About[0]->BlasCalls.at(0);
  EXPECT_TRUE(llvm::cast<domain::Int>(Call.Arguments.lookup("incx").Holds)
                  ->Number.is(3));
  EXPECT_EQ(Call.Arguments.lookup("n").Written->variable(), F.Parameters[1]);
}

TEST_F(Models, AViewsPointerReachesUnseenCode) {
  const ir::Type &Tensor = record("at::Tensor");
  ir::Function &G = function("g", Void, {{"x", &Tensor}});
  ir::Function &Kernel = function("run", Void, {{"data", &Address}});
  Kernel.IsLibrary = false;
  const ir::Node *View =
      call(function("at::Tensor::t", Tensor, {}), {}, name(*G.Parameters[0]));
  define(G,
         {call(Kernel, {call(function("at::TensorBase::data_ptr", Address, {}),
                             {}, View)})});
  const auto About = analyse().tracesAbout(Topic::View);
  ASSERT_EQ(About.size(), 1U);
  const domain::Tensor &Used =
      *About[0]->MemoryUses.at(0).Operands.at(0).Address->Region->Of;
  EXPECT_EQ(Used.How, domain::Tensor::Derivation::Transpose);
  EXPECT_EQ(Used.Parent->How, domain::Tensor::Derivation::Input);
}

TEST_F(Models, UnseenCodeMayCheckOnlyIfItsNameSaysSo) {
  ir::Function &Check = function("check_rows", Void, {{"rows", &Int}}),
               &Log = function("log_columns", Void, {{"columns", &Int}});
  Check.IsLibrary = Log.IsLibrary = false;
  define(F, {call(Check, {load(F, 0)}), call(Log, {load(F, 1)}),
             allocate(product(F))});
  const SizeUse &Use = analyse().traceOf(F)->SizeUses.at(0);
  EXPECT_NE(Use.Path.checkerOf(Use.Size->Number->Mentions[0]), nullptr);
  EXPECT_EQ(Use.Path.checkerOf(Use.Size->Number->Mentions[1]), nullptr);
}

TEST_F(Models, RunsOnlyWhatCanReachASiteCalleesFirst) {
  ir::Function &Outer = procedure("outer"), &Idle = procedure("idle");
  define(Outer, {call(F, {load(Outer, 0), load(Outer, 1)})});
  define(Idle, {allocate(load(Idle, 0))});
  define(F, {allocate(product(F))});
  EXPECT_EQ(swept(), (std::vector<llvm::StringRef>{"f", "outer"}));
  EXPECT_TRUE(Traces->tracesAbout(Topic::Blas).empty());
  unsigned Run = 0;
  Traces->forEachSummary([&](const TraceSummary &) { ++Run; });
  EXPECT_EQ(Run, 2U);
}

TEST_F(Models, PlainCodeSharesOneBudgetButWrappersAreFollowed) {
  ir::Function &Wrapper = procedure("wrapper");
  Nodes Large{allocate(product(F))},
      AsLarge{scale(load(Wrapper, 0), number(1))};
  for (int Each = 0; Each < 2000; ++Each) {
    Large.push_back(number(Each));
    AsLarge.push_back(number(Each));
  }
  define(F, Large);
  define(Wrapper, AsLarge);
  const auto AddCaller =
      [&](const ir::Function &Callee) -> const ir::Function & {
    return define(procedure("caller"), {call(Callee, {number(1), number(2)})});
  };
  const ir::Function &OfPlain = AddCaller(F), &OfWrapper = AddCaller(Wrapper);
  EXPECT_TRUE(analyse().summaryOf(OfPlain)->Followed.contains(&F));

  for (int Each = 0; Each < 200; ++Each)
    AddCaller(F);
  EXPECT_FALSE(analyse().summaryOf(OfPlain)->Followed.contains(&F));
  EXPECT_TRUE(Traces->summaryOf(OfPlain)->Truncated);
  EXPECT_TRUE(Traces->summaryOf(OfWrapper)->Followed.contains(&Wrapper));
}

} // namespace
} // namespace cuda_tidy::test
