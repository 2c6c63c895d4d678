#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

EdgeList random_graph(Random& random, std::uint64_t most_vertices) {
  EdgeList graph;
  const std::uint64_t size = random.between(1, most_vertices);
  while (graph.vertices.size() < size)
    graph.vertices.push_back("v" + std::to_string(graph.vertices.size()));
  for (std::uint64_t left = random.between(0, 3 * size); left > 0; --left) {
    const auto one = static_cast<std::uint32_t>(random.between(0, size - 1));
    const auto other = static_cast<std::uint32_t>(random.between(0, size - 1));
    if (one != other) graph.edges.push_back({one, other});
  }
  return graph;
}

// For each k, the sets of k edges of which no two meet.
std::vector<Integer> matchings_by_size(const EdgeList& graph) {
  std::vector<Integer> sizes(graph.vertices.size() / 2 + 1);
  const std::function<void(std::size_t, std::uint64_t, std::size_t)> extend =
      [&](std::size_t from, std::uint64_t used, std::size_t size) {
        ++sizes[size];
        for (std::size_t edge = from; edge < graph.edges.size(); ++edge) {
          const std::uint64_t ends = 1ULL << graph.edges[edge][0] | 1ULL << graph.edges[edge][1];
          if ((used & ends) == 0) extend(edge + 1, used | ends, size + 1);
        }
      };
  extend(0, 0, 0);
  return sizes;
}

// With its vertices in a random order.
EdgeList graph_of(const Board& board, Random& random) {
  std::vector<Cell> cells = cells_of(board);
  for (std::size_t i = 1; i < cells.size(); ++i) std::swap(cells[i], cells[random.between(0, i)]);
  EdgeList graph{std::vector<std::string>(cells.size())};
  for (std::uint32_t one = 0; one < cells.size(); ++one) {
    for (std::uint32_t other = 0; other < one; ++other) {
      const Cell step = cells[one] - cells[other];
      if (std::abs(step.row) + std::abs(step.column) + std::abs(step.layer) == 1)
        graph.edges.push_back({one, other});
    }
  }
  return graph;
}

TEST(Graphs, EveryMethodCountsTheMatchings) {
  Random random(1);
  for (int round = 0; round < rounds(150); ++round) {
    const EdgeList graph = random_graph(random, 12);
    const std::vector<Integer> sizes = matchings_by_size(graph);
    const Integer perfect = graph.vertices.size() % 2 == 0 ? sizes.back() : 0;
    const TilingProblem dimers{Board::of_graph(graph)};
    const TilingProblem any{dimers.board, parse_tiles("monomino,domino")};
    for (const char* method : {"", "profile", "frontier", "search", "backtracking"}) {
      ASSERT_EQ(count_with(method, dimers), perfect) << method << " in round " << round;
      ASSERT_EQ(count_with(method, any), std::accumulate(sizes.begin(), sizes.end(), Integer()))
          << method << " in round " << round;
    }
    ASSERT_EQ(count_by(any, "domino", {.check = true}).values, sizes);
    const TilingProblem two{dimers.board, parse_tiles("monomino,domino:2")};
    ASSERT_EQ(count(two, {.check = true}).value, sizes.size() > 2 ? sizes[2] : 0);
  }
}

TEST(Graphs, AShuffledBoardHasTheCountOfTheBoard) {
  Random random(2);
  for (int round = 0; round < rounds(20); ++round) {
    const Board board = random.tileable_board(random.between(8, 12), random.between(8, 12), 0.1);
    const std::vector<Tile> tiles = parse_tiles(round % 2 == 0 ? "domino" : "monomino,domino");
    const TilingProblem shuffled{Board::of_graph(graph_of(board, random)), tiles};
    ASSERT_EQ(count(shuffled).value, count(TilingProblem{board, tiles}).value) << drawn(board);
    ASSERT_LE(explain(shuffled, {.method = "profile"}).width, 14U) << drawn(board);
  }
}

TEST(Graphs, ALargeTreeIsNarrow) {
  constexpr std::uint32_t size = 3000;
  EdgeList tree{std::vector<std::string>(size)};
  std::vector<Integer> all(size, 1);   // the matchings of each subtree
  std::vector<Integer> bare(size, 1);  // those that leave its root out
  for (std::uint32_t child = size - 1; child > 0; --child) {
    const std::uint32_t parent = (child - 1) / 2;
    tree.edges.push_back({parent, child});
    all[parent] = all[parent] * all[child] + bare[parent] * bare[child];
    bare[parent] *= all[child];
  }
  EXPECT_EQ(count(TilingProblem{Board::of_graph(tree), parse_tiles("monomino,domino")}).value,
            all[0]);
}

