#include "kb/Contracts.h"
#include "Faults.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

/// The built-in contracts, and a file whose line 2 begins with Text.
Expected<Contracts> extended(const Twine &Text) {
  Contracts All = Contracts::builtin();
  if (Error Fault = All.addFile("f.yaml", ("version: 1\n" + Text).str()))
    return Fault;
  return All;
}

constexpr const char *Wrapper = R"(routines:
  - family: wrapper
    names: ["ns::{s,d}gemm"]
    sizes: [m, k]
    optional: [strideA]
    matrices:
      A: {ld: lda, shape: [m, k], transposed_by: transa, stride: strideA}
    vectors:
      y: {inc: 1, length: m, written: true}
)";

TEST(Contracts, KnowTheLibrariesByName) {
  const Contracts &All = Contracts::builtin();
  EXPECT_EQ(All.routines("cublasSgemm_v2_64").at(0)->Family, "gemm");
  EXPECT_TRUE(All.routines("cublasSgemmm").empty());
  EXPECT_EQ(All.function("cudaMalloc")->Does, Effect::Allocate);
  EXPECT_EQ(All.function("my_malloc"), nullptr);
  EXPECT_NE(All.tensorType("at::Tensor")->spelling("is_dense"), "");
  EXPECT_EQ(All.tensorType("at::Tensor")->spelling("no such purpose"), "");
}

TEST(Contracts, ReadARoutine) {
  const Contracts All = valueOf(extended(Wrapper));
  const Routine &Read = *All.routines("ns::dgemm").at(0);
  EXPECT_EQ(Read.Place, "f.yaml:3");
  const Operand &Matrix = Read.Operands.at(0), &Vector = Read.Operands.at(1);
  EXPECT_EQ(Matrix.LeadingDim.Name, "lda");
  EXPECT_EQ(Matrix.Columns.Name, "k");
  for (const int64_t Flag : {0, 1, int{'N'}, int{'T'}})
    EXPECT_EQ(Matrix.Transposed->evaluate([&](StringRef) { return Flag; }),
              Flag == 1 || Flag == 'T');
  EXPECT_TRUE(Vector.IsVector && Vector.Written);
  EXPECT_EQ(Vector.Rows.Number, 1);
}

TEST(Contracts, TellWhichParameterASignatureLacks) {
  const Contracts All = valueOf(extended(Wrapper));
  const Routine &Read = *All.routines("ns::sgemm").at(0);
  EXPECT_EQ(
      All.missingParameter(Read, {"transA", "M", "__k", "dA", "ldda", "y"}),
      std::nullopt);
  EXPECT_EQ(All.missingParameter(Read, {"transa", "m", "k", "A", "ld", "y"}),
            "lda");
}

TEST(Contracts, PreferTheExactSpellingOfAParameter) {
  EXPECT_EQ(Contracts::builtin().findParameter("m", {"M", "m"}), 1U);
  EXPECT_EQ(Contracts::builtin().findParameter("m", {"n"}), std::nullopt);
}

TEST(Contracts, LetALaterFileOverride) {
  const Contracts All = valueOf(extended(
      "functions: [{names: cudaMalloc, effect: allocate, roles: {bytes: n}, "
      "constants: {count: 2}}]"));
  EXPECT_EQ(All.function("cudaMalloc")->Roles.at("bytes"), "n");
  EXPECT_EQ(All.function("cudaMalloc")->Constants.at("count"), 2);
}

TEST(Contracts, TakeDefinitionsInAnyOrder) {
  const Contracts All = valueOf(extended(
      "definitions: {outer: plain(x) + 1, plain: twice(x), twice: 2 * x}"));
  EXPECT_EQ(All.Defined.at("outer").evaluate([](StringRef) { return 5; }), 11);
}

TEST(Contracts, DemandAVersionThatTheyCanRead) {
  const auto Fault = [](StringRef Text) {
    return toString(Contracts().addFile("f.yaml", Text));
  };
  EXPECT_EQ(Fault("new_key: 1\nversion: 2"),
            "f.yaml:2: format version 2 is newer than this cuda-tidy, which "
            "reads 1");
  EXPECT_EQ(Fault("version: 0"), "f.yaml:1: there is no format version 0");
  EXPECT_EQ(Fault("version: one"), "f.yaml:1: 'one' is not a whole number");
  EXPECT_TRUE(startsWith(Fault(""), "f.yaml:1: missing key 'version'"));
  EXPECT_EQ(Fault("[version]"), "f.yaml:1: expected a map");
}

TEST(Contracts, NameTheLineAndCauseOfAFault) {
  for (const auto &[Text, Cause] : {
           std::pair{"routine: []",
                     "2: unknown key 'routine'; did you mean 'routines'?"},
           {"routines: {}", "2: 'routines' must be a list"},
           {"routines:\n- {family: f, names: f}", "3: missing key 'sizes'"},
           {"routines:\n- {family: f, names: f, sizes: [m +]}",
            "3: expected a name or a number in formula 'm +'"},
           {"routines:\n- family: f\n  names: f\n  sizes: []\n  matrices:\n"
            "    A: {ld: lda, shape: [m]}",
            "7: expected a list of two"},
           {"functions:\n- effect: copy\n  names:\n  - f\n  - 'g['",
            "6: bad pattern 'g['"},
           {"functions:\n- {names: f, effect: alocate}",
            "3: unknown effect 'alocate'; did you mean 'allocate'?"},
           {"functions:\n- {names: f, effect: allocate, arguments: [size]}",
            "3: effect 'allocate' has no role 'size'; its roles are: out"},
           {"functions:\n- {names: f, effect: allocate, roles: {bytes: }}",
            "3: 'bytes' has no value"},
           {"tensors:\n- {names: T, rank: -1}",
            "3: 'rank' must be from 1 to 64"},
           {"tensors:\n- {names: T, byte_strides: 1}",
            "3: 'byte_strides' must be true or false"},
           {"check_macros: [A, ~]", "2: the list has an empty item"},
           {"definitions: {a: b(x), b: a(x)}", "2: unknown function 'b'"},
       })
    EXPECT_TRUE(
        startsWith(faultOf(extended(Text)), std::string("f.yaml:") + Cause));
}

TEST(Contracts, LimitWhatNamesAndFormulasExpandTo) {
  const std::string TooMuch =
      "f.yaml:2: the file's names, formulas or patterns";
  EXPECT_TRUE(startsWith(
      faultOf(extended("hardware_types: '" + repeat("{a,b}", 90) + "'")),
      TooMuch));
  EXPECT_TRUE(startsWith(
      faultOf(extended("hardware_types: [&n '" + repeat("{a,b}", 10) + "'" +
                       repeat(", *n", 1000) + "]")),
      TooMuch));
  EXPECT_TRUE(
      startsWith(faultOf(extended("routines: [{family: f, names: f, sizes: [m" +
                                  repeat(", plain(plain(m))", 10'000) + "]}]")),
                 TooMuch));
}

} // namespace
} // namespace cuda_tidy::kb
