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

constexpr model::ValueId kFlags = 16;
constexpr model::ValueId kFirstDouble = 32;

void Add(const Register& operand, std::vector<model::ValueId>& values) {
  if (operand.kind == 'q') values.push_back(kFirstDouble + 2 * operand.number + 1);
  values.push_back(operand.kind == 'r'   ? operand.number
                   : operand.kind == 's' ? kFirstDouble + operand.number / 2
                   : operand.kind == 'd' ? kFirstDouble + operand.number
                                         : kFirstDouble + 2 * operand.number);
}

// How many of the leading operands an instruction writes.
size_t Results(const std::string& mnemonic, const std::vector<Register>& registers) {
  static const std::regex kNone(
      "v?st.*|v?push.*|v?cmp.*|cmn.*|tst.*|teq.*|pld.*|bl?x.*|cbn?z|tb[bh]|vmsr");
  static const std::regex kTwo("ldrd.*|[su]m(ul|la)l.*|umaal|vzip.*|vuzp.*|vtrn.*|vswp");
  if (std::regex_match(mnemonic, kNone)) return 0;
  const bool to_core_pair = mnemonic.starts_with("vmov") && registers.size() == 3 &&
                            registers[0].kind == 'r' && registers[1].kind == 'r';
  return to_core_pair || std::regex_match(mnemonic, kTwo) ? 2 : 1;
}

void AddValues(const std::string& mnemonic, const std::vector<Register>& registers,
               model::Instruction& instruction) {
  // A multiply's accumulator is forwarded to the next, so it is not listed as read.
  static const std::regex kReadsResult(
      "vzip.*|vuzp.*|vtrn.*|vswp|vaba.*|vpadal.*|vr?sra.*|vs[lr]i.*|"
      "vbsl|vbi[tf]|vtbx.*|movt|bf[ic]");
  static const std::regex kLoadsList("v?ld[m1-4].*|v?pop.*");
  static const std::regex kSetsFlags(
      R"((cmp|cmn|tst|teq|vmrs).*|(add|adc|sub|sbc|rsb|and|orr|eor|bic|mov|mvn|ls[lr]|asr)s(\.w)?)");
  static const std::regex kUsesFlags(
      R"((adc|sbc).*|(?!teq|mls|muls|lsls|movs)[a-z]+(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)(\.w)?)");
  const bool loads_list = std::regex_match(mnemonic, kLoadsList);
  const size_t results = Results(mnemonic, registers);
  const bool modifies =
      std::regex_match(mnemonic, kReadsResult) || instruction.operation.ends_with("lane") ||
      (registers.size() == 1 && (mnemonic.starts_with("vbic") || mnemonic.starts_with("vorr")));
  for (size_t i = 0; i < registers.size(); ++i) {
    const bool written =
        loads_list ? registers[i].in_list : i < results && !registers[i].in_address;
    if (written) Add(registers[i], instruction.writes);
    if (!written || modifies) Add(registers[i], instruction.reads);
  }
  if (std::regex_match(mnemonic, kSetsFlags)) instruction.writes.push_back(kFlags);
  // A branch resolves late enough to issue beside the instruction that sets its flags.
  if (instruction.operation != "core.branch" && std::regex_match(mnemonic, kUsesFlags)) {
    instruction.reads.push_back(kFlags);
  }
}

}  // namespace

std::vector<model::Instruction> DecodeArm(std::string_view disassembly) {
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
  AddValues(mnemonic, registers, instruction);
  return {instruction};
}

}  // namespace slotbench::qemu
