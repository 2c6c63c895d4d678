// Kasteleyn's matrix K has a row for each white cell and a column for each black one. Read a row as
// an equation in the black neighbours. It gives the cell below as a signed sum of the other three,
// so a black cell is a new unknown only if it has no cell above, and a white cell is a constraint
// on the unknowns only if it has none below. The sums form a triangular block of K with +-1 on its
// diagonal, so det K is, up to a sign that is tracked here, the determinant of the constraints.

#include "tiling/determinant/program.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tilecount::determinant {
namespace {

using Kind = Event::Kind;

class ProgramWriter {
 public:
  explicit ProgramWriter(const Graph& graph) : graph_(graph), slot_of_(graph.size(), zero_slot) {
    program_.sums.reserve(graph.size() / 2);
  }

  Program write(const std::vector<std::uint32_t>& tiling) {
    for (std::uint32_t cell = 0; cell < graph_.size(); ++cell) {
      if (graph_.is_white(cell)) write_equation(cell);
    }
    compare_with(tiling);
    return std::move(program_);
  }

 private:
  void note(Kind kind, std::uint32_t slot) {
    program_.events.push_back({kind, slot, static_cast<std::uint32_t>(program_.sums.size())});
  }

  void flip_sign_if(bool condition) { program_.negated = program_.negated != condition; }

  std::uint32_t take_slot(Kind kind) {
    if (vacant_.empty()) {
      vacant_.push_back(program_.slots++);
      sign_.push_back(1);
    }
    const std::uint32_t slot = vacant_.back();
    vacant_.pop_back();
    sign_[slot] = 1;
    note(kind, slot);
    return slot;
  }

  void vacate(std::uint32_t slot) {
    vacant_.push_back(slot);
    note(Kind::vacate, slot);
  }

  std::uint32_t slot_for(std::uint32_t black) {
    if (black == no_cell) return zero_slot;
    if (slot_of_[black] == zero_slot) {
      slot_of_[black] = take_slot(Kind::unknown);
      unknowns_.push_back(black);
      program_.most_unknowns = std::max(program_.most_unknowns, live_unknowns());
    }
    return slot_of_[black];
  }

  [[nodiscard]] std::uint32_t live_unknowns() const {
    return static_cast<std::uint32_t>(unknowns_.size() - constraints_.size());
  }

  // A slot may hold its cell's value negated, so that no sum needs a sign on its first term.
  void write_equation(std::uint32_t white) {
    const auto [left_cell, right_cell, up_cell, down_cell] = graph_.neighbours(white);
    const std::uint32_t left = slot_for(left_cell);
    const std::uint32_t up = slot_for(up_cell);
    const std::uint32_t right = slot_for(right_cell);
    const int sign = sign_[left];
    Sum sum{constraint_slot,
            left,
            right,
            up,
            static_cast<std::int8_t>(sign * sign_[right]),
            static_cast<std::int8_t>(
                up_cell == no_cell ? 1 : sign * sign_[up] * graph_.sign_below(up_cell))};
    if (down_cell != no_cell) {
      sum.target = slot_of_[down_cell] = up == zero_slot ? take_slot(Kind::occupy) : up;
      sign_[sum.target] = -sign * graph_.sign_below(white);
      flip_sign_if(graph_.sign_below(white) < 0);
    }
    program_.sums.push_back(sum);
    program_.sum_work += live_unknowns();

    if (left_cell != no_cell && graph_.down(left_cell) == no_cell) vacate(left);
    if (right_cell != no_cell && graph_.down(right_cell) == no_cell &&
        graph_.right(right_cell) == no_cell) {
      vacate(right);
    }
    if (down_cell != no_cell) {
      const auto around = graph_.neighbours(down_cell);
      if (std::ranges::count(around, no_cell) == 3) vacate(sum.target);  // a dead end
      return;
    }
    if (up != zero_slot) vacate(up);
    flip_sign_if(sign < 0);
    program_.constraint_work +=
        static_cast<double>(program_.slots - vacant_.size()) * live_unknowns();
    constraints_.push_back(white);
    note(Kind::constrain, constraint_slot);
  }

  // So far each white cell stands against the black one below it, or the k-th constraint against
  // the k-th unknown. The term of `tiling` in that arrangement has the sign of all the terms.
  void compare_with(const std::vector<std::uint32_t>& tiling) {
    std::vector<std::uint32_t>& opposite = slot_of_;  // which is of no more use
    std::array<double, 5> with_degree{};
    for (std::uint32_t white = 0; white < graph_.size(); ++white) {
      if (!graph_.is_white(white)) continue;
      opposite[white] = graph_.down(white);
      if (tiling[white] == graph_.down(white)) flip_sign_if(graph_.sign_below(white) < 0);
      if (tiling[white] == graph_.up(white)) flip_sign_if(graph_.sign_below(tiling[white]) < 0);
      const auto around = graph_.neighbours(white);
      ++with_degree[4 - static_cast<std::size_t>(std::ranges::count(around, no_cell))];
    }
    for (std::size_t k = 0; k < constraints_.size(); ++k) opposite[constraints_[k]] = unknowns_[k];
    for (std::uint32_t start = 0; start < graph_.size(); ++start) {
      if (!graph_.is_white(start) || opposite[start] == no_cell) continue;
      for (std::uint32_t white = start; opposite[white] != no_cell;) {
        white = tiling[std::exchange(opposite[white], no_cell)];
        flip_sign_if(white != start);  // a cycle of n cells is n - 1 swaps
      }
    }
    program_.bits = (with_degree[2] + with_degree[3] * std::log2(3.0) + with_degree[4] * 2) / 2 + 1;
  }

  const Graph& graph_;
  Program program_;
  std::vector<std::uint32_t> slot_of_;
  std::vector<int> sign_{1, 1};
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint32_t> unknowns_;
  std::vector<std::uint32_t> constraints_;
};

}  // namespace

Program write_program(const Graph& graph, const std::vector<std::uint32_t>& tiling) {
  return ProgramWriter(graph).write(tiling);
}

}  // namespace tilecount::determinant
