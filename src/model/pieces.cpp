#include "model/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <set>

#include "lattice/seams.hpp"
#include "model/lines.hpp"
#include "model/restrictions.hpp"
#include "model/tile_sets.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Shape checked_shape(const Tile& tile) {
  if (tile.cells.empty()) bad_input("the tile {} has no cells", tile.name);
  if (tile.copies.most && *tile.copies.most < tile.copies.least) {
    bad_input("the limits {}-{} on {} are reversed; put the smaller first", tile.copies.least,
              *tile.copies.most, tile.name);
  }
  require_tile_size(tile.cells, "the tile " + tile.name);
  return to_shape(tile.cells, lattice_of(tile.grid).period());
}

// One cell and two neighbours lie in every way that the grid has, be it by a turn or not.
std::vector<Shape> orientations_on(const Board& board, const Tile& tile, Moves moves) {
  const Shape shape = checked_shape(tile);
  const Lattice& lattice = lattice_of(board);
  const bool is_small = shape.size() <= 2 && is_connected(shape, tile.grid);
  const bool is_at_home = tile.grid == lattice.tiles;
  // Any other pair of squares has a direction, which would be lost.
  const bool fits_any_grid =
      tile.grid == Grid::square && is_small && (shape.size() == 1 || tile.name == "domino");
  if (!is_at_home && !fits_any_grid) {
    if (!lattice.tiles)
      bad_input("the {} grid has no tile {}; its tiles are monomino and domino", lattice.name,
                tile.name);
    bad_input(
        "the tile {} is made of {}, but the board of {}; name other tiles, or another board or "
        "--grid",
        tile.name, lattice_of(tile.grid).cells, lattice.cells);
  }
  if (board.grid() == Grid::ball && extent_of(shape).layers > 1)
    bad_input("the tile {} has layers, but those of a pyramid must be flat", tile.name);
  if (!is_small || board.grid() == Grid::square || (is_at_home && moves == Moves::fixed))
    return orientations(shape, board.grid(), moves, board.is_flat());
  std::vector<Shape> all = polyforms(shape.size(), board.grid(), board.is_flat());
  if (moves == Moves::fixed && shape.size() == 2) all.resize(1);
  return all;
}

// Its orientations with their colours, sorted.
std::vector<ColouredShape> forms_of(const Piece& piece) {
  std::vector<ColouredShape> forms(piece.colourings.begin(), piece.colourings.end());
  for (const Shape& shape : piece.colourings.empty() ? piece.orientations : std::vector<Shape>())
    forms.emplace_back(shape, std::u32string(shape.size(), 0));
  return forms;
}

// Merges `piece` into the first of `alike` that it is one tile with, if there is one.
bool merge(const Piece& piece, const std::vector<std::size_t>& alike, Pieces& pieces) {
  for (const std::size_t index : alike) {
    Piece& other = pieces[index];
    if (other.copies.limited() != piece.copies.limited()) {
      bad_input("{} and {} are one shape, named both with and without limits; name it once",
                other.name(), piece.name());
    }
    if (piece.copies.limited() && (piece.set == 0 || piece.set != other.set)) continue;
    if (other.orientations != piece.orientations || other.colourings != piece.colourings)
      bad_input("{} and {} are one shape, named with different moves; name it once", other.name(),
                piece.name());
    if (std::ranges::find(other.names, piece.name()) == other.names.end()) {
      other.names.push_back(piece.name());
    }
    return true;
  }
  return false;
}

void require_flippable(const Piece& piece, const Turn& upside_down) {
  const std::vector<ColouredShape> forms = forms_of(piece);
  for (const ColouredShape& form : forms) {
    if (std::ranges::binary_search(forms, turned(form, upside_down))) continue;
    bad_input("the seam of this wrap mirrors {}, which its moves do not allow; use --moves free",
              piece.name());
  }
}

Piece one_cell(const std::string& name, const Board& board) {
  return {{name}, orientations_on(board, {name, {Cell{}}}, Moves::free), {}};
}

