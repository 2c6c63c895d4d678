// Letters do not always tell which tile is meant. So the text of given pieces is read back, and
// gets a key if it would be misread.

#include "draw/givens.hpp"

#include <map>

#include "io/text.hpp"
#include "lattice/cell_index.hpp"
#include "model/restrictions.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"
#include "tilecount/puzzle.hpp"

namespace tilecount {
namespace {

std::map<std::vector<Cell>, const Piece*> pieces_by_cells(const Pieces& pieces) {
  std::map<std::vector<Cell>, const Piece*> laid;
  if (const Restrictions* restrictions = restrictions_of(pieces)) {
    for (const auto& [piece, cells] : restrictions->givens()) laid[cells] = &pieces[piece];
  }
  return laid;
}

bool reads_back(const std::string& text, TilingProblem problem, const Pieces& meant) {
  const auto are_alike = [](const auto& one, const auto& other) {
    const Piece& ours = *one.second;
    const Piece& theirs = *other.second;
    const bool are_single_twins = ours.copies.most == 1 && ours.copies == theirs.copies &&
                                  ours.orientations == theirs.orientations &&
                                  ours.colourings == theirs.colourings;
    return one.first == other.first && (ours.name() == theirs.name() || are_single_twins);
  };
  try {
    problem.given = parse_given_pieces(text, problem.board);
    const Pieces read = pieces_of(problem);
    return std::ranges::equal(pieces_by_cells(read), pieces_by_cells(meant), are_alike);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    return false;
  }
}

// The key names each piece that its shape alone does not tell, as far as the letters last.
std::string with_key(const Board& board, const Tiling& tiling, const Pieces& pieces) {
  std::map<Shape, int> takers;
  for (const Piece& piece : pieces) {
    for (const Shape& shape : piece.orientations) takers[shape] += piece.is_gap ? 0 : 1;
  }
  const auto is_unclear = [&](const Shape& shape) {
    return takers[shape] > 1 || !is_connected(shape, board.grid());
  };
  std::set<std::string> unclear;
  for (const Piece& piece : pieces) {
    if (std::ranges::any_of(piece.orientations, is_unclear)) unclear.insert(piece.name());
  }
  std::string_view spare = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  std::string letters(tiling.size(), '\0');
  std::string key;
  for (std::size_t i = 0; i < tiling.size() && !spare.empty(); ++i) {
    if (!unclear.contains(tiling[i].tile)) continue;
    letters[i] = spare.front();
    spare.remove_prefix(1);
    key += fmt::format("{}: {}\n", letters[i], printable(tiling[i].tile));
  }
  return to_text_with(board, tiling, letters) + key;
}

std::string symbols_as_text(const TilingProblem& problem, Tiling symbols) {
  std::set<Cell> known;
  for (const PlacedSymbol& symbol : problem.rules.given) known.insert(symbol.cell);
  for (const Cell& cell : CellIndex(problem.board).cells()) {
    if (!known.contains(cell)) symbols.push_back({"?", {cell}});
  }
  return to_text(problem, symbols);
}

}  // namespace

Tiling given_pieces(const TilingProblem& problem, const Pieces& pieces) {
  Tiling tiling;
  for (const auto& [cell, symbol] : problem.rules.given) tiling.push_back({symbol, {cell}});
  for (const auto& [cells, piece] : pieces_by_cells(pieces))
    tiling.push_back({piece->name(), cells});
  return tiling;
}

std::string givens_as_text(const TilingProblem& problem) {
  const Pieces pieces = pieces_of(problem);
  const Tiling tiling = given_pieces(problem, pieces);
  if (are_symbols(pieces)) return symbols_as_text(problem, tiling);
  const Board& board = problem.board;
  const bool is_grid = board.cell_names() == nullptr;
  if (tiling.empty()) return is_grid ? to_text_with(board, tiling, "") : "";
  std::string text = to_text(board, tiling);
  if (reads_back(text, problem, pieces)) return text;
  if (is_grid) text = with_key(board, tiling, pieces);
  if (reads_back(text, problem, pieces)) return text;
  bad_input(
      "these givens cannot be written as text: too many of their tiles share a shape, or a name");
}

}  // namespace tilecount
