#include "io/edge_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "io/numbers.hpp"
#include "io/weights.hpp"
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
Fraction weight_of_edge(std::span<const WordInLine> words, const Text& input, std::size_t line) {
  if (words.size() < 3 || (words.size() == 3 && words[2].text == "{}")) return 1;
  const std::optional<Fraction> weight =
      words.size() == 3 ? as_weight(words[2].text) : std::nullopt;
  if (weight) return *weight;
  input.fail(line, words[2].column,
             "a line is an edge 'u v', perhaps with a weight like 3/2 or 0.25, or a lone vertex; "
             "put a name with blanks or commas in double quotes");
}

// A count of vertices, alone or with that of the edges, as contests have it; or words over numbers.
bool may_start_with_a_heading(const EdgeList& graph) {
  const auto is_number = [](const std::string& name) { return as_number(name).has_value(); };
  const std::vector<std::string>& names = graph.vertices;
  if (names.size() > 2 && !is_number(names[0]) && !is_number(names[1])) {
    return std::all_of(names.begin() + 2, names.end(), is_number);
  }
  const std::uint64_t size = as_number(names[0]).value_or(0);
  if (size == 0 || size + 2 < names.size()) return false;
  const auto [first, second] = graph.edges[0];
  return first == 0 ? as_number(names[second]) == graph.edges.size() - 1 : size + 1 >= names.size();
}

bool has_each_edge_both_ways(const EdgeList& graph) {
  auto edges = graph.edges;
  std::ranges::sort(edges);
  return std::ranges::all_of(edges, [&](const auto& edge) {
    return std::ranges::binary_search(edges, std::array{edge[1], edge[0]});
  });
}

}  // namespace

std::vector<std::string> notes_on(const EdgeList& graph, const std::string& source) {
  if (graph.edges.empty()) return {fmt::format("{} has no edges; write each as 'u v'", source)};
  std::vector<std::string> notes;
  if (may_start_with_a_heading(graph)) {
    notes.push_back(
        fmt::format("the first line of {} was read as part of the graph; if it is a heading or "
                    "gives sizes, put # before it",
                    source));
  }
  if (has_each_edge_both_ways(graph)) {
    notes.push_back(fmt::format("{} has each edge both ways, which makes two edges of it", source));
  }
  return notes;
}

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
    const std::size_t start = std::min(marks.find_first_not_of(U" \t"), marks.size());
    const bool is_tuple = marks.find_first_of(U"([") == start;
    const std::vector<WordInLine> words =
        words_in(marks.substr(0, marks.find(U'#')), is_tuple ? U",;()[]" : U",;");
    if (words.empty()) continue;
    if (graph.vertices.empty() && is_heading(words)) {
      input.fail(line, 0, "this looks like a heading, not an edge; put # before it");
    }
    if (words[0].text.ends_with(':')) {
      input.fail(line, words[0].column,
                 "this looks like a list of neighbours; write each edge as 'u v', once");
    }
    const Fraction weight = weight_of_edge(words, input, line);
    if (weight != 1) {
      graph.weights.resize(graph.edges.size(), 1);
      graph.weights.push_back(weight);
    }
    const std::uint32_t first = vertex(words[0]);
    if (words.size() == 1) continue;
    graph.edges.push_back({first, vertex(words[1])});
    if (graph.edges.back()[1] != first) continue;
    input.fail(line, words[1].column,
               fmt::format("the edge from '{}' to itself is a loop; remove it", words[0].text));
  }
  if (!graph.weights.empty()) graph.weights.resize(graph.edges.size(), 1);
  return graph;
}

}  // namespace tilecount
