#include "cycle_model/reservations.h"

#include <algorithm>
#include <bit>

namespace slotbench::model {

Reservations::Reservations(const std::vector<const Cost*>& costs, int interval)
    : interval_(interval) {
  std::array<double, kMaxResources> wanted{};
  for (int node = 0; node < std::ssize(costs); ++node) {
    first_claim_.push_back(static_cast<int>(claims_.size()));
    for (const Use& use : costs[node]->uses) {
      const int cycles = costs[node]->Holds(use);
      claims_.push_back({node, use.any_of, cycles});
      if (std::has_single_bit(use.any_of)) forced_[std::countr_zero(use.any_of)] += cycles;
      for (int resource = 0; resource < kMaxResources; ++resource) {
        wanted[resource] +=
            (use.any_of >> resource & 1U) * 1.0 * cycles / std::popcount(use.any_of);
      }
    }
  }
  first_claim_.push_back(static_cast<int>(claims_.size()));
  for (int resource = 0; resource < kMaxResources; ++resource) {
    if (wanted[resource] > 0) preference_.push_back(resource);
  }
  std::ranges::sort(preference_, {},
                    [&](int resource) { return std::pair(wanted[resource], resource); });
}

void Reservations::Ration(int cycles) { rationed_cycles_ = cycles; }

size_t Reservations::Cell(int cycle, int resource) const {
  return static_cast<size_t>(interval_ > 0 ? cycle % interval_ : cycle) * kMaxResources + resource;
}

int Reservations::Holder(int cycle, int resource) const {
  const size_t cell = Cell(cycle, resource);
  return cell < cells_.size() ? cells_[cell] : kNone;
}

// kNone if the claim's cycles are free, and nothing if they have several holders.
std::optional<int> Reservations::OnlyHolder(const Claim& claim, int resource) const {
  int only = kNone;
  for (int cycle = claim.start; cycle < claim.start + claim.cycles; ++cycle) {
    const int holder = Holder(cycle, resource);
    if (holder == kNone) continue;
    if (only != kNone && holder != only) return std::nullopt;
    only = holder;
  }
  return only;
}

bool Reservations::HasRoom(const Claim& claim, int resource) const {
  if (std::has_single_bit(claim.any_of)) return true;
  if (interval_ > 0) return forced_[resource] + chosen_[resource] + claim.cycles <= interval_;
  const int64_t spare = rationed_cycles_ - forced_[resource];
  return rationed_cycles_ == 0 || claim.start * spare % rationed_cycles_ < spare;
}

// With kNone, it only gives up what it has.
void Reservations::Assign(int index, int resource) {
  Claim& claim = claims_[index];
  const auto mark = [&](int holder, int spent) {
    if (claim.resource == kNone) return;
    if (!std::has_single_bit(claim.any_of)) chosen_[claim.resource] += spent;
    for (int cycle = claim.start; cycle < claim.start + claim.cycles; ++cycle) {
      const size_t cell = Cell(cycle, claim.resource);
      if (cell >= cells_.size()) cells_.resize(cell + 1, kNone);
      cells_[cell] = holder;
    }
  };
  mark(kNone, -claim.cycles);
  claim.resource = resource;
  mark(index, claim.cycles);
}

// Finds a claim a free resource, or one whose holder can move: an augmenting path.
bool Reservations::Seat(int index, std::vector<int>& moving) {
  const Claim& claim = claims_[index];
  moving.push_back(index);
  for (const bool displacing : {false, true}) {
    for (const int resource : preference_) {
      if ((claim.any_of >> resource & 1U) == 0 || !HasRoom(claim, resource)) continue;
      const std::optional<int> holder = OnlyHolder(claim, resource);
      if (!holder || (*holder != kNone) != displacing) continue;
      if (!displacing) {
        Assign(index, resource);
        return true;
      }
      if (std::ranges::count(moving, *holder) != 0) continue;
      Assign(*holder, kNone);
      Assign(index, resource);
      if (Seat(*holder, moving)) return true;
      Assign(index, kNone);
      Assign(*holder, resource);
    }
  }
  return false;
}

bool Reservations::TryPlace(int node, int cycle) {
  for (int claim = first_claim_[node]; claim < first_claim_[node + 1]; ++claim) {
    claims_[claim].start = cycle;
    std::vector<int> moving;
    if (!Seat(claim, moving)) {
      Remove(node);
      return false;
    }
  }
  return true;
}

void Reservations::Remove(int node) {
  for (int claim = first_claim_[node]; claim < first_claim_[node + 1]; ++claim)
    Assign(claim, kNone);
}

bool Reservations::TryMove(int node, int cycle) {
  // Most cycles are plainly full, and that is far cheaper to see than to undo an attempt.
  for (int index = first_claim_[node]; index < first_claim_[node + 1]; ++index) {
    const Claim& claim = claims_[index];
    const auto taken = [&](int resource) {
      const size_t cell = Cell(cycle, resource);
      const int holder = cell < cells_.size() ? cells_[cell] : kNone;
      return (claim.any_of >> resource & 1U) == 0 ||
             (holder != kNone && claims_[holder].node != node &&
              (claims_[holder].any_of & ~claim.any_of) == 0);
    };
    if (std::ranges::all_of(preference_, taken)) return false;
  }
  const Reservations before = *this;
  Remove(node);
  if (TryPlace(node, cycle)) return true;
  *this = before;
  return false;
}

std::vector<int> Reservations::Rivals(int node, int cycle) const {
  std::vector<int> rivals;
  for (int index = first_claim_[node]; index < first_claim_[node + 1]; ++index) {
    for (const int resource : preference_) {
      if ((claims_[index].any_of >> resource & 1U) == 0) continue;
      for (int held = cycle; held < cycle + claims_[index].cycles; ++held) {
        const int holder = Holder(held, resource);
        if (holder != kNone) rivals.push_back(claims_[holder].node);
      }
    }
  }
  return rivals;
}

std::vector<int> Reservations::ResourcesOf(int node) const {
  std::vector<int> resources;
  for (int claim = first_claim_[node]; claim < first_claim_[node + 1]; ++claim) {
    resources.push_back(claims_[claim].resource);
  }
  return resources;
}

}  // namespace slotbench::model
