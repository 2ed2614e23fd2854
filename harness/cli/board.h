// Boards with no operating system: their files, and the images that run on them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/cli/suite.h"
#include "targets/bare/image.h"

namespace slotbench::cli {

struct Board {
  std::string name;
  uint32_t address = 0;           // Where an image is loaded and entered.
  std::vector<std::string> qemu;  // The options that emulate it; none for a real board.
  bare::Header header{};
};

// A file, or a shipped one's name. A mistake in it is a MachineError that names its line.
Board ReadBoard(const std::string& name);

// The bytes of a target's runner, which are the same for every board.
std::string BareRunner(const Target& target);

// With no `request`, the image asks for one through semihosting.
std::string MakeImage(const Target& target, const Board& board, std::string_view request);

Launch OnEmulatedBoard(Board board);

// Throws a UsageError if the suite has none.
Target& BareTarget(Suite& suite);

// Makes the bare-metal target run on the board under QEMU, and names it if no target is named.
void MoveToBoard(const std::string& name, Suite& suite, std::vector<std::string>& named_targets);

}  // namespace slotbench::cli
