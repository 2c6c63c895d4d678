#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "io/words.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

// Such a line would pass for an edge, and change the count.
bool is_heading(const std::vector<WordInLine>& words) {
  constexpr std::array<std::array<std::string_view, 2>, 5> headings{{{"source", "target"},
                                                                     {"from", "to"},
                                                                     {"src", "dst"},
                                                                     {"node1", "node2"},
                                                                     {"vertex1", "vertex2"}}};
  return words.size() >= 2 && std::ranges::any_of(headings, [&](const auto& heading) {
           return lower_case(words[0].text) == heading[0] &&
                  lower_case(words[1].text) == heading[1];
         });
}

// NetworkX writes "{}" after an edge that has no data.
bool is_plain_weight(std::string_view word) { return word == "1" || word == "1.0" || word == "{}"; }

}  // namespace

EdgeList parse_graph(std::string_view text, const std::string& source) {
  const Text input(text, source);
  EdgeList graph;
  std::unordered_map<std::string, std::uint32_t> numbers;
  const auto vertex = [&](const WordInLine& word) {
    const auto [entry, is_new] = numbers.try_emplace(word.text, graph.vertices.size());
    if (is_new) graph.vertices.push_back(word.text);
    return entry->second;
  };
  for (std::size_t line = 0; line < input.lines().size(); ++line) {
    const std::u32string_view marks = input.lines()[line];
    const std::vector<WordInLine> words = words_in(marks.substr(0, marks.find(U'#')), U",;");
    if (words.empty()) continue;
    if (graph.vertices.empty() && is_heading(words)) {
      input.fail(line, 0, "this looks like a heading, not an edge; put # before it");
    }
    if (words.size() > 3 || (words.size() == 3 && !is_plain_weight(words[2].text))) {
      input.fail(
          line, words[2].column,
          "a line is an edge 'u v' or a lone vertex; weights other than 1 are not supported");
    }
    const std::uint32_t first = vertex(words[0]);
    if (words.size() == 1) continue;
    graph.edges.push_back({first, vertex(words[1])});
    if (graph.edges.back()[1] != first) continue;
    input.fail(line, words[1].column,
               fmt::format("the edge from '{}' to itself is a loop; remove it", words[0].text));
  }
  return graph;
}

}  // namespace tilecount
