// The stream around the codes: a count, the sizes of the parts, the parts and a check.

#include <slotbench/coding.h>

#include <optional>

#include "kernels/coding/check.h"
#include "kernels/coding/parts.h"
#include "kernels/scratch_layout.h"
#include "kernels/validate.h"

namespace slotbench {
namespace coding {
namespace {

constexpr Status kNoMemory = Status::Error("there is not enough memory to code the descriptors");
constexpr Status kMalformed = Status::Error("the stream is damaged: it does not fit its own count");

// Parts cost about seven bytes, which only a long stream can spare.
constexpr size_t PartsFor(size_t plain_bytes) { return plain_bytes < 2048 ? 1 : kManyParts; }

// Seven bits a byte, the lowest first. The top bit says that more follow.
void AppendNumber(size_t number, std::vector<uint8_t>& stream) {
  for (; number >= 0x80; number >>= 7) stream.push_back(static_cast<uint8_t>(number | 0x80));
  stream.push_back(static_cast<uint8_t>(number));
}

// No number of a stream needs over four bytes.
std::optional<size_t> TakeNumber(Bytes& bytes) {
  size_t number = 0;
  for (size_t i = 0; i < std::min<size_t>(bytes.size(), 4); ++i) {
    number |= size_t{bytes[i] & 0x7FU} << (7 * i);
    if (bytes[i] >= 0x80) continue;
    bytes = bytes.subspan(i + 1);
    return number;
  }
  return std::nullopt;
}

// Whether a part's codes end in its last byte, with only zeros after them.
bool EndsAt(Bytes bytes, size_t position, size_t end) {
  if (DivideRoundingUp<size_t>(position, 8) != end) return false;
  return position % 8 == 0 || (bytes[end - 1] & 0xFF >> position % 8) == 0;
}

}  // namespace
}  // namespace coding

class DescriptorCoder::State {
 public:
  explicit State(const CodingModel& model)
      : status_(ValidateCodingModel(model)),
        bits_(static_cast<int>(model.order.size())),
        check_(model) {
    if (status_.ok()) encoding_ = coding::MakeEncodingBook(model);
  }

  Status status() const { return status_; }
  int width() const { return static_cast<int>(encoding_.tables.size()); }

  Status Encode(DescriptorRows descriptors, std::vector<uint8_t>& stream) {
    if (const Status status = Validate(descriptors); !status.ok()) return status;
    const size_t count = descriptors.height;
    const size_t plain_bytes = count * width();
    const size_t parts = coding::PartsFor(plain_bytes);
    const size_t room = (count / parts + 1) * width() * coding::kLongestCode / 8 + coding::kOverrun;
    uint8_t* planes = Reserve(parts * room);
    if (planes == nullptr) return coding::kNoMemory;
    uint8_t* codes = planes + coding::PlaneBytes(width());

    std::array<coding::BitWriter, coding::kManyParts> writers;
    for (size_t i = 0; i < parts; ++i) writers[i] = coding::BitWriter(codes + i * room);
    coding::EncodeParts(encoding_, descriptors, planes, {writers.data(), parts});
    const auto part = [&](size_t i) { return coding::Bytes(codes + i * room, writers[i].end()); };

    stream.clear();
    coding::AppendNumber(2 * count, stream);
    const size_t header = stream.size();
    for (size_t i = 0; i + 1 < parts; ++i) coding::AppendNumber(part(i).size(), stream);
    for (size_t i = 0; i < parts; ++i) stream.insert(stream.end(), part(i).begin(), part(i).end());
    if (stream.size() - header > plain_bytes) {
      // Descriptors that the model does not suit go as they are.
      stream[0] |= 1;
      stream.resize(header + plain_bytes);
      for (int y = 0; y < descriptors.height; ++y) {
        std::copy_n(descriptors.Row(y), width(), &stream[header + y * width()]);
      }
    }
    check_.Append(stream);
    return {};
  }

