// The matchings of a graph, or of layers of it, as a cover: a domino lies on an edge, and a
// monomino on a vertex. Vertex v of layer l is the cell l * vertices + v.

#include "model/graph_instance.hpp"

#include <numeric>

#include "instance/narrow_order.hpp"
#include "instance/task.hpp"
#include "lattice/cell_index.hpp"
#include "lattice/describe.hpp"
#include "lattice/digest.hpp"
#include "model/obstacles.hpp"
#include "model/restrictions.hpp"
#include "model/tile_instance.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::string_view by_layers = "layers";

class GraphInstance final : public TileInstance {
 public:
  GraphInstance(Board cells, Pieces tiles, std::shared_ptr<const PlacementWeights> own_weights)
      : TileInstance(std::move(cells), std::move(tiles), std::move(own_weights)),
        vertices(board.extent().rows),
        layers(board.extent().layers) {}

  const std::uint64_t vertices;
  const std::uint64_t layers;

  [[nodiscard]] std::shared_ptr<const GraphInstance> with_layers(std::uint64_t count) const {
    return std::make_shared<GraphInstance>(Board::of_graph(*board.graph()).stacked(count), pieces,
                                           weights);
  }

  [[nodiscard]] std::string name() const override { return describe(board); }
  [[nodiscard]] std::string name_of(std::uint32_t cell) const override {
    return describe(CellIndex(board).cells()[cell], board);
  }
  [[nodiscard]] std::string digest(const Packet& question) const override {
    Packet packet = question;
    add_board(packet, board);
    return packet.digest();
  }

  [[nodiscard]] double cover_entries() const override {
    return 2.0 * static_cast<double>(pieces.size() * (vertices + board.graph()->edges.size())) *
           static_cast<double>(layers);
  }
  [[nodiscard]] double cover_bytes() const override {
    return sizeof(Cell) * area.get_d() +
           (sizeof(Placement) + sizeof(std::uint32_t)) * cover_entries();
  }

  [[nodiscard]] Cover list() const override {
    Cover cover;
    cover.cells = area.get_ui();
    for (const Piece& piece : pieces) cover.limits.push_back(piece.copies);
    const auto step = static_cast<std::uint32_t>(vertices);
    for (std::uint32_t first = 0; first < cover.cells; first += step) {
      for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
        if (pieces[piece].is_usable()) add_layer(cover, piece, first, first + step);
      }
    }
    const auto is_plain = [](const Piece& piece) {
      return !piece.is_usable() || piece.weight.is_plain();
    };
    if (weights || !std::ranges::all_of(pieces, is_plain)) weigh(cover);
    if (const Restrictions* restrictions = restrictions_of(pieces))
      restrictions->drop_others(cover, pieces, CellIndex(board).cells());
    return cover;
  }

  [[nodiscard]] std::vector<std::string_view> order_names() const override {
    return layers > 1 ? std::vector{by_layers, narrow_name} : std::vector{narrow_name};
  }
  [[nodiscard]] std::optional<SweepOrder> order(std::string_view wanted,
                                                double stake) const override {
    if (wanted == narrow_name) {
      if (!narrow_) narrow_ = narrow_order(with_edges(), stake);
      return narrow_;
    }
    if (wanted != by_layers) return std::nullopt;
    if (within_layer_.empty())
      within_layer_ = narrow_order(with_layers(1)->with_edges(), stake).cells;
    SweepOrder whole{std::string(by_layers), {}};
    for (std::uint32_t first = 0; first < area; first = whole.slice_ends.back()) {
      for (const std::uint32_t vertex : within_layer_) whole.cells.push_back(first + vertex);
      whole.slice_ends.push_back(static_cast<std::uint32_t>(whole.cells.size()));
    }
    return whole;
  }

  [[nodiscard]] std::optional<std::string> obstacle() const override {
    return area_obstacle(area, pieces);
  }
  [[nodiscard]] SharedInstance without_idle_limits() const override {
    return std::make_shared<GraphInstance>(board, tilecount::without_idle_limits(pieces, area),
                                           weights);
  }
  [[nodiscard]] std::shared_ptr<const Slices> slices_reaching(std::uint64_t further) const override;

 private:
  // A rule follows the edges even where no piece does.
  [[nodiscard]] Cover with_edges() const {
    const auto is_edge = [](const Piece& piece) { return piece.is_usable() && piece.size() == 2; };
    if (std::ranges::any_of(pieces, is_edge) && restrictions_of(pieces) == nullptr) return list();
    return GraphInstance(board, pieces_of({board}), nullptr).list();
  }

  // With the edges that lead up from it.
  void add_layer(Cover& cover, std::uint32_t piece, std::uint32_t first, std::uint32_t end) const {
    const bool is_edge = pieces[piece].size() == 2;
    for (std::uint32_t cell = first; cell < end; ++cell) {
      if (!is_edge) cover.add({.piece = piece}, std::array{cell});
      if (is_edge && end < cover.cells)
        cover.add({.piece = piece}, std::array{cell, cell + end - first});
    }
    if (!is_edge) return;
    for (const auto& [one, other] : board.graph()->edges) {
      cover.add({.piece = piece}, std::array{first + one, first + other});
    }
  }

  // The edges come in turn, layer after layer.
  void weigh(Cover& cover) const {
    const std::vector<Fraction>& edges = board.graph()->weights;
    std::size_t next_edge = 0;
    cover.weigh([&](std::uint32_t index) {
      const Placement& placement = cover.placements[index];
      const Piece& piece = pieces[placement.piece];
      if (!weights) return piece.weight;
      std::vector<Cell> cells;
      for (const std::uint32_t cell : cover.cells_of(placement))
        cells.push_back({static_cast<std::int64_t>(cell % vertices), 0,
                         static_cast<std::int64_t>(cell / vertices)});
      const bool is_edge = cells.size() == 2 && cells[0].layer == cells[1].layer && !edges.empty();
      return weights->weight_of(piece, placement.piece, cells,
                                is_edge ? edges[next_edge++ % edges.size()] : 1);
    });
  }

  // Each method asks for the orders again, and finding one may take seconds.
  mutable std::optional<SweepOrder> narrow_;
  mutable std::vector<std::uint32_t> within_layer_;
};

