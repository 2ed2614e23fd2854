// operations.cc is compiled against the model's Highway target and against real Highway, and both
// record what each operation gives on the same inputs.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace slotbench::vliw {

// The bytes of every result, by "expression, lane type x lanes".
using Results = std::map<std::string, std::vector<uint8_t>>;

Results ResultsOfModel();
Results ResultsOfAvx2();

}  // namespace slotbench::vliw
