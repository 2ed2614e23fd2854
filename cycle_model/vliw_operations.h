#pragma once

#include <array>
#include <string_view>

namespace slotbench::model {

// Every operation that a profile from the VLIW target can hold, apart from "call to NAME".
inline constexpr auto kVliwOperations = std::to_array<std::string_view>({
    // clang-format off
    "load", "load.misaligned", "load.predicate", "store", "store.misaligned", "store.predicate",
    "gather.8", "gather.16", "gather.32", "scatter.8", "scatter.16", "scatter.32",
    "add", "add.saturating", "subtract", "subtract.saturating", "min", "max", "abs", "abs_diff",
    "average", "logic", "shift", "compare", "select", "multiply", "divide",
    "accumulate", "read_accumulator",
    "permute", "interleave", "slide", "widen", "narrow", "broadcast", "compress", "reduce",
    "extract", "extract.search",
    "float.add", "float.multiply", "float.divide", "float.sqrt", "float.estimate", "float.round",
    "float.convert", "widen.float", "narrow.float",
    "scalar.load", "scalar.store", "scalar.integer", "scalar.multiply", "scalar.divide",
    "scalar.float", "scalar.branch", "scalar.call", "scalar.address", "scalar.loop",
    // clang-format on
});

}  // namespace slotbench::model
