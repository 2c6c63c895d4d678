#include "io/weights.hpp"

#include <algorithm>
#include <unordered_map>

#include "arith/integers.hpp"
#include "io/numbers.hpp"
#include "io/words.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::size_t most_weight_digits = 1000;

bool is_digits(std::string_view text) { return text.find_first_not_of("0123456789") == text.npos; }

// Returns -1 or 1.
int take_sign(std::string_view& text) {
  for (const std::string_view sign : {"-", "−", "+"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return sign == "+" ? 1 : -1;
  }
  return 1;
}

std::optional<Fraction> as_decimal(std::string_view text) {
  const int sign = take_sign(text);
  const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
  std::string_view exponent = mantissa == text ? "0" : text.substr(mantissa.size() + 1);
  const int direction = take_sign(exponent);
  const std::size_t point = std::min(mantissa.find('.'), mantissa.size());
  const std::string_view decimals = mantissa.substr(std::min(point + 1, mantissa.size()));
  const std::string digits = std::string(mantissa.substr(0, point)).append(decimals);
  if (digits.empty() || exponent.empty() || !is_digits(digits) || !is_digits(exponent))
    return std::nullopt;
  if (digits.size() > most_weight_digits || exponent.size() > 9 ||
      Integer(std::string(exponent), 10) > most_weight_digits)
    past_limit("a weight may have at most {0} digits, and its exponent may be at most {0}",
               most_weight_digits);
  const Fraction shift = power(10, std::stoul(std::string(exponent)), {});
  const Fraction value = fraction(sign * Integer(digits, 10), power(10, decimals.size(), {}));
  return direction > 0 ? Fraction(value * shift) : Fraction(value / shift);
}

class WeightsReader {
 public:
  WeightsReader(const Text& text, const Board& board) : text_(text), board_(board) {
    for (std::int64_t row = 0;
         board.cell_names() != nullptr && row < std::ssize(*board.cell_names()); ++row)
      vertices_.emplace((*board.cell_names())[static_cast<std::size_t>(row)], row);
  }

  std::vector<PlacementWeight> read() {
    std::vector<PlacementWeight> weights;
    for (; line_ < text_.lines().size(); ++line_) {
      const std::vector<WordInLine> words = words_of_line();
      if (!words.empty() && !(weights.empty() && is_heading())) weights.push_back(weight_in(words));
    }
    if (weights.empty())
      text_.fail(0, 0, "there is no weight; write each like 'domino 1,1 1,2 3/2'");
    return weights;
  }

 private:
  [[nodiscard]] bool is_graph() const { return board_.cell_names() != nullptr; }

  [[nodiscard]] bool is_heading() const {
    const std::vector<WordInLine> words = words_in(text_.lines()[line_], U",;\"");
    return words.size() >= 3 && lower_case(words[0].text) == "tile" &&
           lower_case(words[1].text).starts_with("cell") && !as_weight(words.back().text);
  }

  // A comma within a word is part of a cell.
  [[nodiscard]] std::vector<WordInLine> words_of_line() const {
    std::vector<WordInLine> words;
    for (WordInLine& word : words_in(text_.lines()[line_], is_graph() ? U",;" : U";\"()[]")) {
      if (word.text.starts_with('#')) break;
      if (!is_graph())
        word.text.erase(word.text.find_last_not_of(',') + 1)
            .erase(0, word.text.find_first_not_of(','));
      if (is_graph() && word.text.starts_with('@') && !words.empty() &&
          !vertices_.contains(word.text)) {
        words.back().text += word.text;  // the layer, after a name in quotes
      } else if (!word.text.empty()) {
        words.push_back(std::move(word));
      }
    }
    return words;
  }

  [[nodiscard]] PlacementWeight weight_in(std::span<const WordInLine> words) const {
    if (words.size() < 3)
      text_.fail(line_, words[0].column,
                 "write a tile, its cells and a weight, like 'domino 1,1 1,2 3/2'");
    const std::optional<Fraction> weight = as_weight(words.back().text);
    if (!weight) text_.fail(line_, words.back().column, not_a_weight(words.back().text));
    PlacementWeight result{
        words[0].text, {}, *weight, fmt::format("{}: line {}", text_.source(), line_ + 1)};
    for (const WordInLine& word : words.subspan(1, words.size() - 2)) {
      const bool is_in_name = !is_graph() && result.cells.empty() &&
                              word.text.find(',') == word.text.npos &&
                              &word != &words[words.size() - 2];
      if (is_in_name) result.tile += ' ' + word.text;
      if (!is_in_name) result.cells.push_back(is_graph() ? vertex_of(word) : cell_of(word));
    }
    return result;
  }

  // Counted from 0.
  static std::optional<std::int64_t> as_place(std::string_view text) {
    const bool is_number = !text.empty() && text.size() <= 18 && is_digits(text);
    const auto number = is_number ? static_cast<std::int64_t>(as_number(text).value_or(0)) : 0;
    return number > 0 ? std::optional(number - 1) : std::nullopt;
  }

  [[nodiscard]] Cell cell_of(const WordInLine& word) const {
    std::vector<std::optional<std::int64_t>> places;
    for (const std::string_view field : split(word.text, ',')) places.push_back(as_place(field));
    if (places.size() == 2 && board_.is_flat()) places.emplace_back(0);
    if (places.size() != 3 || !places[0] || !places[1] || !places[2]) {
      text_.fail(line_, word.column,
                 fmt::format("'{}' is no cell; count from 1, and write it like {}, with no blank",
                             word.text, board_.is_flat() ? "1,2" : "1,2,3"));
    }
    const std::int64_t row = places[0].value_or(0);
    return {row, places[1].value_or(0) + board_.span_of_row(row).first_column,
            places[2].value_or(0)};
  }

  [[nodiscard]] Cell vertex_of(const WordInLine& word) const {
    const std::size_t at = vertices_.contains(word.text) ? word.text.npos : word.text.rfind('@');
    const auto vertex = vertices_.find(word.text.substr(0, at));
    const std::optional<std::int64_t> layer =
        at == word.text.npos ? 0 : as_place(word.text.substr(at + 1));
    if (vertex == vertices_.end() || !layer)
      text_.fail(line_, word.column, fmt::format("the graph has no vertex '{}'", word.text));
    if (at == word.text.npos && !board_.is_flat())
      text_.fail(line_, word.column, fmt::format("give the layer too, like {}@1", word.text));
    return {vertex->second, 0, *layer};
  }

  const Text& text_;
  const Board& board_;
  std::unordered_map<std::string, std::int64_t> vertices_;
  std::size_t line_ = 0;
};

}  // namespace

