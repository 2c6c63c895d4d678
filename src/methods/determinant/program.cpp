// Kasteleyn's matrix K has a row for each white cell and a column for each black one. Read a row as
// an equation in the black neighbours. It gives the cell below as a signed sum of the other three,
// so a black cell is a new unknown only if it has no cell above, and a white cell is a constraint
// on the unknowns only if it has none below. The sums form a triangular block of K with +-1 on its
// diagonal, so det K is, up to a sign that is tracked here, the determinant of the constraints.

#include "methods/determinant/program.hpp"

#include <algorithm>
#include <numeric>

namespace tilecount::determinant {
namespace {

using Kind = Event::Kind;

class ProgramWriter {
 public:
  explicit ProgramWriter(const Graph& graph) : graph_(graph), slot_of_(graph.size(), zero_slot) {
    program_.sums.reserve(graph.size() / 2);
  }

  std::optional<Program> write() {
    for (std::uint32_t cell = 0; cell < graph_.size(); ++cell) {
      if (!graph_.is_white(cell)) continue;
      write_equation(cell);
      if (constraints_ > unknowns_.size()) return std::nullopt;
    }
    flip_sign_if(graph_.tilings_are_negative() != reordering_is_odd());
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
    return static_cast<std::uint32_t>(unknowns_.size() - constraints_);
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
    // Half the logarithm of the number of neighbours, rounded up.
    constexpr std::array<double, 5> bits_by_gaps{1, 0.7925, 0.5, 0, 0};
    program_.bits += bits_by_gaps[static_cast<std::size_t>(
        std::ranges::count(graph_.neighbours(white), no_cell))];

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
    ++constraints_;
    note(Kind::constrain, constraint_slot);
  }

  // From reading order to the order used here: the sums' rows and columns first, then the
  // constraints, and the unknowns as they were made.
  [[nodiscard]] bool reordering_is_odd() const {
    std::uint64_t swaps = 0;
    std::array<std::uint64_t, 2> moved_back{};
    for (std::uint32_t cell = 0; cell < graph_.size(); ++cell) {
      const bool white = graph_.is_white(cell);
      if ((white ? graph_.down(cell) : graph_.up(cell)) == no_cell) {
        ++moved_back[white ? 1 : 0];
      } else {
        swaps += moved_back[white ? 1 : 0];
      }
    }
    std::vector<std::uint32_t> place(unknowns_.size());
    std::iota(place.begin(), place.end(), 0U);
    std::ranges::sort(place, {}, [&](std::uint32_t index) { return unknowns_[index]; });
    for (std::uint32_t i = 0; i < place.size(); ++i) {
      for (; place[i] != i; ++swaps) std::swap(place[i], place[place[i]]);
    }
    return swaps % 2 == 1;
  }

  const Graph& graph_;
  Program program_;
  std::vector<std::uint32_t> slot_of_;
  std::vector<int> sign_{1, 1};
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint32_t> unknowns_;
  std::size_t constraints_ = 0;
};

}  // namespace

std::optional<Program> write_program(const Graph& graph) { return ProgramWriter(graph).write(); }

}  // namespace tilecount::determinant
