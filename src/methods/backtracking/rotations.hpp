#pragma once

#include "arith/random.hpp"
#include "instance/line_instance.hpp"

namespace tilecount {

/// Looks for one spanning path or cycle by chance. It cannot show that there is none.
class Rotations {
 public:
  /// The graph must be connected, have three cells or more, and outlive this.
  Rotations(const LineInstance& lines, const Cover& graph);

  /// Goes on for roughly so many nanoseconds.
  std::optional<Choices> run(std::uint64_t work);

 private:
  static constexpr std::uint32_t absent = ~0U;

  void restart();
  [[nodiscard]] std::uint32_t choose_neighbour();
  [[nodiscard]] std::optional<std::uint32_t> edge_between(std::uint32_t one,
                                                          std::uint32_t other) const;
  [[nodiscard]] std::optional<Choices> finished_way() const;
  void reverse_from(std::size_t place);

  const Cover& graph_;
  Lists edges_;
  bool is_closed_;
  std::vector<std::uint32_t> ends_;
  Dice dice_{0, 0};
  std::vector<std::uint32_t> path_;
  std::vector<std::uint32_t> places_;  // of each cell in the path
  std::uint64_t patience_;             // the moves between restarts
  std::uint64_t moves_left_ = 0;
};

}  // namespace tilecount