/// An edge reaches one layer on, so with no rule the stages of a sweep repeat from the second
/// layer.
class GraphLayers final : public Slices {
 public:
  GraphLayers(std::shared_ptr<const GraphInstance> whole, std::uint64_t further_reach)
      : whole_(std::move(whole)),
        lead_(further_reach == 0 ? 1 : 2 * further_reach + 3),
        shortest_(2 * lead_ + further_reach + 2) {
    const std::uint64_t step = std::max<std::uint64_t>(common_divisor_of_areas(whole_->pieces), 1);
    period_ = step / std::gcd(step, whole_->vertices);
  }

  [[nodiscard]] std::uint64_t length() const override { return whole_->layers; }
  [[nodiscard]] std::uint64_t breadth() const override { return whole_->vertices; }
  [[nodiscard]] std::uint64_t margin() const override { return 0; }
  [[nodiscard]] bool has_short_strip() const override {
    return restrictions_of(whole_->pieces) == nullptr &&
           (!whole_->weights || whole_->weights->period(2) == 1) &&
           suits_short_strip(static_cast<double>(breadth()), whole_->stocks);
  }
  [[nodiscard]] bool may_be_tiled(std::uint64_t length) const override {
    return length % period_ == 0;
  }
  [[nodiscard]] Lengths lengths_like(std::uint64_t length) const override {
    const bool is_plain = lead_ == 1 && length % period_ == 0;
    return {is_plain ? 0 : shortest_ + (length % period_ + shortest_) % period_, period_};
  }

  [[nodiscard]] ShortStrip short_strip(Lengths lengths, const Task& task,
                                       Budget& budget) const override {
    const auto model = whole_->with_layers(std::max(shortest_, lengths.first) + period_);
    return {model,
            std::make_shared<Cover>(*task.on(model).cover(budget)),
            model->order(by_layers, HUGE_VAL).value(),
            {},
            breadth() * lead_,
            breadth() * (lead_ + period_)};
  }

 private:
  std::shared_ptr<const GraphInstance> whole_;
  std::uint64_t lead_;      // the layers before the period
  std::uint64_t shortest_;  // those, and the ones after it
  std::uint64_t period_;    // 1 or 2
};

std::shared_ptr<const Slices> GraphInstance::slices_reaching(std::uint64_t further) const {
  return std::make_shared<GraphLayers>(
      std::static_pointer_cast<const GraphInstance>(shared_from_this()), further);
}

}  // namespace

SharedInstance graph_instance(const Board& board, Pieces pieces,
                              std::shared_ptr<const PlacementWeights> weights) {
  for (const Piece& piece : pieces) {
    if (piece.size() <= 2 && is_connected(piece.orientations.front())) continue;
    bad_input("a graph has no tile {}; its tiles are monomino, a vertex, and domino, an edge",
              piece.name());
  }
  return std::make_shared<GraphInstance>(board, std::move(pieces), std::move(weights));
}

}  // namespace tilecount
