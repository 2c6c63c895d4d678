#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/context.hpp"
#include "tilecount/integer.hpp"

namespace tilecount::strip {

/// Sparse, by rows.
struct Matrix {
  struct Entry {
    std::uint32_t column;
    std::uint32_t weight;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::vector<std::uint32_t> starts{0};
  std::vector<Entry> entries;

  [[nodiscard]] std::size_t rows() const { return starts.size() - 1; }
  [[nodiscard]] std::span<const Entry> row(std::size_t index) const {
    return {entries.data() + starts[index], entries.data() + starts[index + 1]};
  }
  void end_row();
};

/// The counts left * A^m * right for m = 0, 1, ..., where A is the product of the factors. Each
/// factor has a column for each row of the next, and the last for each row of the first.
struct Automaton {
  std::vector<Matrix> factors;
  std::vector<Integer> left;
  std::vector<Integer> right;

  [[nodiscard]] std::size_t entries() const;
  /// The fewest rows in a factor. A recurrence of this order holds from the second count on.
  [[nodiscard]] std::size_t narrowest() const;
  /// A hash of the factors and of `right`, which a replay's vector depends on.
  [[nodiscard]] std::uint64_t signature() const;
};

/// The same counts from fewer states: those with like futures merge, then those with like pasts.
Automaton merged(Automaton automaton, Context& context);

}  // namespace tilecount::strip
