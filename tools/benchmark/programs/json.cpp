// A JSON library on standard containers, with exceptions.
// Packages: nlohmann-json3-dev
#include <cstdio>
#include <nlohmann/json.hpp>

using nlohmann::json;

int main() {
  json before = json::parse(
      R"({"a": [1, 2.5, "x\u00e9", null], "b": {"c": true, "d": -7}})");
  json after = json::parse(
      R"({"a": [1, 3e10, "a string too long to be stored inline"], "e": {}})");
  json patch = json::diff(before, after);
  std::puts(patch.dump().c_str());
  std::puts(json::from_cbor(json::to_cbor(before.patch(patch)))
                .flatten()
                .dump(2)
                .c_str());
  try {
    before = json::parse("[1, 2,");
  } catch (const json::exception &error) {
    std::puts(error.what());
  }
}
