#pragma once

#include "methods/ranked/circuit.hpp"

namespace tilecount::ranked {

/// A line holds one row of some columns. At twice a line of the cache, it spreads the cost of
/// reading an operation, which gains a tenth.
inline constexpr std::uint32_t line_bytes = 128;

inline void prefetch_line(const void* line) {
  constexpr int second_level = 2;
  __builtin_prefetch(line, 0, second_level);
  __builtin_prefetch(static_cast<const char*>(line) + line_bytes / 2, 0, second_level);
}

/// A circuit in an order that suits the cache. It works on lines of scratch memory, which are known
/// by their offsets in words.
struct Program {
  enum class Kind : std::uint32_t { load, copy, add, multiply, store };
  /// So many of the next loads, copies or stores, or the operations from `first` on.
  struct Run {
    Kind kind;
    std::uint32_t count;
    std::uint32_t first = 0;
    std::uint32_t frame = 0;  ///< Where their offsets count from.
  };
  struct Copy {
    std::uint32_t target;
    std::uint32_t source;  ///< In a load, the number of a row.
  };
  struct Operation {
    std::uint16_t target;
    std::uint16_t first;
    std::uint16_t second;  ///< In a product, the number of a weight.
    friend auto operator<=>(const Operation&, const Operation&) = default;
  };
  /// Some lines, turned so that their lanes become lines, make up a page of the next table.
  struct Store {
    std::uint64_t page;  ///< That for the block's first strip. Those for the others follow it.
    std::array<std::uint32_t, line_bytes / 4> sources;
  };

  static constexpr std::uint32_t no_value = ~0U;
  static constexpr std::uint32_t line_words = line_bytes / 8;
  static constexpr std::size_t most_weights = 1 << 16;

  std::vector<Run> runs;
  std::vector<Copy> loads;
  std::vector<Copy> copies;
  std::vector<Operation> operations;
  std::vector<Store> stores;
  std::uint32_t scratch_words = 0;
  std::size_t operations_made = 0;  ///< As most are run many times.

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(Run) * runs.size() + sizeof(Copy) * (loads.size() + copies.size()) +
           sizeof(Operation) * operations.size() + sizeof(Store) * stores.size();
  }
};

/// The sources of the stores are the circuit's values, or `no_value` for zeros. `row_numbers` has
/// the number by which each of its rows is loaded.
Program schedule(const Circuit& circuit, std::span<const std::uint32_t> row_numbers,
                 std::vector<Program::Store> stores);

}  // namespace tilecount::ranked
