// To list its kernels a runner declares them all, and an emulator takes a tenth of a second to
// start it. The list is the same on any machine, so the build asks once and keeps it in the suite.
#pragma once

#include "harness/cli/suite.h"

namespace slotbench::cli {

// Renews the answers that are missing or stale. A runner that fails leaves none.
void RecordCatalogues(const Suite& suite);

// What AskCatalogue would say. The record serves if it is no older than the runner and its
// emulator, and their files are still there. A runner with no emulator is asked whether it can run
// here.
Catalogue RecallCatalogue(const Suite& suite, const Target& target);

}  // namespace slotbench::cli
