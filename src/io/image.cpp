// From pixels to cells. In black and white, each cell takes the mean of its pixels, and Otsu's
// threshold parts the dark cells from the light. In colour, Lloyd's algorithm (k-means) finds the
// palette among the pixels, and each cell takes the commonest of those, so that no edge makes a
// blend.

#include "io/image.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

using Channels = std::array<double, 3>;

Channels channels_of(std::uint32_t rgb) {
  return {1.0 * (rgb >> 16), 1.0 * (rgb >> 8 & 255), 1.0 * (rgb & 255)};
}

/// The cells that lie over an image.
class Mesh {
 public:
  Mesh(const Pixels& pixels, const ImageOptions& options) : pixels_(pixels) {
    const std::size_t longer = std::max(pixels.rows, pixels.columns);
    const std::uint64_t size = options.size.value_or(longer);
    if (size == 0) bad_input("--size must be at least 1");
    if (size > FillingProblem::longest_nonogram_side) {
      past_limit(
          "{} would be {} cells long, past the limit of {}; give a smaller --size, such as 40",
          options.source, size, FillingProblem::longest_nonogram_side);
    }
    const auto cells_for = [&](std::size_t side) {
      return std::max<std::size_t>((2 * side * size + longer) / (2 * longer), 1);
    };
    rows = cells_for(pixels.rows);
    columns = cells_for(pixels.columns);
  }

  /// A cell has one pixel at least.
  template <class Visit>
  void for_each_pixel(std::size_t cell, const Visit& visit) const {
    const auto range = [](std::size_t place, std::size_t cells, std::size_t length) {
      const std::size_t first = place * length / cells;
      return std::pair(first, std::max(first + 1, (place + 1) * length / cells));
    };
    const auto [top, bottom] = range(cell / columns, rows, pixels_.rows);
    const auto [left, right] = range(cell % columns, columns, pixels_.columns);
    for (std::size_t y = top; y < bottom; ++y) {
      for (std::size_t x = left; x < right; ++x) visit(pixels_.colours[y * pixels_.columns + x]);
    }
  }

  [[nodiscard]] bool is_on_rim(std::size_t cell) const {
    return cell < columns || cell / columns + 1 == rows || (cell + 1) % columns < 2;
  }

  std::size_t rows;
  std::size_t columns;

 private:
  const Pixels& pixels_;
};

// Dark is what lies below it. Where all are alike, that is the darker half of the scale.
double threshold_of(std::vector<double> greys) {
  std::ranges::sort(greys);
  double above = 0;
  for (const double grey : greys) above += grey;
  double below = 0;
  std::pair best{0.0, 128.0};
  for (std::size_t i = 1; i < greys.size(); ++i) {
    below += greys[i - 1];
    above -= greys[i - 1];
    const auto dark = static_cast<double>(i);
    const auto light = static_cast<double>(greys.size() - i);
    if (greys[i - 1] < greys[i])
      best = std::max(best, {dark * light * std::pow(above / light - below / dark, 2), greys[i]});
  }
  return best.second;
}

Filling dark_cells(const Mesh& mesh) {
  std::vector<double> greys;
  for (std::size_t cell = 0; cell < mesh.rows * mesh.columns; ++cell) {
    double sum = 0;
    double pixels = 0;
    mesh.for_each_pixel(cell, [&](std::uint32_t rgb) {
      const auto [red, green, blue] = channels_of(rgb);
      sum += 0.3 * red + 0.6 * green + 0.1 * blue;
      ++pixels;
    });
    greys.push_back(std::round(sum / pixels));
  }
  const double threshold = threshold_of(greys);
  Filling cells(mesh.rows);
  for (std::size_t cell = 0; cell < greys.size(); ++cell)
    cells[cell / mesh.columns] += greys[cell] < threshold ? '#' : '.';
  return cells;
}

/// Some pixels, and their mean colour.
struct Cluster {
  Channels sums = {};
  double pixels = 0;

  void add(const Cluster& other) {
    for (std::size_t i = 0; i < 3; ++i) sums[i] += other.sums[i];
    pixels += other.pixels;
  }
  [[nodiscard]] double squared_distance(const Cluster& other) const {
    double sum = 0;
    for (std::size_t i = 0; i < 3; ++i)
      sum += std::pow(sums[i] / pixels - other.sums[i] / other.pixels, 2);
    return sum;
  }
  [[nodiscard]] std::uint32_t rgb() const {
    std::uint32_t all = 0;
    for (const double sum : sums)
      all = all << 8 | static_cast<std::uint32_t>(std::lround(sum / pixels));
    return all;
  }
};

