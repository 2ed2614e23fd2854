#!/usr/bin/env bash
# Installs a build, then follows the example's README against the installation alone.
# Usage: package_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
source_dir=$1
build_dir=$2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# A prefix that has moved, and has a space in its name, must still work.
cmake --install "$build_dir" --prefix "$work/staged" >/dev/null
export PREFIX="$work/the prefix"
mv "$work/staged" "$PREFIX"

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
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```sh$/,/^```$/{/^```/!p}' README.md >steps.sh
bash -e steps.sh | tee output.txt
expect_exact_rows output.txt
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
target_link_libraries(user PRIVATE slotbench::kernels)
END
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```cpp$/,/^```$/{/^```/!p}' "$source_dir/docs/library.md" >user.cc
cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX" >/dev/null
cmake --build build
build/user
