#pragma once

#include <functional>

#include "draw/scene.hpp"

namespace tilecount {

/// The colours of some tilings' tiles, and the letters of those that none has twice. The tilings
/// must outlive it.
class Key {
 public:
  using IsPale = std::function<bool(const PlacedTile&)>;

  /// Symbols each have their name for a letter.
  Key(const Board& board, std::span<const Tiling> tilings, IsPale is_pale = {},
      bool are_symbols = false);

  [[nodiscard]] Colour colour_of(const PlacedTile& tile) const;
  /// Empty if it has none.
  [[nodiscard]] const std::string& letter_of(const PlacedTile& tile) const {
    return entries_.at(tile.tile).letter;
  }
  /// Each tile, with its name, in rows about so wide.
  [[nodiscard]] Scene legend(double width) const;

 private:
  struct Entry {
    std::map<Colour, const PlacedTile*> examples;
    std::size_t most_copies = 0;
    std::string letter;
  };
  /// "H2" comes before "H10".
  struct NameOrder {
    bool operator()(std::string_view a, std::string_view b) const;
  };

  void choose_letters();

  const Lattice& lattice_;
  Palette palette_;
  IsPale is_pale_;
  std::map<std::string_view, Entry, NameOrder> entries_;
};

}  // namespace tilecount
