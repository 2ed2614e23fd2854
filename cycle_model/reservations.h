#pragma once

#include <optional>
#include <vector>

#include "cycle_model/machine.h"

namespace slotbench::model {

// Which node holds each resource in each cycle. With an interval, cycles wrap around at it.
class Reservations {
 public:
  // `costs` has one entry for each node. An interval of 0 means that nothing wraps.
  Reservations(const std::vector<const Cost*>& costs, int interval);

  // Where nothing wraps: all the nodes should fit in `cycles`, so uses that have a choice may take
  // a resource only in the share of cycles that the others leave, evenly spread.
  void Ration(int cycles);

  // May move other nodes to other resources, but never to other cycles.
  bool TryPlace(int node, int cycle);
  void Remove(int node);

  // If there is no room, the node stays where it is.
  bool TryMove(int node, int cycle);

  // Nodes whose removal would help `node` to issue at `cycle`.
  std::vector<int> Rivals(int node, int cycle) const;

  // The resource that serves each of a placed node's uses.
  std::vector<int> ResourcesOf(int node) const;

 private:
  static constexpr int kNone = -1;

  // One use of one node.
  struct Claim {
    int node;
    ResourceSet any_of;
    int cycles;
    int start = 0;
    int resource = kNone;
  };

  size_t Cell(int cycle, int resource) const;
  int Holder(int cycle, int resource) const;
  std::optional<int> OnlyHolder(const Claim& claim, int resource) const;
  bool HasRoom(const Claim& claim, int resource) const;
  void Assign(int claim, int resource);
  bool Seat(int claim, std::vector<int>& moving);

  int interval_;
  int rationed_cycles_ = 0;
  std::array<int, kMaxResources>
      forced_{};  // Cycles of each resource for uses with no other choice.
  std::vector<Claim> claims_;
  std::vector<int> first_claim_;             // Of each node, and one past the last.
  std::vector<int> preference_;              // Resources, the least wanted first.
  std::array<int, kMaxResources> chosen_{};  // Cycles of each that uses with a choice have taken.
  std::vector<int> cells_;
};

}  // namespace slotbench::model