/// At most so many colours for an image. Those that agree in five bits of each channel are one.
class ImagePalette {
 public:
  ImagePalette(const Pixels& pixels, std::size_t most) : nearest_(1 << 15) {
    std::vector<Cluster> shades(nearest_.size());
    for (const std::uint32_t rgb : pixels.colours) shades[shade_of(rgb)].add({channels_of(rgb), 1});
    std::erase_if(shades, [](const Cluster& shade) { return shade.pixels == 0; });
    const auto error_of = [&](const Cluster& shade) {
      return shade.pixels *
             (clusters.empty() ? 1 : shade.squared_distance(clusters[nearest_to(shade)]));
    };
    while (clusters.size() < std::min(most, shades.size()))
      clusters.push_back(std::ranges::max(shades, {}, error_of));
    constexpr int rounds = 20;
    for (int round = 0; round < rounds; ++round) {
      std::vector<Cluster> next(clusters.size());
      for (const Cluster& shade : shades) next[nearest_to(shade)].add(shade);
      std::erase_if(next, [](const Cluster& cluster) { return cluster.pixels == 0; });
      clusters = std::move(next);
    }
    for (const Cluster& shade : shades) nearest_[shade_of(shade.rgb())] = nearest_to(shade);
  }

  [[nodiscard]] std::size_t index_of(std::uint32_t rgb) const { return nearest_[shade_of(rgb)]; }

  std::vector<Cluster> clusters;

 private:
  static std::size_t shade_of(std::uint32_t rgb) {
    return (rgb >> 19) << 10 | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31);
  }
  [[nodiscard]] std::size_t nearest_to(const Cluster& shade) const {
    const auto distance = [&](const Cluster& cluster) { return shade.squared_distance(cluster); };
    return static_cast<std::size_t>(std::ranges::min_element(clusters, {}, distance) -
                                    clusters.begin());
  }

  std::vector<std::size_t> nearest_;  // by shade
};

std::size_t commonest(const std::vector<std::size_t>& votes) {
  return static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
}

// The background is the commonest colour on the rim.
ColourPicture coloured_cells(const Mesh& mesh, const ImagePalette& palette) {
  std::vector<std::size_t> cells;
  std::vector<std::size_t> on_rim(palette.clusters.size());
  for (std::size_t cell = 0; cell < mesh.rows * mesh.columns; ++cell) {
    std::vector<std::size_t> votes(on_rim.size());
    mesh.for_each_pixel(cell, [&](std::uint32_t rgb) { ++votes[palette.index_of(rgb)]; });
    on_rim[cells.emplace_back(commonest(votes))] += mesh.is_on_rim(cell) ? 1 : 0;
  }
  ColourPicture picture{Filling(mesh.rows), {}, palette.clusters[commonest(on_rim)].rgb()};
  std::map<std::size_t, char> marks{{commonest(on_rim), '.'}};
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const auto [entry, is_new] =
        marks.try_emplace(cells[cell], "abcdefghijklmnopqrstuvwxyzABCDEF"[picture.colours.size()]);
    if (is_new) picture.colours.push_back({entry->second, palette.clusters[cells[cell]].rgb()});
    picture.cells[cell / mesh.columns] += entry->second;
  }
  return picture;
}

}  // namespace

Pixels pixels_of(const ColourPicture& picture) {
  Pixels pixels{picture.cells.size(), picture.cells.at(0).size()};
  for (const std::string& row : picture.cells) {
    for (const char mark : row) {
      const auto colour = std::ranges::find(picture.colours, mark, &ColourNonogram::Colour::mark);
      pixels.colours.push_back(colour != picture.colours.end() ? colour->rgb
                               : mark == '.'                   ? picture.background
                                                               : 0);
    }
  }
  return pixels;
}

ColourPicture in_cells(const Pixels& pixels, const ImageOptions& options) {
  const Mesh mesh(pixels, options);
  if (!options.palette) return {dark_cells(mesh)};
  if (*options.palette < 2 || *options.palette > ColourNonogram::most_colours + 1)
    bad_input("--palette must be from 2 to {}, as the background is one of its colours",
              ColourNonogram::most_colours + 1);
  return coloured_cells(mesh, ImagePalette(pixels, *options.palette));
}

}  // namespace tilecount
