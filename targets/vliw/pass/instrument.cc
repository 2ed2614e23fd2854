#include "targets/vliw/pass/instrument.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "cycle_model/profile.h"
#include "targets/message.h"
#include "targets/vliw/pass/lowering.h"
#include "targets/vliw/pass/operations.h"
#include "targets/vliw/records.h"

namespace slotbench::vliw {
namespace {

// The innermost line that belongs to the kernel rather than to a library.
std::string LineOf(const llvm::Instruction& instruction) {
  for (const llvm::DILocation* at = instruction.getDebugLoc(); at != nullptr;
       at = at->getInlinedAt()) {
    const llvm::StringRef file = at->getFilename();
    const bool library =
        file.contains("/vliw/highway/") || file.contains("/hwy/") || file.contains("/include/c++/");
    if (!library && at->getLine() != 0) return (file + ":" + llvm::Twine(at->getLine())).str();
  }
  return "";
}

// Describes the function first and changes it afterwards, so that the analyses stay true.
class Instrumenter {
 public:
  Instrumenter(llvm::Function& function, uint64_t vector_bytes)
      : function_(function),
        module_(*function.getParent()),
        builder_(function.getContext()),
        name_(llvm::demangle(function.getName())),
        vector_bytes_(vector_bytes) {}

  void Run(const Lowering& lowering) {
    for (const auto& [block, steps] : lowering) DescribeBlock(*block, steps);
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      if (auto* transfer = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
        DescribeTransfer(*transfer);
      } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        WatchCall(*call);
      }
    }
    auto* type = llvm::ArrayType::get(builder_.getInt64Ty(), counter_count_);
    counters_ = new llvm::GlobalVariable(module_, type, false, llvm::GlobalValue::PrivateLinkage,
                                         llvm::Constant::getNullValue(type));
    for (const auto& [before, insert] : insertions_) {
      builder_.SetInsertPoint(before);
      insert();
    }
    EmitRecord();
  }

 private:
  static std::string Placeholder(uint64_t counter) {
    return kCounterMark + std::to_string(counter);
  }

  llvm::Value* Counter(uint64_t index) {
    return builder_.CreateConstGEP1_64(builder_.getInt64Ty(), counters_, index);
  }

  void Increase(uint64_t counter, llvm::Value* amount) {
    llvm::Value* old = builder_.CreateLoad(builder_.getInt64Ty(), Counter(counter));
    builder_.CreateStore(builder_.CreateAdd(old, amount), Counter(counter));
  }

  void CallRuntime(llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::SmallVector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    auto* type = llvm::FunctionType::get(builder_.getVoidTy(), types, false);
    builder_.CreateCall(module_.getOrInsertFunction(name, type), arguments);
  }

  void AddBlock(uint64_t counter, const std::vector<JsonObject>& instructions) {
    if (!blocks_.empty()) blocks_ += ',';
    blocks_ += JsonObject()
                   .Set("function", name_)
                   .SetRaw("count", Placeholder(counter))
                   .Set("instructions", instructions)
                   .text();
  }

  void DescribeBlock(llvm::BasicBlock& block, const std::vector<Step>& steps) {
    const uint64_t counter = counter_count_++;
    insertions_.emplace_back(&*block.getFirstNonPHIOrDbgOrAlloca(),
                             [this, counter] { Increase(counter, builder_.getInt64(1)); });
    std::vector<JsonObject> instructions;
    instructions.reserve(steps.size());
    for (const Step& step : steps) instructions.push_back(DescribeStep(step));
    AddBlock(counter, instructions);
  }

  JsonObject DescribeStep(const Step& step) {
    JsonObject json;
    json.Set("operation", step.operation).Set("line", LineOf(*step.source));
    if (step.operation != "load" && step.operation != "store") return json;
    const uint64_t first = counter_count_;
    std::string alignments;
    for (int i = 0; i < model::kAlignmentClasses; ++i) {
      alignments += (i == 0 ? '[' : ',') + Placeholder(counter_count_++);
    }
    insertions_.emplace_back(step.source, [this, first, access = AccessOf(*step.source)] {
      CallRuntime("SlotbenchOnVectorAccess", {access->address, Counter(first)});
    });
    return json.SetRaw("alignments", alignments + ']');
  }

  // memcpy and memset are a loop of vector accesses, which runs once for each vector of the length.
  void DescribeTransfer(llvm::MemIntrinsic& transfer) {
    const uint64_t counter = counter_count_++;
    insertions_.emplace_back(&transfer, [this, counter, &transfer] {
      llvm::Value* bytes = builder_.CreateZExt(transfer.getLength(), builder_.getInt64Ty());
      llvm::Value* padded = builder_.CreateAdd(bytes, builder_.getInt64(vector_bytes_ - 1));
      Increase(counter, builder_.CreateUDiv(padded, builder_.getInt64(vector_bytes_)));
    });
    std::vector<JsonObject> instructions;
    const auto add = [&](std::string_view operation) {
      instructions.push_back(
          JsonObject().Set("operation", operation).Set("line", LineOf(transfer)));
    };
    if (llvm::isa<llvm::MemTransferInst>(transfer)) {
      add("load");
      add("scalar.address");
    }
    add("store");
    add("scalar.address");
    AddBlock(counter, instructions);
  }

  void WatchCall(llvm::CallBase& call) {
    const llvm::Function* callee = call.getCalledFunction();
    if (OperationName(call) || call.isInlineAsm() || llvm::isa<llvm::IntrinsicInst>(call)) return;
    if (callee != nullptr && !callee->isDeclarationForLinker()) return;
    const std::string name = callee != nullptr ? llvm::demangle(callee->getName())
                                               : "a function that the model did not compile";
    insertions_.emplace_back(&call, [this, &call, name] {
      CallRuntime("SlotbenchOnCall", {call.getCalledOperand(), builder_.CreateGlobalString(name)});
    });
  }

  void EmitRecord() {
    llvm::Constant* record =
        llvm::ConstantStruct::getAnon({&function_, builder_.CreateGlobalString(blocks_), counters_,
                                       builder_.getInt64(counter_count_)});
    auto* global = new llvm::GlobalVariable(module_, record->getType(), false,
                                            llvm::GlobalValue::PrivateLinkage, record);
    global->setSection(kRecordSection);
    global->setAlignment(llvm::Align(alignof(FunctionRecord)));
    llvm::appendToUsed(module_, {global});
  }

  llvm::Function& function_;
  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  std::string name_;
  uint64_t vector_bytes_;
  std::string blocks_;
  uint64_t counter_count_ = 0;
  llvm::GlobalVariable* counters_ = nullptr;
  std::vector<std::pair<llvm::Instruction*, std::function<void()>>> insertions_;
};

}  // namespace

void Instrument(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                uint64_t vector_bytes) {
  const Lowering lowering = Lower(function, analyses.getResult<llvm::LoopAnalysis>(function),
                                  analyses.getResult<llvm::ScalarEvolutionAnalysis>(function));
  Instrumenter(function, vector_bytes).Run(lowering);
}

}  // namespace slotbench::vliw
