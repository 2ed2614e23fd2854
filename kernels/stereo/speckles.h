#pragma once

#include <slotbench/image.h>
#include <slotbench/scratch.h>

#include <cstdint>

namespace slotbench {

struct SpeckleRule {
  int size;   // Patches of up to this many pixels are dropped.
  int range;  // Neighbours that differ by up to this are of one patch.
  int16_t invalid;

  bool applies() const { return size > 0 && range >= 0; }
};

// Makes room for RemoveSpeckles, which then cannot fail. False if memory ran out.
bool ReserveForSpeckles(ImageView<const int16_t> disparity, SpeckleRule rule, Scratch& scratch);

void RemoveSpeckles(ImageView<int16_t> disparity, SpeckleRule rule, Scratch& scratch);

}  // namespace slotbench
