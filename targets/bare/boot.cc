// What start.S calls.

#include <slotbench/benchmark.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <span>
#include <utility>

#include "targets/bare/board.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the C++ ABI asks for it.
void* __dso_handle = nullptr;
// NOLINTEND(bugprone-reserved-identifier)

namespace slotbench::bare {

using Constructor = void (*)();
extern "C" const Constructor slotbench_constructors;
extern "C" const Constructor slotbench_constructors_end;

// C++ forbids calling main by its name.
int RunnerMain() asm("main");

// With the MMU off, at the address where the image was loaded.
extern "C" uint32_t PrepareBoard(const Header& loaded) {
  for (const RegisterWrite& write : std::span(loaded.writes).first(loaded.write_count)) {
    *At<volatile uint32_t>(write.address) = write.value;
    // A slow peripheral, such as a watchdog at 32 kHz, needs a millisecond before the next.
    for (int i = 0; i < 2'000'000; ++i) asm volatile("");
  }
  return BuildPageTables(loaded);
}

extern "C" void Boot(uint32_t load_address) {
  ProtectMemory(load_address);
  std::set_new_handler([] { Die("out of memory; see `megabytes` in the board's file"); });
  for (const Constructor construct :
       std::span(&slotbench_constructors, &slotbench_constructors_end)) {
    construct();
  }
  std::_Exit(RunnerMain());
}

// `vector` is the exception's place in the table.
extern "C" void ReportFault(uint32_t vector, uint32_t link, uint32_t saved_status) {
  constexpr std::array kNames{"reset",           "undefined instruction",
                              "supervisor call", "prefetch abort",
                              "data abort",      "trap",
                              "interrupt",       "fast interrupt"};
  constexpr uint32_t kPrefetchAbort = 3;
  constexpr uint32_t kDataAbort = 4;
  static bool reporting = false;
  if (std::exchange(reporting, true)) {
    for (;;) asm volatile("wfi");
  }
  const bool thumb = (saved_status & 1U << 5) != 0;
  const uint32_t pc = link - (vector == kDataAbort ? 8 : vector < kPrefetchAbort && thumb ? 2 : 4);
  uint32_t address = pc;
  if (vector == kDataAbort) asm volatile("mrc p15, 0, %0, c6, c0, 0" : "=r"(address));  // DFAR
  std::array<char, 96> message{};
  std::snprintf(message.data(), message.size(), "crashed (%s at address 0x%08x, pc 0x%08x)",
                kNames[vector], address, pc);
  Die(message.data());
}

}  // namespace slotbench::bare
