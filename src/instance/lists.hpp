#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tilecount {

/// Lists of numbers, stored end to end.
class Lists {
 public:
  /// `visit(add)` must call `add(list, item)` for each item, alike on both of its calls.
  template <class Visit>
  Lists(std::size_t count, const Visit& visit) : starts_(count + 2) {
    visit([&](std::size_t list, std::size_t) { ++starts_[list + 2]; });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    items_.resize(starts_.back());
    visit([&](std::size_t list, std::size_t item) {
      items_[starts_[list + 1]++] = static_cast<std::uint32_t>(item);
    });
  }

  std::span<const std::uint32_t> operator[](std::size_t list) const {
    return std::span(items_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> items_;
};

}  // namespace tilecount
