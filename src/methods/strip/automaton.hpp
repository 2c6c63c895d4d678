#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "instance/counts.hpp"
#include "runtime/monitor.hpp"

namespace tilecount::strip {

/// Sparse, by rows.
struct Matrix {
  struct Entry {
    std::uint32_t column;
    std::uint32_t weight;  ///< A number of ways or, if the automaton has weights, an index there.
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
  std::vector<Counts> left;
  std::vector<Counts> right;
  std::vector<Weight> weights = {};
  bool keeps_best = false;

  [[nodiscard]] Weight weight_of(const Matrix::Entry& entry) const {
    return weights.empty() ? Weight{entry.weight} : weights[entry.weight];
  }
  [[nodiscard]] bool has_degrees() const;
  [[nodiscard]] std::size_t entries() const;
  /// The fewest rows in a factor. A recurrence of this order holds from the second count on.
  [[nodiscard]] std::size_t narrowest() const;
  /// A hash of the factors and of `right`, which a replay's vector depends on.
  [[nodiscard]] std::uint64_t signature() const;
};

/// The same counts from fewer states: those with like futures merge, then those with like pasts.
Automaton merged(Automaton automaton, Monitor& monitor);

}  // namespace tilecount::strip
