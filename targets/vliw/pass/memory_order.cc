#include "targets/vliw/pass/memory_order.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

namespace slotbench::vliw {
namespace {

// Further than this, no schedule overlaps.
constexpr int kMaxDistance = 32;

class Orderer {
 public:
  Orderer(llvm::BasicBlock& block, llvm::AAResults& aliases, llvm::ScalarEvolution& scev)
      : block_(block),
        loops_(llvm::is_contained(llvm::successors(&block), &block)),
        // `restrict` on a function inlined into the loop holds only within each iteration.
        scopes_restart_(llvm::any_of(block, llvm::IsaPred<llvm::NoAliasScopeDeclInst>)),
        aliases_(aliases),
        scev_(scev) {}

  // The fewest iterations, from `least` on, after which `later` may conflict with `earlier`.
  std::optional<int> Distance(const Step& earlier, const Step& later, int least) const {
    if ((least > 0 && !loops_) || earlier.overhead || later.overhead) return std::nullopt;
    const std::optional<Access> first = AccessOf(*earlier.source);
    const std::optional<Access> second = AccessOf(*later.source);
    if (!first || !second) {
      const bool fenced = (IsFence(earlier) && (second || IsFence(later))) ||
                          (first && later.operation == "scalar.call");
      return fenced ? std::optional(least) : std::nullopt;
    }
    if (!first->writes && !second->writes) return std::nullopt;
    if (least == 0 && MayAlias(earlier, later, 0) && MayOverlap(*first, *second, 0)) return 0;
    if (!loops_ || !MayAlias(earlier, later, 1)) return std::nullopt;
    for (int distance = 1; distance <= kMaxDistance; ++distance) {
      if (MayOverlap(*first, *second, distance)) return distance;
    }
    return std::nullopt;
  }

 private:
  static bool IsFence(const Step& step) {
    return step.operation == "scalar.call" || step.operation == "scalar.branch";
  }

  // How far an address moves in each iteration, if that is a constant.
  std::optional<int64_t> StepOf(const llvm::SCEV* address) const {
    const auto* stream = llvm::dyn_cast<llvm::SCEVAddRecExpr>(address);
    if (stream == nullptr || stream->getLoop()->getHeader() != &block_) {
      return scev_.properlyDominates(address, &block_) ? std::optional(0) : std::nullopt;
    }
    const auto* step = llvm::dyn_cast<llvm::SCEVConstant>(stream->getStepRecurrence(scev_));
    return step != nullptr ? std::optional(step->getAPInt().getSExtValue()) : std::nullopt;
  }

  // By their addresses' arithmetic.
  bool MayOverlap(const Access& first, const Access& second, int distance) const {
    const llvm::SCEV* address = scev_.getSCEV(second.address);
    const auto* apart = llvm::dyn_cast<llvm::SCEVConstant>(
        scev_.getMinusSCEV(address, scev_.getSCEV(first.address)));
    const std::optional<int64_t> step = distance == 0 ? 0 : StepOf(address);
    if (apart == nullptr || !step || first.bytes == 0 || second.bytes == 0) return true;
    const int64_t offset = apart->getAPInt().getSExtValue() + *step * distance;
    return offset < static_cast<int64_t>(first.bytes) &&
           -offset < static_cast<int64_t>(second.bytes);
  }

  // By the objects that they lie in.
  bool MayAlias(const Step& earlier, const Step& later, int distance) const {
    const auto object = [&](const Step& step) {
      const bool scoped = distance == 0 || !scopes_restart_;
      return llvm::MemoryLocation::getBeforeOrAfter(
          AccessOf(*step.source)->address,
          scoped ? step.source->getAAMetadata() : llvm::AAMDNodes());
    };
    llvm::SimpleAAQueryInfo query(aliases_);
    query.MayBeCrossIteration = distance > 0;
    const auto constant = [&](const Step& step) {
      return !llvm::isModSet(aliases_.getModRefInfoMask(object(step)));
    };
    return !constant(earlier) && !constant(later) &&
           aliases_.alias(object(earlier), object(later), query) != llvm::AliasResult::NoAlias;
  }

  const llvm::BasicBlock& block_;
  bool loops_;
  bool scopes_restart_;
  llvm::AAResults& aliases_;
  llvm::ScalarEvolution& scev_;
};

}  // namespace

std::vector<std::vector<JsonObject>> OrderAccesses(llvm::BasicBlock& block,
                                                   const std::vector<Step>& steps,
                                                   llvm::AAResults& aliases,
                                                   llvm::ScalarEvolution& scev) {
  const Orderer orderer(block, aliases, scev);
  std::vector<size_t> ordered;
  for (size_t i = 0; i < steps.size(); ++i) {
    const llvm::Instruction& source = *steps[i].source;
    if (source.mayReadOrWriteMemory() || source.isTerminator()) ordered.push_back(i);
  }
  std::vector<std::vector<JsonObject>> after(steps.size());
  for (const size_t later : ordered) {
    for (const size_t earlier : ordered) {
      if (const auto distance =
              orderer.Distance(steps[earlier], steps[later], earlier < later ? 0 : 1)) {
        after[later].push_back(JsonObject().Set("instruction", earlier).Set("distance", *distance));
      }
    }
  }
  return after;
}

}  // namespace slotbench::vliw
