// The edges of a board are the places of its dominoes. So lines take their graph, its orders, its
// symmetries and its slices from those, on any grid, wrap or graph, and add only their ends.

#include "model/lines.hpp"

#include "instance/line_instance.hpp"
#include "instance/narrow_order.hpp"
#include "lattice/cell_index.hpp"
#include "lattice/describe.hpp"
#include "lattice/digest.hpp"
#include "model/board_instance.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

class LinesOnBoard final : public LineInstance {
 public:
  LinesOnBoard(std::shared_ptr<const TileInstance> dominoes, std::vector<Stock> pieces, Lines asked)
      : LineInstance(dominoes->area, std::move(pieces), asked.kind, asked.spanning),
        edges(std::move(dominoes)),
        grid(dynamic_cast<const BoardInstance*>(edges.get())),
        fixed_ends(std::move(asked.ends)) {}

  const std::shared_ptr<const TileInstance> edges;
  const BoardInstance* const grid;  ///< The same, or null on a graph.
  const std::vector<Cell> fixed_ends;

  [[nodiscard]] std::shared_ptr<const LinesOnBoard> on(const SharedInstance& other,
                                                       std::vector<Cell> new_ends) const {
    return std::make_shared<LinesOnBoard>(std::static_pointer_cast<const TileInstance>(other),
                                          stocks, Lines{kind, std::move(new_ends), is_spanning});
  }

  [[nodiscard]] std::string name() const override { return edges->name(); }
  [[nodiscard]] std::string name_of(std::uint32_t cell) const override {
    return describe(positions()[cell], edges->board);
  }
  [[nodiscard]] std::string digest(const Packet& question) const override {
    Packet packet = question;
    packet.add_text("lines").add(static_cast<std::uint64_t>(kind)).add(is_spanning ? 1 : 0);
    add_cells(packet, fixed_ends);
    return edges->digest(packet);
  }

  [[nodiscard]] double cover_entries() const override { return edges->cover_entries(); }
  [[nodiscard]] double cover_bytes() const override { return edges->cover_bytes(); }
  [[nodiscard]] bool weighs_placements() const override { return edges->weighs_placements(); }
  [[nodiscard]] Cover list() const override {
    return grid != nullptr ? grid->whole_cover() : edges->list();
  }

  [[nodiscard]] std::vector<std::string_view> order_names() const override {
    std::vector<std::string_view> names = edges->order_names();
    if (grid != nullptr && !(lies_on_squares() && grid->board.is_full()))
      names.push_back(narrow_name);
    return names;
  }
  [[nodiscard]] std::optional<SweepOrder> order(std::string_view wanted,
                                                double stake) const override {
    if (grid == nullptr) return edges->order(wanted, stake);
    if (wanted == narrow_name) return narrow_order(list(), stake);
    return BoardInstance(grid->board, grid->pieces).order(wanted, stake);
  }

  [[nodiscard]] std::optional<std::string> obstacle() const override {
    if (area == 0 && kind != Kind::cycles && kind != Kind::forest) return "it has no cell";
    if (fixed_ends.size() == 2 && fixed_ends[0] == fixed_ends[1])
      return "its two ends are one cell, and --lines cycle is for loops";
    return std::nullopt;
  }

  [[nodiscard]] SharedInstance excerpt(double cells) const override {
    const SharedInstance middle = edges->excerpt(cells);
    return middle ? on(middle, {}) : nullptr;
  }

  [[nodiscard]] std::vector<Automorphism> automorphisms(const Cover& cover) const override {
    std::vector<Automorphism> group;
    if (grid == nullptr || is_quotient()) return group;
    for (const Symmetry& symmetry : symmetries())
      group.push_back(grid->automorphism_of(symmetry, cover));
    return group;
  }
  [[nodiscard]] FixedTilings fixed_tilings() const override {
    FixedTilings fixed = grid->tilings_fixed_by(symmetries());
    for (FixedTilings::Class& each : fixed.classes) each.fixed = on(each.fixed, fixed_ends);
    return fixed;
  }
  [[nodiscard]] bool is_quotient() const override { return edges->is_quotient(); }
  [[nodiscard]] std::optional<Automorphism> fixed_by(const Cover& cover) const override {
    if (!is_quotient()) return std::nullopt;
    return grid->automorphism_of(grid->fixed_by.value(), cover);
  }

  [[nodiscard]] bool is_on_a_grid() const override { return grid != nullptr; }
  [[nodiscard]] std::shared_ptr<const Slices> slices() const override;

  [[nodiscard]] std::vector<std::uint32_t> ends() const override {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(fixed_ends.size());
    for (const Cell& end : fixed_ends) numbers.push_back(CellIndex(edges->board).find(end).value());
    return numbers;
  }

  // Triangles stand in columns too, once each row is moved to where it is drawn.
  [[nodiscard]] bool lies_on_squares() const override {
    const Board& board = edges->board;
    return grid != nullptr && !is_quotient() && board.is_flat() && board.wrap() == Wrap::none &&
           (board.grid() == Grid::square || board.grid() == Grid::triangle);
  }
  [[nodiscard]] std::vector<Cell> squares() const override {
    std::vector<Cell> cells = positions();
    for (Cell& cell : cells) cell.column += edges->board.grid() == Grid::triangle ? cell.row : 0;
    return cells;
  }

  [[nodiscard]] std::vector<Cell> positions() const { return CellIndex(edges->board).cells(); }

 private:
  [[nodiscard]] std::vector<Symmetry> symmetries() const {
    std::vector<Symmetry> group = grid->symmetries();
    std::erase_if(group, [&](const Symmetry& symmetry) {
      return std::ranges::any_of(
          fixed_ends, [&](Cell end) { return std::ranges::count(fixed_ends, symmetry(end)) == 0; });
    });
    return group;
  }
};

