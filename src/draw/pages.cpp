// Puzzles on paper. A page is as wide as A4 and as high as Letter, so it fits both at full size.

#include <algorithm>

#include "draw/scene.hpp"

namespace tilecount {
namespace {

constexpr Point page{595, 792};  // in points
constexpr double page_margin = 36;
constexpr double puzzle_gap = 30;  // in pixels, between two puzzles

struct PageLayout {
  Point size;
  std::size_t rows;

  [[nodiscard]] double scale_for(Point puzzle) const {
    constexpr double largest = 1.2;  // a tray's cell is then 15 mm
    const auto count = static_cast<double>(rows);
    return std::min({largest, (size.x - 2 * page_margin) / puzzle.x,
                     (size.y - 2 * page_margin) / (count * (puzzle.y + puzzle_gap) - puzzle_gap)});
  }
};

}  // namespace

std::string encode_to_print(std::vector<Scene> puzzles, ImageFormat format) {
  if (format != ImageFormat::pdf) return encode(side_by_side(std::move(puzzles)), format);
  Point most{1, 1};
  for (const Scene& puzzle : puzzles)
    most = {std::max(most.x, puzzle.size().x), std::max(most.y, puzzle.size().y)};
  constexpr double large_enough = 0.6;
  PageLayout layout{page, 1};
  const PageLayout sideways{{page.y, page.x}, 1};
  if (layout.scale_for(most) < std::min(large_enough, sideways.scale_for(most))) layout = sideways;
  while (layout.rows < puzzles.size() &&
         PageLayout{page, layout.rows + 1}.scale_for(most) >= large_enough)
    ++layout.rows;
  const double scale = layout.scale_for(most);
  std::vector<Scene> pages;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    if (i % layout.rows == 0) pages.emplace_back();
    pages.back().place(
        std::move(puzzles[i]),
        {(layout.size.x / scale - most.x) / 2,
         page_margin / scale + static_cast<double>(i % layout.rows) * (most.y + puzzle_gap)});
  }
  return to_pdf_pages(pages, layout.size, scale);
}

}  // namespace tilecount
