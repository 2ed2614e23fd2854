set(SLOTBENCH_VECTOR_BITS "" CACHE STRING "Widths to build the VLIW model for beside 512: 128, 256, 1024")
find_program(SLOTBENCH_CLANG clang++-19)

set(unavailable "${no_plugins}")
if(NOT SLOTBENCH_CLANG)
  set(unavailable "it needs clang++-19")
endif()

set(build
  TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../../toolchains/vliw.cmake"
  PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake")
slotbench_define_target(ev6x DEFAULT ${build} UNAVAILABLE "${unavailable}"
  VARIABLES SLOTBENCH_VECTOR_BYTES=64 CODE vliw512 MACHINE ev6x)

# A suite has these only if it or SLOTBENCH_VECTOR_BITS asks for them.
foreach(bits 128 256 1024)
  math(EXPR bytes "${bits} / 8")
  set(optional OPTIONAL)
  if(bits IN_LIST SLOTBENCH_VECTOR_BITS)
    set(optional "")
  endif()
  slotbench_define_target(vliw${bits} ${optional} ${build} UNAVAILABLE "${unavailable}"
    VARIABLES SLOTBENCH_VECTOR_BYTES=${bytes} CODE vliw${bits})
endforeach()
