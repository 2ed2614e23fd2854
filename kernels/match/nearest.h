#pragma once

#include <slotbench/match.h>

namespace slotbench::match {

// Does the work of HammingMatcher::FindNearestTwo, for valid views of equal width, neither empty.
Status FindNearestTwo(DescriptorRows query, DescriptorRows train, std::vector<NearestTwo>& nearest,
                      const Parallel& parallel, Scratch& scratch);

}  // namespace slotbench::match
