#include "draw/key.hpp"

#include <fmt/format.h>

#include <cctype>
#include <set>

#include "draw/canvas.hpp"
#include "draw/owners.hpp"

namespace tilecount {

bool Key::NameOrder::operator()(std::string_view a, std::string_view b) const {
  const auto rank = [](std::string_view name) {
    return std::tuple(name.substr(0, name.find_first_of("0123456789")), name.size(), name);
  };
  return rank(a) < rank(b);
}

Key::Key(const Board& board, std::span<const Tiling> tilings, IsPale is_pale, bool are_symbols)
    : lattice_(lattice_of(board)), palette_(board, tilings), is_pale_(std::move(is_pale)) {
  for (const Tiling& tiling : tilings) {
    std::map<const Entry*, std::size_t> copies;
    for (const PlacedTile& tile : tiling) {
      Entry& entry = entries_[tile.tile];
      entry.examples.try_emplace(colour_of(tile), &tile);
      entry.most_copies = std::max(entry.most_copies, ++copies[&entry]);
    }
  }
  if (!are_symbols && entries_.size() > 1) choose_letters();
  for (auto& [name, entry] : entries_) {
    if (are_symbols) entry.letter = name;
  }
}

Colour Key::colour_of(const PlacedTile& tile) const {
  const Colour colour = palette_.colour_of(tile);
  return is_pale_ && is_pale_(tile) ? blend(colour, white, 0.7) : colour;
}

// The names' initials, if those tell them apart; else short names as they are; else A, B, C, ...
void Key::choose_letters() {
  std::vector<std::pair<std::string_view, Entry*>> pieces;
  std::set<int> initials;
  bool are_short = true;
  for (auto& [name, entry] : entries_) {
    if (entry.most_copies > 1 || name.empty()) continue;
    pieces.emplace_back(name, &entry);
    const auto initial = static_cast<unsigned char>(name.front());
    if (initial < 128 && std::isalnum(initial) != 0) initials.insert(std::toupper(initial));
    are_short = are_short && name.size() <= 3;
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const auto [name, entry] = pieces[i];
    entry->letter = initials.size() == pieces.size()
                        ? std::string(1, static_cast<char>(std::toupper(name.front())))
                    : are_short           ? std::string(name)
                    : pieces.size() <= 26 ? std::string(1, static_cast<char>('A' + i))
                                          : std::to_string(i + 1);
  }
}

Scene Key::legend(double width) const {
  constexpr std::size_t most_entries = 120;
  if (entries_.size() > most_entries) return {};
  std::vector<std::pair<Scene, std::string>> items;
  Point swatch_size;
  double text_width = 0;
  for (const auto& [name, entry] : entries_) {
    Scene swatches;
    for (const auto& [colour, tile] : entry.examples)
      swatches.append_right(swatch_of(shape_of(*tile, lattice_), lattice_, colour), 6);
    const bool is_plain = entry.letter.empty() || name.starts_with(entry.letter);
    std::string text = is_plain ? std::string(name) : fmt::format("{}: {}", entry.letter, name);
    swatch_size = {std::max(swatch_size.x, swatches.size().x),
                   std::max(swatch_size.y, swatches.size().y)};
    text_width = std::max(text_width, text_scene(text).size().x);
    items.emplace_back(std::move(swatches), std::move(text));
  }
  const Point step{swatch_size.x + text_width + 20, std::max(swatch_size.y, Scene::text_size) + 8};
  const double across =
      std::max(std::floor((width + 14) / step.x), std::round(std::sqrt(items.size() / 2)));
  Scene all;
  Point corner;
  for (auto& [swatches, text] : items) {
    const Point slack = swatch_size - swatches.size();
    all.place(std::move(swatches), corner + 0.5 * slack);
    all.add({corner + Point{swatch_size.x + 6, swatch_size.y / 2}, text});
    corner = corner.x + 1.5 * step.x > across * step.x ? Point{0, corner.y + step.y}
                                                       : corner + Point{step.x, 0};
  }
  if (is_pale_) all.append_below(text_scene("pale: the lower weights"), 8);
  return all;
}

}  // namespace tilecount
