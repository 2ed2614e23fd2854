# What `cmake --install` puts in a prefix, for find_package(slotbench).

include(CMakePackageConfigHelpers)

install(TARGETS slotbench_kernels EXPORT slotbench ARCHIVE DESTINATION lib)
set(SLOTBENCH_HAS_THREADS OFF)
if(TARGET slotbench_threads)
  set(SLOTBENCH_HAS_THREADS ON)
  install(TARGETS slotbench_threads EXPORT slotbench ARCHIVE DESTINATION lib)
endif()
install(DIRECTORY kernels/include/ DESTINATION include)
if(EXISTS "${SLOTBENCH_HIGHWAY_DIR}")
  install(DIRECTORY "${SLOTBENCH_HIGHWAY_DIR}" DESTINATION lib/slotbench USE_SOURCE_PERMISSIONS)
endif()

if(SLOTBENCH_HARNESS)
  install(TARGETS slotbench_command EXPORT slotbench RUNTIME DESTINATION bin)
  if(TARGET slotbench_pass)
    install(TARGETS slotbench_pass slotbench_qemu_plugin LIBRARY DESTINATION lib/slotbench)
  endif()
  set(suites builtin)
  if(TARGET slotbench_study)
    install(TARGETS slotbench_study RUNTIME DESTINATION bin)
    list(APPEND suites studies)
  endif()
  foreach(suite IN LISTS suites)
    install(DIRECTORY "${SLOTBENCH_TOOLS_DIR}/${suite}" DESTINATION lib/slotbench
            USE_SOURCE_PERMISSIONS PATTERN host EXCLUDE)
    install(TARGETS ${suite}_host RUNTIME DESTINATION lib/slotbench/${suite}/host)
    set_target_properties(${suite}_host PROPERTIES INSTALL_RPATH "$ORIGIN/../../highway/lib"
                                                   INSTALL_RPATH_USE_LINK_PATH ON)
  endforeach()
  install(DIRECTORY "${SLOTBENCH_TOOLS_DIR}/sysroots" DESTINATION lib/slotbench
          USE_SOURCE_PERMISSIONS OPTIONAL)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/share/slotbench/report" DESTINATION share/slotbench)
  install(DIRECTORY cycle_model/machines targets/bare/boards DESTINATION share/slotbench)

  # Each suite compiles the runner, and perhaps the kernels, with every target's own compiler.
  install(DIRECTORY kernels targets toolchains DESTINATION share/slotbench/source
          REGEX "_(test|fuzz)[.][a-z]+$" EXCLUDE)
  install(DIRECTORY harness/api harness/cmake harness/runner
          DESTINATION share/slotbench/source/harness REGEX "_(test|fuzz)[.][a-z]+$" EXCLUDE)
  install(FILES cycle_model/profile.h DESTINATION share/slotbench/source/cycle_model)
endif()

install(EXPORT slotbench NAMESPACE slotbench:: FILE targets.cmake DESTINATION lib/cmake/slotbench)
configure_package_config_file(toolchains/slotbench-config.cmake.in slotbench-config.cmake
                              INSTALL_DESTINATION lib/cmake/slotbench)
write_basic_package_version_file(slotbench-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/slotbench-config.cmake"
              "${PROJECT_BINARY_DIR}/slotbench-config-version.cmake"
        DESTINATION lib/cmake/slotbench)

# `cpack` makes an archive that works wherever it is unpacked.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "slotbench-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)

if(SLOTBENCH_TESTS AND SLOTBENCH_CROSS)
  add_test(NAME package_test COMMAND "${CMAKE_CURRENT_LIST_DIR}/package_test.sh"
                                     "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
  # Never built: it puts the example in compile_commands.json, for the linter and for editors.
  add_library(slotbench_example OBJECT EXCLUDE_FROM_ALL
              examples/own_kernel/benchmarks.cc examples/own_kernel/blur.cc
              examples/own_kernel/sobel.cc)
  target_include_directories(slotbench_example PRIVATE examples/own_kernel)
  target_link_libraries(slotbench_example PRIVATE slotbench_platform)
endif()
