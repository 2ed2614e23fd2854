include("${CMAKE_CURRENT_LIST_DIR}/../armv7/platform.cmake")

# The static runner is for devices. The peers are shared libraries, so they get a runner of their
# own, which finds everything that it loads without help from QEMU's command line.
function(slotbench_finish_platform)
  target_link_options(runner PRIVATE -static)
  if(NOT target_PEERS_ROOT)
    return()
  endif()
  slotbench_add_runner(runner_with_peers "${output_directory}")
  set(CMAKE_FIND_ROOT_PATH "${target_PEERS_ROOT}")
  set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
  slotbench_add_peers(runner_with_peers)

  execute_process(
    COMMAND "${CMAKE_CXX_COMPILER}" --target=aarch64-linux-gnu -print-file-name=ld-linux-aarch64.so.1
    OUTPUT_VARIABLE loader OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET loader PARENT_PATH system_libraries)
  file(RELATIVE_PATH peers "${output_directory}" "${target_PEERS_ROOT}/usr/lib/aarch64-linux-gnu")
  set_target_properties(runner_with_peers PROPERTIES
    OUTPUT_NAME runner-with-peers
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/${peers};${system_libraries}")
  # Only the older kind of search path also serves the libraries' own dependencies.
  target_link_options(runner_with_peers PRIVATE
    "LINKER:--dynamic-linker=${loader},--disable-new-dtags")
endfunction()
