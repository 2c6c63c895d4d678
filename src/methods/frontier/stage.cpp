#include "methods/frontier/stage.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tilecount::frontier {
namespace {

using Ranks = std::vector<std::uint32_t>;

void sort_distinct(Ranks& ranks) {
  std::ranges::sort(ranks);
  ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
}

std::uint32_t position_in(const Ranks& ranks, std::uint32_t rank, std::size_t offset) {
  const auto found = std::ranges::lower_bound(ranks, rank);
  if (found == ranks.end() || *found != rank) return Stage::absent;
  return static_cast<std::uint32_t>(offset + static_cast<std::size_t>(found - ranks.begin()));
}

// Appends those patterns that hold no other, the smallest first.
void append_minimal(const std::vector<Word>& patterns, Words<0> words, std::vector<Word>& kept) {
  std::vector<std::pair<int, const Word*>> by_size;
  for (std::size_t i = 0; i < patterns.size(); i += words.size()) {
    by_size.emplace_back(words.count(&patterns[i]), &patterns[i]);
  }
  std::ranges::sort(by_size);
  const std::size_t first = kept.size();
  for (const auto& [size, pattern] : by_size) {
    std::size_t other = first;
    while (other < kept.size() && !words.contains(pattern, &kept[other])) other += words.size();
    if (other == kept.size()) kept.insert(kept.end(), pattern, pattern + words.size());
  }
}

}  // namespace

// A new state and the choice at each cell determine the old state. Mirrors list a state repeatedly.
unsigned Stage::growth_bits() const {
  double ways = 48;
  for (std::size_t cell = 0; cell < own_cells(); ++cell) {
    ways *= option_starts[cell + 1] - option_starts[cell] + 1;
  }
  return static_cast<unsigned>(std::log2(ways)) + 2;
}

LegWriter::LegWriter(const Route& route)
    : route_(route),
      covering_(placements_by_cell(*route.cover)),
      pattern_bit_(route.cells(), Stage::absent) {}

// A longer stage makes fewer passes over the states, but gives each more moves. Stages end with the
// slices, so that the next slice repeats them.
void LegWriter::choose_cells(Leg& leg) {
  const std::vector<std::uint32_t>& slice_ends = route_.order.slice_ends;
  while (slice_ends[slice_] <= done_) ++slice_;
  const std::size_t left = slice_ends[slice_] - done_;
  constexpr double most_branching = 6;       // in bits
  constexpr double bits_per_option = 0.028;  // each must be tried on every new window
  constexpr std::size_t most_cells = 8;
  std::size_t cells = 0;
  for (double branching = 0; cells < std::min(left, most_cells); ++cells) {
    const auto options = route_.starting[route_.order.cells[done_ + cells]];
    double size = 0;
    for (const std::uint32_t option : options) size += route_.cover->placements[option].size;
    const auto count = static_cast<double>(options.size());
    if (!options.empty()) branching += std::log2(count) * count / size + bits_per_option * count;
    if (branching > most_branching && cells > 0) break;
  }
  const std::size_t legs_left = (left - 1) / cells + 1;
  leg.begin = done_;
  leg.end = done_ + (left - 1) / legs_left + 1;
  leg.cells_in_slice = slice_ends[slice_] - (slice_ > 0 ? slice_ends[slice_ - 1] : 0);
}

Ranks LegWriter::reached_by(const Leg& leg) const {
  Ranks reached;
  for (std::size_t rank = leg.begin; rank < leg.end; ++rank) {
    reached.push_back(static_cast<std::uint32_t>(rank));
    for (const std::uint32_t placement : route_.starting[route_.order.cells[rank]]) {
      for (const std::uint32_t cell : route_.cover->cells_of(route_.cover->placements[placement])) {
        reached.push_back(route_.ranks[cell]);
      }
    }
  }
  sort_distinct(reached);
  return reached;
}

void LegWriter::mark(std::uint32_t placement, Word* pattern) const {
  for (const std::uint32_t cell : route_.cover->cells_of(route_.cover->placements[placement])) {
    const std::uint32_t bit = pattern_bit_[route_.ranks[cell]];
    if (bit != Stage::absent) set_bit(pattern, bit);
  }
}

void LegWriter::write_options(Leg& leg) const {
  Stage& stage = leg.stage;
  for (std::size_t rank = leg.begin; rank < leg.end; ++rank) {
    for (const std::uint32_t index : route_.starting[route_.order.cells[rank]]) {
      const Placement& placement = route_.cover->placements[index];
      stage.option_patterns.resize(stage.option_patterns.size() + stage.pattern_words);
      mark(index, &stage.option_patterns[stage.options.size() * stage.pattern_words]);
      stage.options.push_back({route_.quotas.of_piece[placement.piece], placement.copies});
      leg.placements.push_back(index);
    }
    stage.option_starts.push_back(static_cast<std::uint32_t>(stage.options.size()));
  }
}

