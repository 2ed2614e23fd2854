// What the command asks of a runner, on its standard input: one "key value" line each.
//
//   command ready|list|run|check
//   level avx2                  an instruction set, where the target has several
//   kernel NAME
//   variant NAME                for each variant to measure or check
//   force                       even those that are too slow
//   set VALUE NAME              for each parameter
//   size WIDTH HEIGHT
//   frame                       followed by WIDTH * HEIGHT bytes; left first, then right
//   layout unaligned|power-of-two
//   cold                        empty the caches before each timed call
//   samples COUNT               the most to take of each variant, where time is measured
//   seeds FIRST COUNT           the cases to check
//   note JSON                   to be sent back, so that a log says what it is of
//   end                         or "next", if another request follows; it keeps the size and frames
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "harness/api/workspace.h"

namespace slotbench {

struct Request {
  std::string command;
  std::string level;
  std::string kernel;
  std::vector<std::string> variants;
  bool force = false;
  int samples = 25;
  RowLayout layout = RowLayout::kAligned;
  bool cold = false;
  std::vector<Setting> settings;
  int width = 0;
  int height = 0;
  std::vector<std::vector<uint8_t>> frames;
  uint64_t first_seed = 0;
  uint64_t seed_count = 0;
  std::vector<std::string> notes;
  bool last = false;
};

Request ReadRequest(std::FILE* from, Request previous);

}  // namespace slotbench
