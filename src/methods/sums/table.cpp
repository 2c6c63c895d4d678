// Take rows and columns as the vertices of a graph in which an open cell leads from its row to its
// column if it is empty, and back if it is filled. Flipping the cells of a path moves one unit from
// end to end; flipping those of a cycle keeps every sum, and any two fillings differ by cycles.

#include "methods/sums/table.hpp"

#include <algorithm>
#include <numeric>

namespace tilecount::sums {
namespace {

constexpr std::size_t nowhere = ~std::size_t{0};

/// Rows are numbered first, then columns.
struct Graph {
  const Filling& known;
  const Filling& filling;
  std::size_t rows = known.size();
  std::size_t size = rows + (rows == 0 ? 0 : known.front().size());

  [[nodiscard]] std::pair<std::size_t, std::size_t> cell(std::size_t a, std::size_t b) const {
    return {std::min(a, b), std::max(a, b) - rows};
  }
  [[nodiscard]] bool leads(std::size_t from, std::size_t to) const {
    const auto [row, column] = cell(from, to);
    return known[row][column] == '?' && (filling[row][column] == '.') == (from < rows);
  }
  [[nodiscard]] std::size_t first_across(std::size_t from) const { return from < rows ? rows : 0; }
  [[nodiscard]] std::size_t end_across(std::size_t from) const { return from < rows ? size : rows; }

  /// A shortest path to a goal, from its end back to `start`; empty if there is none.
  template <class IsGoal>
  [[nodiscard]] std::vector<std::size_t> path(std::size_t start, const IsGoal& is_goal) const {
    std::vector<std::size_t> came_from(size, nowhere);
    came_from[start] = start;
    std::vector<std::size_t> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (std::size_t to = first_across(queue[next]); to < end_across(queue[next]); ++to) {
        if (came_from[to] != nowhere || !leads(queue[next], to)) continue;
        came_from[to] = queue[next];
        queue.push_back(to);
        if (!is_goal(to)) continue;
        std::vector<std::size_t> found{to};
        while (found.back() != start) found.push_back(came_from[found.back()]);
        return found;
      }
    }
    return {};
  }

  /// Appends the vertices newly reached from `start`, each after those that it leads to.
  void visit(std::size_t start, bool backwards, std::vector<bool>& seen,
             std::vector<std::size_t>& finished) const {
    if (seen[start]) return;
    seen[start] = true;
    for (std::vector stack{std::pair(start, first_across(start))}; !stack.empty();) {
      const std::size_t from = stack.back().first;
      const std::size_t to = stack.back().second++;
      if (to == end_across(from)) {
        finished.push_back(from);
        stack.pop_back();
      } else if (!seen[to] && (backwards ? leads(to, from) : leads(from, to))) {
        seen[to] = true;
        stack.emplace_back(to, first_across(to));
      }
    }
  }

  /// A number for each strongly connected component, by Kosaraju's algorithm.
  [[nodiscard]] std::vector<std::size_t> components() const {
    std::vector<std::size_t> order;
    std::vector<bool> seen(size);
    for (std::size_t vertex = 0; vertex < size; ++vertex) visit(vertex, false, seen, order);
    seen.assign(size, false);
    std::vector<std::size_t> component(size);
    for (std::size_t i = size; i-- > 0;) {
      std::vector<std::size_t> members;
      visit(order[i], true, seen, members);
      for (const std::size_t member : members) component[member] = i;
    }
    return component;
  }
};

void flip_along(const std::vector<std::size_t>& path, const Graph& graph, Filling& filling) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const auto [row, column] = graph.cell(path[i - 1], path[i]);
    filling[row][column] ^= '#' ^ '.';
  }
}

}  // namespace

Table Table::of(const SumClues& clues, Filling grid) {
  Table table{std::move(grid),
              {clues.rows.begin(), clues.rows.end()},
              {clues.columns.begin(), clues.columns.end()}};
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      table.set(row, column, table.grid[row][column]);
    }
  }
  return table;
}

void Table::set(std::size_t row, std::size_t column, char mark) {
  grid[row][column] = mark;
  rows[row] -= mark == '#' ? 1 : 0;
  columns[column] -= mark == '#' ? 1 : 0;
}

