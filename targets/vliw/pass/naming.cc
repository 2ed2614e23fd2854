#include "targets/vliw/pass/naming.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include "targets/vliw/pass/operations.h"

namespace slotbench::vliw {
namespace {

bool IsScalar(const llvm::Type& type) {
  return !type.isVectorTy() && type.getScalarSizeInBits() <= 64;
}

std::string NameOfIntrinsic(const llvm::IntrinsicInst& call) {
  if (call.isAssumeLikeIntrinsic() || llvm::isa<llvm::MemIntrinsic>(call)) return "";
  switch (call.getIntrinsicID()) {
    using enum llvm::Intrinsic::IndependentIntrinsics;
    case abs:
    case smin:
    case smax:
    case umin:
    case umax:
    case scmp:
    case ucmp:
    case ctlz:
    case cttz:
    case ctpop:
    case bswap:
    case bitreverse:
    case fshl:
    case fshr:
    case sadd_sat:
    case ssub_sat:
    case uadd_sat:
    case usub_sat:
    case sadd_with_overflow:
    case ssub_with_overflow:
    case uadd_with_overflow:
    case usub_with_overflow:
    case prefetch:
    case stacksave:
    case stackrestore:
    case threadlocal_address:
    case load_relative:
      return "scalar.integer";
    case smul_with_overflow:
    case umul_with_overflow:
      return "scalar.multiply";
    case fabs:
    case copysign:
    case minnum:
    case maxnum:
    case fmuladd:
    case fma:
    case is_fpclass:
    case floor:
    case ceil:
    case trunc:
    case round:
    case rint:
    case nearbyint:
    case lrint:
    case lround:
      return "scalar.float";
    case sqrt:
      return "scalar.divide";
    default:
      return "call to " + call.getCalledFunction()->getName().str();
  }
}

std::string NameOfCall(const llvm::CallBase& call) {
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    return NameOfIntrinsic(*intrinsic);
  }
  if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand())) {
    return assembly->getAsmString().empty() ? "" : "inline assembly";
  }
  return "scalar.call";
}

// Loads extend as they load, and a 32-bit machine has no use for the host's 64-bit indices.
bool IsFreeExtension(const llvm::Value& source) {
  return source.getType()->getScalarSizeInBits() >= 32 || source.getType()->isIntegerTy(1) ||
         llvm::isa<llvm::LoadInst>(source) || OperationName(source);
}

std::string NameOfScalar(const llvm::Instruction& instruction) {
  using Opcode = llvm::Instruction;
  switch (instruction.getOpcode()) {
    case Opcode::Trunc:
    case Opcode::PtrToInt:
    case Opcode::IntToPtr:
      return "";
    case Opcode::ZExt:
    case Opcode::SExt:
      return IsFreeExtension(*instruction.getOperand(0)) ? "" : "scalar.integer";
    case Opcode::GetElementPtr:
      return llvm::cast<llvm::GetElementPtrInst>(instruction).hasAllConstantIndices()
                 ? ""
                 : "scalar.integer";
    case Opcode::Br:
      return llvm::cast<llvm::BranchInst>(instruction).isConditional() ? "scalar.branch" : "";
    case Opcode::Switch:
      return "scalar.branch";
    case Opcode::Load:
      return "scalar.load";
    case Opcode::Store:
    case Opcode::AtomicRMW:
    case Opcode::AtomicCmpXchg:
      return "scalar.store";
    case Opcode::Mul:
      return "scalar.multiply";
    case Opcode::SDiv:
    case Opcode::UDiv:
    case Opcode::SRem:
    case Opcode::URem:
    case Opcode::FDiv:
      return "scalar.divide";
    case Opcode::FRem:
      return "call to fmod";
    default:
      const auto is_float = [](const llvm::Value* v) { return v->getType()->isFloatingPointTy(); };
      return is_float(&instruction) || llvm::any_of(instruction.operand_values(), is_float)
                 ? "scalar.float"
                 : "scalar.integer";
  }
}

// The compiler itself loads, stores and chooses between vectors, and moves small structs as short
// ones. Any other vector code is not Highway's.
std::string NameOfWide(const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::LoadInst>(instruction)) return "load";
  if (llvm::isa<llvm::StoreInst>(instruction)) return "store";
  if (llvm::isa<llvm::SelectInst>(instruction)) return "select";
  if (llvm::isa<llvm::ExtractElementInst>(instruction)) return "extract";
  if (llvm::isa<llvm::InsertElementInst, llvm::ShuffleVectorInst>(instruction)) return "permute";
  return std::string("wide ") + instruction.getOpcodeName() + " outside Highway";
}

}  // namespace

int VectorRegisters(const llvm::Type& type) {
  if (!type.isVectorTy()) return 0;
  // The accumulator is the one matrix of 32-bit lanes.
  return type.getScalarSizeInBits() == 32 && type.getPrimitiveSizeInBits() > 128 ? 2 : 1;
}

std::string NameOf(const llvm::Instruction& instruction) {
  if (const auto name = OperationName(instruction)) return name->str();
  if (llvm::isa<llvm::PHINode, llvm::AllocaInst, llvm::BitCastInst, llvm::FreezeInst,
                llvm::ExtractValueInst, llvm::InsertValueInst, llvm::UnreachableInst>(
          instruction)) {
    return "";
  }
  if (llvm::isa<llvm::ReturnInst>(instruction)) return "scalar.branch";
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call != nullptr && !llvm::isa<llvm::IntrinsicInst>(call)) return NameOfCall(*call);
  const auto scalar = [](const llvm::Value* value) { return IsScalar(*value->getType()); };
  if (!scalar(&instruction) || !llvm::all_of(instruction.operand_values(), scalar)) {
    return NameOfWide(instruction);
  }
  return call != nullptr ? NameOfCall(*call) : NameOfScalar(instruction);
}

}  // namespace slotbench::vliw
