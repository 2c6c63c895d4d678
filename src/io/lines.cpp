#include "io/lines.hpp"

#include <algorithm>
#include <array>

#include "io/named_boards.hpp"
#include "io/text.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

Lines::Kind parse_line_kind(std::string_view text) {
  constexpr std::array<std::string_view, 5> names{"path", "cycle", "cycles", "tree", "forest"};
  const auto* const found = std::ranges::find(names, lower_case(trimmed(text)));
  if (found == names.end())
    bad_input("unknown kind of --lines '{}'; use path, cycle, cycles, tree or forest", text);
  return static_cast<Lines::Kind>(found - names.begin());
}

std::string as_coordinates(std::string_view text, const Board& board, bool has_layers) {
  if (board.graph() == nullptr) return std::string(text);
  const std::vector<std::string>& names = board.graph()->vertices;
  const std::size_t at = std::ranges::count(names, text) > 0 ? text.npos : text.rfind('@');
  const auto vertex = std::ranges::find(names, text.substr(0, at));
  if (vertex == names.end()) bad_input("--end {}: the graph has no such vertex", text);
  if (at == text.npos && has_layers) bad_input("--end {0}: give the layer too, like {0}@1", text);
  return fmt::format("{},1,{}", vertex - names.begin() + 1,
                     at == text.npos ? "1" : text.substr(at + 1));
}

Cell parse_end(std::string_view text, const Board& board) {
  const std::string coordinates = as_coordinates(text, board, !board.is_flat());
  try {
    return parse_cell_of("--end", coordinates, board);
  } catch (const Error&) {
    if (board.graph() == nullptr) throw;
    bad_input("--end {}: the graph has no such layer; count from 1, or from -1 at the far end",
              text);
  }
}

}  // namespace tilecount
