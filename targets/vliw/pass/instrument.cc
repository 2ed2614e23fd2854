#include "targets/vliw/pass/instrument.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "cycle_model/profile.h"
#include "targets/message.h"
#include "targets/vliw/pass/dataflow.h"
#include "targets/vliw/pass/lowering.h"
#include "targets/vliw/pass/memory_order.h"
#include "targets/vliw/pass/operations.h"
#include "targets/vliw/records.h"

namespace slotbench::vliw {
namespace {

// The innermost line that belongs to the kernel rather than to a library.
std::string LineOf(const llvm::Instruction& instruction) {
  for (const llvm::DILocation* at = instruction.getDebugLoc(); at != nullptr;
       at = at->getInlinedAt()) {
    const llvm::StringRef file = at->getFilename();
    if (at->getLine() == 0 || model::IsLibraryFile(file)) continue;
    return (file + ":" + llvm::Twine(at->getLine())).str();
  }
  return "";
}

// Describes the function first and changes it afterwards, so that the analyses stay true.
class Instrumenter {
 public:
  Instrumenter(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
               uint64_t vector_bytes)
      : function_(function),
        module_(*function.getParent()),
        builder_(function.getContext()),
        name_(llvm::demangle(function.getName())),
        vector_bytes_(vector_bytes),
        loops_(analyses.getResult<llvm::LoopAnalysis>(function)),
        scev_(analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)),
        aliases_(analyses.getResult<llvm::AAManager>(function)),
        lowering_(Lower(function, loops_, scev_)),
        dataflow_(function, lowering_) {}

  void Run() {
    for (llvm::BasicBlock& block : function_) CountBlock(block);
    for (const auto& [block, steps] : lowering_) DescribeBlock(*block, steps);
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

  // Only while a region is measured, so that the runs around it stay quick.
  void CallRuntime(llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::Type* flag = builder_.getInt8Ty();
    llvm::Value* measuring = builder_.CreateIsNotNull(
        builder_.CreateLoad(flag, module_.getOrInsertGlobal("slotbench_measuring", flag)));
    llvm::Instruction* next = &*builder_.GetInsertPoint();
    builder_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(measuring, next, false));
    llvm::SmallVector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    auto* type = llvm::FunctionType::get(builder_.getVoidTy(), types, false);
    builder_.CreateCall(module_.getOrInsertFunction(name, type), arguments);
    builder_.SetInsertPoint(next);
  }

  void ReportAccess(llvm::Value* address, llvm::Value* bytes, bool writes,
                    llvm::Value* alignments) {
    if (alignments == nullptr) alignments = llvm::ConstantPointerNull::get(builder_.getPtrTy());
    CallRuntime("SlotbenchOnAccess",
                {address, bytes, builder_.getInt32(writes ? 1 : 0), alignments});
  }

  void CountBlock(llvm::BasicBlock& block) {
    const uint64_t counter = block_counters_[&block] = counter_count_++;
    insertions_.emplace_back(&*block.getFirstNonPHIOrDbgOrAlloca(),
                             [this, counter] { Increase(counter, builder_.getInt64(1)); });
  }

  void AddBlock(JsonObject block, uint64_t count, uint64_t entries) {
    if (!blocks_.empty()) blocks_ += ',';
    block.Set("function", name_)
        .SetRaw("count", Placeholder(count))
        .SetRaw("entries", Placeholder(entries));
    blocks_ += block.text();
  }

  void DescribeBlock(llvm::BasicBlock& block, const std::vector<Step>& steps) {
    const std::vector<std::vector<JsonObject>> after = OrderAccesses(block, steps, aliases_, scev_);
    std::vector<JsonObject> instructions;
    instructions.reserve(steps.size());
    for (const Step& step : steps) {
      instructions.push_back(DescribeStep(step).Set("after", after[instructions.size()]));
    }
    JsonObject json;
    json.Set("line", LineOf(*block.getTerminator())).Set("instructions", instructions);
    dataflow_.DescribeBlock(block, json);
    const llvm::Loop* loop = loops_.getLoopFor(&block);
    const bool whole_loop =
        loop != nullptr && loop->getNumBlocks() == 1 && loop->getLoopPreheader() != nullptr;
    AddBlock(json, block_counters_[&block],
             block_counters_[whole_loop ? loop->getLoopPreheader() : &block]);
  }

  JsonObject DescribeStep(const Step& step) {
    JsonObject json;
    json.Set("operation", step.operation).Set("line", LineOf(*step.source));
    dataflow_.DescribeStep(step, json);
    const std::optional<Access> access = step.overhead ? std::nullopt : AccessOf(*step.source);
    if (!access) return json;
    const bool whole_vector = step.operation == "load" || step.operation == "store";
    insertions_.emplace_back(step.source, [this, access, whole_vector, first = counter_count_] {
      ReportAccess(access->address, builder_.getInt64(access->bytes), access->writes,
                   whole_vector ? Counter(first) : nullptr);
    });
    if (!whole_vector) return json;
    std::string alignments;
    for (int i = 0; i < model::kAlignmentClasses; ++i) {
      alignments += (i == 0 ? '[' : ',') + Placeholder(counter_count_++);
    }
    return json.SetRaw("alignments", alignments + ']');
  }

  // memcpy and memset are a loop of vector accesses, which runs once for each vector of the length.
  void DescribeTransfer(llvm::MemIntrinsic& transfer) {
    const uint64_t counter = counter_count_++;
    const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&transfer);
    insertions_.emplace_back(&transfer, [this, counter, copy, &transfer] {
      llvm::Value* bytes = builder_.CreateZExt(transfer.getLength(), builder_.getInt64Ty());
      llvm::Value* padded = builder_.CreateAdd(bytes, builder_.getInt64(vector_bytes_ - 1));
      Increase(counter, builder_.CreateUDiv(padded, builder_.getInt64(vector_bytes_)));
      if (copy != nullptr) ReportAccess(copy->getRawSource(), bytes, false, nullptr);
      ReportAccess(transfer.getRawDest(), bytes, true, nullptr);
    });
    const std::string line = LineOf(transfer);
    const auto step = [&](std::string_view operation) {
      return JsonObject().Set("operation", operation).Set("line", line);
    };
    const std::vector<int> value{0};
    std::vector<JsonObject> instructions{step("store").Set("reads", value), step("scalar.address")};
    if (copy != nullptr) {
      instructions.insert(instructions.begin(),
                          {step("load").Set("writes", value), step("scalar.address")});
    }
    AddBlock(JsonObject()
                 .Set("line", line)
                 .Set("instructions", instructions)
                 .SetRaw("vectors", "[[0,1]]"),
             counter, block_counters_[transfer.getParent()]);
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
  const llvm::LoopInfo& loops_;
  llvm::ScalarEvolution& scev_;
  llvm::AAResults& aliases_;
  Lowering lowering_;
  Dataflow dataflow_;
  llvm::DenseMap<const llvm::BasicBlock*, uint64_t> block_counters_;
  std::string blocks_;
  uint64_t counter_count_ = 0;
  llvm::GlobalVariable* counters_ = nullptr;
  std::vector<std::pair<llvm::Instruction*, std::function<void()>>> insertions_;
};

}  // namespace

void Instrument(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                uint64_t vector_bytes) {
  Instrumenter(function, analyses, vector_bytes).Run();
}

}  // namespace slotbench::vliw