Pieces symbols_of(const TilingProblem& problem) {
  constexpr std::size_t most_symbols = 4096;
  if (problem.tiles.size() > most_symbols)
    past_limit("there may be at most {} symbols or Wang tiles", most_symbols);
  Pieces pieces;
  std::set<std::string_view> names;
  for (const Tile& tile : problem.tiles) {
    if (tile.kind != problem.tiles.front().kind)
      bad_input("tiles, symbols and Wang tiles do not mix; give one kind");
    if (!names.insert(tile.name).second)
      bad_input("two {} are named {}", tile.kind == Tile::Kind::wang ? "Wang tiles" : "symbols",
                tile.name);
    if (tile.moves) bad_input("the symbol {} has no moves of its own", tile.name);
    if (checked_shape(tile).size() > 1)
      bad_input("the symbol {} has more than one cell", tile.name);
    Piece& piece = pieces.emplace_back(one_cell(tile.name, problem.board));
    piece.copies = tile.copies;
    piece.kind = tile.kind;
    piece.colours = tile.colours;
  }
  return pieces;
}

// Where the rectangles are counted, the first piece lies in the upper left corner of each.
Pieces walls_of(const TilingProblem& problem, const std::optional<std::string>& tallies) {
  Pieces pieces{one_cell("the rest of a tile", problem.board)};
  if (counts_tiles(problem, tallies))
    pieces.insert(pieces.begin(), one_cell("tiles", problem.board));
  for (Piece& piece : pieces) piece.kind = problem.tiles.front().kind;
  return pieces;
}

Pieces edge_and_gap(const TilingProblem& problem, const Lines& lines) {
  require_valid_lines(problem);
  Pieces pieces{{{"edge", "edges"},
                 orientations_on(problem.board, TilingProblem().tiles.front(), Moves::free),
                 {},
                 1},
                one_cell("gap", problem.board)};
  pieces.front().is_edge = pieces.back().is_gap = true;
  if (lines.spanning && (lines.kind == Lines::Kind::cycle || lines.kind == Lines::Kind::cycles))
    pieces.back().copies = {0, 0};
  return pieces;
}

