#include "kb/UserKnowledge.h"
#include "Faults.h"
#include "kb/Yaml.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>
#include <fstream>
#include <future>

using namespace llvm;
namespace fs = std::filesystem;

namespace cuda_tidy::kb {
namespace {

class UserFolders : public testing::Test {
protected:
  void SetUp() override {
    SmallString<128> Created;
    ASSERT_FALSE(sys::fs::createUniqueDirectory("cuda-tidy-test", Created));
    Root = Created.str();
  }
  void TearDown() override { fs::remove_all(Root); }

  std::string path(const std::string &Name) const { return Root + "/" + Name; }

  void write(const std::string &Name, const std::string &Text) const {
    fs::create_directories(fs::path(path(Name)).parent_path());
    std::ofstream(path(Name)) << Text;
  }

  void define(const std::string &Name, const std::string &Effect) const {
    write(Name,
          "version: 1\nfunctions: [{names: ours, effect: " + Effect + "}]");
  }

  std::optional<Effect> effectFor(const std::string &Source) const {
    const auto Known = valueOf(contractsFor(path(Source)));
    const Function *Ours = Known->function("ours");
    return Ours ? std::optional(Ours->Does) : std::nullopt;
  }

  std::string fault() const { return faultOf(contractsFor(path("a.cu"))); }

  std::string Root;
};

TEST_F(UserFolders, WithoutOneTheBuiltinContractsAreShared) {
  EXPECT_EQ(valueOf(contractsFor(path("a.cu"))).get(), &Contracts::builtin());
  EXPECT_EQ(valueOf(knowledgeIn(Root)).get(), &Knowledge::builtin());
}

TEST_F(UserFolders, TheNearerOverridesAndASiblingDoesNotCount) {
  define(".cuda-tidy/a.yaml", "min");
  define("near/.cuda-tidy/deep/a.YML", "max");
  EXPECT_EQ(effectFor("near/x/y/a.cu"), Effect::Max);
  EXPECT_EQ(effectFor("far/a.cu"), Effect::Min);
  EXPECT_EQ(effectFor("near/../a.cu"), Effect::Min);
  EXPECT_NE(valueOf(contractsFor(path("a.cu")))->function("cudaMalloc"),
            nullptr);
}

TEST_F(UserFolders, ANearerEntryReplacesAFartherOne) {
  write(".cuda-tidy/a.yaml", "{id: x, root_cause: far}");
  write("near/.cuda-tidy/a.yaml", "{id: x, root_cause: near}");
  EXPECT_EQ(valueOf(knowledgeIn(path("near")))->entry("x")->RootCause.English,
            "near");
}

TEST_F(UserFolders, EveryChangeIsSeen) {
  EXPECT_EQ(effectFor("a.cu"), std::nullopt);
  define(".cuda-tidy/a.yaml", "min");
  const auto Held = valueOf(contractsFor(path("a.cu")));
  EXPECT_EQ(valueOf(contractsFor(path("b.cu"))), Held);

  const auto Saved = fs::last_write_time(path(".cuda-tidy/a.yaml"));
  define(".cuda-tidy/a.yaml", "max");
  fs::last_write_time(path(".cuda-tidy/a.yaml"), Saved);
  EXPECT_EQ(effectFor("a.cu"), Effect::Max);
  EXPECT_EQ(Held->function("ours")->Does, Effect::Min);

  define(".cuda-tidy/b.yaml", "wrong");
  EXPECT_EQ(fault(), path(".cuda-tidy/b.yaml:2: unknown effect 'wrong'"));
  EXPECT_NE(fault(), "");
  fs::remove(path(".cuda-tidy/b.yaml"));
  EXPECT_EQ(effectFor("a.cu"), Effect::Max);
}

TEST_F(UserFolders, OtherFilesAndHiddenOnesAreNotRead) {
  for (const char *Name : {"README.md", "a.yaml~", ".#a.yaml", ".git/a.json"})
    write(std::string(".cuda-tidy/") + Name, "[");
  EXPECT_EQ(fault(), "");
}

TEST_F(UserFolders, WhatCannotBeReadIsAnError) {
  const std::string Folder = path(".cuda-tidy"), File = Folder + "/a.yaml";
  write(".cuda-tidy", "version: 1");
  EXPECT_TRUE(startsWith(fault(), Folder + ":1: .cuda-tidy must be a folder"));
  fs::remove(Folder);

  write(".cuda-tidy/a.yaml", "");
  fs::resize_file(File, 100 * MaxFileBytes);
  EXPECT_EQ(fault(), File + ":1: larger than 1 MiB");
  fs::remove(File);

  fs::create_symlink("gone", File);
  EXPECT_EQ(fault(), File + ":1: cannot read: No such file or directory");
}

TEST_F(UserFolders, LinksAreFollowedButNotForever) {
  define("shared/a.yaml", "min");
  fs::create_directory(path(".cuda-tidy"));
  fs::create_directory_symlink("../shared", path(".cuda-tidy/team"));
  EXPECT_EQ(effectFor("a.cu"), Effect::Min);
  for (const char *Name : {"shared/loop1", "shared/loop2"})
    fs::create_directory_symlink(".", path(Name));
  EXPECT_EQ(fault(), path(".cuda-tidy:1: more than 4096 files and folders"));
}

TEST_F(UserFolders, ThreadsGetTheSameContracts) {
  define(".cuda-tidy/a.yaml", "min");
  std::vector<std::future<std::shared_ptr<const Contracts>>> Results(8);
  for (auto &Result : Results)
    Result = std::async(std::launch::async,
                        [&] { return valueOf(contractsFor(path("a.cu"))); });
  for (auto &Result : Results)
    EXPECT_EQ(Result.get(), valueOf(contractsFor(path("a.cu"))));
}

} // namespace
} // namespace cuda_tidy::kb
