#include "driver/index/OutlineScan.h"
#include "project/NameIndex.h"
#include <gtest/gtest.h>

using namespace cuda_tidy;
using project::Lookup;
using project::wordFor;

namespace {

using Paths = std::vector<std::string>;

project::Outline outlineOf(const std::string &Path, const std::string &Text) {
  project::Outline File{.Path = Path, .IsSource = !Path.ends_with(".h")};
  driver::scanOutline(Text, kb::Contracts::builtin(), File);
  return File;
}

Paths find(const std::map<std::string, std::string> &Texts, Lookup::Kind For,
           const std::string &From, llvm::StringRef Name) {
  std::vector<project::Outline> Files;
  Files.reserve(Texts.size());
  for (const auto &[Path, Text] : Texts)
    Files.push_back(outlineOf(Path, Text));
  return project::NameIndex(std::move(Files)).find({For, From, wordFor(Name)});
}

TEST(Outline, ReadsTheHeadingsThatPeopleWrite) {
  for (const char *Text : {
           "void f(int a, int b) {}",
           "extern \"C\" { API int f(int a, int (*b)(int, int)) {} }",
           "namespace n { auto f(std::map<int, int> a, int b = {}) -> int {} }",
           "template <class T = int> void C<T>::f(T a, T b) const noexcept {}",
           "struct API C : B { public: void f(int a, int b) override {} };",
           "f::f(int a, int b) : x{a}, y(b) {}",
           "__global__ void __launch_bounds__(256, 2) f(int a, int b) {}",
           "#if A\nvoid f(int a, int b) {\n#else\nvoid g() {\n#endif\n}",
           "int t[] = {1, 2};\nconst char *s = \"{\"; void f(int a, int b) {}",
       }) {
    const project::Outline File = outlineOf("/p/a.cpp", Text);
    ASSERT_FALSE(File.Definitions.empty()) << Text;
    EXPECT_EQ(File.Definitions[0].Name, wordFor("f")) << Text;
    EXPECT_EQ(File.Definitions[0].Parameters, 2U) << Text;
    EXPECT_FALSE(File.Definitions[0].IsInternal) << Text;
  }
}

TEST(Outline, TellsWhichFunctionsMakeASize) {
  const auto Makes = [](const std::string &Body) {
    return outlineOf("/p/a.c", "int f(int a, int b) {" + Body + "}")
        .Definitions[0]
        .MakesSize;
  };
  EXPECT_TRUE(Makes("return a * b;"));
  EXPECT_TRUE(Makes("int n = a; n *= b; return n;"));
  EXPECT_TRUE(Makes("p = malloc(a * b); return 0;"));
  EXPECT_FALSE(Makes("int n = a * b; print(n); return 0;"));
}

TEST(NameIndex, FindsCallersThroughHeadersAndMacros) {
  EXPECT_EQ(find({{"/p/f.c", "void f() {}"},
                  {"/p/f.h", "void f();\n#define CALL() f()"},
                  {"/p/calls.c", "#include \"f.h\"\nvoid g() { CALL(); }"},
                  {"/p/includes.c", "#include \"f.h\"\nvoid h() {}"}},
                 Lookup::Kind::Callers, "/p/f.c", "f"),
            Paths{"/p/calls.c"});
}

TEST(NameIndex, KeepsProgramsApart) {
  const std::map<std::string, std::string> Texts{
      {"/p/a/f.c", "void f() {}"},
      {"/p/a/main.c", "int main() { f(); }"},
      {"/p/b/f.c", "void f() {}"},
      {"/p/b/main.c", "int main() { f(); }"},
      {"/p/c/all.c", "void f() {} int main() { f(); }"},
      {"/p/d/own.c", "static void f() {}"}};
  EXPECT_EQ(find(Texts, Lookup::Kind::Callers, "/p/a/f.c", "f"),
            Paths{"/p/a/main.c"});
  EXPECT_EQ(find(Texts, Lookup::Kind::Definers, "/p/b/main.c", "f"),
            (Paths{"/p/b/f.c", "/p/a/f.c"}));
}

} // namespace
