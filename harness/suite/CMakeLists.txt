# A project that fetches slotbench for its own kernels need not wait for these.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(on_request EXCLUDE_FROM_ALL)
endif()
slotbench_add_suite(builtin ${on_request}
  SOURCES stereo.cc matchers.cc resample.cc brisk.cc coding.cc copy.cc
  LIBRARIES slotbench_baselines
  PEERS peers.cmake
  DIRECTORY "${SLOTBENCH_TOOLS_DIR}/builtin")
