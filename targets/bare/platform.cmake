enable_language(ASM)
target_sources(slotbench_platform PRIVATE
  "${CMAKE_CURRENT_LIST_DIR}/../highway_runtime.cc"
  "${CMAKE_CURRENT_LIST_DIR}/../neon.cc"
  "${CMAKE_CURRENT_LIST_DIR}/boot.cc"
  "${CMAKE_CURRENT_LIST_DIR}/console.cc"
  "${CMAKE_CURRENT_LIST_DIR}/memory.cc"
  "${CMAKE_CURRENT_LIST_DIR}/pmu.cc"
  "${CMAKE_CURRENT_LIST_DIR}/start.S")
target_link_options(slotbench_platform INTERFACE "-T${CMAKE_CURRENT_LIST_DIR}/image.ld")
set_property(TARGET slotbench_platform PROPERTY
             INTERFACE_LINK_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/image.ld")

# A board is given the plain bytes. The ELF file stays, for `explain` and for looking up a fault.
function(slotbench_finish_platform)
  add_custom_command(TARGET runner POST_BUILD VERBATIM
    COMMAND "${CMAKE_OBJCOPY}" -O binary "$<TARGET_FILE:runner>" "$<TARGET_FILE:runner>.bin")
endfunction()
