// Skew-symmetric elimination of a dense matrix, two rows at a time. Taking out rows a and b
// multiplies the Pfaffian by their common entry, and takes a matrix of rank 2 from the rest. No
// square root is drawn, so the sign is right. A row with no unit for a pivot waits for a later
// front (Duff and Reid's multifrontal method).

#pragma once

#include <vector>

#include "methods/pfaffian/graph.hpp"
#include "methods/pfaffian/kernel.hpp"
#include "runtime/monitor.hpp"

namespace tilecount::pfaffian {

/// What is left of the matrix of some edges, once the rows that no other edge touches are gone.
template <class Ring>
struct Front {
  using Element = typename Ring::Element;

  Element scale;  ///< The Pfaffian's factor from the rows that are gone.
  /// The first `open` of them have more edges to come, and the others wait for a pivot.
  std::vector<Vertex> vertices = {};
  std::size_t open = 0;
  std::vector<Element> entries = {};  ///< Those below the diagonal.

  [[nodiscard]] bool is_zero() const { return scale == Element{}; }
  Element* operator[](std::size_t row) { return entries.data() + start_of(row); }
  const Element* operator[](std::size_t row) const { return entries.data() + start_of(row); }

  /// A copy with no room for the rows that are gone.
  [[nodiscard]] Front trimmed() const {
    return {scale, vertices, open, {entries.data(), (*this)[vertices.size()]}};
  }

  void add(std::size_t row, std::size_t column, Element value, const Ring& ring) {
    Element& entry = (*this)[std::max(row, column)][std::min(row, column)];
    entry = ring.add(entry, row > column ? value : ring.negate(value));
  }

  /// Takes out all the waiting rows that it can. No pivot depends on the open rows, so those are
  /// updated last, a few at a time, which keeps them in the cache.
  void eliminate(const Ring& ring, Monitor& monitor) {
    constexpr std::size_t at_a_time = 48;
    const std::size_t rows = vertices.size();
    take_pivots(ring, monitor);
    for (std::size_t first = 1; first < open && !is_zero(); first += at_a_time) {
      if (first > 1) monitor.poll();
      for (std::size_t row = vertices.size(); row < rows; row += 2)
        ring.update(entries.data(), first, std::min(open, first + at_a_time), (*this)[row],
                    (*this)[row + 1]);
    }
  }

 private:
  void take_pivots(const Ring& ring, Monitor& monitor) {
    while (!is_zero() && vertices.size() > open) {
      constexpr std::size_t worth_a_poll = 200;
      if (vertices.size() > worth_a_poll) monitor.poll();
      if (bring_pivot_last(ring)) {
        take_out_last_two(ring);
        continue;
      }
      // The rows that the open ones cannot take up pair off, and each pair brings the prime.
      Element least = scale;
      for (std::size_t paired = 2 * open; paired < vertices.size(); paired += 2)
        least = ring.times_prime(least);
      if (open > 0 && least != Element{}) return;
      scale = least;
      for (Element& entry : entries) entry = ring.over_prime(entry);
    }
  }

  bool bring_pivot_last(const Ring& ring) {
    const std::size_t last = vertices.size() - 1;
    for (std::size_t row = last; row > open; --row) {
      for (std::size_t column = row; column-- > open;) {
        if (!ring.is_unit((*this)[row][column])) continue;
        exchange(row, last, ring);
        exchange(column, last - 1, ring);
        return true;
      }
    }
    return false;
  }

  // Rows a <= b, and their columns.
  void exchange(std::size_t a, std::size_t b, const Ring& ring) {
    if (a == b) return;
    Front& matrix = *this;
    std::swap(vertices[a], vertices[b]);
    scale = ring.negate(scale);
    std::swap_ranges(matrix[a], matrix[a] + a, matrix[b]);
    matrix[b][a] = ring.negate(matrix[b][a]);
    for (std::size_t i = a + 1; i < b; ++i)
      matrix[i][a] = ring.negate(std::exchange(matrix[b][i], ring.negate(matrix[i][a])));
    for (std::size_t i = b + 1; i < vertices.size(); ++i) std::swap(matrix[i][a], matrix[i][b]);
  }

  void take_out_last_two(const Ring& ring) {
    const std::size_t rest = vertices.size() - 2;
    Element* last = (*this)[rest + 1];
    scale = ring.multiply(scale, ring.negate(last[rest]));
    vertices.resize(rest);
    if (rest < 2) return;
    const Element inverse = ring.inverse(last[rest]);
    Element* other = (*this)[rest];
    for (std::size_t i = 0; i < rest; ++i) {
      if (last[i] != Element{}) last[i] = ring.multiply(last[i], inverse);
      other[i] = ring.reduce(other[i]);
    }
    ring.update(entries.data(), open, rest, other, last);
  }
};

}  // namespace tilecount::pfaffian
