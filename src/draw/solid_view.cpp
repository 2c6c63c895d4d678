// The painter's algorithm: each cell is a prism or a ball, and the far ones are drawn first.

#include "draw/solid_view.hpp"

#include <algorithm>
#include <numbers>

#include "draw/owners.hpp"

namespace tilecount {
namespace {

constexpr double yaw = 0.45;
constexpr double tilt = 0.55;

// With x across the view, and y towards the viewer.
Point after_yaw(Point ground) {
  return {ground.x * std::cos(yaw) - ground.y * std::sin(yaw),
          ground.x * std::sin(yaw) + ground.y * std::cos(yaw)};
}

struct Spot {
  Point ground;
  double height = 0;

  [[nodiscard]] double nearness() const {
    return after_yaw(ground).y * std::cos(tilt) + height * std::sin(tilt);
  }
  [[nodiscard]] Point on_paper(double pixels) const {
    const Point seen = after_yaw(ground);
    return pixels * Point{seen.x, seen.y * std::sin(tilt) - height * std::cos(tilt)};
  }
};

class SolidView {
 public:
  SolidView(const Board& board, const Tiling& tiling, const Key& key, double pixels)
      : lattice_(lattice_of(board)),
        owners_(board, tiling),
        pixels_(pixels),
        is_ball_(board.grid() == Grid::ball) {
    constexpr std::size_t few_tiles = 16;
    const bool are_apart = tiling.size() <= few_tiles && board.wrap() == Wrap::none && !is_ball_;
    spread_ = are_apart ? 1.3 : 0;
    if (are_apart) pixels_ *= 0.6;
    const double layer_height = is_ball_ ? std::numbers::sqrt2 / 2 : 1;
    for (const PlacedTile& tile : tiling) {
      Spot shift;
      const double share = spread_ / static_cast<double>(tile.cells.size());
      for (const Cell& cell : tile.cells)
        shift = {shift.ground + share * lattice_.centre_of(cell),
                 shift.height + share * static_cast<double>(cell.layer)};
      for (const Cell& cell : tile.cells) {
        solids_.push_back({cell,
                           key.colour_of(tile),
                           {lattice_.centre_of(cell) + shift.ground,
                            layer_height * static_cast<double>(cell.layer) + shift.height}});
      }
    }
  }

  Scene draw() {
    std::ranges::stable_sort(solids_, {},
                             [](const Solid& solid) { return solid.centre.nearness(); });
    for (const Solid& solid : solids_) is_ball_ ? draw_ball(solid) : draw_prism(solid);
    return std::move(scene_);
  }

 private:
  struct Solid {
    Cell cell;
    Colour colour;
    Spot centre;
  };

  void draw_ball(const Solid& solid) {
    const Point centre = solid.centre.on_paper(pixels_);
    const Colour shine = blend(solid.colour, white, 0.45);
    scene_.add({solid.colour, ink_colour, pixels_ / 40}, {circle(centre, pixels_ / 2)});
    scene_.add({shine, shine, 0.1},
               {circle(centre - Point{pixels_ / 6, pixels_ / 6}, pixels_ / 9)});
  }

  void draw_prism(const Solid& solid) {
    constexpr Cell up{0, 0, 1};
    const Lattice::Kind& kind = lattice_.kind_of(solid.cell);
    const Point origin =
        solid.centre.ground + lattice_.origin_of(solid.cell) - lattice_.centre_of(solid.cell);
    const std::size_t sides = kind.sides.size();
    const auto corner = [&](std::size_t i, double lift) {
      return Spot{origin + kind.corners[i % sides], solid.centre.height + lift}.on_paper(pixels_);
    };
    Loop top;
    for (std::size_t i = 0; i < sides; ++i) {
      top.push_back(corner(i, 0.5));
      const Point along = after_yaw(kind.corners[(i + 1) % sides] - kind.corners[i]);
      if (along.x >= 0) continue;  // it faces away
      // Only among squares does a wall go straight on into the next cell.
      const auto beside = [&](std::size_t side) {
        return sides == 4 ? kind.sides[side % sides] : kind.sides[i];
      };
      draw_face(solid, kind.sides[i], 0.24 + 0.14 * along.y / std::hypot(along.x, along.y),
                {corner(i, 0.5), corner(i + 1, 0.5), corner(i + 1, -0.5), corner(i, -0.5)},
                {up, beside(i + 1), -1 * up, beside(i + 3)});
    }
    draw_face(solid, up, 0, top, kind.sides);
  }

  // `across` has the step over each of its edges. No line is drawn where the tile's face goes on.
  void draw_face(const Solid& solid, const Cell& outwards, double shade, const Loop& face,
                 const std::vector<Cell>& across) {
    const auto is_own = [&](const Cell& step) {
      return owners_[solid.cell + step] == owners_[solid.cell];
    };
    if (spread_ > 0 ? is_own(outwards) : owners_[solid.cell + outwards] < Owners::bare) return;
    const Colour colour = blend(solid.colour, 0, shade);
    scene_.add({colour, colour, 0.5}, {face});
    Loops edges;
    for (std::size_t i = 0; i < face.size(); ++i) {
      if (!is_own(across[i]) || is_own(across[i] + outwards))
        edges.push_back({face[i], face[(i + 1) % face.size()]});
    }
    scene_.add({.line = ink_colour, .width = std::clamp(pixels_ / 20, 0.5, 1.4)}, edges);
  }

  const Lattice& lattice_;
  Owners owners_;
  double pixels_;
  bool is_ball_;
  double spread_ = 0;  // how far each tile moves, for its distance from the corner
  std::vector<Solid> solids_;
  Scene scene_;
};

}  // namespace

Scene solid_view(const Board& board, const Tiling& tiling, const Key& key, double pixels) {
  constexpr unsigned most_cells = 30'000;
  return board.area() > most_cells ? Scene() : SolidView(board, tiling, key, pixels).draw();
}

}  // namespace tilecount
