// Reads a picture in three steps: the heading is set aside, the rest is cut into layers of rows,
// and each row's marks are given columns by the spacing that the whole picture shares.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <optional>

#include "io/bitmap.hpp"
#include "io/drawn_row.hpp"
#include "io/picture_heading.hpp"
#include "io/sheared.hpp"
#include "io/tiles.hpp"
#include "lattice/cell_index.hpp"
#include "lattice/describe.hpp"
#include "lattice/lattice.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

using DrawnLayer = std::vector<DrawnRow>;

constexpr std::u32string_view blocked_marks = picture_marks.substr(1);

struct Mark {
  char32_t character;
  std::size_t index;  ///< In the row as written.
  std::size_t slot;   ///< The field, if the picture has separators; else the index.
};

class PictureReader {
 public:
  PictureReader(const Text& text, const std::u32string& cells, const std::u32string& colours)
      : text_(text),
        is_plain_(cells.empty()),
        colours_(colours),
        cells_((is_plain_ && !colours.empty() ? U"." : cells) + colours),
        heading_(text, cells_) {}

  Picture read() {
    cut_into_layers(drawn_rows());
    find_spacing();
    if (is_plain_) require_plain_marks();
    Picture picture{to_board(), {}};
    picture.colours = colours_on(picture.board);
    heading_.confirm(picture.board.extent(), picture.notes);
    if (const std::optional<char32_t> mark = cells_.empty() ? prevailing_block() : std::nullopt) {
      picture.notes.push_back(fmt::format(
          "{0} is blocked, so this {1} picture has {2}; if the {0} are the cells, add --cells {0}",
          quoted(*mark), describe(picture.board.extent()), counted(picture.board.area(), "cell")));
    }
    if (!cells_.empty() && picture.board.area() == 0) {
      picture.notes.emplace_back("no character named by --cells is in the picture");
    }
    return picture;
  }

  Picture read_sheared(Grid grid) {
    cut_into_layers(drawn_rows());
    find_separators();
    const std::size_t rows = rows_in_each_layer();
    const std::size_t indent = layers_[0][0].characters.find_first_not_of(U'\t');
    const bool takes_any_mark = grid == Grid::hexagon && !is_plain_;
    std::vector<ShearedMark> all;
    std::size_t number = 0;
    for_each_row([&](const DrawnRow& row, const std::vector<Mark>& marks) {
      if (marks.empty()) fail_at_empty_row(row);
      if (!has_separators_ && (row.characters.find_first_not_of(U'\t') != indent ||
                               row.characters.find(U'\t', indent) < marks.back().index))
        row.fail(text_, 0, "the tabs are uneven here; indent the rows with spaces");
      for (const Mark& mark : marks) {
        const bool is_cell = has(cells_.empty() ? U"." : cells_, mark.character);
        if (!is_cell && !takes_any_mark && !has(blocked_marks, mark.character))
          row.fail(text_, mark.index, unknown_mark(mark.character, grid));
        if (&mark != marks.data() && mark.slot == (&mark - 1)->slot) fail_between_fields(row, mark);
        const Cell position{static_cast<std::int64_t>(number % rows),
                            static_cast<std::int64_t>(mark.slot),
                            static_cast<std::int64_t>(number / rows)};
        all.push_back({mark.character, is_cell, position, row.place_of(mark.index)});
      }
      ++number;
    });
    Picture picture{sheared_board(text_, grid, all), {}};
    picture.colours = colours_on(picture.board);
    if (picture.board.area() == 0) {
      layers_[0][0].fail(
          text_, 0,
          grid == Grid::triangle
              ? "there is no cell; draw triangles as '^' and 'v'"
              : "there is no cell; draw hexagons as '.', or name their marks with --cells");
    }
    heading_.confirm(lattice_of(grid).in_units(picture.board.extent()), picture.notes);
    return picture;
  }

 private:
  [[nodiscard]] std::size_t tally(char32_t block) const {
    return blocks_[blocked_marks.find(block)];
  }

