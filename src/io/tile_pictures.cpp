// Cuts a file into the pictures of its tiles, with their names. drawn_tile.cpp reads each.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/drawn_tile.hpp"
#include "io/named_tiles.hpp"
#include "io/picture_heading.hpp"
#include "io/tile_file.hpp"
#include "lattice/shape.hpp"

namespace tilecount {
namespace {

bool is_layer_rule(std::u32string_view line) {
  const std::string text = to_utf8(line);
  return trimmed(text).starts_with("---") && trimmed(text).find_first_not_of('-') == text.npos;
}

// Three different letters make a word; tiles are drawn with one mark, or two.
bool looks_like_words(std::u32string_view line, std::u32string_view colours) {
  std::u32string letters;
  for (const char32_t mark : line) {
    const char32_t lower = mark | 0x20;
    if (lower >= U'a' && lower <= U'z' && !has(letters, lower) && !has(colours, mark))
      letters += lower;
  }
  return letters.size() >= 3;
}

bool is_comment(std::u32string_view line, std::u32string_view colours) {
  return line.starts_with(U"# ") && looks_like_words(line, colours) && !has(line, U':');
}

class PictureListReader {
 public:
  PictureListReader(const Text& text, const TileTerms& usual, const TileSetting& setting)
      : text_(text),
        usual_(usual),
        colours_(setting.colours),
        grid_(lattice_of(setting.grid).is_sheared() ? setting.grid : Grid::square),
        is_board_flat_(setting.is_flat) {}

  TileList read() {
    for (std::size_t line = 0; line < text_.lines().size(); ++line) {
      const std::u32string_view characters = text_.lines()[line];
      if (is_comment(characters, colours_) && !rows_.empty() && rows_.back().line + 1 == line) {
        text_.fail(rows_.back().line, 0,
                   "this may be a tile, or part of the comment below; remove it, or leave an empty "
                   "line after it");
      }
      if (is_empty_line(characters, U"") || is_comment(characters, colours_)) {
        if (!after_rule_ && !rows_.empty() && !rule_follows(line)) end_tile();
      } else if (is_layer_rule(characters)) {
        next_ = {0, 0, next_.layer + 1};
        after_rule_ = true;
      } else if (has(characters, U'"') && characters.find_first_of(U"[{") != characters.npos) {
        text_.fail(line, 0,
                   "this is JSON, but of neither names nor cells; write tiles like [[0,0], [0,1]]");
      } else if (has(characters, U':')) {
        end_tile();
        read_name(line);
      } else {
        add_row(line);
      }
    }
    end_tile();
    if (list_.tiles.empty()) text_.fail(0, 0, "there is no tile; draw each with '#' and '.'");
    if (first_spaced_ && !is_spacing_explained_) {
      text_.fail(*first_spaced_, 0,
                 "the blanks in this tile may be spacing or gaps; close up its cells or, if the "
                 "gaps are meant, write dots for them; for hexagons, add --grid hexagon");
    }
    if (has_hashes_ && odd_row_) {
      note(*odd_row_, "this is read as a tile; if it is a rule or a number, remove it");
    }
    return std::move(list_);
  }

 private:
  [[nodiscard]] bool rule_follows(std::size_t line) const {
    const auto& lines = text_.lines();
    return line + 1 < lines.size() && is_layer_rule(lines[line + 1]);
  }

  void read_name(std::size_t line) {
    const std::size_t colon = text_.lines()[line].rfind(U':');
    std::string heading = to_utf8(text_.lines()[line]);
    heading.erase(heading.find_last_not_of(",; \t") + 1);  // a spreadsheet's empty fields
    auto [name, own] = TileEntry(heading);
    if (name.ends_with(':')) {
      name = std::string(trimmed(name.substr(0, name.size() - 1)));
    } else if (!own.copies && (!own.moves || name.find(':') != name.npos)) {
      text_.fail(line, colon + 1,
                 "after the name write a number of copies like 2 or 0-1, moves like rotate, or "
                 "nothing; the picture "
                 "starts on the next line");
    }
    if (name.empty()) text_.fail(line, colon, "write the tile's name before the colon");
    named_ = own.or_else(usual_).applied_to({name, {}});
    name_line_ = line;
  }

  void add_row(std::size_t line) {
    const std::u32string_view characters = text_.lines()[line];
    if (names_tiles(trimmed(to_utf8(characters)))) {
      text_.fail(line, 0,
                 "this is a name among pictures; end a name with ':' if it heads one, or else give "
                 "it in --tiles beside the file");
    }
    if (looks_like_words(characters, colours_)) {
      text_.fail(line, 0, "this looks like words, not a tile; end a name with ':', or remove it");
    }
    rows_.push_back({line, next_});
    ++next_.row;
    after_rule_ = false;
  }

