# The targets that a suite is built for. A new one is a folder with a target.cmake, and a line below.

# slotbench_define_target(NAME
#   RUNNER name          the build of the runner that it uses (default: its own)
#   TOOLCHAIN file       for that build; without one, the runner is built in the current tree
#   PLATFORM file        a script that adds the target's part to slotbench_platform
#   VARIABLES k=v ...    for that script
#   LAUNCHER word ...    what goes before the runner on its command line
#   PROFILER word ...    the same for a run that yields profiles
#   NEEDS file ...       what the launcher may load for the runner, which `list` looks for
#   PORTABLE             its runner can be sent to a device
#   PEERS_ROOT folder    where its peers are, for a second runner that is linked to them
#   BOARD name           its runner has no operating system; the board that QEMU runs it on
#   LEVEL name           the instruction set to ask the runner for
#   CODE name            what its profiles are of, as in a machine file
#   MACHINE name         the machine file that costs them by default
#   UNAVAILABLE reason   if what it needs is missing
#   TIMED                it measures time, so nothing may run beside it
#   OPTIONAL             it is built only for a suite that names it
#   EXTRA                the same, or if SLOTBENCH_EXTRA_TARGETS does; else it is listed as unavailable
#   DEFAULT)             it runs when no target is named
function(slotbench_define_target name)
  set(flags PORTABLE TIMED OPTIONAL EXTRA DEFAULT)
  set(values RUNNER TOOLCHAIN PLATFORM PEERS_ROOT BOARD LEVEL CODE MACHINE UNAVAILABLE)
  set(lists VARIABLES LAUNCHER PROFILER NEEDS)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${flags}" "${values}" "${lists}")
  if(NOT arg_RUNNER)
    set(arg_RUNNER ${name})
  endif()
  foreach(key IN LISTS flags values lists)
    set_property(GLOBAL PROPERTY SLOTBENCH_${name}_${key} "${arg_${key}}")
  endforeach()
  set_property(GLOBAL PROPERTY SLOTBENCH_TARGET_KEYS ${flags} ${values} ${lists})
  set_property(GLOBAL APPEND PROPERTY SLOTBENCH_TARGETS ${name})
endfunction()

# Sets `no_plugins` to why nothing can be profiled, and otherwise clears it.
macro(slotbench_check_plugins)
  set(no_plugins "")
  if(NOT TARGET slotbench_pass AND NOT EXISTS "${SLOTBENCH_TOOLS_DIR}/profile-pass.so")
    set(no_plugins "slotbench was built without LLVM 19 and its headers")
  endif()
endmacro()

# Sets `unavailable` to why `qemu` cannot profile a target, and otherwise clears it.
function(slotbench_check_qemu qemu)
  execute_process(COMMAND ${qemu} -h OUTPUT_VARIABLE options ERROR_QUIET)
  slotbench_check_plugins()
  set(unavailable "${no_plugins}")
  if(NOT options)
    set(unavailable "it needs ${qemu}")
  elseif(NOT options MATCHES "-plugin")
    set(unavailable "this ${qemu} has no plugins, as static builds do not")
  endif()
  set(unavailable "${unavailable}" PARENT_SCOPE)
endfunction()

# The same, or to why clang cannot build for the target. The optional last argument is a triple
# whose libstdc++ must be installed.
function(slotbench_check_arm_tools qemu)
  find_program(SLOTBENCH_CLANG clang++-19)
  find_program(SLOTBENCH_LLD ld.lld-19)
  slotbench_check_qemu(${qemu})
  if(NOT SLOTBENCH_CLANG OR NOT SLOTBENCH_LLD)
    set(unavailable "it needs clang++-19 and ld.lld-19")
  elseif(ARGN)
    execute_process(COMMAND "${SLOTBENCH_CLANG}" --target=${ARGN} -print-file-name=libstdc++.a
                    OUTPUT_VARIABLE library)
    if(NOT library MATCHES "${ARGN}")
      set(unavailable "it needs libstdc++ for ${ARGN}")
    endif()
  endif()
  set(unavailable "${unavailable}" PARENT_SCOPE)
endfunction()

# Deferred to the first suite, when the plugins' targets exist.
function(slotbench_define_targets)
  get_property(defined GLOBAL PROPERTY SLOTBENCH_TARGETS SET)
  if(NOT defined)
    slotbench_check_plugins()
    set(plugin -plugin "{tools}/qemu-plugin.so")
    foreach(folder host armv7 bare aarch64 vliw)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}/target.cmake")
    endforeach()
  endif()
endfunction()
