// Reads symbols that are known, or pieces that are laid, as `solve` prints them.

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "io/words.hpp"
#include "lattice/lattice.hpp"
#include "lattice/seams.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

std::map<std::string, std::int64_t> vertices_of(const Board& board) {
  if (!board.is_flat()) bad_input("--given is for grids, and for graphs without --layers");
  std::map<std::string, std::int64_t> vertices;
  for (const std::string& name : *board.cell_names()) vertices.emplace(name, vertices.size());
  return vertices;
}

// Like "A: domino".
bool is_in_key(std::u32string_view line) { return line.size() > 2 && line[1] == U':'; }

/// Reads a mark for each cell. With no symbols, any letter is part of a piece.
class GivenReader {
 public:
  GivenReader(const Text& text, const Board& board, const std::vector<Tile>& symbols)
      : text_(text), board_(board) {
    for (const Tile& tile : symbols) {
      names_.insert(tile.name);
      are_words_ = are_words_ || count_characters(tile.name) > 1;
    }
  }

  std::vector<PlacedSymbol> read() && {
    for (; line_ < text_.lines().size(); ++line_) {
      const std::vector<WordInLine> words = words_in(text_.lines()[line_], U"");
      if (words.empty() || (names_.empty() && is_in_key(text_.lines()[line_]))) continue;
      if (board_.cell_names() != nullptr) {
        read_vertex(words);
      } else if (is_layer_done() && words.size() == 1 && words[0].text == "---") {
        next_ = {0, 0, next_.layer + 1};
      } else {
        read_row(are_words_ ? words : characters());
      }
    }
    const bool is_whole =
        is_layer_done() && std::cmp_equal(next_.layer + 1, board_.extent().layers);
    if (board_.cell_names() == nullptr && !is_whole)
      bad_input("{} has fewer rows than the board; write ? for each open cell", text_.source());
    return std::move(given_);
  }

 private:
  [[nodiscard]] bool is_layer_done() const {
    return std::cmp_equal(next_.row, board_.extent().rows);
  }

  [[nodiscard]] std::vector<WordInLine> characters() const {
    const std::u32string_view marks = text_.lines()[line_];
    std::vector<WordInLine> each;
    for (std::size_t i = 0; i < marks.size(); ++i) {
      if (!is_blank(marks[i])) each.push_back({to_utf8(marks.substr(i, 1)), i});
    }
    return each;
  }

  void read_row(const std::vector<WordInLine>& marks) {
    if (is_layer_done() || std::cmp_greater_equal(next_.layer, board_.extent().layers))
      text_.fail(line_, 0, "the board has no more rows");
    const auto [first, length] = board_.span_of_row(next_.row);
    if (marks.size() != length)
      text_.fail(
          line_, 0,
          fmt::format("this row has {} cells, but the board's has {}", marks.size(), length));
    next_.column = first;
    for (const WordInLine& mark : marks) {
      add(next_, mark);
      ++next_.column;
    }
    ++next_.row;
  }

  void read_vertex(const std::vector<WordInLine>& words) {
    if (vertices_.empty()) vertices_ = vertices_of(board_);
    const auto vertex = vertices_.find(words[0].text);
    if (words.size() != 2 || vertex == vertices_.end())
      text_.fail(line_, 0, "write a vertex of the graph, and then its symbol");
    add({vertex->second, 0}, words[1]);
  }

  void add(const Cell& cell, const WordInLine& mark) {
    if (names_.empty()) return add_letter(cell, mark);
    const bool is_symbol = names_.contains(mark.text);
    if (!board_.contains(cell)) {
      if (is_symbol && mark.text != "#")
        text_.fail(line_, mark.column, "the board has no cell here");
    } else if (is_symbol) {
      given_.push_back({cell, mark.text});
    } else if (mark.text != "?" && mark.text != ".") {
      text_.fail(line_, mark.column,
                 fmt::format("there is no symbol {}; write ? for an open cell", mark.text));
    }
  }

