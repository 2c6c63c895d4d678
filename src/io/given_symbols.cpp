// Reads symbols that are known, laid out as `solve` prints them.

#include <algorithm>
#include <map>
#include <set>

#include "io/words.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

class GivenReader {
 public:
  GivenReader(const Text& text, const TilingProblem& problem) : text_(text), board_(problem.board) {
    for (const Tile& tile : problem.tiles) {
      names_.insert(tile.name);
      are_words_ = are_words_ || count_characters(tile.name) > 1;
    }
  }

  std::vector<PlacedSymbol> read() && {
    for (; line_ < text_.lines().size(); ++line_) {
      const std::vector<WordInLine> words = words_in(text_.lines()[line_], U"");
      if (words.empty()) continue;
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
    if (!board_.is_flat()) bad_input("--given is for grids, and for graphs without --layers");
    if (vertices_.empty()) {
      for (const std::string& name : *board_.cell_names())
        vertices_.emplace(name, vertices_.size());
    }
    const auto vertex = vertices_.find(words[0].text);
    if (words.size() != 2 || vertex == vertices_.end())
      text_.fail(line_, 0, "write a vertex of the graph, and then its symbol");
    add({vertex->second, 0}, words[1]);
  }

  void add(const Cell& cell, const WordInLine& mark) {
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

  const Text& text_;
  const Board& board_;
  std::set<std::string> names_;
  bool are_words_ = false;
  std::map<std::string, std::int64_t> vertices_;
  std::size_t line_ = 0;
  Cell next_;
  std::vector<PlacedSymbol> given_;
};

}  // namespace

std::vector<PlacedSymbol> parse_given_symbols(std::string_view bytes, const TilingProblem& problem,
                                              const std::string& source) {
  const Text text(bytes, source);
  return GivenReader(text, problem).read();
}

}  // namespace tilecount
