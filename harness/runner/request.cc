#include "harness/runner/request.h"

#include <charconv>

namespace slotbench {
namespace {

std::string ReadLine(std::FILE* from) {
  std::string line;
  for (int c = std::getc(from); c != '\n'; c = std::getc(from)) {
    if (c == EOF) Fail("the request ended early; runners are started by the slotbench command");
    line += static_cast<char>(c);
  }
  return line;
}

std::string_view TakeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

template <typename T>
T TakeNumber(std::string_view& text) {
  const std::string_view word = TakeWord(text);
  T number{};
  if (std::from_chars(word.data(), word.data() + word.size(), number).ec != std::errc()) {
    Fail("the request has a bad number");
  }
  return number;
}

int TakeSide(std::string_view& text) {
  constexpr int kMaxSide = 16384;
  const int side = TakeNumber<int>(text);
  if (side < 0 || side > kMaxSide) Fail("the request has a bad size");
  return side;
}

std::vector<uint8_t> ReadFrame(std::FILE* from, int width, int height) {
  std::vector<uint8_t> pixels(static_cast<size_t>(width) * static_cast<size_t>(height));
  if (std::fread(pixels.data(), 1, pixels.size(), from) != pixels.size()) {
    Fail("the request ended within a frame");
  }
  return pixels;
}

}  // namespace

Request ReadRequest(std::FILE* from, Request previous) {
  Request request;
  request.width = previous.width;
  request.height = previous.height;
  request.frames = std::move(previous.frames);
  for (;;) {
    const std::string line = ReadLine(from);
    request.last = line == "end";
    if (request.last || line == "next") return request;
    std::string_view rest = line;
    const std::string_view key = TakeWord(rest);
    if (key == "command") {
      request.command = rest;
    } else if (key == "level") {
      request.level = rest;
    } else if (key == "kernel") {
      request.kernel = rest;
    } else if (key == "variant") {
      request.variants.emplace_back(rest);
    } else if (key == "force") {
      request.force = true;
    } else if (key == "set") {
      const int value = TakeNumber<int>(rest);
      request.settings.push_back({std::string(rest), value});
    } else if (key == "size") {
      request.width = TakeSide(rest);
      request.height = TakeSide(rest);
      request.frames.clear();
    } else if (key == "frame") {
      request.frames.push_back(ReadFrame(from, request.width, request.height));
    } else if (key == "layout") {
      request.layout = rest == "unaligned" ? RowLayout::kUnaligned : RowLayout::kPowerOfTwo;
    } else if (key == "cold") {
      request.cold = true;
    } else if (key == "samples") {
      request.samples = TakeNumber<int>(rest);
    } else if (key == "seeds") {
      request.first_seed = TakeNumber<uint64_t>(rest);
      request.seed_count = TakeNumber<uint64_t>(rest);
    } else if (key == "note") {
      request.notes.emplace_back(rest);
    } else {
      Fail("the runner does not understand the request; rebuild the suite with this slotbench");
    }
  }
}

}  // namespace slotbench
