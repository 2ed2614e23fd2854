// Grey baseline JPEG by libjpeg-turbo, for the runner that costs it and the study that scores it.
#pragma once

#include <slotbench/image.h>
#include <turbojpeg.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace slotbench::studies {

class JpegEncoder {
 public:
  // The bytes last until the next call. There are none if it failed.
  std::span<const uint8_t> Encode(ImageView<const uint8_t> image, int quality) {
    auto size = tjBufSize(image.width, image.height, TJSAMP_GRAY);
    bytes_.resize(size);
    uint8_t* start = bytes_.data();
    const int status =
        tjCompress2(handle_.get(), image.data, image.width, image.stride, image.height, TJPF_GRAY,
                    &start, &size, TJSAMP_GRAY, quality, TJFLAG_NOREALLOC | TJFLAG_FASTDCT);
    return {start, status == 0 ? size : 0};
  }

 private:
  std::unique_ptr<void, int (*)(tjhandle)> handle_{tjInitCompress(), tjDestroy};
  std::vector<uint8_t> bytes_;
};

}  // namespace slotbench::studies
