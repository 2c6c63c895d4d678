#include "draw/scene.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "io/text.hpp"

namespace tilecount {

void Scene::add(const Box& box) {
  boxes.push_back(box);
  width = std::max(width, box.x + box.width);
  height = std::max(height, box.y + box.height);
}

void Scene::add_label(int x, int y, std::string_view text) {
  constexpr std::size_t longest_label = 200;
  labels.push_back({x, y, printable(text.substr(0, longest_label))});
  width = std::max(width, x + letter_width * static_cast<int>(labels.back().text.size()));
  height = std::max(height, y + line_height);
}

void Scene::place(const Scene& other, int x, int y) {
  for (const Box& box : other.boxes)
    boxes.push_back({box.x + x, box.y + y, box.width, box.height, box.colour});
  for (const Label& label : other.labels) labels.push_back({label.x + x, label.y + y, label.text});
  width = std::max(width, x + other.width);
  height = std::max(height, y + other.height);
}

Scene side_by_side(const std::vector<Scene>& scenes, bool in_one_row) {
  constexpr int gap = 16;
  Scene all;
  if (scenes.empty()) return all;
  const int step_x = std::ranges::max_element(scenes, {}, &Scene::width)->width + gap;
  const int step_y = std::ranges::max_element(scenes, {}, &Scene::height)->height + gap;
  const auto count = static_cast<int>(scenes.size());
  const int across =
      in_one_row ? count : static_cast<int>(std::ceil(std::sqrt(1.0 * count * step_y / step_x)));
  for (int i = 0; i < count; ++i)
    all.place(scenes[static_cast<std::size_t>(i)], i % across * step_x, i / across * step_y);
  return all;
}

Scene under_title(std::string_view title, const Scene& scene) {
  if (title.empty()) return scene;
  Scene titled;
  titled.add_label(0, 0, title);
  titled.place(scene, 0, Scene::line_height + 4);
  return titled;
}

std::string encode(const Scene& scene, ImageFormat format) {
  constexpr int margin = 8;
  Scene framed;
  framed.add({0, 0, scene.width + 2 * margin, scene.height + 2 * margin, white});
  framed.place(scene, margin, margin);
  return format == ImageFormat::svg ? to_svg(framed) : to_png(framed);
}

std::string to_svg(const Scene& scene) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("svg");
  const auto set = [](pugi::xml_node node, const char* name, const auto& value) {
    node.append_attribute(name) = fmt::to_string(value).c_str();
  };
  set(root, "xmlns", "http://www.w3.org/2000/svg");
  set(root, "width", scene.width);
  set(root, "height", scene.height);
  set(root, "viewBox", fmt::format("0 0 {} {}", scene.width, scene.height));
  set(root, "shape-rendering", "crispEdges");
  set(root, "font-family", "monospace");
  set(root, "font-size", 13);
  // Some readers refuse an attribute of many megabytes.
  constexpr std::size_t longest_path = 100'000;
  for (auto box = scene.boxes.begin(); box != scene.boxes.end();) {
    const Colour colour = box->colour;
    std::string outline;
    for (; box != scene.boxes.end() && box->colour == colour && outline.size() < longest_path;
         ++box) {
      outline +=
          fmt::format("M{} {}h{}v{}h-{}z", box->x, box->y, box->width, box->height, box->width);
    }
    const pugi::xml_node path = root.append_child("path");
    set(path, "fill", fmt::format("#{:06x}", colour));
    set(path, "d", outline);
  }
  for (const Scene::Label& label : scene.labels) {
    const pugi::xml_node text = root.append_child("text");
    set(text, "x", label.x);
    set(text, "y", label.y + 13);
    text.text() = label.text.c_str();
  }
  std::ostringstream out;
  document.save(out, "", pugi::format_indent | pugi::format_no_declaration);
  return out.str();
}

}  // namespace tilecount