TEST(Graphs, LayersCountLikeTheGraphOfAllTheirEdges) {
  Random random(3);
  for (int round = 0; round < rounds(30); ++round) {
    const EdgeList graph = random_graph(random, 5);
    Family family{
        {Board::of_graph(graph), parse_tiles(random.pick<std::string>(
                                     {"domino", "monomino,domino", "domino,monomino:1-2"}))}};
    family.layers = {1, 0};
    EdgeList whole;
    const auto size = static_cast<std::uint32_t>(graph.vertices.size());
    const auto compare = [&](std::uint64_t n, const Count& term) {
      ASSERT_EQ(term.value, count(TilingProblem{Board::of_graph(whole), family.base.tiles}).value)
          << "round " << round << ", N = " << n;
      if (n >= 6) {
        ASSERT_EQ(term.value, count_with("strip", family.member(n)));
      }
      const auto first = static_cast<std::uint32_t>(whole.vertices.size());
      whole.vertices.resize(first + size);
      for (const auto& [one, other] : graph.edges)
        whole.edges.push_back({first + one, first + other});
      for (std::uint32_t v = first; v < first + size && n > 0; ++v)
        whole.edges.push_back({v - size, v});
    };
    sequence(family, {0, 12}, compare, {.method = "strip"});
  }
}

TEST(Graphs, WaysAreTheMatchings) {
  Random random(4);
  for (int round = 0; round < rounds(40); ++round) {
    const EdgeList graph = random_graph(random, 7);
    const TilingProblem problem{Board::of_graph(graph), parse_tiles("monomino,domino")};
    std::map<std::vector<Cell>, Fraction> times;
    std::set<Tiling> all;
    Integer total;
    const Solutions<Tiling> next = solutions(problem);
    for (; const std::optional<Tiling> tiling = next(); ++total) {
      all.insert(*tiling);
      for (const PlacedTile& tile : *tiling) ++times[tile.cells];
    }
    const std::vector<Integer> sizes = matchings_by_size(graph);
    ASSERT_EQ(total, std::accumulate(sizes.begin(), sizes.end(), Integer()));
    for (const Chance& chance : odds(problem, Precision::exact).chances) {
      times[chance.cells] -= chance.exact.value_or(Fraction()) * total;
    }
    for (const auto& [cells, rest] : times) ASSERT_EQ(rest, 0);
    sample(problem, {5, 1}, [&](const Tiling& tiling) { EXPECT_TRUE(all.contains(tiling)); });
  }
}

TEST(Graphs, ReadsEdgeListsAsTheyAreSaved) {
  const EdgeList path{{"a", "b", "c d", "e"}, {{0, 1}, {1, 2}}};
  for (const char* text :
       {"a b\nb \"c d\"\ne", "\xEF\xBB\xBF# two\r\na,b # one\r\n\r\nb,\"c d\",1\r\ne,,\r\n",
        "a\tb\t{}\n\"b\";\"c d\";1.0\n e \na\n"}) {
    EXPECT_EQ(parse_graph(text).vertices, path.vertices) << text;
    EXPECT_EQ(parse_graph(text).edges, path.edges) << text;
  }
  EXPECT_ERROR(bad_input, parse_graph("a b\nb b"), "loop");
  EXPECT_EQ(parse_graph("[(1, 2),\n (2, 3)]").edges, path.edges);
  EXPECT_EQ(parse_graph("b a[1]").vertices.at(1), "a[1]");
  EXPECT_ERROR(bad_input, parse_graph("1: 2\n2: 1"), "list of neighbours");
  EXPECT_EQ(parse_graph("a b 2\nb c").weights, (std::vector<Fraction>{2, 1}));
  EXPECT_ERROR(bad_input, parse_graph("Source,Target\na,b"), "heading");
  EXPECT_ERROR(bad_input, Board::of_graph({{"a"}, {{0, 1}}}), "no vertex");
}

TEST(Graphs, RefusesWhatOnlyAGridHas) {
  Board board = Board::of_graph(parse_graph("a b"));
  EXPECT_ERROR(bad_input, board.set_wrap(Wrap::torus), "--wrap");
  EXPECT_ERROR(bad_input, board.block({}), "--block");
  EXPECT_ERROR(bad_input, count(TilingProblem{board, parse_tiles("L3")}), "no tile L3");
  EXPECT_ERROR(bad_input, count(TilingProblem{.board = board, .moves = Moves::fixed}), "--moves");
  EXPECT_ERROR(bad_input, count(TilingProblem{.board = board, .up_to_symmetry = true}),
               "--up-to-symmetry");
  EXPECT_ERROR(bad_input, count(TilingProblem{board}, {.order = "rows"}), "narrowest");
  EXPECT_ERROR(bad_input, trace(TilingProblem{board}), "--trace");
  EXPECT_ERROR(bad_input, draw(board, odds(TilingProblem{board}), ImageFormat::svg), "picture");
}

}  // namespace
}  // namespace tilecount::test
