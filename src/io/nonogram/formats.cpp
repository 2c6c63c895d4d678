#include <algorithm>
#include <array>
#include <filesystem>

#include "io/nonogram/clue_lines.hpp"
#include "io/nonogram/formats.hpp"
#include "io/numbers.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

using namespace nonogram;

struct Format {
  std::string_view name;
  AnyNonogram (*read)(ClueLines&);
};

// XML names its own encoding, so it is not read as lines of UTF-8.
constexpr std::array<Format, 7> formats{{{"non", read_non},
                                         {"xml", nullptr},
                                         {"nin", read_nin},
                                         {"mk", read_mk},
                                         {"cwd", read_cwd},
                                         {"g", read_g},
                                         {"pattern", read_pattern}}};

const Format* find_format(std::string_view name) {
  const auto* found = std::ranges::find(
      formats, lower_case(name.substr(name.starts_with('.') ? 1 : 0)), &Format::name);
  return found == formats.end() ? nullptr : found;
}

std::vector<Clue> parse_run_lists(const Text& text, Inks& inks) {
  ClueLines lines(text, inks);
  const std::vector<std::size_t> written = lines.not_blank(lines.between(0, lines.size()));
  if (written.empty()) text.fail(0, 0, "there are no clues; write 0 for an empty line");
  std::vector<Clue> clues;
  for (std::size_t line = written.front(); line <= written.back(); ++line) {
    const std::u32string_view marks = lines.before_comment(line);
    if (lines.at(line).starts_with('#')) continue;
    if (lines.at(line).empty())
      text.fail(line, 0, "a blank line among the clues; remove it, or write 0 for an empty line");
    for (std::size_t begin = 0, end = 0; begin <= marks.size(); begin = end + 1) {
      end = std::min(marks.find(U'/', begin), marks.size());
      const bool is_unwritten = std::ranges::all_of(marks.substr(begin, end - begin), is_blank);
      if (is_unwritten && end == marks.size() && line < written.back()) break;
      if (is_unwritten && (begin == 0 || end == marks.size())) {
        text.fail(line, begin,
                  "a '/' at an end may or may not mean an empty line; remove it, or write 0");
      }
      clues.push_back(lines.clue(line, begin, end));
    }
  }
  return clues;
}

template <class Kind>
FillingProblem read_both(const Text& rows, const Text& columns) {
  Kind clues;
  clues.rows = parse_number_list(rows);
  clues.columns = parse_number_list(columns);
  if (clues.rows.empty() || clues.columns.empty()) {
    (clues.rows.empty() ? rows : columns)
        .fail(0, 0, "there are no clues; give a number for each line");
  }
  return {std::move(clues)};
}

}  // namespace

std::string nonogram_format_of(const std::string& path) {
  const Format* format = find_format(std::filesystem::path(path).extension().string());
  return format == nullptr ? "" : std::string(format->name);
}

ClueType parse_clue_type(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name == "leading") return ClueType::leading;
  if (name == "sums") return ClueType::sums;
  if (name == "runs") return ClueType::runs;
  bad_input("unknown kind of clue '{}'; use leading, sums or runs", text);
}

AnyNonogram parse_any_nonogram(std::string_view bytes, std::string_view format,
                               const std::string& source) {
  const Format* found = find_format(format);
  if (found == nullptr)
    bad_input("unknown format '{}'; use non, xml, nin, mk, cwd, g or pattern", format);
  if (found->read == nullptr) return read_xml(bytes, source);
  const Text text(bytes, source);
  Inks inks(source);
  ClueLines lines(text, inks);
  return found->read(lines);
}

FillingProblem parse_nonogram(std::string_view bytes, std::string_view format,
                              const std::string& source) {
  AnyNonogram puzzle = parse_any_nonogram(bytes, format, source);
  if (auto* plain = std::get_if<FillingProblem>(&puzzle)) return std::move(*plain);
  bad_input("{} is a colour puzzle; parse_any_nonogram reads those", source);
}

AnyNonogram parse_clues(ClueType type, const Text& rows, const Text& columns) {
  if (type == ClueType::sums) return read_both<SumClues>(rows, columns);
  if (type == ClueType::leading) return read_both<LeadingClues>(rows, columns);
  Inks inks("--rows and --cols");
  std::vector<Clue> row_clues = parse_run_lists(rows, inks);
  return inks.puzzle(std::move(row_clues), parse_run_lists(columns, inks));
}

}  // namespace tilecount
