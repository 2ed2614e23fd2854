// The thesis's table 5.1: whether coding descriptors costs less energy than it saves the radio.

#include <fmt/core.h>

#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/cli/text_table.h"
#include "harness/studies/bench.h"
#include "harness/studies/coding_gain.h"
#include "harness/studies/folders.h"
#include "harness/studies/pictures.h"
#include "harness/studies/retrieval.h"

namespace slotbench::studies {
namespace {

// Views of one object have neighbouring names, so the two halves show different things.
std::vector<Picture> PicturesToCode(const Options& options) {
  std::vector<Picture> pictures;
  if (options.data.empty()) {
    const cli::Size size = options.quick ? cli::Size{192, 144} : cli::Size{640, 480};
    for (int i = 0; i < (options.quick ? 4 : 24); ++i) {
      pictures.push_back({"a poster", [=] { return GeneratePoster(i, i % 4, size).image; }});
    }
    return pictures;
  }
  const std::vector<std::filesystem::path> files = ImagesIn(PartOf(options.data, "retrieval"));
  if (files.size() < 2) {
    throw cli::UsageError(fmt::format(
        "{} has one image; this study needs one to train on and another", options.data.string()));
  }
  const size_t used = std::min<size_t>(files.size(), options.quick ? 8 : 200);
  for (size_t i = 0; i < used; ++i) {
    const std::filesystem::path& file = files[i * files.size() / used];
    pictures.push_back({file.string(), [=] { return cli::ReadImage(file); }});
  }
  return pictures;
}

const ThesisCoding* ThesisAt(int bits) {
  const auto* found = std::ranges::find(kThesisCoding, bits, &ThesisCoding::bits);
  return found != kThesisCoding.end() ? found : nullptr;
}

struct CodedLength {
  int bits;
  double bits_saved;
  size_t fullest;  // The scored picture that has the most keypoints.
};

// Adds a row of savings, and writes the model.
CodedLength CodeAtLength(const std::vector<Picture>& pictures, const BriskOptions& brisk,
                         const std::filesystem::path& output, Table& savings) {
  const std::vector<Features> images = DescribeAll(pictures, brisk);
  const std::span scored = std::span(images).subspan(images.size() / 2);
  const Features training = Pooled(std::span(images).first(images.size() / 2));
  const Features all_scored = Pooled(scored);
  const auto percent = [&](double coded) { return 100 * (1 - coded / brisk.bits); };

  const CodingModel model = TrainOn(training, brisk.bits);
  const CodingModel first_order = TrainOn(training, brisk.bits, 1);
  const double coded = StreamBits(model, scored);
  const ThesisCoding* thesis = ThesisAt(brisk.bits);
  savings.rows.push_back({brisk.bits, percent(coded),
                          percent(EntropyBits(model, all_scored.descriptor_rows())),
                          percent(StreamBits(first_order, scored)),
                          percent(EntropyBits(first_order, all_scored.descriptor_rows())),
                          thesis != nullptr ? Cell(thesis->saved_percent) : Cell()});
  cli::WriteFile(output / fmt::format("coding-{}.model", brisk.bits), FormatCodingModel(model));
  const auto fullest =
      std::ranges::max_element(scored, {}, [](const Features& f) { return f.keypoints.size(); });
  return {brisk.bits, brisk.bits - coded, static_cast<size_t>(&*fullest - images.data())};
}

void AddCodingEnergy(const Options& options, const std::vector<CodedLength>& lengths,
                     const Picture& picture, int keep, Bench& bench, Findings& findings) {
  const cli::Frames frame{{picture.load()}, ""};
  std::vector<Experiment> experiments;
  experiments.reserve(lengths.size());
  for (const CodedLength& length : lengths) {
    experiments.push_back(
        {"descriptor_encode", {"tuned"}, {{"bits", length.bits}, {"keep", keep}}, &frame});
  }
  const std::vector<Costs> costs = bench.Run(experiments);

  Table table{"energy",
              "Time and estimated energy for each descriptor",
              {"bits", "coder", "cycles", "microseconds", "coding uJ", "radio saved uJ", "net uJ"},
              {{"bits", {"coding uJ", "radio saved uJ"}, "microjoules", {"coder"}, true, true}},
              bench.modelled()};
  int gains = 0;
  for (size_t i = 0; i < lengths.size(); ++i) {
    const cli::Record& row = costs[i].at("tuned");
    const double seconds = Seconds(row) / row.case_info.Units();
    const CodingEnergy energy =
        WeighCoding(seconds, bench.Watts(), lengths[i].bits_saved, options.radio_microjoules);
    table.rows.push_back({lengths[i].bits, "slotbench", CyclesPerUnit(row), 1e6 * seconds,
                          1e6 * energy.spent, 1e6 * energy.saved, 1e6 * energy.net()});
    gains += energy.net() > 0 ? 1 : 0;
  }
  for (const ThesisCoding& thesis : kThesisCoding) {
    const CodingEnergy energy{thesis.coding_millijoules / 1e3, thesis.radio_millijoules / 1e3};
    table.rows.push_back({thesis.bits, "the thesis", Cell(), 1e3 * thesis.milliseconds,
                          1e6 * energy.spent, 1e6 * energy.saved, 1e6 * energy.net()});
  }
  findings.tables.push_back(std::move(table));
  findings.context.push_back(fmt::format("{}, on {}; {} W, and {} uJ a bit", bench.Describe(),
                                         picture.name, bench.Watts(), options.radio_microjoules));
  findings.conclusions.push_back(fmt::format(
      "Coding costs less energy than it saves at {} of {} lengths; in the thesis, at none.", gains,
      lengths.size()));
}

}  // namespace

Findings StudyCoding(Session& session) {
  const Options& options = session.options;
  const BriskOptions longest = tools::ReadBriskOptions(options.brisk, 500);
  const std::vector<Picture> pictures = PicturesToCode(options);
  Bench bench(options, "armv7");

  Table savings{
      "savings",
      "The share of bits saved on images that were not trained on, in percent",
      {"bits", "stream", "entropy bound", "first-order stream", "first-order bound", "the thesis"},
      {{"bits", {"stream", "first-order stream", "the thesis"}, "% saved", {}, true}}};
  std::vector<CodedLength> lengths;
  for (BriskOptions brisk = longest; const int length : LengthsUpTo(options, longest.bits)) {
    brisk.bits = length;
    lengths.push_back(CodeAtLength(pictures, brisk, options.output, savings));
  }

  Findings findings;
  findings.context = {
      fmt::format("{} {}: the first {} train, and each of the rest is a stream", pictures.size(),
                  options.data.empty() ? "generated posters" : "images in " + options.data.string(),
                  pictures.size() / 2),
      DescribeSettings(longest)};
  findings.tables = {savings};
  findings.conclusions = {fmt::format("Coding saves {:.1f}% of {} bits.",
                                      100 * lengths.back().bits_saved / longest.bits,
                                      longest.bits)};
  AddCodingEnergy(options, lengths, pictures[lengths.back().fullest], longest.max_keypoints, bench,
                  findings);
  return findings;
}

}  // namespace slotbench::studies