  // A mark for blocked cells that fills most of the picture, and so may be meant for the cells.
  [[nodiscard]] std::optional<char32_t> prevailing_block() const {
    const char32_t most = std::ranges::max(blocked_marks, {}, [&](char32_t c) { return tally(c); });
    const std::size_t all = std::reduce(blocks_.begin(), blocks_.end());
    return 2 * tally(most) > marks_ || all == marks_ ? std::optional(most) : std::nullopt;
  }

  [[nodiscard]] bool separates(char32_t mark) const {
    return has(field_separators, mark) && !has(cells_, mark);
  }

  [[nodiscard]] bool is_mark(char32_t mark) const {
    return mark == U'.' || has(cells_, mark) || (!is_blank(mark) && !separates(mark));
  }

  [[nodiscard]] std::vector<DrawnRow> drawn_rows() const {
    const auto& lines = text_.lines();
    const std::size_t first = heading_.first_row_line();
    if (first == lines.size()) heading_.fail_without_rows();
    const char32_t opening =
        *std::ranges::find_if(lines[first], [&](char32_t mark) { return is_mark(mark); });
    if ((has(quotes, opening) || has(opening_brackets, opening)) && !has(cells_, opening)) {
      return read_quoted_rows(text_, first);
    }
    std::vector<DrawnRow> rows;
    for (std::size_t line = first; line < lines.size(); ++line) {
      rows.push_back({std::u32string(lines[line]), {line, 0}});
    }
    return rows;
  }

  [[nodiscard]] bool is_empty(const DrawnRow& row) const {
    return is_empty_line(row.characters, cells_);
  }

  void cut_into_layers(std::vector<DrawnRow> rows) {
    const auto is_rule = [&](const DrawnRow& row) {
      return row.characters.find(U"---") != std::u32string::npos &&
             std::ranges::none_of(row.characters,
                                  [&](char32_t c) { return c != U'-' && is_mark(c); });
    };
    const bool draws_with_dashes =
        !cells_.empty() && (has(cells_, U'-') || std::ranges::any_of(rows, [&](const auto& row) {
                              return has(row.characters, U'-') && !is_rule(row);
                            }));
    layers_.emplace_back();
    for (DrawnRow& row : rows) {
      if (!draws_with_dashes && is_rule(row)) {
        if (!layers_.back().empty()) layers_.emplace_back();
      } else if (!layers_.back().empty() || !is_empty(row)) {
        layers_.back().push_back(std::move(row));
      }
    }
    if (layers_.back().empty()) layers_.pop_back();
    if (layers_.empty()) heading_.fail_without_rows();
    for (DrawnLayer& layer : layers_) {
      while (is_empty(layer.back())) layer.pop_back();
    }
  }

  template <class Visit>
  void for_each_row(const Visit& visit) const {
    std::vector<Mark> marks;
    for (const DrawnLayer& layer : layers_) {
      for (const DrawnRow& row : layer) {
        marks.clear();
        std::size_t field = 0;
        for (std::size_t index = 0; index < row.characters.size(); ++index) {
          const char32_t mark = row.characters[index];
          if (is_mark(mark)) {
            marks.push_back({mark, index, has_separators_ ? field : index});
          } else if (separates(mark)) {
            ++field;
          }
        }
        visit(row, marks);
      }
    }
  }

  void find_separators() {
    for (const DrawnLayer& layer : layers_) {
      for (const DrawnRow& row : layer) has_separators_ |= separates_marks(row);
    }
  }

  void find_spacing() {
    find_separators();
    std::size_t anchor = none;
    std::size_t step = 0;
    bool has_outside_marks = false;
    bool any_row_has_two = false;
    for_each_row([&](const DrawnRow& row, const std::vector<Mark>& marks) {
      any_row_has_two |= marks.size() > 1;
      for (std::size_t i = 0; i < marks.size(); ++i) {
        const Mark& mark = marks[i];
        if (i > 0 && mark.slot == marks[i - 1].slot) fail_between_fields(row, mark);
        anchor = anchor == none ? mark.slot : anchor;
        if (step != 1)
          step = std::gcd(step, std::max(anchor, mark.slot) - std::min(anchor, mark.slot));
        first_slot_ = std::min(first_slot_, mark.slot);
        last_slot_ = std::max(last_slot_, mark.slot);
        has_outside_marks = has_outside_marks || is_plain_ || !has(cells_, mark.character);
        if (!has(cells_, mark.character) && has(blocked_marks, mark.character)) {
          ++blocks_[blocked_marks.find(mark.character)];
        }
      }
      marks_ += marks.size();
    });
    if (has_separators_ || step <= 1 || !any_row_has_two) return;
    if (!has_outside_marks) {
      layers_[0][0].fail(text_, anchor,
                         "the blanks may separate cells or stand for the outside; close up the "
                         "cells, or write the outside as another character");
    }
    step_ = step;
  }

