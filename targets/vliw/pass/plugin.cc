// The clang plugin that profiles a kernel for the model. It hides the operations, lets LLVM
// optimise the kernel, records and counts what is left, and only then lets the operations compute.

#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Support/CommandLine.h>

#include "targets/vliw/pass/instrument.h"
#include "targets/vliw/pass/operations.h"

namespace slotbench::vliw {
namespace {

llvm::cl::opt<uint64_t> vector_bytes("slotbench-vector-bytes", llvm::cl::init(64));

struct HidePass : llvm::PassInfoMixin<HidePass> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM calls it by this name.
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    HideOperations(module);
    return llvm::PreservedAnalyses::none();
  }
};

// The linker could otherwise swap an inline function for a copy without counters, or the reverse.
void KeepToThisModule(llvm::Function& function) {
  if (!function.hasLinkOnceLinkage()) return;
  function.setLinkage(llvm::GlobalValue::InternalLinkage);
  function.setComdat(nullptr);
}

// Counting writes to memory, whatever was inferred before.
void ForgetPurity(llvm::Function& function) {
  function.removeFnAttr(llvm::Attribute::Memory);
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      call->removeFnAttr(llvm::Attribute::Memory);
    }
  }
}

struct ProfilePass : llvm::PassInfoMixin<ProfilePass> {
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM calls it by this name.
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& manager) {
    auto& analyses =
        manager.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
    for (llvm::Function& function : module) {
      if (function.isDeclarationForLinker()) continue;
      KeepToThisModule(function);
      if (IsOperationBody(function)) continue;
      Instrument(function, analyses, vector_bytes);
      ForgetPurity(function);
    }
    RevealOperations(module);
    return llvm::PreservedAnalyses::none();
  }
};

void Register(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) { passes.addPass(HidePass()); });
  builder.registerOptimizerLastEPCallback(
      [&builder](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
        llvm::cantFail(builder.parsePassPipeline(passes, "function(loop-simplify)"));
        passes.addPass(ProfilePass());
        // The counts are settled, so the host's own vectors may now speed the operations up.
        llvm::cantFail(builder.parsePassPipeline(
            passes,
            "globaldce,function(loop-vectorize,loop-unroll<O2;no-runtime;no-partial>,sroa,"
            "slp-vectorizer,instcombine<no-verify-fixpoint>)"));
      });
}

}  // namespace
}  // namespace slotbench::vliw

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "slotbench", "1", slotbench::vliw::Register};
}
