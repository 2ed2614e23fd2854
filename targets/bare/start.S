// From reset, or from a boot loader's "go", to C++. The image may lie at any multiple of a
// megabyte, so nothing here uses an absolute address until the MMU is on.

#define RAM_BYTES 8             // Its offset in the Header of image.h.
#define TABLE_BYTES 0x44000     // As in memory.cc.
#define FAULT_STACK_BYTES 0x4000

#define MODE_SUPERVISOR 0x13
#define MMU (1 << 0)
#define ALIGNMENT_CHECK (1 << 1)
#define DATA_CACHE (1 << 2)
#define PREDICTION (1 << 11)
#define INSTRUCTION_CACHE (1 << 12)
#define HIGH_VECTORS (1 << 13)
#define REMAPPING_AND_THUMB_VECTORS (7 << 28)

  .syntax unified
  .arm
  .section .text.start, "ax"

  .global slotbench_header
slotbench_header:
  b reset
  .word 128
  .space 120

vectors:
  .irp kind, 0, 1, 2, 3, 4, 5, 6, 7
  b fault\kind
  .endr

  .irp kind, 0, 1, 2, 3, 4, 5, 6, 7
fault\kind:
  mov r0, #\kind
  b fault
  .endr

// The stack may be what overflowed, so the report has one of its own.
fault:
  mov r1, lr
  mrs r2, spsr
  ldr r3, =slotbench_header
  ldr r4, [r3, #RAM_BYTES]
  add r3, r3, r4
  sub sp, r3, #TABLE_BYTES
  bl ReportFault

reset:
  cpsid if, #MODE_SUPERVISOR
  adr r10, slotbench_header

  // A boot loader leaves its own translation on, and perhaps this very image in the data cache.
  mrc p15, 0, r9, c1, c0, 0         // SCTLR
  bic r11, r9, #DATA_CACHE
  mcr p15, 0, r11, c1, c0, 0
  isb
  bl empty_data_caches
  bic r11, r11, #MMU | ALIGNMENT_CHECK
  bic r11, r11, #HIGH_VECTORS
  bic r11, r11, #REMAPPING_AND_THUMB_VECTORS
  mcr p15, 0, r11, c1, c0, 0
  isb

  mov r0, #0xF << 20
  mcr p15, 0, r0, c1, c0, 2         // CPACR: allow NEON,
  isb
  mov r0, #1 << 30
  vmsr fpexc, r0                    // and switch it on.
  mov r0, #0
  vmsr fpscr, r0

  ldr r0, [r10, #RAM_BYTES]
  add r0, r10, r0
  sub sp, r0, #TABLE_BYTES + FAULT_STACK_BYTES
  mov r0, r10
  bl PrepareBoard

  orr r0, r0, #1 << 3               // Table walks may use the outer cache.
  mcr p15, 0, r0, c2, c0, 0         // TTBR0
  mov r0, #1
  mcr p15, 0, r0, c3, c0, 0         // DACR: check permissions.
  mov r0, #0
  mcr p15, 0, r0, c2, c0, 2         // TTBCR
  mcr p15, 0, r0, c8, c7, 0         // Invalidate the TLBs,
  mcr p15, 0, r0, c7, c5, 0         // the instruction cache
  mcr p15, 0, r0, c7, c5, 6         // and the branch predictor.
  ldr r0, =vectors
  mcr p15, 0, r0, c12, c0, 0        // VBAR
  dsb
  isb
  orr r11, r11, #MMU | DATA_CACHE
  orr r11, r11, #PREDICTION | INSTRUCTION_CACHE
  mcr p15, 0, r11, c1, c0, 0
  isb

  ldr r0, =slotbench_header
  sub r0, r0, r10
  add sp, sp, r0
  mov r0, r10
  ldr pc, =Boot

// Invalidates every level by set and way. If r9 says that the cache was on, it is written back
// first; after a reset it holds rubbish, which must not be. Uses no stack.
empty_data_caches:
  mrc p15, 1, r8, c0, c0, 1         // CLIDR
  mov r7, #0                        // Twice the level.
1:
  ubfx r0, r8, #24, #3
  cmp r7, r0, lsl #1
  bhs 5f
  add r0, r7, r7, lsr #1
  lsr r0, r8, r0
  tst r0, #6                        // Does this level hold data?
  beq 4f
  mcr p15, 2, r7, c0, c0, 0         // CSSELR
  isb
  mrc p15, 1, r1, c0, c0, 0         // CCSIDR
  and r2, r1, #7
  add r2, r2, #4                    // Where the set goes,
  ubfx r3, r1, #3, #10              // the last way,
  clz r4, r3                        // where the way goes,
  ubfx r5, r1, #13, #15             // and the last set.
2:
  mov r6, r3
3:
  orr r0, r7, r6, lsl r4
  orr r0, r0, r5, lsl r2
  tst r9, #DATA_CACHE
  mcrne p15, 0, r0, c7, c14, 2
  mcreq p15, 0, r0, c7, c6, 2
  subs r6, r6, #1
  bhs 3b
  subs r5, r5, #1
  bhs 2b
  dsb
4:
  add r7, r7, #2
  b 1b
5:
  bx lr
