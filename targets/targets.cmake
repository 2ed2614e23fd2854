# The targets that a suite is built for. A new one is a folder with a target.cmake, and a line below.

# slotbench_define_target(NAME
#   RUNNER name          the build of the runner that it uses (default: its own)
#   TOOLCHAIN file       for that build; without one, the runner is built in the current tree
#   PLATFORM file        a script that adds the target's part to slotbench_platform
#   VARIABLES k=v ...    for that script
#   LAUNCHER word ...    what goes before the runner on its command line
#   PROFILER word ...    the same for a second run, which profiles what a timed target measured
#   LEVEL name           the instruction set to ask the runner for
#   CODE name            what its profiles are of, as in a machine file
#   MACHINE name         the machine file that costs them by default
#   UNAVAILABLE reason   if what it needs is missing
#   TIMED                it measures time, so nothing may run beside it
#   OPTIONAL             it is built only for a suite that names it
#   DEFAULT)             it runs when no target is named
function(slotbench_define_target name)
  set(flags TIMED OPTIONAL DEFAULT)
  set(values RUNNER TOOLCHAIN PLATFORM LEVEL CODE MACHINE UNAVAILABLE)
  set(lists VARIABLES LAUNCHER PROFILER)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${flags}" "${values}" "${lists}")
  if(NOT arg_RUNNER)
    set(arg_RUNNER ${name})
  endif()
  foreach(key IN LISTS flags values lists)
    set_property(GLOBAL PROPERTY SLOTBENCH_${name}_${key} "${arg_${key}}")
  endforeach()
  set_property(GLOBAL APPEND PROPERTY SLOTBENCH_TARGETS ${name})
endfunction()

# Deferred to the first suite, when the plugins' targets exist.
function(slotbench_define_targets)
  get_property(defined GLOBAL PROPERTY SLOTBENCH_TARGETS SET)
  if(NOT defined)
    set(no_plugins "")
    if(NOT TARGET slotbench_pass AND NOT EXISTS "${SLOTBENCH_TOOLS_DIR}/profile-pass.so")
      set(no_plugins "slotbench was built without LLVM 19 and its headers")
    endif()
    foreach(folder host armv7 vliw)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}/target.cmake")
    endforeach()
  endif()
endfunction()
