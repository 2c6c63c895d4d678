#include "io/named_boards.hpp"

#include "io/numbers.hpp"
#include "lattice/describe.hpp"
#include "lattice/figures.hpp"
#include "lattice/lattice.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {

NamedFigure::NamedFigure(std::string_view text) : sides(trimmed(text)) {
  const std::size_t colon = sides.find(':');
  if (colon == std::string_view::npos) return;
  const auto entry = std::ranges::find(
      all_figures().subspan(1), lower_case(trimmed(sides.substr(0, colon))), &FigureEntry::name);
  if (entry == all_figures().end()) return;
  figure = entry->figure;
  sides.remove_prefix(colon + 1);
}

bool names_size(std::string_view text) {
  return NamedFigure(text).figure != Figure::box || with_far_side(text) || !as_sides(text).empty();
}

Board parse_board(std::string_view text, std::optional<Grid> grid) {
  const NamedFigure named(text);
  std::vector<std::uint64_t> sides;
  if (named.figure == Figure::box) {
    sides = as_sides(named.sides);
    if (sides.empty())
      bad_input("'{}' is not a size; write it like 8x8, 3x4x5 or aztec:5", named.sides);
    return Board::of_figure(Figure::box, sides, grid);
  }
  const std::string what = named.figure == Figure::aztec
                               ? "the order of an Aztec diamond"
                               : fmt::format("the side of a {}", entry_of(named.figure).name);
  for (const std::string_view side : split(named.sides, ','))
    sides.push_back(parse_number(side, what));
  return Board::of_figure(named.figure, sides, grid);
}

Cell parse_cell(std::string_view text, const Board& board) {
  return parse_cell_of("--block", text, board);
}

Cell parse_cell_of(std::string_view option, std::string_view text, const Board& board) {
  const std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() != 3 && (fields.size() != 2 || !board.is_flat())) {
    bad_input("{} {}: give the row and the column, and in a box the layer, like {}", option, text,
              board.is_flat() ? "1,2" : "1,2,3");
  }
  Cell cell;
  for (std::size_t axis = 0; axis < fields.size(); ++axis) {
    const auto [first, length] =
        axis == 1 ? board.span_of_row(cell.row) : RowSpan{0, side_of(board.extent(), axis)};
    const bool from_end = fields[axis].starts_with('-');
    const std::uint64_t number = parse_number(fields[axis].substr(from_end ? 1 : 0), option);
    if (number == 0 || number > length) {
      bad_input("{} {} is outside {}{}; count from 1, or from -1 at the far end", option, text,
                describe(board),
                axis == 1 && lattice_of(board).is_sheared()
                    ? fmt::format(", where that row has {} cells", length)
                    : "");
    }
    coordinate(cell, axis) =
        first + static_cast<std::int64_t>(from_end ? length - number : number - 1);
  }
  return cell;
}

Grid parse_grid(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  for (const Lattice& lattice : all_lattices()) {
    if (lattice.grid != Grid::ball && (name == lattice.name || name == lattice.cells))
      return lattice.grid;
  }
  bad_input("unknown grid '{}'; use square, triangle, hexagon, king or knight", text);
}

Wrap parse_wrap(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name == "none") return Wrap::none;
  if (name == "cylinder") return Wrap::cylinder;
  if (name == "torus") return Wrap::torus;
  if (name == "moebius" || name == "mobius" || name == "möbius") return Wrap::moebius;
  if (name == "klein") return Wrap::klein;
  if (name == "torus3") return Wrap::torus3;
  bad_input("unknown wrap '{}'; use cylinder, torus, moebius, klein or torus3", text);
}

}  // namespace tilecount