  // The first note of each kind is enough.
  void note(std::size_t line, const std::string& doubt) {
    if (!told_.insert(doubt).second) return;
    list_.notes.push_back(fmt::format("{}: line {}: {}", text_.source(), line + 1, doubt));
  }

  void note_doubts(const DrawnTile& drawn, const Tile& tile) {
    const std::size_t top = rows_.front().line;
    if (is_board_flat_ && drawn.cells.front().layer != drawn.cells.back().layer) {
      note(top,
           "'---' separates the layers of one tile, though the board is flat; put an empty line "
           "between two tiles");
    }
    std::set<char32_t>& marks = marks_by_shape_[to_shape(drawn.cells)];
    marks.insert(drawn.solid_marks.begin(), drawn.solid_marks.end());
    if (drawn.solid_marks == std::set{U'^', U'v'}) {
      note(top, "'^' and 'v' are read as squares; if they are triangles, add --grid triangle");
    } else if (drawn.solid_marks.size() > 1 || (marks.size() > 1 && !tile.copies.limited())) {
      note(top,
           "all marks but '.', '0' and blanks are solid alike, and stand for no colours, gaps, "
           "names or separate pieces; --colours names colours");
    }
    const auto is_in_step = [&](const Cell& cell) {
      const Cell way = cell - drawn.cells.front();
      return (way.row + way.column) % 2 == 0;
    };
    if (grid_ == Grid::square && rows_.size() > 1 && drawn.cells.size() > 1 &&
        std::ranges::all_of(drawn.cells, is_in_step) && !has(text_.lines()[top], U'.')) {
      note(top, "no two of these squares share a side; if they are hexagons, add --grid hexagon");
    }
    if (drawn.has_fields && !named_ && list_.tiles.size() > 1) {
      note(top, "the empty row above ends a tile, and another starts here");
    }
    if (const std::vector<Tile> known = named_tiles(tile.name);
        known.size() == 1 && known.front().cells.size() != drawn.cells.size()) {
      note(top, fmt::format("this is named {}, but is not that tile", tile.name));
    }
    has_hashes_ = has_hashes_ || drawn.solid_marks.contains(U'#');
    const char32_t mark = *drawn.solid_marks.begin();
    if (rows_.size() == 1 && !named_ && !odd_row_ && (is_digit(mark) || has(U"=*_~-+", mark))) {
      odd_row_ = top;
    }
  }

  void end_tile() {
    if (rows_.empty() && !named_) return;
    const std::optional<DrawnTile> drawn =
        rows_.empty() ? std::nullopt
                      : std::optional<DrawnTile>(std::in_place, text_, rows_, grid_, colours_);
    if (!drawn || drawn->cells.empty()) {
      text_.fail(named_ ? name_line_ : rows_.front().line, 0,
                 "this tile has no solid cell; draw them with '#', as '.' and '0' are empty");
    }
    if (drawn->is_spaced && !first_spaced_) first_spaced_ = rows_.front().line;
    is_spacing_explained_ = is_spacing_explained_ || drawn->explains_spacing;
    list_.tiles.push_back(
        named_.value_or(usual_.applied_to({fmt::format("tile{}", list_.tiles.size() + 1), {}})));
    list_.tiles.back().cells = drawn->cells;
    list_.tiles.back().cell_colours = drawn->colours;
    list_.tiles.back().grid = grid_;
    note_doubts(*drawn, list_.tiles.back());
    named_.reset();
    rows_.clear();
    next_ = {};
  }

  const Text& text_;
  TileTerms usual_;
  std::u32string colours_;
  Grid grid_;
  bool is_board_flat_;
  TileList list_;
  std::optional<Tile> named_;
  std::size_t name_line_ = 0;
  std::vector<TileRow> rows_;
  Cell next_;
  bool after_rule_ = false;
  std::optional<std::size_t> first_spaced_;
  bool is_spacing_explained_ = false;
  std::map<Shape, std::set<char32_t>> marks_by_shape_;
  bool has_hashes_ = false;
  std::optional<std::size_t> odd_row_;  // alone, and of marks that seldom draw a tile
  std::set<std::string> told_;
};

}  // namespace

TileList parse_tile_pictures(const Text& text, const TileTerms& usual, const TileSetting& setting) {
  return PictureListReader(text, usual, setting).read();
}

}  // namespace tilecount
