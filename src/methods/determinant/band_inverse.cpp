// The odds of a domino need entries of the inverse of Kasteleyn's matrix, but only those near the
// diagonal. After one elimination of the band, Takahashi's recurrences give each such entry from
// others that are as near, so the rest of the inverse is never formed.

#include "methods/determinant/band_inverse.hpp"

#include <algorithm>

namespace tilecount {

BandFactors::BandFactors(const BandMatrix& source, std::uint64_t modulus, Resources& resources)
    : matrix(source),
      prime(modulus),
      ring(modulus),
      determinant(ring.constant(1)),
      entries_(resources, source.rows.size() * (2 * source.band + 1)) {
  for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
    for (const BandMatrix::Entry& entry : matrix.rows[row]) {
      at(row, entry.column) = ring.constant(entry.sign > 0 ? 1 : prime - 1);
    }
  }
  const MontgomeryRing local = ring;  // cannot alias the entries
  for (std::size_t t = matrix.rows.size(); t-- > 0;) {
    if (t % 64 == 0) resources.poll();
    determinant = local.multiply(determinant, at(t, t));
    const std::uint64_t scale = at(t, t) = inverse(at(t, t));
    const std::size_t first = matrix.first[t];
    const std::span<std::uint64_t> pivot_row(&at(t, first), t - first);
    for (std::uint64_t& entry : pivot_row) entry = local.multiply(entry, scale);
    for (std::size_t row = first; row < t; ++row) {
      const std::uint64_t factor = at(row, t);
      if (factor == 0) continue;
      std::uint64_t* entries = &at(row, first);
      for (std::size_t k = 0; k < pivot_row.size(); ++k) {
        entries[k] = local.subtract(entries[k], local.multiply(factor, pivot_row[k]));
      }
      at(row, t) = local.multiply(factor, scale);
    }
  }
}

std::uint64_t BandFactors::inverse(std::uint64_t value) const {
  if (value == 0) throw UnluckyPrime{prime};
  return ring.constant(inverse_modulo(ring.value_of(value), prime));
}

void InverseWindow::subtract_multiple(Line& line, std::uint64_t factor, const Line& other) const {
  if (factor == 0) return;
  const MontgomeryRing ring = factors_.ring;
  for (std::size_t i = 0; i < line.by_row.size(); ++i) {
    line.by_row[i] = ring.subtract(line.by_row[i], ring.multiply(factor, other.by_row[i]));
  }
}

void InverseWindow::extend_to(std::size_t last) {
  const MontgomeryRing ring = factors_.ring;
  std::vector<std::pair<std::size_t, std::uint64_t>> multipliers;
  for (; taken_ <= last; ++taken_) {
    const std::size_t t = taken_;
    const std::size_t first = factors_.matrix.first[t];
    multipliers.clear();
    for (std::size_t k = first; k < t; ++k) {
      if (factors_.at(k, t) != 0) multipliers.emplace_back(k % width_, factors_.at(k, t));
    }
    Line added{t, std::vector<std::uint64_t>(width_)};
    added.by_row[t % width_] = factors_.at(t, t);
    for (Line& line : lines_) {
      std::uint64_t sum = 0;
      for (const auto& [slot, multiplier] : multipliers) {
        sum = ring.subtract(sum, ring.multiply(line.by_row[slot], multiplier));
      }
      line.by_row[t % width_] = sum;
      if (line.column >= first) subtract_multiple(added, factors_.at(t, line.column), line);
    }
    lines_.push_back(std::move(added));
  }
}

std::uint64_t InverseWindow::at(std::size_t column, std::size_t row) const {
  const auto line = std::ranges::lower_bound(lines_, column, {}, &Line::column);
  return line != lines_.end() && line->column == column ? line->by_row[row % width_] : 0;
}

// The inverse of what is left is the Schur complement of the entry, which also clears its row.
void InverseWindow::strike(std::size_t column, std::size_t row) {
  const auto found = std::ranges::lower_bound(lines_, column, {}, &Line::column);
  const Line struck = std::move(*found);
  lines_.erase(found);
  const std::uint64_t scale = factors_.inverse(struck.by_row[row % width_]);
  for (Line& line : lines_) {
    subtract_multiple(line, factors_.ring.multiply(line.by_row[row % width_], scale), struck);
  }
}

void InverseWindow::forget_old_lines() {
  if (taken_ == factors_.matrix.rows.size()) return;
  std::erase_if(lines_,
                [&](const Line& line) { return line.column < factors_.matrix.first[taken_]; });
}

}  // namespace tilecount
