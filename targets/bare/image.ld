/* The runner, as image.h lays it out. Zeroed data is part of the file, so that a request can be
   appended to it. */

ENTRY(slotbench_header)
EXTERN(slotbench_header)

SECTIONS {
  . = 0xE0000000;
  .text : { KEEP(*(.text.start)) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.* .ARM.extab*) }
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; }
  .init_array : {
    slotbench_constructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    slotbench_constructors_end = .;
  }
  .got : { *(.got*) }
  .data : ALIGN(4096) {
    slotbench_data = .;
    *(.data .data.* .bss .bss.* COMMON)
    . = ALIGN(8);
    LONG(0) LONG(0)
    slotbench_request = .;
  }
  /DISCARD/ : { *(.fini_array*) }
}