  // A tab may also be an indent, so it counts only between marks.
  [[nodiscard]] bool separates_marks(const DrawnRow& row) const {
    bool after_mark = false;
    bool separated = false;
    for (const char32_t mark : row.characters) {
      if (is_mark(mark)) {
        if (separated) return true;
        after_mark = true;
      } else if (separates(mark) && (after_mark || mark != U'\t')) {
        separated = true;
      }
    }
    return false;
  }

  [[noreturn]] void fail_between_fields(const DrawnRow& row, const Mark& mark) const {
    row.fail(text_, mark.index,
             "two characters share one field; put a separator between all cells, or between none");
  }

  [[noreturn]] void fail_at_empty_row(const DrawnRow& row) const {
    row.fail(text_, 0, "an empty row inside the picture; remove it, or write --- between layers");
  }

  void require_plain_marks() const {
    for_each_row([&](const DrawnRow& row, const std::vector<Mark>& marks) {
      for (const Mark& mark : marks) {
        if (!has(cells_, mark.character) && !has(picture_marks, mark.character)) {
          row.fail(text_, mark.index, unknown_mark(mark.character));
        }
      }
    });
    const DrawnRow& first = layers_[0][0];
    if (tally(U'#') == marks_) {
      first.fail(
          text_, first.characters.find(U'#'),
          "the picture has '#' but no '.', so it may mean the opposite: '#' is blocked. Add "
          "--cells '#' if the '#' are the cells, or else draw cells as '.' and the rest as 'X'");
    }
    std::size_t width = 0;
    for_each_row([&](const DrawnRow& row, const std::vector<Mark>& marks) {
      if (&row == &first) width = marks.size();
      require_whole_row(row, marks, width);
    });
  }

  [[nodiscard]] std::string cure_or_cells(std::string_view cure) const {
    if (std::reduce(blocks_.begin(), blocks_.end()) < marks_) {
      return fmt::format("{}, or add --cells '.' to leave all else outside", cure);
    }
    return fmt::format(
        "there is no '.', and {0} is blocked; if the {0} are the cells, add --cells {0}",
        quoted(*prevailing_block()));
  }

  void require_whole_row(const DrawnRow& row, const std::vector<Mark>& marks,
                         std::size_t width) const {
    if (marks.empty()) fail_at_empty_row(row);
    if (marks.size() != width) {
      row.fail(
          text_, marks.size() > width ? marks[width].index : marks.back().index + 1,
          fmt::format("this row has {} but the first has {}; {}", counted(marks.size(), "cell"),
                      width, cure_or_cells("fill out short rows with 'X'")));
    }
    for (std::size_t i = 0; i < marks.size(); ++i) {
      if (marks[i].slot == first_slot_ + i * step_) continue;
      row.fail(text_, marks[i].index,
               "the rows do not line up here; " +
                   cure_or_cells("indent and space them alike and write 'X' for a gap"));
    }
  }

  [[nodiscard]] std::size_t rows_in_each_layer() const {
    const std::size_t rows = layers_.front().size();
    for (const DrawnLayer& layer : layers_) {
      if (layer.size() == rows) continue;
      layer.front().fail(text_, 0,
                         fmt::format("this layer has {} but the first has {}; add rows of 'X'",
                                     counted(layer.size(), "row"), rows));
    }
    return rows;
  }

