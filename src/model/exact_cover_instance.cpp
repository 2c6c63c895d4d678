#include "model/exact_cover_instance.hpp"

#include <numeric>

#include "arith/integers.hpp"
#include "instance/narrow_order.hpp"
#include "lattice/describe.hpp"
#include "lattice/digest.hpp"
#include "model/secondary_items.hpp"

namespace tilecount {
namespace {

Stock options_of(const Cover& cover) {
  Stock stock{"option", 1, {}};
  for (const Placement& placement : cover.placements)
    stock.size = std::max<std::uint64_t>(stock.size, placement.size);
  return stock;
}

// Each comes just after the last cell at which an option that has it begins.
SweepOrder with_optional_cells_late(SweepOrder order, const Cover& cover) {
  std::vector<std::uint32_t> place = order.positions();
  std::vector<bool> is_optional(cover.cells);
  for (const std::uint32_t cell : cover.optional_cells) {
    is_optional[cell] = true;
    place[cell] = 0;
  }
  for (const Placement& placement : cover.placements) {
    std::uint32_t first = ~0U;
    for (const std::uint32_t cell : cover.cells_of(placement))
      first = is_optional[cell] ? first : std::min(first, place[cell]);
    for (const std::uint32_t cell : cover.cells_of(placement)) {
      if (is_optional[cell] && placement.size > 1) place[cell] = std::max(place[cell], first);
    }
  }
  std::ranges::stable_sort(order.cells, {}, [&](std::uint32_t cell) {
    return std::pair(place[cell], bool{is_optional[cell]});
  });
  order.slice_ends = {static_cast<std::uint32_t>(cover.cells)};
  return order;
}

class ExactCoverInstance final : public Instance {
 public:
  ExactCoverInstance(Board board, PlainCover plain)
      : Instance(to_integer(plain.cover.cells), {options_of(plain.cover)}),
        board_(std::move(board)),
        plain_(std::move(plain)) {}

  [[nodiscard]] std::string name() const override { return describe(board_); }
  [[nodiscard]] std::string name_of(std::uint32_t cell) const override {
    const auto item = std::ranges::find(plain_.cell_of_primary, cell);
    if (item == plain_.cell_of_primary.end()) return "a secondary item";
    return "the item " + describe(Cell{item - plain_.cell_of_primary.begin()}, board_);
  }
  [[nodiscard]] std::string digest(const Packet& question) const override {
    Packet packet = question;
    add_board(packet, board_);
    return packet.digest();
  }

  [[nodiscard]] double cover_entries() const override {
    return static_cast<double>(plain_.cover.covered.size());
  }
  [[nodiscard]] double cover_bytes() const override {
    return static_cast<double>(plain_.cover.bytes());
  }
  [[nodiscard]] Cover list() const override { return plain_.cover; }

  [[nodiscard]] std::vector<std::string_view> order_names() const override { return {narrow_name}; }
  [[nodiscard]] std::optional<SweepOrder> order(std::string_view wanted,
                                                double stake) const override {
    if (wanted != narrow_name) return std::nullopt;
    if (plain_.is_in_order) return lengthwise(plain_.cover);
    if (!narrow_)
      narrow_ = with_optional_cells_late(narrow_order(plain_.cover, stake), plain_.cover);
    return narrow_;
  }
  [[nodiscard]] SweepOrder lengthwise(const Cover& cover) const override {
    const auto cells = static_cast<std::uint32_t>(cover.cells);
    SweepOrder as_numbered{std::string(narrow_name), std::vector<std::uint32_t>(cells), {cells}};
    std::iota(as_numbered.cells.begin(), as_numbered.cells.end(), 0U);
    return as_numbered;
  }

 private:
  Board board_;
  PlainCover plain_;
  mutable std::optional<SweepOrder> narrow_;
};

}  // namespace

SharedInstance exact_cover_instance(const Board& board) {
  return std::make_shared<ExactCoverInstance>(board, without_secondary_items(*board.exact_cover()));
}

}  // namespace tilecount
