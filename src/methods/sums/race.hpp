#pragma once

#include "methods/sums/table.hpp"
#include "runtime/context.hpp"

namespace tilecount::sums {

/// A table as it is swept: perhaps transposed, and with filled and empty swapped.
struct View {
  static constexpr std::size_t count = 4;

  /// Odd numbers transpose, and the last two swap.
  View(const Table& original, std::size_t number);

  /// A filling of this view, as one of the original.
  [[nodiscard]] Filling restored(Filling filling) const;

  bool is_transposed;
  bool is_negative;
  Table table;
};

/// The rows that still need cells, in the order in which a sweep takes them.
std::vector<std::size_t> usual_order(const Table& table);

struct Outcome {
  Integer ways;
  std::size_t view = 0;  ///< The number of the one that won.
};

/// Counts the fillings of a table that has one, in any view but the one `barred`.
Outcome race_views(const Table& table, std::optional<std::size_t> barred, Context& context);

/// The view from which samples are drawn. It is part of what a seed means.
std::size_t view_for_samples(const Table& table, Context& context);

}  // namespace tilecount::sums