std::optional<Fraction> as_weight(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const std::optional<Fraction> above = as_decimal(parts.front());
  const std::optional<Fraction> below = parts.size() == 1 ? Fraction(1) : as_decimal(parts.back());
  if (parts.size() > 2 || !above || !below || *below == 0) return std::nullopt;
  return Fraction(*above / *below);
}

std::string not_a_weight(std::string_view text) {
  return fmt::format("'{}' is no number; write a weight like 3, -3/2 or 0.25", text.substr(0, 40));
}

Fraction parse_weight(std::string_view text) {
  if (std::optional<Fraction> weight = as_weight(text)) return std::move(*weight);
  bad_input("{}", not_a_weight(text));
}

TileWeight parse_tile_weight(std::string_view text) {
  const std::size_t sign = text.rfind('=');
  if (sign == text.npos)
    bad_input("--weight {}: write it like domino=2; a file of weights goes to --weights", text);
  const std::string_view name = trimmed(text.substr(0, sign));
  if (name.find('=') != name.npos && name.find(',') != name.npos)
    bad_input("--weight {}: repeat the option for each name", text);
  const std::optional<Fraction> weight = as_weight(text.substr(sign + 1));
  if (!weight) bad_input("--weight {}: {}", name, not_a_weight(text.substr(sign + 1)));
  return {std::string(name), *weight};
}

std::array<std::uint64_t, 3> parse_period(std::string_view text) {
  const std::vector<std::uint64_t> sides = as_sides(text);
  if (sides.empty() || std::ranges::count(sides, 0) > 0)
    bad_input("--period {}: write rows and columns from 1 up, like 2x2, and perhaps layers", text);
  return {sides[0], sides[1], sides.size() == 3 ? sides[2] : 0};
}

std::vector<PlacementWeight> parse_weights(std::string_view text, const Board& board,
                                           const std::string& source) {
  if (board.exact_cover() != nullptr)
    bad_input("--weights is for tiles, and an exact cover has none");
  return WeightsReader(Text(text, source), board).read();
}

}  // namespace tilecount
