// Lays out a cover for the search that branches at the item with the fewest placements. A piece
// that is used once is an item like a cell. A cell that may stay bare is never branched on, as with
// Knuth's secondary items.

#include "methods/backtracking/matrix.hpp"

#include <algorithm>

#include "sweep/words.hpp"

namespace tilecount::backtracking {

Matrix::Matrix(const Cover& source, Quotas counted, std::vector<Opening> first, bool lists_tilings,
               std::span<const float> rank)
    : cover(source), quotas(std::move(counted)), openings(std::move(first)) {
  const std::vector<bool> may_be_bare = choose_rows();
  has_counters =
      quotas.tallied != Quotas::none || std::ranges::any_of(quotas.all, [](const Quota& each) {
        return each.most != 1 || each.least > 1;
      });
  const std::size_t items = number_items(may_be_bare);
  const auto index_bits = static_cast<unsigned>(
      has_counters || lists_tilings ? std::bit_width(cover.placements.size()) : 0);
  words = words_for(items + index_bits);
  index_shift = 64 - index_bits;
  exclusive.resize(words);
  primary.resize(words);
  for (std::size_t cell = 0; cell < cover.cells; ++cell) {
    set_bit(exclusive.data(), item_of_cell[cell]);
    if (!may_be_bare[cell]) set_bit(primary.data(), item_of_cell[cell]);
  }
  for (std::size_t index = 0; index < quotas.all.size(); ++index) {
    if (quotas.all[index].most != 1) continue;
    set_bit(exclusive.data(), item_of_quota[index]);
    if (quotas.all[index].least == 1) set_bit(primary.data(), item_of_quota[index]);
  }
  if (openings.empty()) open_at_scarcest_cell(may_be_bare);
  std::erase_if(openings, [&](const Opening& each) {
    return !std::ranges::binary_search(placements, each.placement);
  });
  if (!rank.empty()) {
    std::ranges::stable_sort(placements, {}, [&](std::uint32_t index) { return rank[index]; });
    std::ranges::stable_sort(openings, {},
                             [&](const Opening& each) { return rank[each.placement]; });
  }
  stride = placements.size() + Rows::padding;
  bits.assign(words * stride, ~Word{0});
  for (std::size_t row = 0; row < placements.size(); ++row)
    mark(placements[row], &bits[row], stride);
}

// Returns, for each cell, whether it may stay bare.
std::vector<bool> Matrix::choose_rows() {
  // The area that pieces still due will need is reckoned on cells that all get covered.
  std::vector<bool> is_optional(cover.cells);
  for (const std::uint32_t cell : cover.optional_cells) is_optional[cell] = quotas.all.empty();
  std::vector<bool> may_be_bare(cover.cells);
  for (std::uint32_t index = 0; index < cover.placements.size(); ++index) {
    const Placement& placement = cover.placements[index];
    const std::uint32_t cell = cover.cells_of(placement).front();
    const std::uint32_t quota = quotas.of_piece[placement.piece];
    if (placement.size == 1 && is_optional[cell]) {
      may_be_bare[cell] = true;
      fillers.push_back(index);
    } else if (quota == Quotas::none || placement.copies <= quotas.all[quota].most) {
      placements.push_back(index);
    }
  }
  return may_be_bare;
}

// Those that are never branched on come last, where their words need no counting.
std::size_t Matrix::number_items(const std::vector<bool>& may_be_bare) {
  std::uint32_t items = 0;
  item_of_cell.resize(cover.cells);
  for (const bool is_late : {false, true}) {
    for (std::size_t cell = 0; cell < cover.cells; ++cell) {
      if (may_be_bare[cell] == is_late) item_of_cell[cell] = items++;
    }
  }
  for (std::size_t index = 0; index < quotas.all.size(); ++index) item_of_quota.push_back(items++);
  return items;
}

void Matrix::mark(std::uint32_t placement, Word* row, std::size_t distance) const {
  for (std::size_t word = 0; word < words; ++word) row[word * distance] = 0;
  const auto set = [&](std::uint32_t item) { row[item / 64 * distance] |= Word{1} << item % 64; };
  const Placement& laid = cover.placements[placement];
  for (const std::uint32_t cell : cover.cells_of(laid)) set(item_of_cell[cell]);
  if (quotas.of_piece[laid.piece] != Quotas::none) set(item_of_quota[quotas.of_piece[laid.piece]]);
  if (index_shift < 64) row[(words - 1) * distance] |= Word{placement} << index_shift;
}

void Matrix::open_at_scarcest_cell(const std::vector<bool>& may_be_bare) {
  const Lists by_cell = placements_by_cell(cover);
  std::size_t best = 0;
  const auto cost = [&](std::size_t cell) {
    return std::pair(bool{may_be_bare[cell]}, by_cell[cell].size());
  };
  for (std::size_t cell = 1; cell < cover.cells; ++cell)
    best = cost(cell) < cost(best) ? cell : best;
  for (const std::uint32_t placement : by_cell[best]) openings.push_back({placement});
}

Packet Matrix::layout() const {
  Packet packet;
  for (const auto& [placement, weight] : openings) packet.add(placement).add(weight);
  return packet.add_list(bits);
}

}  // namespace tilecount::backtracking
