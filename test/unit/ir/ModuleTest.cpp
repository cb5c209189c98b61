#include "ir/Builder.h"
#include "ir/Serialization.h"
#include "project/Program.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"
#include <gtest/gtest.h>

namespace cuda_tidy::test {
namespace {

struct Ir : testing::Test, Builder {
  ir::Function &Fill = procedure("fill");
  const ir::Node *Product = product(Fill);

  Ir() {
    define(Fill, {limit(Fill, 0, 100),
                  declare(variable("p", Address), allocate(Product))});
  }
};

std::string textOf(const ir::Module &Code) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (const ir::Function *Each : Code.Roots)
    print(*Each, Out);
  return Text;
}

std::string errorOf(llvm::StringRef Bytes) {
  return toString(ir::deserialize(Bytes).takeError());
}

/// Bytes that pass for whole, whatever they hold.
std::string withChecksum(std::string Bytes) {
  llvm::support::endian::write64le(
      Bytes.data(), llvm::xxh3_64bits(llvm::StringRef(Bytes).drop_front(8)));
  return Bytes;
}

TEST_F(Ir, PrintsAStatementOnEachLine) {
  EXPECT_EQ(textOf(Code), "function fill(m:int, n:int) -> void\n"
                          "  block\n"
                          "    if\n"
                          "      (>:bool (load m) 100)\n"
                          "      return\n"
                          "    declare p:void* (call malloc (convert:long "
                          "(*:int (load m) (load n))))\n");
}

TEST_F(Ir, SurvivesARoundTrip) {
  Code.Files[1].Path = "caf\xE9.c";
  const std::string Bytes = serialize(Code);
  const auto Copy = llvm::cantFail(ir::deserialize(Bytes));
  EXPECT_EQ(textOf(*Copy), textOf(Code));
  EXPECT_EQ(serialize(*Copy), Bytes);
  EXPECT_EQ(Copy->Files[1].Path, "caf\xE9.c");
  EXPECT_EQ(Copy->keyOf(*Copy->Roots[0]), "key of fill");
  const ir::Node &Same = Copy->Nodes[Product->Id];
  EXPECT_EQ(Same.text(), Product->text());
  EXPECT_EQ(Same.place(), Product->place());
  EXPECT_EQ(Same.In, Copy->Roots[0]);
  EXPECT_EQ(Same.operand().Parent, &Same);
}

TEST_F(Ir, RefusesEachChangedOrMissingByte) {
  const std::string Bytes = serialize(Code);
  for (size_t At = 0; At < Bytes.size(); ++At) {
    std::string Changed = Bytes;
    Changed[At] ^= 1;
    EXPECT_EQ(errorOf(Changed), "the module is damaged: its checksum is wrong");
    EXPECT_NE(errorOf(Bytes.substr(0, At)), "");
    if (At > 8)
      EXPECT_NE(errorOf(withChecksum(Bytes.substr(0, At))), "");
  }
}

TEST_F(Ir, RefusesAnotherVersion) {
  std::string Bytes = serialize(Code);
  ++Bytes[8];
  EXPECT_EQ(errorOf(withChecksum(Bytes)),
            "the module is of another version of the format");
}

TEST_F(Ir, OrdersPlacesThroughIncludes) {
  Code.Files.push_back({"header.h", {1, 50}});
  EXPECT_TRUE(Code.isBefore({1, 10}, {2, 0}));
  EXPECT_TRUE(Code.isBefore({2, 900}, {1, 60}));
  EXPECT_FALSE(Code.isBefore({1, 60}, {2, 900}));
  EXPECT_FALSE(Code.isBefore({}, {1, 60}));
}

TEST_F(Ir, TellsCallsFromOtherUsesOfAFunction) {
  const ir::Function &Direct =
      define(procedure("direct"), {call(Fill, {number(1), number(2)})});
  EXPECT_TRUE(project::Program(Code).isOnlyCalled(Fill));

  ir::Variable &Table =
      variable("table", Address, ir::Declaration::Kind::Global);
  Table.Initialiser = node(Opcode::FunctionName, Address, {}, &Fill);
  const ir::Function &Indirect = define(procedure("indirect"), {load(Table)});
  const project::Program Program(Code);
  EXPECT_FALSE(Program.isOnlyCalled(Fill));
  EXPECT_EQ(Program.callersOf(Fill).vec(), (std::vector{&Direct, &Indirect}));
  EXPECT_TRUE(Program.storesOf(Table).empty());
}

} // namespace
} // namespace cuda_tidy::test
