// A database of images, queries, and which images answer which query.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/cli/grey_image.h"
#include "harness/studies/study.h"

namespace slotbench::studies {

// Decoded when it is wanted, so that a large set need not fit in memory.
struct Picture {
  std::string name;
  std::function<cli::GreyImage()> load;
};

// Numbers in the database, in order.
struct Answers {
  std::vector<size_t> relevant;  // Never empty.
  std::vector<size_t> ignored;   // Neither right nor wrong, such as the query itself.
};

struct RetrievalSet {
  std::string description;
  std::vector<Picture> database;
  std::vector<Picture> queries;
  std::vector<Answers> answers;  // For each query.
};

// From the options' folders, in any layout of docs/studies.md, or else generated.
RetrievalSet OpenRetrievalSet(const Options& options);

}  // namespace slotbench::studies
