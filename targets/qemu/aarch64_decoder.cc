#include "targets/qemu/aarch64_decoder.h"

#include <algorithm>
#include <regex>

namespace slotbench::qemu {
namespace aarch64 {
namespace {

constexpr model::ValueId kStackPointer = 31;
constexpr model::ValueId kFlags = 32;
constexpr model::ValueId kFirstVector = 64;

struct Operand {
  char kind;  // r, s, d or q.
  model::ValueId value;
  bool is_lane;
  bool in_address;
};

// `shape` is a vector register's arrangement, or else the letter of the register.
char KindOf(const std::string& shape) {
  if (shape == "w" || shape == "x") return 'r';
  if (shape == "q" || shape == "16b" || shape == "8h" || shape == "4s" || shape == "2d") return 'q';
  return shape == "b" || shape == "h" || shape == "s" ? 's' : 'd';
}

std::vector<Operand> OperandsIn(const std::string& text) {
  static const std::regex kRegister(R"(\b(?:([wxbhsdqv])(\d+)(?:\.(\d*[bhsdq]))?|w?sp)\b)");
  const size_t address = text.find(" [");
  std::vector<Operand> operands;
  for (std::sregex_iterator it(text.begin(), text.end(), kRegister), end; it != end; ++it) {
    const bool in_address = static_cast<size_t>(it->position()) > address;
    if (!(*it)[1].matched) {
      operands.push_back({'r', kStackPointer, false, in_address});
      continue;
    }
    const bool is_lane = it->length(3) == 1;
    const char kind = is_lane ? 'd' : KindOf(it->str((*it)[3].matched ? 3 : 1));
    const int number = std::stoi(it->str(2));
    operands.push_back({kind, kind == 'r' ? number : kFirstVector + number, is_lane, in_address});
  }
  return operands;
}

bool IsLoad(const std::string& mnemonic) { return mnemonic.starts_with("ld"); }
bool IsAccess(const std::string& mnemonic) {
  return IsLoad(mnemonic) || mnemonic.starts_with("st");
}

std::string VectorOperation(const std::string& mnemonic, const std::vector<Operand>& operands) {
  std::string kinds;
  for (const Operand& operand : operands) {
    if (!operand.in_address) kinds += operand.kind;
  }
  const std::string name = "simd." + mnemonic + ' ';
  if (!IsAccess(mnemonic)) return name + kinds;
  const bool to_all_lanes = mnemonic.size() == 4 && mnemonic[2] <= '4' && mnemonic[3] == 'r';
  if (to_all_lanes) return name + std::to_string(kinds.size()) + " all";
  return name + std::to_string(std::ssize(kinds) + std::ranges::count(kinds, 'q')) +
         (operands[0].is_lane ? " lane" : "");
}

std::string CoreOperation(const std::string& mnemonic) {
  static const std::regex kPair("(ld|st)n?p(sw)?");
  static const std::regex kBranch(R"(b(\..*)?|bl|bl?r|ret|[ct]bn?z|svc)");
  static const std::regex kMultiply("[su]?m(ul|add|sub|neg)[lh]?");
  if (std::regex_match(mnemonic, kPair)) return "core.multiple 2";
  if (IsLoad(mnemonic) || mnemonic.starts_with("prf")) return "core.load";
  if (IsAccess(mnemonic) || mnemonic == "dc") return "core.store";
  if (std::regex_match(mnemonic, kBranch)) return "core.branch";
  if (mnemonic.ends_with("div")) return "core.divide";
  return std::regex_match(mnemonic, kMultiply) ? "core.multiply" : "core.integer";
}

// As on 32 bits, a multiply's accumulator is forwarded, an address that steps is ready in time, and
// a branch issues beside the instruction that sets its flags.
void AddValues(const std::string& mnemonic, const std::vector<Operand>& operands, bool to_zero,
               model::Instruction& instruction) {
  static const std::regex kNoResult("st.*|f?c?cm[pn]e?|tst|[ct]bn?z|bl?r|ret|prf.*|msr|dc");
  static const std::regex kReadsResult(
      "movk|bf(i|xil|m)|bsl|bi[tf]|[su]aba.*|[su]adalp|[su]r?sra|s[lr]i|tbx|.*(xtu?|hru?|h)n2");
  static const std::regex kSetsFlags("f?c?cm[pn]e?|tst|(add|adc|sub|sbc|neg|and|bic)s");
  static const std::regex kUsesFlags("f?cs.*|ci(nc|nv)|cneg|f?ccm.*|(adc|sbc|ngc)s?");
  const bool has_result = !to_zero && !std::regex_match(mnemonic, kNoResult);
  const bool with_immediate = operands.size() == 1 && (mnemonic == "bic" || mnemonic == "orr");
  const bool modifies = with_immediate || std::regex_match(mnemonic, kReadsResult);
  for (size_t i = 0; i < operands.size(); ++i) {
    const Operand& operand = operands[i];
    const bool written = has_result && !operand.in_address && (i == 0 || IsLoad(mnemonic));
    if (written) instruction.writes.push_back(operand.value);
    if (!written || modifies || operand.is_lane) instruction.reads.push_back(operand.value);
  }
  if (std::regex_match(mnemonic, kSetsFlags)) instruction.writes.push_back(kFlags);
  if (std::regex_match(mnemonic, kUsesFlags)) instruction.reads.push_back(kFlags);
}

}  // namespace
}  // namespace aarch64

std::vector<model::Instruction> DecodeAarch64(std::string_view disassembly) {
  const std::string mnemonic(disassembly.substr(0, disassembly.find(' ')));
  const std::string rest(disassembly.substr(mnemonic.size()));
  const std::vector<aarch64::Operand> operands = aarch64::OperandsIn(rest);
  const bool vector =
      std::ranges::any_of(operands, [](const auto& one) { return one.kind != 'r'; });
  model::Instruction instruction;
  instruction.operation = mnemonic.empty() ? "undecoded"
                          : vector         ? aarch64::VectorOperation(mnemonic, operands)
                                           : aarch64::CoreOperation(mnemonic);
  const bool to_zero = rest.starts_with(" wzr") || rest.starts_with(" xzr");
  aarch64::AddValues(mnemonic, operands, to_zero, instruction);
  return {instruction};
}

}  // namespace slotbench::qemu
