#include "targets/qemu/arm_decoder.h"

#include <algorithm>
#include <array>
#include <regex>

namespace slotbench::qemu {
namespace {

struct Register {
  char kind;  // r, s, d or q.
  int number;
  bool in_list;
  bool in_address;
};

std::vector<Register> RegistersIn(const std::string& operands) {
  static const std::regex kRegister(R"(\b(?:([rsdq])(\d+)|sb|sl|fp|ip|sp|lr|pc)\b)");
  constexpr std::array<std::string_view, 7> kFromR9{"sb", "sl", "fp", "ip", "sp", "lr", "pc"};
  std::vector<Register> registers;
  for (std::sregex_iterator match(operands.begin(), operands.end(), kRegister), end; match != end;
       ++match) {
    const std::string_view before(operands.data(), static_cast<size_t>(match->position()));
    const auto inside = [&](char open, char close) {
      return std::ranges::count(before, open) > std::ranges::count(before, close);
    };
    const bool numbered = (*match)[1].matched;
    const auto alias = std::ranges::find(kFromR9, match->str()) - kFromR9.begin();
    registers.push_back({numbered ? match->str(1)[0] : 'r',
                         numbered ? std::stoi(match->str(2)) : 9 + static_cast<int>(alias),
                         inside('{', '}'), inside('[', ']')});
  }
  return registers;
}

std::string ListLength(const std::vector<Register>& registers) {
  return std::to_string(std::ranges::count(registers, true, &Register::in_list));
}

std::string VectorOperation(const std::string& mnemonic, const std::string& operands,
                            const std::vector<Register>& registers) {
  const size_t list_end = operands.find('}');
  if (list_end == std::string::npos) {
    std::string kinds;
    for (const Register& operand : registers) kinds += operand.kind;
    return mnemonic + ' ' + kinds;
  }
  const std::string_view list(operands.data(), list_end);
  const char* lanes = list.ends_with("[]") ? " all" : list.ends_with(']') ? " lane" : "";
  return mnemonic + ' ' + ListLength(registers) + lanes;
}

std::string CoreOperation(const std::string& mnemonic, const std::vector<Register>& registers) {
  static const std::regex kBranch(
      R"((b|bl|bx|blx)(eq|ne|cs|hs|cc|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?(\.w)?|cbn?z|tb[bh]|svc)");
  static const std::regex kMultiply("(mul|ml[as]|[su]m[ul]|smm|umaal).*");
  const auto starts = [&](auto... prefixes) { return (mnemonic.starts_with(prefixes) || ...); };
  if (starts("ldm", "stm", "push", "pop")) return "core.multiple " + ListLength(registers);
  if (starts("ldr", "pld")) return "core.load";
  if (starts("str")) return "core.store";
  if (std::regex_match(mnemonic, kBranch)) return "core.branch";
  return std::regex_match(mnemonic, kMultiply) ? "core.multiply" : "core.integer";
}

}  // namespace

model::Instruction DecodeArm(std::string_view disassembly) {
  const size_t space = std::min(disassembly.find(' '), disassembly.size());
  const std::string mnemonic(disassembly.substr(0, space));
  const std::string operands(disassembly.substr(space));
  const std::vector<Register> registers = RegistersIn(operands);
  model::Instruction instruction;
  if (mnemonic.empty() || mnemonic[0] == '.') {
    instruction.operation = "undecoded " + std::string(disassembly);
  } else if (mnemonic[0] == 'v') {
    instruction.operation = VectorOperation(mnemonic, operands, registers);
  } else {
    instruction.operation = CoreOperation(mnemonic, registers);
  }
  return instruction;
}

}  // namespace slotbench::qemu
