# The commands that apply the library to image files.

target_sources(slotbench_command PRIVATE arguments.cc)
