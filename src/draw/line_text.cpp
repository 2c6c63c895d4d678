// Lines as text: strokes between the cells, where the grid leaves room for them. Else one path or
// loop shows as the order of its cells, and anything else as a list of edges.

#include <fmt/format.h>

#include <map>

#include "draw/lines.hpp"
#include "draw/names.hpp"
#include "draw/owners.hpp"
#include "lattice/cell_index.hpp"
#include "lattice/describe.hpp"
#include "lattice/seams.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

/// Text in which each character can be set, from two rows and columns before the first on. Blank
/// margins are dropped.
class Sheet {
 public:
  char& operator[](const Cell& place) {
    const auto row = static_cast<std::size_t>(place.row + 2);
    const auto column = static_cast<std::size_t>(place.column + 2);
    rows_.resize(std::max(rows_.size(), row + 1));
    rows_[row].resize(std::max(rows_[row].size(), column + 1), ' ');
    top_ = std::min(top_, row);
    left_ = std::min(left_, column);
    return rows_[row][column];
  }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (std::size_t row = top_; row < rows_.size(); ++row)
      all.append(rows_[row], std::min(left_, rows_[row].size())) += '\n';
    return all;
  }

 private:
  std::vector<std::string> rows_;
  std::size_t top_ = std::string::npos;
  std::size_t left_ = std::string::npos;
};

// Cells stand two lines apart, so that a stroke fits between them.
Cell place_in_text(const Cell& cell, const Lattice& lattice) {
  return {2 * cell.row,
          2 * (lattice.text_step() * cell.column + (lattice.is_sheared() ? cell.row : 0))};
}

std::string as_strokes(const Board& board, const Tiling& edges, bool is_spanning) {
  const Lattice& lattice = lattice_of(board);
  Sheet sheet;
  for (const Cell& cell : CellIndex(board).cells())
    sheet[place_in_text(cell, lattice)] = is_spanning ? 'o' : '.';
  for (const PlacedTile& edge : edges) {
    for (const auto& [from, step, crosses_seam] : halves_of(edge, board)) {
      const Cell start = place_in_text(from, lattice);
      const Cell way = place_in_text(step, lattice);
      const Cell middle = start + Cell{way.row / 2, way.column / 2};
      const char stroke = way.row == 0               ? '-'
                          : way.column == 0          ? '|'
                          : way.row * way.column > 0 ? '\\'
                                                     : '/';
      sheet[start] = 'o';
      sheet[middle] = sheet[middle] == ' ' || sheet[middle] == stroke ? stroke : 'X';
      if (std::abs(way.column) > 2) sheet[start + Cell{0, way.column / 4}] = stroke;
    }
  }
  return sheet.text();
}

// From an end, and from the first fixed one if there is any.
std::map<Cell, std::size_t> visits_of(const Tiling& edges, const Lines& lines) {
  std::map<Cell, std::vector<Cell>> neighbours;
  for (const PlacedTile& edge : edges) {
    neighbours[edge.cells[0]].push_back(edge.cells[1]);
    neighbours[edge.cells[1]].push_back(edge.cells[0]);
  }
  Cell at = !lines.ends.empty() ? lines.ends.front()
                                : std::ranges::min_element(neighbours, {}, [](const auto& each) {
                                    return each.second.size();
                                  })->first;
  std::map<Cell, std::size_t> visits;
  while (visits.try_emplace(at, visits.size() + 1).second) {
    const std::vector<Cell>& next = neighbours[at];
    if (!next.empty()) at = visits.contains(next.front()) ? next.back() : next.front();
  }
  return visits;
}

std::string as_numbers(const Board& board, const Owners& owners,
                       const std::map<Cell, std::size_t>& visits) {
  const std::size_t width = std::to_string(visits.size()).size();
  std::string text;
  for (Cell at; at.layer < owners.size().layer; ++at.layer) {
    if (at.layer > 0) text += "---\n";
    for (at.row = 0; at.row < owners.size().row; ++at.row, text.back() = '\n') {
      for (at.column = 0; at.column < owners.size().column; ++at.column) {
        text += fmt::format("{:>{}} ",
                            visits.contains(at)  ? std::to_string(visits.at(at))
                            : board.contains(at) ? "."
                                                 : "#",
                            width);
      }
    }
  }
  return text;
}

std::string as_list(const Board& board, const Tiling& edges) {
  std::string text;
  for (const PlacedTile& edge : edges) {
    for (const Cell& cell : edge.cells) {
      text += fmt::format("{},{}{} ", cell.row + 1, counted_in_row(cell, board).column + 1,
                          board.is_flat() ? "" : fmt::format(",{}", cell.layer + 1));
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace

std::array<HalfEdge, 2> halves_of(const PlacedTile& edge, const Board& board) {
  const std::vector<Cell>& whole = unfolded(edge);
  if (edge.cells.size() != 2 || whole.size() != 2) bad_input("an edge must have two cells");
  const auto half = [&](std::size_t end) {
    Cell step = whole[1 - end] - whole[end];
    if (fold(whole[end], board).flipped) step.row = -step.row;
    return HalfEdge{edge.cells[end], step, whole != edge.cells};
  };
  return {half(0), half(1)};
}

std::string lines_as_text(const TilingProblem& problem, const Tiling& edges) {
  const Board& board = problem.board;
  if (board.cell_names() != nullptr) return tiles_by_name(board, edges);
  const Owners owners(board, {});
  const Lines& lines = problem.lines.value();
  if (board.is_flat() && board.grid() != Grid::knight)
    return as_strokes(board, edges, lines.spanning || lines.kind == Lines::Kind::tree);
  const bool is_one_line = lines.kind == Lines::Kind::path || lines.kind == Lines::Kind::cycle;
  if (!is_one_line || edges.empty() || lattice_of(board).is_sheared()) return as_list(board, edges);
  return as_numbers(board, owners, visits_of(edges, lines));
}

}  // namespace tilecount