// Cells outside the window are taken to be empty, so no state with a future is ever dropped.
void LegWriter::write_needs(Leg& leg, const Ranks& window) const {
  Stage& stage = leg.stage;
  const Words<0> words{stage.pattern_words};
  std::vector<Word> patterns;
  // Huge tiles would spend longer here than on their few states.
  const std::size_t most_effort = 2000 * leg.placements.size();
  std::size_t effort = 0;
  for (const std::uint32_t rank : std::span(window).subspan(leg.end - leg.begin)) {
    if (effort > most_effort) break;
    patterns.clear();
    bool is_always_met = false;
    for (const std::uint32_t placement : covering_[route_.order.cells[rank]]) {
      if (route_.first_rank[placement] < leg.end) continue;
      patterns.resize(patterns.size() + words.size());
      Word* pattern = &patterns[patterns.size() - words.size()];
      mark(placement, pattern);
      effort += route_.cover->placements[placement].size;
      is_always_met = words.count(pattern) == 1;
      if (is_always_met) break;
    }
    if (is_always_met) continue;
    append_minimal(patterns, words, stage.need_patterns);
    stage.needs.push_back(
        {pattern_bit_[rank], static_cast<std::uint32_t>(stage.need_patterns.size())});
  }
}

void LegWriter::write_moves_of_bits(Stage& stage, const Ranks& window,
                                    const Ranks& new_live) const {
  const std::size_t offset = route_.counter_bits;
  stage.window.assign(route_.key_words(), ~Word{0});
  stage.outside.assign(route_.key_words(), 0);
  for (const std::uint32_t rank : window) {
    stage.old_bits.push_back(position_in(live_, rank, offset));
    stage.new_bits.push_back(position_in(new_live, rank, offset));
  }
  for (const std::uint32_t rank : live_) {
    if (pattern_bit_[rank] != Stage::absent) continue;
    const std::uint32_t from = position_in(live_, rank, offset);
    const std::uint32_t to = position_in(new_live, rank, offset);
    set_bit(stage.outside.data(), from);
    stage.window[from / 64] = ~stage.outside[from / 64];
    Stage::Carry carry{from / 64, to / 64, static_cast<int>((to - from) % 64), 0};
    if (!stage.carries.empty()) carry.mask = stage.carries.back().mask;
    if (stage.carries.empty() || stage.carries.back() != carry) {
      carry.mask = 0;
      stage.carries.push_back(carry);
    }
    stage.carries.back().mask |= Word{1} << from % 64;
  }
}

void LegWriter::write_mirrors(Leg& leg) const {
  if (route_.key_words() > 1) return;
  for (const Route::Mirror& mirror : route_.mirrors) {
    if (!mirror.keeps_first[leg.end]) continue;
    Permutation& bits = leg.stage.mirrors.emplace_back(route_.counter_bits);
    std::iota(bits.begin(), bits.end(), 0U);
    for (const std::uint32_t rank : live_) {
      bits.push_back(position_in(live_, mirror.ranks[rank], route_.counter_bits));
    }
  }
}

void LegWriter::skip_to(std::size_t cells) {
  const auto is_begun = [&](std::uint32_t placement) {
    return route_.first_rank[placement] < cells;
  };
  done_ = cells;
  slice_ = 0;
  live_.clear();
  for (auto rank = static_cast<std::uint32_t>(cells); rank < route_.cells(); ++rank) {
    if (std::ranges::any_of(covering_[route_.order.cells[rank]], is_begun)) live_.push_back(rank);
  }
}

std::optional<Leg> LegWriter::next() {
  if (done_ == route_.cells()) return std::nullopt;
  Leg leg;
  choose_cells(leg);
  const Ranks window = reached_by(leg);
  auto bit = static_cast<std::uint32_t>(route_.counter_bits);
  for (const std::uint32_t rank : window) pattern_bit_[rank] = bit++;
  leg.stage.pattern_words = words_for(route_.counter_bits + window.size());

  Ranks new_live;
  std::ranges::set_union(live_, window, std::back_inserter(new_live));
  new_live.erase(new_live.begin(), std::ranges::lower_bound(new_live, leg.end));
  write_options(leg);
  write_needs(leg, window);
  write_moves_of_bits(leg.stage, window, new_live);
  for (const std::uint32_t rank : window) pattern_bit_[rank] = Stage::absent;
  live_ = std::move(new_live);
  done_ = leg.end;
  write_mirrors(leg);
  return leg;
}

}  // namespace tilecount::frontier