Pieces shapes_of(const TilingProblem& problem, const std::optional<std::string>& tallies) {
  Pieces named;
  std::set<ColouredShape> named_singly;
  for (const Tile& tile : with_every_size(problem, tallies)) {
    const Moves moves = tile.moves.value_or(moves_of(problem));
    Piece& piece = named.emplace_back(
        Piece{{tile.name}, orientations_on(problem.board, tile, moves), tile.copies, tile.set});
    piece.colourings = colourings_of(tile, piece.orientations, moves, problem.board);
    for (const ColouredShape& form : tile.set == 0 ? forms_of(piece) : std::vector<ColouredShape>())
      named_singly.insert(form);
  }

  Pieces pieces;
  std::map<ColouredShape, std::vector<std::size_t>> by_form;
  for (Piece& piece : named) {
    const std::vector<ColouredShape> forms = forms_of(piece);
    const auto is_named_singly = [&](const ColouredShape& form) {
      return named_singly.contains(form);
    };
    if (piece.set != 0 && std::ranges::any_of(forms, is_named_singly)) continue;
    const auto merges_at = [&](const ColouredShape& form) {
      return merge(piece, by_form[form], pieces);
    };
    if (std::ranges::any_of(forms, merges_at)) continue;
    for (const ColouredShape& form : forms) by_form[form].push_back(pieces.size());
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace

Moves moves_of(const TilingProblem& problem) {
  return problem.moves.value_or(problem.board.is_flat() ? Moves::free : Moves::rotate);
}

Pieces pieces_of(const TilingProblem& problem, const Scope& scope) {
  if (problem.lines) return edge_and_gap(problem, *problem.lines);
  const bool has_symbols = std::ranges::any_of(problem.tiles, is_symbol, &Tile::kind);
  Pieces pieces = has_symbols ? symbols_of(problem)
                  : !scope.lists_placements && suits_walls(problem, scope.by)
                      ? walls_of(problem, scope.by)
                      : shapes_of(problem, scope.by);
  if (problem.gaps) {
    if (std::ranges::count(problem.tiles, "gap", &Tile::name) > 0)
      bad_input("with --gaps, no tile may be named gap; rename it");
    pieces.emplace_back(one_cell("gap", problem.board)).is_gap = true;
  }
  if (is_twisted(problem.board.wrap())) {
    for (const Piece& piece : pieces) {
      if (piece.is_usable()) require_flippable(piece, lattice_of(problem.board).upside_down());
    }
  }
  restrict(pieces, problem, scope);
  return pieces;
}

bool has_rules(const TilingProblem& problem) {
  const auto& [tatami, fault_free, apart, around, forbidden, border, given] = problem.rules;
  return tatami || fault_free || !apart.empty() || !around.empty() || !forbidden.empty() ||
         border != Rules().border || !given.empty() ||
         std::ranges::any_of(problem.tiles, is_symbol, &Tile::kind);
}

bool has_piece_named(const Pieces& pieces, std::string_view name) {
  return std::ranges::any_of(
      pieces, [&](const Piece& piece) { return std::ranges::count(piece.names, name) > 0; });
}

std::uint32_t find_piece(const Pieces& pieces, std::string_view name, std::string_view what) {
  const auto plain = [](std::string text) {
    for (char& letter : text)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text == "lozenge" ? "domino" : text;
  };
  const auto is_alike = [&](const std::string& other) {
    return plain(other) == plain(std::string(name));
  };
  if (!pieces.empty() && pieces.front().is_edge) {
    if (std::ranges::any_of(pieces.front().names, is_alike)) return 0;
    bad_input("{}: lines have no tiles; the only name is edges", what);
  }
  std::vector<std::uint32_t> found;
  std::vector<std::string_view> names;
  const bool has_exact_match = has_piece_named(pieces, name) || are_symbols(pieces);
  for (std::uint32_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    names.push_back(piece.name());
    if (has_exact_match ? std::ranges::count(piece.names, name) > 0
                        : std::ranges::any_of(piece.names, is_alike)) {
      found.push_back(index);
    }
  }
  if (found.empty()) {
    if (is_alike("gap")) bad_input("{}: there are no gaps without --gaps", what);
    if (!pieces.empty() && pieces.front().kind == Tile::Kind::symbol)
      bad_input("{}: there is no such symbol; the symbols are {}", what, fmt::join(names, ", "));
    bad_input("{}: no tile has that name; the tiles are {}", what, fmt::join(names, ", "));
  }
  if (found.size() > 1) bad_input("{}: several pieces have that name; rename one", what);
  const Piece& piece = pieces[found.front()];
  if (piece.set == 0 && piece.names.size() > 1) {
    bad_input("{}: {} are one tile under these moves; name it once, or use --moves fixed", what,
              fmt::join(piece.names, " and "));
  }
  return found.front();
}

std::vector<std::uint32_t> pieces_named(const Pieces& pieces, std::string_view name,
                                        std::string_view what) {
  if (name != "tiles" || has_piece_named(pieces, name) ||
      std::ranges::any_of(pieces, &Piece::is_edge))
    return {find_piece(pieces, name, what)};
  std::vector<std::uint32_t> all;
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    if (!pieces[i].is_gap) all.push_back(i);
  }
  return all;
}

Pieces without_idle_limits(Pieces pieces, const Integer& area) {
  const auto usable = std::ranges::count_if(pieces, &Piece::is_usable);
  for (Piece& piece : pieces) {
    if (!piece.is_usable()) continue;
    if (usable == 1) piece.copies = {};
    if (piece.copies.most && area / piece.size() <= *piece.copies.most) piece.copies.most.reset();
  }
  return pieces;
}

std::vector<Stock> stocks_of(const Pieces& pieces) {
  std::vector<Stock> stocks;
  for (const Piece& piece : pieces)
    stocks.push_back({piece.name(), piece.size(), piece.copies, piece.weight});
  return stocks;
}

std::uint64_t common_divisor_of_areas(const Pieces& pieces) {
  std::uint64_t divisor = 0;
  for (const Piece& piece : pieces) {
    if (piece.is_usable()) divisor = std::gcd(divisor, piece.area());
  }
  return divisor;
}

bool any_limited(const Pieces& pieces) {
  return std::ranges::any_of(
      pieces, [](const Piece& piece) { return piece.copies.limited() && piece.is_usable(); });
}

bool all_connected(const Pieces& pieces, Grid grid) {
  return std::ranges::all_of(
      pieces, [&](const Piece& piece) { return is_connected(piece.orientations.front(), grid); });
}

bool are_dominoes(const Pieces& pieces, Grid grid) {
  std::vector<Shape> shapes;
  for (const Piece& piece : pieces) {
    if (!piece.is_usable()) continue;
    if (piece.copies.limited() || piece.size() != 2) return false;
    shapes.insert(shapes.end(), piece.orientations.begin(), piece.orientations.end());
  }
  std::sort(shapes.begin(), shapes.end());
  return shapes == polyforms(2, grid, true);
}

}  // namespace tilecount
