#include "draw/scene.hpp"

#include <algorithm>
#include <numbers>

#include "io/text.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

Loop rectangle(Point corner, Point size) {
  return {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}};
}

Loop circle(Point centre, double radius) {
  constexpr int corners = 36;
  Loop loop;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    loop.push_back(centre + radius * Point{std::cos(angle), std::sin(angle)});
  }
  return loop;
}

void Scene::include(Point point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y)};
}

void Scene::add(const Style& style, const Loops& loops) {
  if (loops.empty()) return;
  paths.push_back({style});
  add_beside(style, loops);
}

void Scene::add_beside(const Style& style, const Loops& loops) {
  constexpr std::size_t longest_path = 2000;  // longer ones are slow to fill, and to parse
  if (paths.empty() || paths.back().style != style || paths.back().points.size() > longest_path)
    paths.push_back({style});
  Path& path = paths.back();
  for (const Loop& loop : loops) {
    for (const Point& point : loop) include(path.points.emplace_back(point));
    path.loop_ends.push_back(path.points.size());
  }
}

// The font is the reader's, so the width is a generous guess.
void Scene::add(Label label) {
  constexpr std::size_t longest_label = 200;
  label.text = printable(label.text.substr(0, longest_label));
  double width = 0;
  for (const char byte : label.text) {
    const bool is_narrow =
        (byte >= 'a' && byte != 'm' && byte != 'w') || (byte >= ' ' && byte <= '9');
    width += label.size * ((byte & 0xC0) == 0x80 ? 0 : is_narrow ? 0.62 : 0.95);
  }
  const Point corner = label.place - Point{label.is_centred ? width / 2 : 0, 0.6 * label.size};
  include(corner);
  include(corner + Point{width, 1.2 * label.size});
  labels.push_back(std::move(label));
}

// By whole pixels, so that what was sharp stays so.
void Scene::place(Scene other, Point corner) {
  if (other.is_empty()) return;
  const Point shift{std::round(corner.x - other.low.x), std::round(corner.y - other.low.y)};
  include(other.low + shift);
  include(other.high + shift);
  for (Path& path : other.paths) {
    for (Point& point : path.points) point = point + shift;
    paths.push_back(std::move(path));
  }
  for (Label& label : other.labels) {
    label.place = label.place + shift;
    labels.push_back(std::move(label));
  }
}

void Scene::append_below(Scene other, double gap) {
  place(std::move(other), is_empty() ? Point{} : Point{low.x, high.y + gap});
}

void Scene::append_right(Scene other, double gap) {
  place(std::move(other), is_empty() ? Point{} : Point{high.x + gap, low.y});
}

Scene side_by_side(std::vector<Scene> scenes, bool in_one_row) {
  constexpr double gap = 20;
  Point step;
  for (const Scene& scene : scenes)
    step = {std::max(step.x, scene.size().x + gap), std::max(step.y, scene.size().y + gap)};
  const auto count = static_cast<double>(scenes.size());
  const double across = in_one_row ? count : std::ceil(std::sqrt(count * step.y / step.x));
  Scene all;
  double i = 0;
  for (Scene& scene : scenes) {
    all.place(std::move(scene), {std::fmod(i, across) * step.x, std::floor(i / across) * step.y});
    ++i;
  }
  return all;
}

Scene text_scene(std::string_view text) {
  Scene scene;
  if (!text.empty()) scene.add({{}, std::string(text)});
  return scene;
}

Scene under_title(std::string_view title, Scene scene) {
  Scene titled = text_scene(title);
  titled.append_below(std::move(scene), 6);
  return titled;
}

void require_few_ways(std::size_t ways) {
  if (ways > most_ways_in_a_picture)
    past_limit("one picture shows at most {} ways; ask for fewer", most_ways_in_a_picture);
}

std::string encode(Scene scene, ImageFormat format) {
  constexpr double margin = 10;
  Scene framed;
  framed.include({});
  framed.include({std::ceil(scene.size().x) + 2 * margin, std::ceil(scene.size().y) + 2 * margin});
  framed.place(std::move(scene), {margin, margin});
  return (format == ImageFormat::svg   ? to_svg
          : format == ImageFormat::png ? to_png
                                       : to_pdf)(framed);
}

}  // namespace tilecount
