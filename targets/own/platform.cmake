include("${CMAKE_CURRENT_LIST_DIR}/../armv7/platform.cmake")

# Highway would otherwise choose at run time, or build scalar code for a core without VFPv4.
string(APPEND CMAKE_CXX_FLAGS
       " ${own_flags} -DHWY_COMPILE_ONLY_STATIC -DHWY_BROKEN_ARM7_WITHOUT_VFP4=0")

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_source_compiles("int main() { delete new int; }" links_statically)
unset(CMAKE_REQUIRED_LINK_OPTIONS)

if(links_statically AND NOT own_dynamic)
  add_link_options(-static)
  return()
endif()

# QEMU finds the loader and the libraries through a link beside the runner.
if(NOT own_sysroot)
  set(own_sysroot "${CMAKE_SYSROOT}")
endif()
if(NOT own_sysroot)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS}")
  if(CMAKE_CXX_COMPILER_TARGET AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
    list(APPEND flags --target=${CMAKE_CXX_COMPILER_TARGET})
  endif()
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" ${flags} -print-file-name=libc.so.6
                  OUTPUT_VARIABLE libc OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT libc MATCHES "^(/.*)/lib(64)?/([^/]+/)?libc[.]so[.]6$")
    message(FATAL_ERROR "cannot find this target's libraries; give slotbench_add_target a SYSROOT")
  endif()
  set(own_sysroot "${CMAKE_MATCH_1}")
endif()
file(MAKE_DIRECTORY "${output_directory}")
file(CREATE_LINK "${own_sysroot}" "${output_directory}/sysroot" SYMBOLIC)
