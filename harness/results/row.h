// A result file as it is read back. docs/results.md describes the fields.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "harness/cli/runner_session.h"

namespace slotbench::results {

struct Timing {
  double cycles = 0;
  std::string source;  // "measured" or "calibrated".
  std::optional<double> nanoseconds;
  double spread = 0;
  int samples = 0;
  bool clock_moved = false;
  std::string cpu;
};

struct Counts {
  std::string machine_hash;
  double instructions = 0;
  std::map<std::string, double> ops;
  double formula = 0;
  double bound = 0;
  std::optional<double> cycles;  // Modelled.
  std::optional<double> hertz;   // The machine file's.
  std::optional<double> memory_bytes;
  std::string bottleneck;
  std::map<std::string, double> slots;
  std::vector<std::string> loops;
};

struct Row {
  std::string kernel;
  std::string variant;
  std::string target;
  std::string machine;
  std::string schedule;
  std::string isa;  // Empty for a peer.
  cli::CaseInfo case_info;
  std::optional<bool> exact;
  std::string error;
  std::string not_applicable;
  std::optional<Timing> timing;
  std::optional<Counts> counts;

  bool is_peer() const { return isa.empty(); }
  bool has_figures() const { return timing || counts; }

  // The figure of the table's `cycles` column, and where it comes from.
  std::optional<double> Cycles() const;
  std::string CyclesSource() const;

  // Such as "armv7 (cortex-a8)".
  std::string Place() const;

  // Whether both are of one job. A parameter that only one has, as when a kernel gains one, is
  // ignored.
  bool SameJob(const Row& other) const;
};

struct Results {
  std::string name;  // Of the file.
  std::string suite;
  std::string commit;
  std::string date;
  std::string cpu;
  std::string input;
  std::string input_hash;
  std::map<std::string, std::string> compilers;
  std::map<std::string, std::string> unavailable;
  std::vector<Row> rows;
  // The indices of the rows, by kernel, target and variant.
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<size_t>, std::less<>>
      by_name;

  // Those that have these three names in common with `row`.
  std::span<const size_t> Namesakes(const Row& row) const;
  // Those of its kernel and target.
  std::vector<const Row*> RunWith(const Row& row) const;
  const Row* FindSameJob(const Row& row) const;
};

class StoredFile;

// A damaged file, or one of a newer format, is a UsageError that names it.
Results ResultsOf(const StoredFile& file);
Results ParseResults(const std::string& json, const std::string& name);
Results ReadResults(const std::filesystem::path& file);

}  // namespace slotbench::results
