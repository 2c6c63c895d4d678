// Cairo's own SVG turns text into outlines; here it stays text.

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "draw/scene.hpp"

namespace tilecount {
namespace {

void set(pugi::xml_node node, const char* name, const auto& value) {
  node.append_attribute(name) = fmt::to_string(value).c_str();
}

double to_hundredths(double value) { return std::round(value * 100) / 100; }

std::string hex_of(std::optional<Colour> colour) {
  return colour ? fmt::format("#{:06x}", *colour) : "none";
}

void add_path(pugi::xml_node parent, const Scene::Path& path) {
  std::string outline;
  std::size_t begin = 0;
  for (const std::size_t end : path.loop_ends) {
    for (std::size_t i = begin; i < end; ++i) {
      fmt::format_to(std::back_inserter(outline), "{}{} {}", i == begin ? 'M' : ' ',
                     to_hundredths(path.points[i].x), to_hundredths(path.points[i].y));
    }
    if (end - std::exchange(begin, end) > 2) outline += 'z';
  }
  const pugi::xml_node node = parent.append_child("path");
  set(node, "fill", hex_of(path.style.fill));
  if (path.style.line) {
    set(node, "stroke", hex_of(path.style.line));
    set(node, "stroke-width", to_hundredths(path.style.width));
  } else {
    set(node, "shape-rendering", "crispEdges");
  }
  if (path.style.is_dashed) set(node, "stroke-dasharray", Scene::dash);
  set(node, "d", outline);
}

}  // namespace

std::string to_svg(const Scene& scene) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("svg");
  set(root, "xmlns", "http://www.w3.org/2000/svg");
  set(root, "width", scene.high.x);
  set(root, "height", scene.high.y);
  set(root, "viewBox", fmt::format("0 0 {} {}", scene.high.x, scene.high.y));
  set(root, "stroke-linejoin", "round");
  set(root, "stroke-linecap", "round");
  set(root, "font-family", "DejaVu Sans, Verdana, sans-serif");
  add_path(root, {{white}, rectangle({}, scene.high), {4}});
  for (const Scene::Path& path : scene.paths) add_path(root, path);
  for (const Scene::Label& label : scene.labels) {
    const pugi::xml_node text = root.append_child("text");
    set(text, "x", to_hundredths(label.place.x));
    set(text, "y", to_hundredths(label.baseline()));
    set(text, "font-size", to_hundredths(label.size));
    set(text, "fill", hex_of(label.colour));
    if (label.is_centred) set(text, "text-anchor", "middle");
    text.text() = label.text.c_str();
  }
  std::ostringstream out;
  document.save(out, "", pugi::format_indent | pugi::format_no_declaration);
  return out.str();
}

}  // namespace tilecount