  void add_letter(const Cell& cell, const WordInLine& mark) {
    if (mark.text == "." || mark.text == "?") return;
    if (!board_.contains(cell)) {
      if (mark.text != "#" && lower_case(mark.text) != "x")
        text_.fail(line_, mark.column, fmt::format("the piece {} lies on a block", mark.text));
    } else if (mark.text.size() == 1 &&
               std::isalnum(static_cast<unsigned char>(mark.text[0])) == 0) {
      text_.fail(line_, mark.column, "write a piece's letter here, or '.' for an open cell");
    } else {
      given_.push_back({cell, mark.text});
    }
  }

  const Text& text_;
  const Board& board_;
  std::set<std::string> names_;
  bool are_words_ = false;
  std::map<std::string, std::int64_t> vertices_;
  std::size_t line_ = 0;
  Cell next_;
  std::vector<PlacedSymbol> given_;
};

// Takes the cells of each letter in the key, which make up one piece.
std::vector<PlacedTile> take_keyed_pieces(const Text& text, std::map<Cell, std::string>& letters) {
  std::vector<PlacedTile> pieces;
  for (std::size_t line = 0; line < text.lines().size(); ++line) {
    const std::u32string_view entry = text.lines()[line];
    if (!is_in_key(entry)) continue;
    PlacedTile& piece =
        pieces.emplace_back(PlacedTile{std::string(trimmed(to_utf8(entry.substr(2)))), {}});
    const std::string letter = to_utf8(entry.substr(0, 1));
    for (const auto& [cell, mark] : letters) {
      if (mark == letter) piece.cells.push_back(cell);
    }
    if (piece.cells.empty()) text.fail(line, 0, "no cell is left that has this letter");
    for (const Cell& cell : piece.cells) letters.erase(cell);
  }
  return pieces;
}

// Each line has the vertices of one piece.
std::vector<PlacedTile> pieces_on_graph(const Text& text, const Board& board) {
  const std::map<std::string, std::int64_t> vertices = vertices_of(board);
  std::vector<PlacedTile> pieces;
  for (std::size_t line = 0; line < text.lines().size(); ++line) {
    const std::vector<WordInLine> words = words_in(text.lines()[line], U"");
    if (words.empty()) continue;
    PlacedTile& piece = pieces.emplace_back(PlacedTile{fmt::format("of line {}", line + 1), {}});
    for (const WordInLine& word : words) {
      if (!vertices.contains(word.text))
        text.fail(line, word.column, "the graph has no such vertex");
      piece.cells.push_back({vertices.at(word.text), 0});
    }
  }
  return pieces;
}

}  // namespace

std::vector<PlacedSymbol> parse_given_symbols(std::string_view bytes, const TilingProblem& problem,
                                              const std::string& source) {
  const Text text(bytes, source);
  return GivenReader(text, problem.board, problem.tiles).read();
}

std::vector<PlacedTile> parse_given_pieces(std::string_view bytes, const Board& board,
                                           const std::string& source) {
  if (board.exact_cover() != nullptr)
    bad_input("--given is for boards, and not for an exact cover");
  const Text text(bytes, source);
  if (board.cell_names() != nullptr) return pieces_on_graph(text, board);
  std::map<Cell, std::string> letters;
  for (auto& [cell, letter] : GivenReader(text, board, {}).read())
    letters[cell] = std::move(letter);
  std::vector<PlacedTile> patches = take_keyed_pieces(text, letters);
  while (!letters.empty()) {
    PlacedTile& patch =
        patches.emplace_back(PlacedTile{letters.begin()->second, {letters.begin()->first}});
    letters.erase(letters.begin());
    for (std::size_t i = 0; i < patch.cells.size(); ++i) {
      for (const Cell& step : lattice_of(board).kind_of(patch.cells[i]).steps) {
        const auto next = letters.find(fold(patch.cells[i] + step, board).cell);
        if (next != letters.end() && next->second == patch.tile)
          patch.cells.push_back(letters.extract(next).key());
      }
    }
  }
  return patches;
}

}  // namespace tilecount
