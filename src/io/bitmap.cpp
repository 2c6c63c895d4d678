// PBM, as pbm(5) describes it: "P1" or "P4", the width, the height, and then the pixels, as digits
// or packed into bytes. A comment runs from '#' to the end of its line.

#include "io/bitmap.hpp"

#include <algorithm>
#include <utility>

#include "io/numbers.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::string_view white_space = " \t\n\v\f\r";

bool is_space(char mark) { return white_space.find(mark) != std::string_view::npos; }

std::string_view from_magic_number(std::string_view bytes) {
  bytes = without_byte_order_mark(bytes);
  return bytes.substr(std::min(bytes.find_first_not_of(white_space), bytes.size()));
}

class BitmapReader {
 public:
  BitmapReader(std::string_view bytes, const std::string& source)
      : rest_(bytes.substr(2)), is_packed_(bytes[1] == '4'), source_(source) {}

  Board read(bool cells_are_black) {
    const std::uint64_t columns = number();
    const std::uint64_t rows = number();
    if (Board::rectangle(rows, columns).area() > Board::most_listed_cells) {
      past_limit("{} is past the limit of {} pixels", source_, Board::most_listed_cells);
    }
    if (rows == 0 || columns == 0) bad_input("{} has no pixels", source_);
    const std::size_t row_bytes = is_packed_ ? (columns + 7) / 8 : 0;
    if (is_packed_) skip_to_raster(rows * row_bytes);
    std::vector<Run> runs;
    for (std::size_t row = 0; row < rows; ++row) {
      const std::string_view packed = take(row_bytes);
      bool follows_cell = false;
      for (std::size_t i = 0; i < columns; ++i) {
        const bool is_black = is_packed_ ? (packed[i / 8] >> (7 - i % 8) & 1) != 0 : digit();
        const bool is_cell = is_black == cells_are_black;
        if (is_cell && !follows_cell) {
          runs.push_back({{static_cast<std::int64_t>(row), static_cast<std::int64_t>(i)}, 0});
        }
        if (is_cell) ++runs.back().length;
        follows_cell = is_cell;
      }
    }
    require_end();
    return Board::from_runs({rows, columns}, std::move(runs));
  }

 private:
  std::string_view take(std::size_t count) {
    if (rest_.size() < count) bad_input("{}: the bitmap ends before its last pixel", source_);
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  // Up to the line break.
  void skip_comment() { take(std::min(rest_.find_first_of("\r\n"), rest_.size())); }

  void skip_space() {
    while (!rest_.empty() && (rest_[0] == '#' || is_space(rest_[0]))) {
      rest_[0] == '#' ? skip_comment() : static_cast<void>(take(1));
    }
  }

  // One blank ends the size. The format wants it after a comment's line break, but Netpbm itself
  // takes that break for it, so the length of the file decides.
  void skip_to_raster(std::size_t raster_bytes) {
    const bool has_comment = rest_.starts_with('#');
    if (has_comment) skip_comment();
    const char blank = take(1)[0];
    if (!is_space(blank)) {
      bad_input("{}: one blank or line break must follow the bitmap's size", source_);
    }
    if (rest_.size() != raster_bytes + 1) return;
    if (has_comment && is_space(rest_[0])) {
      take(1);
    } else if (blank != '\r' && rest_.ends_with('\n')) {
      rest_.remove_suffix(1);  // an editor's last line break
    }
  }

  // The format allows any text after plain pixels, but more digits mean that the size is wrong.
  void require_end() {
    if (!is_packed_) skip_space();
    if (is_bitmap(rest_)) bad_input("{} holds several images; keep one in each file", source_);
    if (!rest_.empty() && (is_packed_ || is_digit(static_cast<unsigned char>(rest_[0])))) {
      bad_input("{}: the bitmap has more pixels than its size says", source_);
    }
  }

  std::uint64_t number() {
    skip_space();
    return parse_number(take(std::min(rest_.find_first_not_of("0123456789"), rest_.size())),
                        source_ + ": the bitmap's size");
  }

  bool digit() {
    skip_space();
    const std::string_view pixel = take(1);
    if (pixel != "0" && pixel != "1") bad_input("{}: a pixel of a bitmap must be 0 or 1", source_);
    return pixel == "1";
  }

  std::string_view rest_;
  bool is_packed_;
  const std::string& source_;
};

}  // namespace

// A drawn board may have the title "P1" too, but then its rows come before any pixel.
bool is_bitmap(std::string_view bytes) {
  bytes = from_magic_number(bytes);
  if (bytes.size() < 3 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '7') return false;
  if (bytes[2] != '#' && !is_space(bytes[2])) return false;
  for (std::size_t at = 2, numbers = 0; at < bytes.size(); ++at) {
    if (bytes[at] == '#') {
      at = std::min(bytes.find_first_of("\r\n", at), bytes.size());
    } else if (is_digit(static_cast<unsigned char>(bytes[at]))) {
      at = std::min(bytes.find_first_not_of("0123456789", at), bytes.size()) - 1;
      if (++numbers == (bytes[1] == '1' ? 3 : 2)) return true;
    } else if (!is_space(bytes[at])) {
      return bytes.starts_with("P7\nWIDTH");
    }
  }
  return bytes.find_first_of(".#") == std::string_view::npos;
}

Board parse_bitmap(std::string_view bytes, const PictureOptions& options) {
  bytes = from_magic_number(bytes);
  if (bytes[1] != '1' && bytes[1] != '4') {
    bad_input("{} is a grey or colour picture; save it as a black and white PBM", options.source);
  }
  return BitmapReader(bytes, options.source).read(options.cells != "0");
}

}  // namespace tilecount
