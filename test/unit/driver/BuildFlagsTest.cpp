#include "driver/flags/BuildFlags.h"

#include <gtest/gtest.h>

namespace cuda_tidy::driver {
namespace {

using Words = std::vector<std::string>;

BuildFlags flagsOf(llvm::StringRef Command) {
  BuildFlags Flags;
  EXPECT_EQ(toString(Flags.addCommand(splitCommand(Command), "/build")), "");
  return Flags;
}

TEST(SplitCommand, FollowsTheShell) {
  EXPECT_EQ(splitCommand(R"( a\ b  "c \"d\" \e" 'f\g'"h" '' )"),
            (Words{"a b", R"(c "d" \e)", R"(f\gh)", ""}));
  EXPECT_EQ(splitCommand("cut \"off\\"), (Words{"cut", "off\\"}));
}

TEST(BuildFlags, ReadsTheCommandOfPyTorchsExtensionBuilder) {
  BuildFlags Flags = flagsOf(
      "/opt/cuda/bin/nvcc --generate-dependencies-with-compile "
      "--dependency-output k.o.d "
      "-I/torch/include -c -c /src/k.cu -o k.o -D__CUDA_NO_HALF_OPERATORS__ "
      R"(--expt-relaxed-constexpr --compiler-options ''"'"'-fPIC'"'"'' -O3 )"
      R"('-DPYBIND11_STDLIB="_libstdcpp"' -gencode=arch=compute_80,code=compute_80 )"
      "-gencode=arch=compute_90a,code=sm_90a -std=c++17");
  EXPECT_EQ(Flags.Arguments,
            (Words{"-I", "/torch/include", "-D__CUDA_NO_HALF_OPERATORS__",
                   R"(-DPYBIND11_STDLIB="_libstdcpp")"}));
  EXPECT_EQ(Flags.Architectures, (std::vector<unsigned>{80, 80, 90, 90}));
  EXPECT_EQ(Flags.Standard, "c++17");
}

TEST(BuildFlags, KnowsEachSpellingOfNvcc) {
  EXPECT_EQ(flagsOf("ccache nvcc -Ia,b -I=c --include-path d -isystem=/e "
                    "--define-macro=F=1,G '-DH=a\\,b' -U I --pre-include j.h")
                .Arguments,
            (Words{"-I", "/build/a", "-I", "/build/b", "-I", "/build/c", "-I",
                   "/build/d", "-isystem", "/e", "-DF=1", "-DG", "-DH=a,b",
                   "-UI", "-include", "j.h"}));
}

TEST(BuildFlags, LooksInsideHostFlagsButNotThoseOfOtherTools) {
  BuildFlags Flags =
      flagsOf("nvcc -Xcompiler '-DA -Wall,-Iinc' -Xcompiler=-mavx2 "
              "-Xlinker -DB -Xptxas -Iptx -x cu");
  EXPECT_EQ(Flags.Arguments, (Words{"-DA", "-I", "/build/inc"}));
  EXPECT_EQ(Flags.HostArguments, Words{"-mavx2"});
  EXPECT_EQ(Flags.Lang, Language::Cuda);
}

TEST(BuildFlags, LeavesCommasAloneForAHostCompiler) {
  EXPECT_EQ(
      flagsOf("g++ -DPAIR=1,2 -fplugin=evil.so -Xclang -load -Xclang evil.so "
              "-Xclang -include -Xclang pch.h")
          .Arguments,
      (Words{"-DPAIR=1,2", "-include", "pch.h"}));
}

TEST(BuildFlags, PassesOnAllThatTheUserWrites) {
  BuildFlags Flags;
  ASSERT_FALSE(Flags.add(
      {"-fno-builtin", "--expt-relaxed-constexpr", "--cuda-host-only"}, "/",
      FlagSource::User));
  EXPECT_EQ(Flags.Arguments, Words{"-fno-builtin"});
  EXPECT_EQ(Flags.OnlyPass, Pass::Host);
}

} // namespace
} // namespace cuda_tidy::driver
