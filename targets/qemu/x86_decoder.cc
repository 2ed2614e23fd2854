#include "targets/qemu/x86_decoder.h"

#include <regex>
#include <string>

namespace slotbench::qemu {
namespace {

bool Is(const std::string& text, const std::regex& pattern) {
  return std::regex_match(text, pattern);
}

model::Instruction Named(std::string operation, bool joined) {
  model::Instruction instruction;
  instruction.operation = std::move(operation);
  instruction.joined = joined;
  return instruction;
}

}  // namespace

std::vector<model::Instruction> DecodeX86(std::string_view disassembly) {
  static const std::regex kParts(R"(\s*(?:(?:rep\w*|lock|notrack|bnd) +)?(\S*)\s*(.*?)\s*)");
  static const std::regex kCopy("v?mov(dq[au]|[au]p[sd]|ntdq)|mov[bwlq]|movabsq");
  static const std::regex kLoadOrStore(
      "mov[sz][bwl][wlq]|v?mov([dq]|s[sd])|vp?broadcast(d|q|s[sd]|[if]128)");
  static const std::regex kZeroing(R"(v?p?xor\w* (%\w+), \1(, .*)?)");
  static const std::regex kNoAccess("lea.?|nop.?|prefetch.*");
  static const std::regex kOnlyReads("cmp.?|test.?|bt.?|call.?|jmp.?|push.?|i?mul.?|i?div.?");
  static const std::regex kOnlyWrites("v?p?(mask)?mov.*|v?p?extr.*|set.*");

  const std::string text(disassembly);
  std::smatch parts;
  if (!std::regex_match(text, parts, kParts) || parts.str(1).empty()) {
    return {Named("undecoded " + text, false)};
  }
  const std::string mnemonic = parts[1];
  const std::string operands = parts[2];
  const bool memory = operands.find('(') != std::string::npos && !Is(mnemonic, kNoAccess);
  const bool to_memory = memory && operands.ends_with(')') && !Is(mnemonic, kOnlyReads);
  const std::string kind = operands.find("mm") != std::string::npos ? ".vector" : ".scalar";

  // These take no execution unit: renaming does them, or the load or store is all there is.
  const bool move = Is(mnemonic, kCopy) || (memory && Is(mnemonic, kLoadOrStore)) ||
                    Is(mnemonic + ' ' + operands, kZeroing) || mnemonic.starts_with("nop") ||
                    mnemonic == "vzeroupper";
  std::vector<model::Instruction> instructions;
  if (mnemonic.starts_with("pop") && !mnemonic.starts_with("popcnt")) {
    return {Named("load.scalar", true), Named("move", false)};
  }
  if (mnemonic.starts_with("push")) return {Named("move", false), Named("store.scalar", true)};
  if (memory && !(to_memory && Is(mnemonic, kOnlyWrites)))
    instructions.push_back(Named("load" + kind, true));
  instructions.push_back(Named(move ? "move" : memory ? mnemonic + " m" : mnemonic, false));
  if (to_memory) instructions.push_back(Named("store" + kind, true));
  return instructions;
}

}  // namespace slotbench::qemu