  [[nodiscard]] Board to_board() const {
    const std::size_t rows = rows_in_each_layer();
    std::vector<Run> runs;
    std::size_t number = 0;
    for_each_row([&](const DrawnRow&, const std::vector<Mark>& marks) {
      const auto row = static_cast<std::int64_t>(number % rows);
      const auto layer = static_cast<std::int64_t>(number++ / rows);
      const std::size_t earlier_runs = runs.size();
      for (const Mark& mark : marks) {
        if (cells_.empty() ? mark.character != U'.' : !has(cells_, mark.character)) continue;
        const std::size_t offset = mark.slot - first_slot_;
        const auto column = static_cast<std::int64_t>(step_ == 1 ? offset : offset / step_);
        if (runs.size() > earlier_runs && runs.back().first.column + runs.back().length == column) {
          ++runs.back().length;
        } else {
          runs.push_back({{row, column, layer}, 1});
        }
      }
    });
    return Board::from_runs({rows, (last_slot_ - first_slot_) / step_ + 1, layers_.size()},
                            std::move(runs));
  }

  // Its cells come in the order in which they were drawn.
  [[nodiscard]] BoardColours colours_on(const Board& board) const {
    BoardColours found;
    if (colours_.empty()) return found;
    const std::vector<Cell> cells = CellIndex(board).cells();
    auto cell = cells.begin();
    for_each_row([&](const DrawnRow&, const std::vector<Mark>& marks) {
      for (const Mark& mark : marks) {
        if (has(colours_, mark.character)) found.cells[*cell] = mark.character;
        if (has(cells_, mark.character)) ++cell;
      }
    });
    return found;
  }

  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  const Text& text_;
  bool is_plain_;  // whether all marks must be known, as no --cells says otherwise
  std::u32string colours_;
  std::u32string cells_;
  PictureHeading heading_;
  std::vector<DrawnLayer> layers_;
  bool has_separators_ = false;
  std::size_t first_slot_ = none;
  std::size_t last_slot_ = 0;
  std::size_t step_ = 1;
  std::size_t marks_ = 0;
  std::array<std::size_t, blocked_marks.size()> blocks_{};
};

void refuse_structured_text(std::string_view text, const std::string& source) {
  const std::vector<std::string_view> quoted_parts = split(text.substr(0, 1000), '"');
  if (quoted_parts.size() > 2 && quoted_parts[0] == "{" && quoted_parts[2].starts_with(':')) {
    bad_input(R"({} is a JSON object; give the list of its rows alone, like ["..X", "..."])",
              source);
  }
  if (text.starts_with("<?xml") || text.starts_with("<svg") || text.starts_with("<puzzle")) {
    bad_input("{} is XML, not a picture in text; if it is a nonogram, add --format xml", source);
  }
}

}  // namespace

Picture parse_picture(std::string_view text, const PictureOptions& options) {
  const Grid grid = options.grid;
  const bool is_sheared = lattice_of(grid).is_sheared();
  if (grid == Grid::triangle && !options.cells.empty())
    bad_input("--cells is not for triangles, whose marks '^' and 'v' tell which way they point");
  if (is_bitmap(text)) {
    if (is_sheared)
      bad_input("{} is a bitmap, whose pixels are not {}", options.source, lattice_of(grid).cells);
    Picture picture{parse_bitmap(text, options).set_grid(grid), {}};
    const Extent& extent = picture.board.extent();
    if (options.cells.empty() && 2 * picture.board.area() < extent.rows * extent.columns) {
      picture.notes.push_back(
          fmt::format("black pixels are the cells, so this {} bitmap has {}; if the white ones "
                      "are, add --cells 0",
                      describe(extent), counted(picture.board.area(), "cell")));
    }
    return picture;
  }
  const Text cells(options.cells, "--cells");
  const Text drawn(text, options.source);
  refuse_structured_text(trimmed(without_byte_order_mark(text)), options.source);
  PictureReader reader(
      drawn, std::u32string(grid == Grid::triangle ? triangle_marks : cells.lines().front()),
      parse_colours(options.colours, grid));
  if (is_sheared) return reader.read_sheared(grid);
  Picture picture = reader.read();
  picture.board.set_grid(grid);
  return picture;
}

}  // namespace tilecount
