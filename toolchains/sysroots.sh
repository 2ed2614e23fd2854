# shellcheck shell=bash
# Unpacks Debian packages into private folders. It needs no root, and changes nothing on the system:
# installed, the bare-metal libraries would take 2.4 GB, and arm64's would replace the host's libc.

# Of the thirty builds in the bare-metal packages, the one for ARMv7-A with NEON.
multilib=thumb/v7-a+simd/hard

# download ARCHITECTURE PACKAGE...: into the current folder, from apt's own sources.
download() {
  local options=(-qq -o APT::Sandbox::User=root)
  if [[ $1 != "$(dpkg --print-architecture)" ]] || ! apt-cache show "${@:2}" &>/dev/null; then
    mkdir -p lists/partial
    options+=(-o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "Dir::State::Lists=$PWD/lists"
      -o Dir::State::Status=/dev/null -o "Dir::Cache=$PWD" -o Acquire::Languages=none)
    # A source that has nothing for this architecture does not matter.
    apt-get "${options[@]}" update 2>/dev/null || true
  fi
  apt-get "${options[@]}" download "${@:2}"
}

# unpack PACKAGE [TAR_ARGUMENT...]. Tar may stop early, and dpkg-deb then complains of the pipe.
unpack() {
  tar --extract --directory root "${@:2}" < <(dpkg-deb --fsys-tarfile "$1"_*.deb 2>/dev/null)
}

make_newlib() {
  local libraries=./usr/lib/arm-none-eabi/newlib/$multilib
  download "$(dpkg --print-architecture)" gcc-arm-none-eabi libnewlib-dev libnewlib-arm-none-eabi \
    libstdc++-arm-none-eabi-dev libstdc++-arm-none-eabi-newlib
  unpack libnewlib-dev ./usr/include
  unpack libstdc++-arm-none-eabi-dev ./usr/include
  unpack gcc-arm-none-eabi --wildcards "*/$multilib/libgcc.a"
  unpack libnewlib-arm-none-eabi --occurrence "$libraries"/lib{c,m,nosys}.a
  unpack libstdc++-arm-none-eabi-newlib --occurrence "$libraries/libstdc++.a"
}

# OpenCV and libyuv for arm64, and every library that they load.
make_arm64_peers() {
  local package packages=(libyuv-dev libyuv0 libjpeg62-turbo libtbb12 libblas3 liblapack3
    libgfortran5 zlib1g libglx0 libglvnd0 libx11-6 libxcb1 libxau6 libxdmcp6 libbsd0 libmd0
    libopencv-{core,imgproc,flann,features2d,calib3d}{-dev,406})
  download arm64 "${packages[@]}"
  for package in "${packages[@]}"; do
    unpack "$package" --exclude='*.a' --exclude=./usr/share
  done
  # One folder, so that one search path finds them all.
  find root/lib/aarch64-linux-gnu root/usr/lib/aarch64-linux-gnu/{blas,lapack} -name '*.so*' \
    -exec mv --target-directory root/usr/lib/aarch64-linux-gnu {} +
}

# libjpeg-turbo's archive, for the static runners of the energy study.
make_jpeg() {
  download "$1" libturbojpeg0-dev
  unpack libturbojpeg0-dev --wildcards '*/turbojpeg.h' '*/libturbojpeg.a'
}
make_armhf_jpeg() { make_jpeg armhf; }
make_arm64_jpeg() { make_jpeg arm64; }

# install_sysroot FOLDER: makes it whole or not at all, by the function that is named after it.
install_sysroot() {
  local name=${1##*/}
  [[ ! -d $1 ]] && has_apt || return 0
  echo "Unpacking Debian's packages for $name into $1." >&2
  rm -rf "$1.part"
  mkdir -p "$1.part/root"
  (cd "$1.part" && "make_${name//-/_}") >&2
  mv "$1.part/root" "$1"
  rm -rf "$1.part"
}
