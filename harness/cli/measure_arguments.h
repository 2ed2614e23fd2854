// The options that choose what is measured, and where.
#pragma once

#include "harness/cli/arguments.h"
#include "harness/cli/measurement.h"

namespace slotbench::cli {

void AddSuite(CLI::App& command, std::filesystem::path& suite);
void AddKernels(CLI::App& command, Selection& selection);
void AddTargets(CLI::App& command, Selection& selection);
CLI::Option* AddBoard(CLI::App& command, Selection& selection);
void AddDevice(CLI::App& command, Selection& selection);
void AddSelection(CLI::App& command, Selection& selection);
void AddFrameFiles(CLI::App& command, FrameFiles& files);
void AddMachines(CLI::App& command, MeasureOptions& options);
void AddPower(CLI::App& command, std::optional<double>& watts);

// The selection, targets, frames, machines and schedule.
void AddMeasure(CLI::App& command, MeasureOptions& options);

}  // namespace slotbench::cli
