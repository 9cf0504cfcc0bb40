// A test framework heavy on strings and streams.
// Packages: googletest
// Flags: -I/usr/src/googletest/googletest
// Flags: -I/usr/src/googletest/googletest/include
#include "src/gtest-all.cc"
#include "gtest/gtest-spi.h"

TEST(Strings, ReportTheirDifference) {
  EXPECT_NONFATAL_FAILURE(
      EXPECT_EQ(std::string("a\nb\nc"), std::string("a\nx\nc")), "-b");
}
TEST(Numbers, CompareWithTolerance) { EXPECT_NEAR(1.0, 1.05, 0.1); }
TEST(Exceptions, AreCaught) {
  EXPECT_THROW(std::string().at(3), std::out_of_range);
}

class Squares : public testing::TestWithParam<int> {};
TEST_P(Squares, ArePositive) { EXPECT_GT(GetParam() * GetParam(), 0); }
INSTANTIATE_TEST_SUITE_P(Small, Squares, testing::Range(1, 6));

int main(int argc, char **argv) {
  GTEST_FLAG_SET(print_time, false);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
