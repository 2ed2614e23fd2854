# shellcheck shell=bash
# Installs Debian packages that are missing, or on another system names what is missing.

# Each entry is "Debian package|a command or header that shows it is there elsewhere".
build_needs=(
  'cmake|cmake' 'ninja-build|ninja' 'make|make' 'pkg-config|pkg-config' 'git|git' 'g++|c++'
  'clang-19|clang++-19' 'lld-19|ld.lld-19' 'llvm-19-dev|llvm-config-19'
  'libstdc++-12-dev-armhf-cross|/usr/arm-linux-gnueabihf' 'qemu-user|qemu-arm'
  'libbenchmark-dev|benchmark/benchmark.h' 'doctest-dev|doctest/doctest.h'
  'libcli11-dev|CLI/CLI.hpp' 'libfmt-dev|fmt/core.h' 'nlohmann-json3-dev|nlohmann/json.hpp'
  'libtomlplusplus-dev|toml++/toml.h' 'libmagick++-6.q16-dev|ImageMagick-6/Magick++.h'
  'libpng-dev|png.h' 'libjs-chart.js|/usr/share/javascript/chart.js'
  'libopencv-calib3d-dev|opencv4/opencv2/calib3d.hpp' 'libyuv-dev|libyuv/scale.h'
  'libturbojpeg0-dev|turbojpeg.h'
)

aarch64_needs=('libstdc++-12-dev-arm64-cross|/usr/aarch64-linux-gnu')
bare_needs=('qemu-system-arm|qemu-system-arm')
device_needs=('openssh-client|ssh')
test_needs=('chromium-headless-shell|chromium-headless-shell' 'chromium-sandbox|chromium-headless-shell'
  'dropbear-bin|dropbear' 'busybox|busybox' 'libnss-wrapper|/usr/lib64/libnss_wrapper.so')

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_present() {
  local package=${1%%|*} sign=${1#*|}
  if has_apt; then
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]]
  else
    command -v "$sign" >/dev/null || [[ -e $sign || -e /usr/include/$sign || -e /usr/local/include/$sign ]]
  fi
}

# install_missing ENTRY...
install_missing() {
  local entry missing=()
  for entry in "$@"; do
    is_present "$entry" || missing+=("$entry")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! has_apt; then
    echo "These were not found. Install your system's packages for them; Debian's names follow." >&2
    for entry in "${missing[@]}"; do
      printf '  %s (%s)\n' "${entry#*|}" "${entry%%|*}" >&2
    done
    echo "Trying the build anyway: a target or peer that lacks something is left out." >&2
    return 0
  fi

  local packages=("${missing[@]%%|*}") as_root=()
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${packages[*]}" >&2
  if ! { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --yes --no-install-recommends "${packages[@]}"; } >/dev/null; then
    echo "That failed. As root, run: apt-get install ${packages[*]}" >&2
    return 3
  fi
}

# install_needs [aarch64] [armv7-bare] [device] [test]: those of the build, and of each word.
install_needs() {
  local word needs=("${build_needs[@]}")
  for word in "$@"; do
    case $word in
      aarch64) needs+=("${aarch64_needs[@]}") ;;
      armv7-bare) needs+=("${bare_needs[@]}") ;;
      device) needs+=("${device_needs[@]}") ;;
      test) needs+=("${test_needs[@]}") ;;
    esac
  done
  install_missing "${needs[@]}"
}
