#pragma once

#include <vector>

#include "arguments.hpp"
#include "output_stream.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"
#include "tilecount/draw.hpp"
#include "ways_report.hpp"

namespace tilecount::app {

/// Shows ways as they come: as text, as lines of JSON, or at the end as one picture.
template <class Problem>
class Gallery {
 public:
  static constexpr bool has_tiles = std::is_same_v<Problem, TilingProblem>;
  using Way = std::conditional_t<has_tiles, Tiling, Filling>;

  Gallery(const Invocation& request, const Problem& problem)
      : request_(request), problem_(problem), output_(request) {}

  /// What `solve` found out about a grid's solutions.
  const FillingSolution* verdict = nullptr;

  [[nodiscard]] bool is_empty() const { return shown_ == 0; }

  void add(const Way& way) {
    const char* gap = shown_++ == 0 ? "" : "\n";
    if (image_format(request_)) {
      if (shown_ > most_ways_in_a_picture)
        past_limit("one picture shows at most {} ways; ask for fewer", most_ways_in_a_picture);
      kept_.push_back(way);
    } else if constexpr (has_tiles) {
      const Ink ink =
          goes_to_file(request_) || !wants_colour() ? Ink::plain : Ink::terminal_colours;
      output_.write(request_.json ? json_line(problem_.board, way)
                                  : gap + to_text(problem_.board, way, ink));
    } else {
      std::string text = gap;
      for (const std::string& row : way) text += row + '\n';
      output_.write(request_.json ? json_line(way, verdict) : text);
    }
  }

  void finish() {
    if (kept_.empty()) return output_.finish();
    if constexpr (has_tiles) {
      save_picture(request_, draw(problem_.board, kept_, *image_format(request_)));
    } else {
      const std::vector<Cell> none;
      save_picture(request_, draw(problem_, kept_, verdict != nullptr ? verdict->ambiguous : none,
                                  *image_format(request_)));
    }
  }

 private:
  const Invocation& request_;
  const Problem& problem_;
  OutputStream output_;
  std::uint64_t shown_ = 0;
  std::vector<Way> kept_;
};

}  // namespace tilecount::app
