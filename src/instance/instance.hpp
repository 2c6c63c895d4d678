// The seam between problems and methods. A problem, as people ask it, compiles itself to an
// Instance: cells, and placements that must cover each of them once. Methods see nothing else, so a
// new kind of problem gets them all. An instance is lazy, and lists nothing until it is asked to.

#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "instance/structure.hpp"
#include "runtime/packet.hpp"

namespace tilecount {

/// What a method may know of a piece before its placements are listed.
struct Stock {
  std::string name;
  std::uint64_t size = 0;  ///< The most cells in a placement.
  Copies copies;
  Weight weight = {};

  [[nodiscard]] bool is_usable() const { return copies.most != 0; }
};

/// Whether a slice of so many cells is small enough for a ShortStrip, and the limits on copies too.
inline bool suits_short_strip(double cells, const std::vector<Stock>& stocks) {
  constexpr double most_cells = 1000;
  constexpr std::uint64_t most_copies = 1'000'000;
  return cells > 0 && cells <= most_cells && std::ranges::all_of(stocks, [](const Stock& stock) {
           return std::max(stock.copies.least, stock.copies.most.value_or(0)) <= most_copies;
         });
}

class Instance;
class LineInstance;
using SharedInstance = std::shared_ptr<const Instance>;

/// An instance's count is the product of those of its parts.
struct InstancePart {
  SharedInstance instance;
  std::uint64_t copies = 1;
  std::string place = {};  ///< For messages; empty if it is the only part.
};

/// The terms of Burnside's lemma, other than that of the identity.
struct FixedTilings {
  struct Class {
    SharedInstance fixed;  ///< Its tilings are those that one symmetry of the class fixes.
    std::uint64_t size = 0;
  };

  std::uint64_t group_order = 1;
  std::vector<Class> classes = {};
};

/// Only the pure virtual functions are needed for a right answer. The others bring speed.
class Instance : public std::enable_shared_from_this<Instance> {
 public:
  Instance(Integer cells, std::vector<Stock> pieces)
      : area(std::move(cells)), stocks(std::move(pieces)) {}
  virtual ~Instance() = default;

  const Integer area;
  const std::vector<Stock> stocks;  ///< By Placement::piece.

  /// For messages: "the 8x8 board", and "row 2, column 5".
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string name_of(std::uint32_t cell) const = 0;
  /// Tells this instance, with the question that is asked of it, from others in a checkpoint.
  [[nodiscard]] virtual std::string digest(const Packet& question) const = 0;

  /// Upper bounds on the size of Cover::covered, and on Cover::bytes.
  [[nodiscard]] virtual double cover_entries() const = 0;
  [[nodiscard]] virtual double cover_bytes() const = 0;
  /// Whether some placements weigh other than their piece does.
  [[nodiscard]] virtual bool weighs_placements() const { return false; }
  /// Methods go through Task::cover, which minds the limits.
  [[nodiscard]] virtual Cover list() const = 0;

  /// Whether its cover has wires, and so suits just one order, which `lengthwise` gives. Methods
  /// must then take the number of cells from the cover, not from `area`.
  [[nodiscard]] virtual bool has_wires() const { return false; }
  /// The same problem, with any wires laid for the order of this name, or else the best.
  [[nodiscard]] virtual SharedInstance wired_for(std::string_view, bool /*backwards*/) const {
    return shared_from_this();
  }

  /// The orders that are worth estimating for a sweep, beside the one outwards from a far cell.
  [[nodiscard]] virtual std::vector<std::string_view> order_names() const { return {}; }
  /// A search for it may take a small share of the seconds at stake.
  [[nodiscard]] virtual std::optional<SweepOrder> order(std::string_view, double /*stake*/) const {
    return {};
  }
  /// The order in which backtracking is soonest at a first tiling.
  [[nodiscard]] virtual SweepOrder lengthwise(const Cover& cover) const { return outwards(cover); }
  /// Pairs of cells that most placements cover together, which lets a search see dead ends.
  [[nodiscard]] virtual std::vector<std::array<std::uint32_t, 2>> neighbours() const { return {}; }

  /// Why there is no tiling, where that shows without the placements.
  [[nodiscard]] virtual std::optional<std::string> obstacle() const { return {}; }
  /// A subtler reason, to be sought only where there is no plainer one.
  [[nodiscard]] virtual std::optional<std::string> proof_by_colouring() const { return {}; }
  /// The same instance without the limits on copies that no tiling could break.
  [[nodiscard]] virtual SharedInstance without_idle_limits() const { return shared_from_this(); }
  /// Empty if it does not come apart.
  [[nodiscard]] virtual std::vector<InstancePart> parts() const { return {}; }
  /// About so many cells from the middle, or null. What is too wide there is too wide on the whole.
  [[nodiscard]] virtual SharedInstance excerpt(double /*cells*/) const { return nullptr; }

  /// A group that keeps all weights, the identity first, or nothing. The instance and the cover
  /// must outlive the result.
  [[nodiscard]] virtual std::vector<Automorphism> automorphisms(const Cover&) const { return {}; }
  /// For the group that `--up-to-symmetry` means: what it does to the placements, or to as many of
  /// the first as tell a tiling.
  [[nodiscard]] virtual std::vector<Permutation> placement_symmetries(const Cover& cover) const {
    std::vector<Permutation> images;
    for (const Automorphism& map : automorphisms(cover)) images.push_back(map.placements());
    return images;
  }
  [[nodiscard]] virtual FixedTilings fixed_tilings() const { return {}; }
  /// Whether it is one of those, whose cells stand for orbits.
  [[nodiscard]] virtual bool is_quotient() const { return false; }

  /// Null unless its ways are lines, which need methods of their own.
  [[nodiscard]] virtual const LineInstance* lines() const { return nullptr; }

  [[nodiscard]] virtual bool is_on_a_grid() const { return false; }
  /// Structure; each is null where the instance lacks it. The board is flat, the pieces are
  /// dominoes of its grid, of any weight, and the cells are numbered in reading order.
  [[nodiscard]] virtual const Board* dimer_board() const { return nullptr; }
  [[nodiscard]] virtual std::optional<Embedding> embedding(const Cover&) const { return {}; }
  /// Of lozenges in a whole hexagon: its top side and the two that follow clockwise.
  [[nodiscard]] virtual std::optional<std::array<std::uint64_t, 3>> hexagon() const { return {}; }
  [[nodiscard]] virtual std::optional<HalfCover> half() const { return {}; }
  [[nodiscard]] virtual std::shared_ptr<const Slices> slices() const { return nullptr; }
  [[nodiscard]] virtual std::shared_ptr<const Stretches> stretches() const { return nullptr; }
};

}  // namespace tilecount