/// Like a hole, a path's end keeps its distance to the nearer end of the strip.
class LineSlices final : public Slices {
 public:
  LineSlices(std::shared_ptr<const LinesOnBoard> whole, const std::optional<Strip>& strip)
      : whole_(std::move(whole)), axis_(strip ? strip->axis() : 2) {
    for (const Cell& end : whole_->fixed_ends) {
      const std::uint64_t distance = std::min(before(end), side(*whole_->edges) - 1 - before(end));
      ends_margin_ = std::max(ends_margin_, distance / (strip ? strip->thickness() : 1) + 1);
    }
    edges_ = whole_->edges->slices_reaching(std::max<std::uint64_t>(ends_margin_, 1));
  }

  [[nodiscard]] std::uint64_t length() const override { return edges_->length(); }
  [[nodiscard]] std::uint64_t breadth() const override { return edges_->breadth(); }
  [[nodiscard]] std::uint64_t margin() const override {
    return std::max(edges_->margin(), ends_margin_);
  }
  [[nodiscard]] bool has_short_strip() const override {
    return edges_->has_short_strip() && ends_margin_ <= Strip::widest_margin;
  }
  [[nodiscard]] bool may_be_tiled(std::uint64_t) const override { return true; }
  [[nodiscard]] Lengths lengths_like(std::uint64_t length) const override {
    return edges_->lengths_like(length);
  }

  [[nodiscard]] ShortStrip short_strip(Lengths lengths, const Task& task,
                                       Budget& budget) const override {
    ShortStrip strip = edges_->short_strip(lengths, task, budget);
    const std::uint64_t long_side = side(*whole_->edges);
    const std::uint64_t short_side = side(static_cast<const TileInstance&>(*strip.model));
    std::vector<Cell> ends = whole_->fixed_ends;
    for (Cell& end : ends) {
      if (2 * before(end) >= long_side)
        coordinate(end, axis_) = static_cast<std::int64_t>(short_side - (long_side - before(end)));
    }
    const std::shared_ptr<const LinesOnBoard> model = whole_->on(strip.model, std::move(ends));
    strip.model = model;
    if (!model->is_quotient()) return strip;
    // That order is of orbits. The first cell of each stands for it.
    strip.cover = std::make_shared<Cover>(*task.on(model).cover(budget));
    const std::vector<Cell> firsts = model->grid->positions();
    const CellIndex index(model->edges->board);
    for (std::uint32_t& cell : strip.order.cells) cell = index.find(firsts[cell]).value();
    return strip;
  }

 private:
  [[nodiscard]] std::uint64_t before(const Cell& cell) const {
    return static_cast<std::uint64_t>(coordinate_of(cell, axis_));
  }
  [[nodiscard]] std::uint64_t side(const TileInstance& instance) const {
    return side_of(instance.board.extent(), axis_);
  }

  std::shared_ptr<const LinesOnBoard> whole_;
  std::size_t axis_;
  std::uint64_t ends_margin_ = 0;
  std::shared_ptr<const Slices> edges_;
};

std::shared_ptr<const Slices> LinesOnBoard::slices() const {
  const std::optional<Strip> strip = grid != nullptr ? Strip::of(grid->board) : std::nullopt;
  if (grid != nullptr && !strip) return nullptr;
  return std::make_shared<LineSlices>(
      std::static_pointer_cast<const LinesOnBoard>(shared_from_this()), strip);
}

}  // namespace

void require_valid_lines(const TilingProblem& problem) {
  const Board& board = problem.board;
  const std::vector<Tile>& tiles = problem.tiles;
  if (board.exact_cover() != nullptr)
    bad_input("--lines is for boards and graphs; an exact cover has no neighbours");
  if (has_rules(problem)) bad_input("--lines does not go with symbols, Wang tiles or local rules");
  if (tiles.size() != 1 || tiles[0].name != "domino" || tiles[0].copies.limited())
    bad_input("--lines does not go with --tiles, whose place it takes");
  if (problem.gaps)
    bad_input("--gaps is for tiles; lines may miss cells unless --spanning is given");
  if (has_restrictions(problem)) bad_input("--given and --colours do not go with --lines");
  if (problem.moves || tiles[0].moves)
    bad_input("--moves is for tiles, and does not go with --lines");
  const std::vector<Cell>& ends = problem.lines.value().ends;
  if (!ends.empty() && problem.lines.value().kind != Lines::Kind::path)
    bad_input("--end is for --lines path; other lines have no ends");
  if (ends.size() > 2) bad_input("a path has two ends, but --end is given {} times", ends.size());
  for (const Cell& end : ends) {
    if (board.contains(end)) continue;
    bad_input("--end {},{}{} is no cell of {}", end.row + 1, counted_in_row(end, board).column + 1,
              end.layer == 0 ? "" : fmt::format(",{}", end.layer + 1), describe(board));
  }
}

std::string describe(const Lines& lines) {
  constexpr std::array names{"path", "cycle", "set of cycles", "tree", "forest"};
  return fmt::format("{}{}", lines.spanning || lines.kind == Lines::Kind::tree ? "spanning " : "",
                     names.at(static_cast<std::size_t>(lines.kind)));
}

SharedInstance line_instance(std::shared_ptr<const TileInstance> edges, const Pieces& pieces,
                             Lines lines) {
  // A lone cell is a spanning path as it is a tree.
  if (lines.kind == Lines::Kind::path && lines.spanning && edges->area == 1)
    lines = {Lines::Kind::tree};
  lines.spanning = lines.spanning || lines.kind == Lines::Kind::tree;
  return std::make_shared<LinesOnBoard>(std::move(edges), stocks_of(pieces), std::move(lines));
}

}  // namespace tilecount
