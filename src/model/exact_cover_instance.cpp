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
  [[nodiscard]] std::optional<SweepOrder> order(std::string_view wanted) const override {
    if (wanted != narrow_name) return std::nullopt;
    const auto cells = static_cast<std::uint32_t>(plain_.cover.cells);
    SweepOrder as_numbered{std::string(narrow_name), std::vector<std::uint32_t>(cells), {cells}};
    std::iota(as_numbered.cells.begin(), as_numbered.cells.end(), 0U);
    return as_numbered;
  }
  [[nodiscard]] SweepOrder lengthwise(const Cover&) const override {
    return order(narrow_name).value();
  }

 private:
  Board board_;
  PlainCover plain_;
};

}  // namespace

SharedInstance exact_cover_instance(const Board& board) {
  return std::make_shared<ExactCoverInstance>(board, without_secondary_items(*board.exact_cover()));
}

}  // namespace tilecount
