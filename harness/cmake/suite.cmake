# slotbench_add_suite, as docs/own-kernel.md describes it.

include_guard(GLOBAL)
include(ExternalProject)
include("${CMAKE_CURRENT_LIST_DIR}/runner.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../../targets/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../../targets/own/target.cmake")

option(SLOTBENCH_CROSS "Build suites for the targets that need a sub-build too" ON)
set(SLOTBENCH_EXTRA_TARGETS "" CACHE STRING "Further targets to build: aarch64, armv7-bare")

# Sets target_<KEY> to each fact that slotbench_define_target was given.
macro(slotbench_read_target name)
  get_property(keys GLOBAL PROPERTY SLOTBENCH_TARGET_KEYS)
  foreach(key IN LISTS keys)
    get_property(target_${key} GLOBAL PROPERTY SLOTBENCH_${name}_${key})
  endforeach()
  if(NOT suite_PEERS)
    set(target_PEERS_ROOT "")
  endif()
endmacro()

function(slotbench_add_host_runner suite)
  cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../..")
  slotbench_read_target(host)
  if(NOT TARGET slotbench_platform)
    slotbench_add_platform("${root}" "${target_PLATFORM}")
  endif()
  slotbench_add_runner(${suite}_host "${suite_DIRECTORY}/host")
  set_target_properties(${suite}_host PROPERTIES EXCLUDE_FROM_ALL ${suite_EXCLUDE_FROM_ALL})
  # Figures from unoptimised code would mean nothing, and no build type is CMake's default.
  foreach(optimised ${suite}_host slotbench_platform)
    target_compile_options(${optimised} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
  endforeach()
  slotbench_add_peers(${suite}_host)
endfunction()

function(slotbench_add_cross_runner suite runner)
  slotbench_read_target(${runner})
  get_target_property(highway_includes hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
  find_path(SLOTBENCH_HIGHWAY_HEADERS hwy/highway.h HINTS ${highway_includes} REQUIRED)

  # Highway may lie among the host's other headers, which a cross compiler must not see.
  set(work "${CMAKE_CURRENT_BINARY_DIR}/${suite}-builds")
  set(highway_headers "${work}/include")
  file(MAKE_DIRECTORY "${highway_headers}")
  file(CREATE_LINK "${SLOTBENCH_HIGHWAY_HEADERS}/hwy" "${highway_headers}/hwy" SYMBOLIC)

  set(platform "${target_PLATFORM}")
  set(output_directory "${suite_DIRECTORY}/${runner}")
  set(settings "")
  foreach(variable highway_headers platform output_directory SLOTBENCH_TOOLS_DIR SLOTBENCH_STRICT
          suite_SOURCES suite_INCLUDE_DIRECTORIES suite_DEFINITIONS suite_SUBDIRECTORIES
          suite_LIBRARIES suite_PEERS target_PEERS_ROOT)
    string(APPEND settings "set(${variable} [==[${${variable}}]==])\n")
  endforeach()
  file(CONFIGURE OUTPUT "${work}/${runner}.cmake" CONTENT "@settings@" @ONLY)
  list(TRANSFORM target_VARIABLES PREPEND -D)

  # The environment's flags are meant for the host.
  ExternalProject_Add(${suite}_${runner}
    SOURCE_DIR "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cross"
    PREFIX "${work}/steps"
    BINARY_DIR "${work}/${runner}"
    CONFIGURE_COMMAND "${CMAKE_COMMAND}" -E env --unset=CXXFLAGS --unset=LDFLAGS
      "${CMAKE_COMMAND}" -S <SOURCE_DIR> -B <BINARY_DIR> -G "${CMAKE_GENERATOR}"
      --toolchain "${target_TOOLCHAIN}" -DCMAKE_BUILD_TYPE=Release
      -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "-DSLOTBENCH_SETTINGS=${work}/${runner}.cmake"
      ${target_VARIABLES} --log-level=WARNING
    BUILD_COMMAND "${CMAKE_COMMAND}" --build <BINARY_DIR>
    INSTALL_COMMAND ""
    BUILD_ALWAYS ON
    CONFIGURE_HANDLED_BY_BUILD ON
    EXCLUDE_FROM_ALL ON)
  if(TARGET slotbench_pass)
    add_dependencies(${suite}_${runner} slotbench_pass)
  endif()
endfunction()

# The manifest's entry for the target that slotbench_read_target last read.
function(slotbench_describe_target name result)
  foreach(key LAUNCHER PROFILER NEEDS)
    list(TRANSFORM target_${key} REPLACE ".+" [["\0"]])
    list(JOIN target_${key} ", " target_${key})
  endforeach()
  string(TOLOWER "${target_TIMED}" timed)
  string(TOLOWER "${target_DEFAULT}" by_default)
  set(runner "${target_RUNNER}/runner")
  set(portable "")
  if(target_PORTABLE)
    set(portable "${runner}")
  endif()
  if(target_PEERS_ROOT)
    string(APPEND runner -with-peers)
  endif()
  string(CONFIGURE [=[
    {"name": "${name}", "runner": "${runner}", "portable": "${portable}",
     "launcher": [${target_LAUNCHER}], "profiler": [${target_PROFILER}],
     "needs": [${target_NEEDS}], "board": "${target_BOARD}",
     "level": "${target_LEVEL}", "code": "${target_CODE}", "machine": "${target_MACHINE}",
     "timed": ${timed}, "by_default": ${by_default}, "unavailable": "${target_UNAVAILABLE}"}]=]
    entry)
  set(${result} "${entry}" PARENT_SCOPE)
endfunction()

function(slotbench_add_suite name)
  set(paths SOURCES INCLUDE_DIRECTORIES SUBDIRECTORIES PEERS)
  cmake_parse_arguments(PARSE_ARGV 1 suite EXCLUDE_FROM_ALL DIRECTORY
                        "${paths};DEFINITIONS;LIBRARIES;TARGETS")
  if(suite_UNPARSED_ARGUMENTS OR NOT suite_SOURCES)
    message(FATAL_ERROR "usage: slotbench_add_suite(NAME SOURCES file... [options])")
  endif()
  list(APPEND suite_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(key IN LISTS paths)
    list(TRANSFORM suite_${key} PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  endforeach()
  if(NOT suite_DIRECTORY)
    set(suite_DIRECTORY ${name})
  endif()
  cmake_path(ABSOLUTE_PATH suite_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  slotbench_define_targets()
  get_property(known GLOBAL PROPERTY SLOTBENCH_TARGETS)
  set(named ${suite_TARGETS})
  if(NOT named)
    set(suite_TARGETS ${known})
  endif()
  set(entries "")
  set(runners "")
  foreach(target IN LISTS suite_TARGETS)
    if(NOT target IN_LIST known)
      message(FATAL_ERROR "unknown target '${target}'; choose from ${known}")
    endif()
    slotbench_read_target(${target})
    if((target_TOOLCHAIN AND NOT SLOTBENCH_CROSS) OR (target_OPTIONAL AND NOT named))
      continue()
    elseif(target_EXTRA AND NOT named AND NOT target IN_LIST SLOTBENCH_EXTRA_TARGETS)
      set(target_UNAVAILABLE
          "it is built only when named to ./run, or with -DSLOTBENCH_EXTRA_TARGETS=${target}")
    elseif(target_UNAVAILABLE)
      message(WARNING "${name} is not built for ${target}: ${target_UNAVAILABLE}")
    elseif(NOT TARGET ${name}_${target_RUNNER})
      if(target_RUNNER STREQUAL "host")
        slotbench_add_host_runner(${name})
      else()
        slotbench_add_cross_runner(${name} ${target_RUNNER})
      endif()
      list(APPEND runners ${name}_${target_RUNNER})
    endif()
    slotbench_describe_target(${target} entry)
    list(APPEND entries "${entry}")
  endforeach()

  list(JOIN entries ",\n" entries)
  set(template "${CMAKE_CURRENT_BINARY_DIR}/${name}-builds/manifest.json.in")
  file(WRITE "${template}"
       "{\"name\": \"${name}\", \"commit\": \"@commit@\", \"targets\": [\n${entries}\n]}\n")
  if(NOT suite_EXCLUDE_FROM_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all}
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${CMAKE_CURRENT_SOURCE_DIR}" "-DTEMPLATE=${template}"
            "-DMANIFEST=${suite_DIRECTORY}/manifest.json"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_manifest.cmake"
    COMMAND slotbench::command record-catalogues --suite "${suite_DIRECTORY}"
    VERBATIM)
  if(runners)
    add_dependencies(${name} ${runners})
  endif()
endfunction()
