slotbench_add_suite(builtin
  SOURCES stereo.cc matchers.cc resample.cc brisk.cc copy.cc
  LIBRARIES slotbench_baselines
  PEERS peers.cmake
  DIRECTORY "${SLOTBENCH_TOOLS_DIR}/builtin")
