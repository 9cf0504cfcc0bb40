// A text formatting library.
// Packages: libfmt-dev
#define FMT_HEADER_ONLY
#include <fmt/chrono.h>
#include <fmt/printf.h>
#include <fmt/ranges.h>
#include <map>
#include <vector>

int main() {
  std::time_t moment = 1000000000;
  std::map<std::string, std::vector<int>> table{{"odd", {1, 3}},
                                                {"even", {2, 4}}};
  for (double x = 1e-9; x < 1e30; x *= 7919.3)
    fmt::print("{:e} {:>24.7f} {} {}\n", x, x, x,
               fmt::sprintf("%g %#x", x, 255));
  fmt::print("{} {:%F %T}\n", table, fmt::gmtime(moment));
  try {
    fmt::print(fmt::runtime("{:d}"), "text");
  } catch (const fmt::format_error &error) {
    fmt::print("{}\n", error.what());
  }
}