  Status Decode(coding::Bytes stream, std::vector<uint8_t>& descriptors) {
    if (!status_.ok()) return status_;
    std::optional<coding::Bytes> body = check_.Strip(stream);
    if (!body) return Status::Error("the stream is damaged, or was made with another model");
    const std::optional<size_t> header = coding::TakeNumber(*body);
    if (!header || *header / 2 > kMaxCodedDescriptors) return coding::kMalformed;
    const int count = static_cast<int>(*header / 2);
    const size_t plain_bytes = *header / 2 * width();
    // A code has at least one bit, so a false count cannot claim much memory.
    if (body->size() > plain_bytes || 8 * body->size() < plain_bytes) return coding::kMalformed;

    if (*header % 2 == 1) {
      if (body->size() != plain_bytes || HasSpareBits({body->data(), width(), count, width()})) {
        return coding::kMalformed;
      }
      descriptors.assign(body->begin(), body->end());
      return {};
    }
    decoded_.resize(plain_bytes);
    const Status status = DecodeCodes(*body, {decoded_.data(), width(), count, width()});
    if (status.ok()) descriptors = decoded_;
    return status;
  }

 private:
  Status Validate(DescriptorRows descriptors) const {
    const Status status = FirstError({status_, ValidateViews(descriptors)});
    if (!status.ok() || descriptors.height == 0) return status;
    if (descriptors.height > kMaxCodedDescriptors) {
      return Status::Error("a stream holds at most 4,194,304 descriptors");
    }
    if (descriptors.width != width() || HasSpareBits(descriptors)) {
      return Status::Error("the descriptors must have the model's length, with spare bits of zero");
    }
    return {};
  }

  bool HasSpareBits(DescriptorRows descriptors) const {
    if (bits_ % 8 == 0) return false;
    int any = 0;
    for (int y = 0; y < descriptors.height; ++y) any |= descriptors.At(bits_ / 8, y);
    return any >> bits_ % 8 != 0;
  }

  // Memory for the planes and then the codes, or null.
  uint8_t* Reserve(size_t code_bytes) {
    return reinterpret_cast<uint8_t*>(scratch_.Reserve(coding::PlaneBytes(width()) + code_bytes));
  }

  Status DecodeCodes(coding::Bytes body, ImageView<uint8_t> descriptors) {
    const size_t parts = coding::PartsFor(decoded_.size());
    std::array<size_t, coding::kManyParts> ends{};
    std::array<size_t, coding::kManyParts> positions{};
    size_t start = 0;
    for (size_t i = 0; i + 1 < parts; ++i) {
      const std::optional<size_t> size = coding::TakeNumber(body);
      if (!size) return coding::kMalformed;
      ends[i] = start += *size;
      positions[i + 1] = 8 * start;
    }
    if (start > body.size()) return coding::kMalformed;
    ends[parts - 1] = body.size();

    uint8_t* planes = Reserve(body.size() + coding::kOverrun);
    if (planes == nullptr) return coding::kNoMemory;
    uint8_t* codes = planes + coding::PlaneBytes(width());
    std::fill_n(std::ranges::copy(body, codes).out, coding::kOverrun, 0);
    // A camera never needs these tables, which are the larger.
    if (decoding_.tables.empty()) decoding_ = coding::MakeDecodingBook(encoding_);
    if (!coding::DecodeParts(decoding_, codes, body.size(), {positions.data(), parts}, planes,
                             descriptors)) {
      return coding::kMalformed;
    }
    for (size_t i = 0; i < parts; ++i) {
      if (!coding::EndsAt(body, positions[i], ends[i])) return coding::kMalformed;
    }
    return {};
  }

  Status status_;
  int bits_;
  coding::Check check_;
  coding::Codebook<coding::EncodingTable> encoding_;
  coding::Codebook<coding::DecodingTable> decoding_;
  Scratch scratch_;
  std::vector<uint8_t> decoded_;  // Apart from the caller's, which a refusal must leave alone.
};

DescriptorCoder::DescriptorCoder(const CodingModel& model)
    : state_(std::make_unique<State>(model)) {}
DescriptorCoder::DescriptorCoder(DescriptorCoder&&) noexcept = default;
DescriptorCoder& DescriptorCoder::operator=(DescriptorCoder&&) noexcept = default;
DescriptorCoder::~DescriptorCoder() = default;

Status DescriptorCoder::Encode(DescriptorRows descriptors, std::vector<uint8_t>& stream) {
  return state_->Encode(descriptors, stream);
}

Status DescriptorCoder::Decode(const uint8_t* stream, size_t size,
                               std::vector<uint8_t>& descriptors) {
  if (stream == nullptr && size > 0) return Status::Error("the stream is null");
  return state_->Decode({stream, size}, descriptors);
}

Status DescriptorCoder::status() const { return state_->status(); }
int DescriptorCoder::descriptor_bytes() const { return state_->width(); }

}  // namespace slotbench
