#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tilecount/family.hpp"
#include "tilecount/tiling.hpp"

namespace tilecount {

/// A number from 0 to 2^63, as digits or in the forms "1e18", "10^9+7" and "2^61-1".
std::uint64_t parse_number(std::string_view text);

/// A board named by its size: "8x8", "3x4x5", "10x1e18", "aztec:5" or "hexagon:2,3,4".
Board parse_board(std::string_view text, std::optional<Grid> grid = {});

/// A position as `--block` takes it: "R,C" or "R,C,D", counted from 1, or from -1 at the far end.
Cell parse_cell(std::string_view text, const Board& board);

struct PictureOptions {
  std::string source = "picture";  ///< The name that messages give the text.
  /// If not empty, these characters are the cells and all else is outside.
  std::string cells = {};
  Grid grid = Grid::square;
  std::string colours = {};  ///< These characters are cells too, each of its own colour.
};

struct Picture {
  Board board;
  std::vector<std::string> notes;  ///< Sentences for the user, on what may have been misread.
  BoardColours colours = {};
};

/// A board drawn in UTF-8: '.' is a cell, and 'X', 'x' and '#' are blocked. docs/boards.md lists
/// the layouts that are understood. Errors name the line, the column and the cure. The bytes may
/// also be a PBM image, whose black pixels are the cells.
Picture parse_picture(std::string_view text, const PictureOptions& options = {});

/// A line is an edge "u v", perhaps with its weight, or a lone vertex; docs/graphs.md has the
/// details.
EdgeList parse_graph(std::string_view text, const std::string& source = "graph");

/// Knuth's format: a line of items, then an option on each line. See docs/graphs.md.
ExactCover parse_dlx(std::string_view text, const std::string& source = "exact cover");
/// Rows of 0 and 1. Each is an option, and each column a primary item.
ExactCover parse_cover_matrix(std::string_view text, const std::string& source = "matrix");

/// Tiles as `--tiles` takes them, such as "monomino,domino". "@FILE" reads that file.
std::vector<Tile> parse_tiles(std::string_view text);

struct TileList {
  std::vector<Tile> tiles;
  std::vector<std::string> notes;  ///< Sentences for the user, on what may have been misread.
};

/// The same, with notes on files that may mean something else for this board.
TileList parse_tile_list(std::string_view text, const Board& board);
/// In the files of these, the characters of `colours` are cells of those colours.
TileList parse_coloured_tiles(std::string_view text, const Board& board, std::string_view colours);
/// The board as `solve` prints it, with '.' or '?' where it is open: each patch of one letter.
std::vector<PlacedTile> parse_given_pieces(std::string_view bytes, const Board& board,
                                           const std::string& source = "given pieces");

/// Symbols as `--symbols` takes them, such as "0,1:8". They stand in place of a problem's tiles.
std::vector<Tile> parse_symbols(std::string_view text);
/// So do these: on each line four colours, north, east, south and west, perhaps after "name:".
std::vector<Tile> parse_wang_tiles(std::string_view bytes,
                                   const std::string& source = "Wang tiles");

/// "0:1:1-" or "1:1:0-2,4-".
Around parse_around(std::string_view text);
/// Patterns like "11" and "1?/?1", between commas or on lines of their own.
std::vector<Pattern> parse_patterns(std::string_view bytes, const std::string& source = "patterns");
/// The problem's board as `solve` prints its symbols, with '?' where a cell is open.
std::vector<PlacedSymbol> parse_given_symbols(std::string_view bytes, const TilingProblem& problem,
                                              const std::string& source = "given symbols");

/// A nonogram file's bytes, in the format "non", "xml", "nin", "mk", "cwd", "g" or "pattern".
/// Messages call it `source`. Colour and triangle puzzles are refused.
FillingProblem parse_nonogram(std::string_view bytes, std::string_view format,
                              const std::string& source = "nonogram");

using AnyNonogram = std::variant<FillingProblem, ColourNonogram>;

/// The same, but a puzzle with two colours or more is read too.
AnyNonogram parse_any_nonogram(std::string_view bytes, std::string_view format,
                               const std::string& source = "nonogram");

/// The text of a file in the format "non", "xml", "g" or, in black and white, "pattern". Of these,
/// "g" holds no given cells.
std::string to_file(const AnyNonogram& puzzle, std::string_view format);

struct ImageOptions {
  static constexpr std::uint64_t most_pixels = 50'000'000;

  std::string source = "image";
  std::optional<std::uint64_t> size =
      {};  ///< The cells on its longer side; else one for each pixel.
  /// How many colours to keep, the background among them; else it is black and white.
  std::optional<std::uint64_t> palette = {};
};

/// A picture in cells. If it has no colours, its marks are '#' and '.'.
struct ColourPicture {
  Filling cells;
  std::vector<ColourNonogram::Colour> colours = {};
  std::uint32_t background = 0xFFFFFF;
};

/// From the bytes of a PNG file.
ColourPicture parse_image(std::string_view bytes, const ImageOptions& options = {});

/// The text of a .non file.
std::string to_non(const RunClues& clues, std::string_view title = {});

/// A PBM file, or text with '#' filled and '.' empty. `options.cells` may name the filled marks.
Filling parse_filled_picture(std::string_view bytes, const PictureOptions& options = {});

/// Text with '#' filled, '.' empty and '?' open.
Filling parse_given(std::string_view text, const std::string& source = "given cells");

/// The same with the letters of a puzzle's colours.
Filling parse_given_colours(std::string_view text, const ColourNonogram& puzzle,
                            const std::string& source = "given cells");

/// "leading", "sums" or "runs".
ClueType parse_clue_type(std::string_view text);

/// A family such as "6xN", "(2N+1)x(2N+1)" or "aztec:N". N may stand in the tiles' limits, as in
/// "domino,monomino:N", and in the blocks, as in "N,1". Throws if it stands nowhere.
Family parse_family(std::string_view sides, std::string_view tiles = "domino",
                    const std::vector<std::string>& blocks = {});
/// The same on a board that does not change.
Family parse_family(Board board, std::string_view tiles,
                    const std::vector<std::string>& blocks = {});

/// The same with both N and K in it, such as "NxK".
TableFamily parse_table(std::string_view sides, std::string_view tiles = "domino",
                        const std::vector<std::string>& blocks = {});

/// An integer, a fraction or a decimal, taken exactly: "-3", "3/2", "0.25" or "1e-3".
Fraction parse_weight(std::string_view text);

/// A placement and its weight on each line, as in "domino 1,1 1,2 3/2". See docs/weights.md.
std::vector<PlacementWeight> parse_weights(std::string_view text, const Board& board,
                                           const std::string& source = "weights");

/// "0..20".
Range parse_range(std::string_view text);

/// "free", "rotate" or "fixed".
Moves parse_moves(std::string_view text);

/// "none", "cylinder", "torus", "moebius", "klein" or "torus3".
Wrap parse_wrap(std::string_view text);

/// "square", "triangle", "hexagon", "king" or "knight".
Grid parse_grid(std::string_view text);

}  // namespace tilecount
