// How an operation of the model's target becomes one instruction in the profile.
//
// Each call of Instruction names its row in the machine file and carries a body that computes the
// real value. The profiling pass hides the body while the kernel is optimised, so the call is
// hoisted, shared or dropped as a machine instruction would be, but never taken apart.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace slotbench::vliw {

inline constexpr size_t kVectorBytes = SLOTBENCH_VECTOR_BYTES;

// Clang passes a matrix as one LLVM value on every host. A vector this wide would go by memory.
using Register = uint8_t __attribute__((matrix_type(kVectorBytes, 1)));

// The lanes of a vector, mask or accumulator.
template <class V>
using LaneArray = std::array<typename V::Lane, sizeof(V::raw) / sizeof(typename V::Lane)>;

// std::bit_cast does not take matrices.
template <typename To, typename From>
To Reinterpret(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// An instruction that touches memory takes the address and the number of bytes first. It is a
// store if it returns nothing.
template <class Body, class... Args>
[[gnu::noinline]] auto Instruction(const char* /*operation*/, Args... args) {
  return Body::Run(args...);
}

// Vectors, masks and indices travel as a Register, and reach a body as an array of their lanes.
template <class V>
concept InRegister = requires { typename V::Lane; };

template <class Operand>
[[gnu::always_inline]] inline auto Pack(Operand operand) {
  if constexpr (InRegister<Operand>) {
    return operand.raw;
  } else {
    return operand;
  }
}

template <class Operand, class Packed>
auto Unpack(Packed packed) {
  if constexpr (InRegister<Operand>) {
    return Reinterpret<LaneArray<Operand>>(packed);
  } else {
    return packed;
  }
}

template <class Function, class... Operands>
struct WholeBody {
  template <class... Packed>
  static auto Run(Packed... packed) {
    return Function{}(Unpack<Operands>(packed)...);
  }
};

template <class Result, class Function, class... Operands>
struct LaneBody {
  template <class... Packed>
  static auto Run(Packed... packed) {
    return Fill(Unpack<Operands>(packed)...);
  }

  template <class... Unpacked>
  static auto Fill(const Unpacked&... operands) {
    LaneArray<Result> lanes{};
    for (size_t i = 0; i < Result::kPrivateN; ++i) {
      lanes[i] = static_cast<typename Result::Lane>(Function{}(i, operands...));
    }
    return Reinterpret<decltype(Result::raw)>(lanes);
  }
};

template <class Function>
struct SameLane {
  template <class... Operands>
  auto operator()(size_t i, const Operands&... operands) const {
    return Function{}(Pick(operands, i)...);
  }

  template <class Operand>
  static auto Pick(const Operand& operand, size_t i) {
    if constexpr (std::is_arithmetic_v<Operand>) {
      return operand;
    } else {
      return operand[i];
    }
  }
};

// An instruction whose result is a scalar, or nothing: function(operands...).
template <class Function, class... Operands>
[[gnu::always_inline]] inline auto Issue(const char* operation, Function, Operands... operands) {
  return Instruction<WholeBody<Function, Operands...>>(operation, Pack(operands)...);
}

// An instruction whose lane i is function(i, operands...).
template <class Result, class Function, class... Operands>
[[gnu::always_inline]] inline Result Build(const char* operation, Function, Operands... operands) {
  return {Instruction<LaneBody<Result, Function, Operands...>>(operation, Pack(operands)...)};
}

// An instruction whose lane i is function(lane i of each operand...).
template <class Result, class Function, class... Operands>
[[gnu::always_inline]] inline Result Map(const char* operation, Function, Operands... operands) {
  return Build<Result>(operation, SameLane<Function>{}, operands...);
}

}  // namespace slotbench::vliw