void Table::apply_line_logic() {
  const Graph graph{grid, grid};
  std::vector<std::int64_t> open(graph.size);
  for (const Cell& cell : open_cells(grid)) {
    ++open[static_cast<std::size_t>(cell.row)];
    ++open[graph.rows + static_cast<std::size_t>(cell.column)];
  }
  std::vector<std::size_t> pending(graph.size);
  std::iota(pending.begin(), pending.end(), 0);
  while (!pending.empty()) {
    const std::size_t line = pending.back();
    pending.pop_back();
    const std::int64_t wanted = line < graph.rows ? rows[line] : columns[line - graph.rows];
    if (wanted != 0 && wanted != open[line]) continue;
    for (std::size_t other = graph.first_across(line); open[line] > 0; ++other) {
      const auto [row, column] = graph.cell(line, other);
      if (grid[row][column] != '?') continue;
      set(row, column, wanted == 0 ? '.' : '#');
      --open[line];
      --open[other];
      pending.push_back(other);
    }
  }
}

std::optional<Filling> find_filling(const Table& table, Monitor& monitor) {
  Filling filling = table.grid;
  for (std::string& row : filling) std::ranges::replace(row, '?', '.');
  std::vector<std::int64_t> wanted = table.columns;
  std::vector<std::size_t> neediest(wanted.size());
  std::iota(neediest.begin(), neediest.end(), 0);
  const Graph graph{table.grid, filling};
  for (std::size_t row = 0; row < filling.size(); ++row) {
    std::int64_t left = table.rows[row];
    std::ranges::stable_sort(neediest, std::greater{}, [&](std::size_t j) { return wanted[j]; });
    for (const std::size_t column : neediest) {
      if (left <= 0 || wanted[column] <= 0 || table.grid[row][column] != '?') continue;
      filling[row][column] = '#';
      --wanted[column];
      --left;
    }
    for (monitor.poll(); left != 0; --left, monitor.poll()) {
      const auto path = graph.path(
          row, [&](std::size_t to) { return to >= graph.rows && wanted[to - graph.rows] > 0; });
      if (path.empty() || left < 0) return std::nullopt;
      flip_along(path, graph, filling);
      --wanted[path.front() - graph.rows];
    }
  }
  const bool is_met = std::ranges::count(wanted, 0) == std::ssize(wanted);
  return is_met ? std::optional(std::move(filling)) : std::nullopt;
}

void fix_certain_cells(Table& table, const Filling& filling) {
  const std::vector<std::size_t> component = Graph{table.grid, filling}.components();
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      if (table.grid[row][column] != '?') continue;
      if (component[row] == component[table.rows.size() + column]) continue;
      table.set(row, column, filling[row][column]);
    }
  }
}

// The open cells are all fixed as they stand. Going back, each is freed, or flipped along a cycle
// through the cells after it if it has not been yet.
Solutions<Filling> fillings_from(const Table& table, const Filling& first) {
  return [cells = open_cells(table.grid), known = first, filling = first,
          flipped = std::vector<bool>(), has_begun = false]() mutable -> std::optional<Filling> {
    const auto place = [&](std::size_t i) {
      return std::pair(static_cast<std::size_t>(cells[i].row),
                       static_cast<std::size_t>(cells[i].column));
    };
    const Graph graph{known, filling};
    for (; !flipped.empty(); flipped.pop_back()) {
      const auto [row, column] = place(flipped.size() - 1);
      std::pair ends(row, graph.rows + column);
      if (filling[row][column] == '.') std::swap(ends.first, ends.second);
      std::vector<std::size_t> cycle;
      if (!flipped.back())
        cycle = graph.path(ends.first, [&](auto to) { return to == ends.second; });
      if (!cycle.empty()) {
        cycle.push_back(cycle.front());
        flip_along(cycle, graph, filling);
        flipped.back() = true;
        break;
      }
      known[row][column] = '?';
    }
    if (flipped.empty() && std::exchange(has_begun, true)) return std::nullopt;
    for (; flipped.size() < cells.size(); flipped.push_back(false)) {
      known[place(flipped.size()).first][place(flipped.size()).second] = '!';
    }
    return filling;
  };
}

}  // namespace tilecount::sums
