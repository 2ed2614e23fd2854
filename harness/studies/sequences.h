// Views of flat scenes, with the true maps between them.
#pragma once

#include <string>
#include <vector>

#include "harness/studies/retrieval_set.h"
#include "harness/tools/homography.h"

namespace slotbench::studies {

// Two pictures of a ViewSet, by number.
struct ViewPair {
  size_t from;
  size_t to;
  tools::Homography map;
};

struct ViewSet {
  std::vector<std::string> scenes;
  std::vector<Picture> pictures;
  std::vector<ViewPair> pairs;  // A scene's first view with each of its others.
};

// Scenes go to each in turn, and neither is empty.
struct Sequences {
  ViewSet training;
  ViewSet scored;
};

// From the options' folder, laid out like the Oxford affine sequences, or else generated.
Sequences OpenSequences(const Options& options);

}  // namespace slotbench::studies
