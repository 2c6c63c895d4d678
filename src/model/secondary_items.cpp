// The methods know only cells that are covered exactly once, so secondary items are rewritten.
//
// One without colours becomes a cell with a placement of its own, which is laid just when no option
// takes the cell.
//
// One with colours becomes a chain that hands its colour on. Each option is filed under one of its
// primary items, so that a solution has at most one option from each file. The chain has a link for
// each file that uses the item. A link gets, by wires, the colour so far and that of the file's
// option. It has one placement for each pair that agrees, which sends the colour on. The options
// thus determine all other placements. On a sweep's frontier a chain takes only as many states as
// it has colours.

#include "model/secondary_items.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "instance/narrow_order.hpp"
#include "model/wire.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

using Cells = std::vector<std::uint32_t>;

struct Link {
  std::set<std::uint32_t> codes = {0};  ///< Those that the file's options may send.
  std::uint32_t own_cell = 0;
  Wire from_option = {};
  Wire from_before = {};  ///< Of no bits in the first link.
};

/// Code 0 says that no option has used the item, and 1 that one has without a colour.
struct SecondaryItem {
  static constexpr std::uint32_t uncoloured = 1;

  std::map<std::uint32_t, std::uint32_t> code_of_colour = {{0, uncoloured}};
  std::map<std::uint32_t, Link> links = {};  ///< By the file's place in the order.

  [[nodiscard]] std::uint32_t last_code() const {
    return static_cast<std::uint32_t>(code_of_colour.size());
  }
  [[nodiscard]] bool is_chain() const { return last_code() > uncoloured; }
  /// Options of one file never meet.
  [[nodiscard]] bool can_clash() const { return links.size() > 1; }
};

class Rewriter {
 public:
  explicit Rewriter(const ExactCover& problem)
      : options_(usable_options(problem)),
        primary_(problem.primary.size()),
        items_(problem.secondary.size()) {
    order_primary_items();
    for (const ExactCover::Option* option : options_) {
      const std::uint32_t file = file_of(*option);
      for (const auto& [number, colour] : option->uses) {
        if (number < primary_) continue;
        SecondaryItem& item = items_[number - primary_];
        const auto code = item.code_of_colour.try_emplace(colour, item.last_code() + 1).first;
        item.links[file].codes.insert(code->second);
      }
    }
    number_cells();
    for (const ExactCover::Option* option : options_) add_option(*option);
    for (const SecondaryItem& item : items_) {
      if (!item.can_clash()) continue;
      if (item.is_chain()) {
        add_chain(item);
      } else {
        add({result.cover.optional_cells.emplace_back(item.links.rbegin()->second.own_cell)});
      }
    }
  }

  PlainCover result{{.placements = {}, .covered = {}, .limits = {Copies()}}, {}};

 private:
  void order_primary_items() {
    Cover all;
    all.cells = primary_ + items_.size();
    Cells cells;
    for (const ExactCover::Option* option : options_) {
      cells.clear();
      for (const ExactCover::Use& use : option->uses) {
        cells.push_back(use.item);
        result.is_in_order = result.is_in_order || use.colour != 0;
      }
      all.add({}, cells);
    }
    places_.resize(primary_);
    std::iota(places_.begin(), places_.end(), 0U);
    // Only chains need the order before it is known whether a sweep will be made.
    if (!result.is_in_order) return;
    constexpr double stake = 10;
    std::uint32_t place = 0;
    for (const std::uint32_t item : narrow_order(all, stake).cells) {
      if (item < primary_) places_[item] = place++;
    }
  }

  [[nodiscard]] std::uint32_t file_of(const ExactCover::Option& option) const {
    std::uint32_t file = ~0U;
    for (const ExactCover::Use& use : option.uses) {
      if (use.item < primary_) file = std::min(file, places_[use.item]);
    }
    return file;
  }

  Wire new_cells(std::uint32_t count) {
    result.cover.cells += count;
    return {static_cast<std::uint32_t>(result.cover.cells - count), count};
  }

  // Each primary item is followed by the cells that its file is the last to reach.
  void number_cells() {
    std::vector<std::vector<SecondaryItem*>> used_by_file(primary_);
    for (SecondaryItem& item : items_) {
      for (const auto& [file, link] : item.links) {
        const bool has_cells = item.is_chain() || file == item.links.rbegin()->first;
        if (item.can_clash() && has_cells) used_by_file[file].push_back(&item);
      }
    }
    Cells cell_at_place;
    for (std::uint32_t file = 0; file < primary_; ++file) {
      cell_at_place.push_back(new_cells(1).first);
      for (SecondaryItem* item : used_by_file[file]) {
        Link& link = item->links[file];
        link.own_cell = new_cells(1).first;
        if (!item->is_chain()) continue;
        const auto bits = static_cast<std::uint32_t>(std::bit_width(item->last_code()));
        link.from_option = new_cells(bits);
        if (file != item->links.begin()->first) link.from_before = new_cells(bits);
      }
    }
    for (const std::uint32_t place : places_)
      result.cell_of_primary.push_back(cell_at_place[place]);
  }

  void add(const Cells& cells) {
    constexpr std::size_t most_entries = 50'000'000;
    result.cover.add({}, cells);
    if (result.cover.covered.size() <= most_entries) return;
    past_limit("the options and their colours need over {} entries; fewer would help",
               most_entries);
  }

  void add_option(const ExactCover::Option& option) {
    const std::uint32_t file = file_of(option);
    Cells cells;
    for (const auto& [number, colour] : option.uses) {
      if (number < primary_) {
        cells.push_back(result.cell_of_primary[number]);
      } else if (const SecondaryItem& item = items_[number - primary_]; item.is_chain()) {
        item.links.at(file).from_option.write(item.code_of_colour.at(colour), cells);
      } else if (item.can_clash()) {
        cells.push_back(item.links.rbegin()->second.own_cell);
      }
    }
    add(cells);
  }

  void add_chain(const SecondaryItem& item) {
    std::set<std::uint32_t> so_far{0};
    for (auto at = item.links.begin(); at != item.links.end();) {
      const Link& link = at++->second;
      const Wire onwards = at == item.links.end() ? Wire() : at->second.from_before;
      const auto allow = [&](std::uint32_t before, std::uint32_t code) {
        Cells cells{link.own_cell};
        link.from_before.read(before, cells);
        link.from_option.read(code, cells);
        onwards.write(std::max(before, code), cells);
        add(cells);
      };
      for (const std::uint32_t code : link.codes) allow(0, code);
      for (const std::uint32_t before : so_far) {
        if (before != 0) allow(before, 0);
        if (before > SecondaryItem::uncoloured && link.codes.contains(before))
          allow(before, before);
      }
      so_far.insert(link.codes.begin(), link.codes.end());
    }
  }

  std::vector<const ExactCover::Option*> options_;
  std::size_t primary_;
  std::vector<SecondaryItem> items_;
  Cells places_;  // of the primary items, in a narrow order
};

}  // namespace

std::vector<const ExactCover::Option*> usable_options(const ExactCover& problem) {
  std::vector<const ExactCover::Option*> usable;
  const auto is_primary = [&](const ExactCover::Use& use) {
    return use.item < problem.primary.size();
  };
  for (const ExactCover::Option& option : problem.options) {
    if (std::ranges::any_of(option.uses, is_primary)) usable.push_back(&option);
  }
  return usable;
}

PlainCover without_secondary_items(const ExactCover& problem) { return Rewriter(problem).result; }

}  // namespace tilecount
