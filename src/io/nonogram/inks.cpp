#include "io/nonogram/inks.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "instance/clues.hpp"
#include "io/text.hpp"
#include "runtime/fail.hpp"

namespace tilecount::nonogram {
namespace {

struct NamedColour {
  std::string_view name;
  std::uint32_t rgb;
  char letter;
};

constexpr std::array<NamedColour, 14> named_colours{{{"black", 0x000000, 'k'},
                                                     {"white", 0xFFFFFF, 'w'},
                                                     {"red", 0xD02020, 'r'},
                                                     {"green", 0x209030, 'g'},
                                                     {"blue", 0x2050D0, 'b'},
                                                     {"yellow", 0xF0D020, 'y'},
                                                     {"orange", 0xF08010, 'o'},
                                                     {"purple", 0x8030A0, 'p'},
                                                     {"cyan", 0x30C0D0, 'c'},
                                                     {"magenta", 0xD030B0, 'm'},
                                                     {"brown", 0x805020, 'n'},
                                                     {"pink", 0xF0A0B0, 'i'},
                                                     {"grey", 0x909090, 'e'},
                                                     {"gray", 0x909090, 'a'}}};

constexpr std::string_view colour_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

}  // namespace

std::optional<std::uint32_t> as_rgb(std::string_view text) {
  std::string digits = lower_case(trimmed(text));
  if (const auto* named = std::ranges::find(named_colours, digits, &NamedColour::name);
      named != named_colours.end())
    return named->rgb;
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 3)
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != digits.npos) return {};
  return static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16));
}

std::uint32_t usual_rgb(char32_t mark) {
  const auto* named = std::ranges::find(named_colours, mark | 0x20, [](const NamedColour& colour) {
    return static_cast<char32_t>(colour.letter);
  });
  if (named != named_colours.end()) return named->rgb;
  constexpr std::uint32_t far_apart = 0x3B97D3;  // steps of this wander through all hues
  return mark * far_apart & 0xFFFFFF;
}

void Inks::declare(const std::string& name, std::string_view mark,
                   std::optional<std::uint32_t> rgb) {
  declared_[name] = {std::string(mark), rgb};
}

std::uint32_t Inks::index_of(const std::string& name) {
  if (std::ranges::count(used_, name) == 0) used_.push_back(name);
  if (used_.size() > ColourNonogram::most_colours)
    past_limit("{} is past the limit of {} colours", source_, ColourNonogram::most_colours);
  return static_cast<std::uint32_t>(std::ranges::find(used_, name) - used_.begin());
}

std::array<std::vector<Clue>, 2> Inks::clues_of(const Cells& cells) {
  Filling picture;
  for (const auto& row : cells) {
    picture.emplace_back();
    for (const std::optional<std::uint32_t>& ink : row)
      picture.back() += ink ? colour_letters[*ink] : '.';
  }
  std::vector<ColourNonogram::Colour> colours;
  for (const char letter : colour_letters) colours.push_back({letter});
  ColourNonogram puzzle = ColourNonogram::of_picture(picture, std::move(colours));
  return {std::move(puzzle.row_clues), std::move(puzzle.column_clues)};
}

// Where a file declares its colours, one that it does not is a slip.
Inks::Declared Inks::entry_of(const std::string& name) const {
  if (const auto found = declared_.find(name); found != declared_.end()) return found->second;
  if (name.empty() || name == "black") return {"k", 0};
  if (!declared_.empty())
    bad_input("{}: a run has the colour '{}', which the file does not declare", source_, name);
  return {name.substr(0, 1), as_rgb(name)};
}

// Where nothing declares the colours, a letter in the rows alone is a slip of the hand.
void Inks::require_both_ways(const ColourNonogram& puzzle) const {
  for (const auto* lines : {&puzzle.row_clues, &puzzle.column_clues}) {
    std::vector<bool> occurs(used_.size());
    for (const Clue& clue : *lines) {
      for (const ColourNonogram::Run& run : clue) occurs[run.colour] = true;
    }
    for (std::size_t ink = 0; ink < used_.size(); ++ink) {
      if (occurs[ink]) continue;
      bad_input("{}: as a colour puzzle, this has runs with {}, but none in the {}", source_,
                used_[ink].empty() ? "no letter" : fmt::format("the letter '{}'", used_[ink]),
                lines == &puzzle.row_clues ? "rows" : "columns");
    }
  }
}

AnyNonogram Inks::puzzle(std::vector<Clue> rows, std::vector<Clue> columns, std::string title,
                         Filling given) const {
  ColourNonogram puzzle{
      {}, std::move(rows), std::move(columns), std::move(given), std::move(title), background};
  if (used_.size() < 2) {
    FillingProblem plain = in_black(puzzle);
    plain.given = puzzle.given;
    for (std::string& row : plain.given) {
      if (!used_.empty()) std::ranges::replace(row, entry_of(used_.front()).mark[0], '#');
    }
    require_fitting(plain.given, plain);
    return plain;
  }
  if (declared_.empty()) require_both_ways(puzzle);
  std::string own_marks;  // as the file has them
  for (const std::string& name : used_)
    own_marks += entry_of(name).mark.size() == 1 ? entry_of(name).mark[0] : ' ';
  std::string spare(colour_letters);
  std::erase_if(spare, [&](char letter) { return own_marks.find(letter) != own_marks.npos; });
  for (std::size_t i = 0; i < used_.size(); ++i) {
    const bool keeps_own = colour_letters.find(own_marks[i]) != colour_letters.npos &&
                           own_marks.find(own_marks[i]) == i;
    const char mark = keeps_own ? own_marks[i] : spare.front();
    std::erase(spare, mark);
    puzzle.colours.push_back(
        {mark, entry_of(used_[i]).rgb.value_or(usual_rgb(static_cast<char32_t>(mark)))});
  }
  for (std::string& row : puzzle.given) {
    for (char& mark : row) {
      if (const std::size_t ink = own_marks.find(mark);
          ink != own_marks.npos && mark != '.' && mark != '?')
        mark = puzzle.colours[ink].mark;
    }
  }
  require_fitting(puzzle.given, puzzle);
  return puzzle;
}

}  // namespace tilecount::nonogram
