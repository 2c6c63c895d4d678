#pragma once

#include "methods/ranked/circuit.hpp"

namespace tilecount::ranked {

/// The bytes in a line of the cache, which holds one row of some columns.
inline constexpr std::uint32_t line_bytes = 64;

/// A circuit in an order that suits the cache, with a line of scratch memory for each value while
/// it is needed. Lines are known by their offsets in bytes. The first one holds zeros.
struct Program {
  enum class Kind : std::uint32_t { load, add, multiply, store };
  /// So many of the next loads, operations or stores.
  struct Run {
    Kind kind;
    std::uint32_t count;
  };
  struct Load {
    std::uint32_t target;
    std::uint32_t row;  ///< Its offset from the first.
  };
  struct Operation {
    std::uint32_t target;
    std::uint32_t first;
    std::uint32_t second;  ///< In a product, the number of a weight.
  };
  /// Some lines, turned so that their lanes become lines, go to the next table.
  struct Store {
    std::uint64_t line;  ///< Where the first lane of the block's first columns goes.
    std::array<std::uint32_t, line_bytes / 4> sources;
  };

  static constexpr std::uint32_t no_value = ~0U;
  /// The loads end with so many that are never made, so that any load may look ahead.
  static constexpr std::size_t lookahead = 24;

  std::vector<Run> runs;
  std::vector<Load> loads;
  std::vector<Operation> operations;
  std::vector<Store> stores;
  std::uint32_t scratch_bytes = line_bytes;

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(Run) * runs.size() + sizeof(Load) * loads.size() +
           sizeof(Operation) * operations.size() + sizeof(Store) * stores.size();
  }
};

/// The sources of the stores are the circuit's values, or `no_value` for zeros.
Program schedule(const Circuit& circuit, std::vector<Program::Store> stores);

}  // namespace tilecount::ranked
