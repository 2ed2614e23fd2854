#!/usr/bin/env bash
# Packs a build, then follows the example's README against the unpacked archive alone.
# Usage: package_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
source_dir=$1
build_dir=$2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# A prefix that has moved, and has a space in its name, must still work.
(cd "$work" && cpack --config "$build_dir/CPackConfig.cmake" >/dev/null && tar -xf slotbench-*.tar.gz)
export PREFIX="$work/the prefix"
mv "$work"/slotbench-*/ "$PREFIX"

# code_block LANGUAGE FILE
code_block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"; }

expect_exact_rows() {
  for target in host armv7 ev6x; do
    grep -E "^$target +tuned +[A-Z0-9_]+ +yes " "$1"
  done
}

"$PREFIX/bin/slotbench" run --kernel halfsample --size 64x8 >"$work/builtin.txt"
expect_exact_rows "$work/builtin.txt"

mkdir "$work/example"
cp "$source_dir"/examples/own_kernel/*.* "$work/example"
cd "$work/example"
# A target of the project's own, whose toolchain file has no flags and links dynamically.
cat >sdk.cmake <<'END'
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET arm-linux-gnueabihf)
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
END
sed -i '/^slotbench_add_suite/i slotbench_add_target(camera ARCHITECTURE armv7 TOOLCHAIN sdk.cmake\
  FLAGS -mcpu=cortex-a7 -mfpu=neon-vfpv4 QEMU_CPU cortex-a7 MACHINE cortex-a7 DYNAMIC)' CMakeLists.txt
code_block sh README.md >steps.sh
bash -e steps.sh | tee output.txt
expect_exact_rows output.txt
grep -E '^camera +tuned +NEON +yes .* cortex-a7: ' output.txt
grep '^Passed' output.txt
grep '100% tests passed' output.txt

# A user of the library alone needs only C++17, and sees no Highway.
mkdir "$work/library"
cd "$work/library"
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(slotbench REQUIRED)
add_executable(user user.cc)
target_link_libraries(user PRIVATE slotbench::kernels slotbench::threads)

find_path(OPENCV opencv2/calib3d.hpp PATH_SUFFIXES opencv4)
if(OPENCV)
  add_executable(swap swap.cc)
  target_include_directories(swap SYSTEM PRIVATE "${OPENCV}")
  target_link_libraries(swap PRIVATE slotbench::kernels opencv_calib3d opencv_core)
endif()
END
code_block cpp "$source_dir/docs/library.md" >user.cc
code_block cpp "$source_dir/docs/stereo.md" >swap.cc
cat >>swap.cc <<'END'
int main() {
  cv::Mat scene(60, 307, CV_8U);
  cv::randu(scene, 0, 256);
  const cv::Mat found = Disparities(scene.colRange(0, 300), scene.colRange(7, 307));
  return (found.at<int16_t>(30, 200) + 8) / 16 == 7 ? 0 : 1;
}
END
cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX" >/dev/null
cmake --build build
build/user
[[ ! -e build/swap ]] || build/swap
