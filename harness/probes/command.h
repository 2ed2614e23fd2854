// Runs the built command as a user would.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace slotbench::testing {

// The options that choose the suite of probes.
inline const std::string kProbes = " --suite '" SLOTBENCH_PROBES "' ";

// The default targets that this build has.
std::vector<std::string> Targets();

// A folder that goes when the test program ends.
const std::filesystem::path& Temporary();

// The folder of real images, or empty if SLOTBENCH_DATA is unset.
std::filesystem::path Data();

struct Result {
  int status;
  std::string out;
  std::string err;
};

// `arguments` are read by a shell, in the temporary folder. So is `before`, which comes before the
// command's name.
Result Slotbench(const std::string& arguments, const std::string& before = "");

// The rows of `slotbench run`, which must end with `status`.
nlohmann::json Rows(const std::string& arguments, int status = 0);

inline bool Has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace slotbench::testing
