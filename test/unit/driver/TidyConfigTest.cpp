#include "driver/project/TidyConfig.h"

#include <gtest/gtest.h>

namespace cuda_tidy::driver {
namespace {

TEST(OurChecks, StayOnUnlessTheProjectSpeaksOfThem) {
  EXPECT_EQ(ourChecksFrom(""), "cuda-*");
  EXPECT_EQ(ourChecksFrom("-*,bugprone-*"), "cuda-*");
  EXPECT_EQ(ourChecksFrom("-*, bugprone-*,\n -cuda-view-unchecked"),
            "cuda-*,-cuda-view-unchecked");
}

TEST(OurChecks, CanBeChosenOneByOne) {
  EXPECT_EQ(ourChecksFrom("-*,bugprone-*,cuda-blas-*"), "cuda-blas-*");
  EXPECT_EQ(ourChecksFrom("-cuda-*,cuda-size-*"), "cuda-*,-cuda-*,cuda-size-*");
  EXPECT_EQ(ourChecksFrom("-cuda-size-*,*"), "cuda-*");
}

} // namespace
} // namespace cuda_tidy::driver
