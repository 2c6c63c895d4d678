// The signs that make Pfaffians count matchings, on any surface (Kasteleyn, 1961; Tesler, 2000).
//
// Walk around a spanning tree, and number the vertices as they are first met. The walk passes both
// ends of each edge, so the edges are chords of a circle. Give each end a minus for every vertex
// that was numbered since its own. A matching's sign in the Pfaffian is then -1 to the number of
// crossings among its chords. In the plane none cross, and one Pfaffian is the count.
//
// Elsewhere, take the matrix that says which chords cross, with the twisted ones on its diagonal.
// Its rank modulo 2 is small: 1 on a Moebius strip, and 2 on a torus or a Klein bottle. Each unit
// of rank doubles the Pfaffians that it takes to undo the crossings' signs.

#include "methods/pfaffian/signs.hpp"

#include <algorithm>

#include "arith/union_find.hpp"

namespace tilecount::pfaffian {
namespace {

using Row = std::vector<std::uint8_t>;  // 0 or 1 for each edge

struct Chord {
  std::uint32_t from = 0;  ///< Its ends' places on the circle, in rising order.
  std::uint32_t to = 0;
  bool is_twisted = false;
};

struct Circle {
  std::vector<Chord> chords;
  Term term;
};

Lists clockwise_darts(const Graph& graph) {
  const Lists unsorted = graph.darts();
  const auto place = [&](std::uint32_t dart) { return graph.embedding.places[dart / 2][dart % 2]; };
  std::vector<std::uint32_t> around;
  return {graph.vertices, [&](const auto& add) {
            for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
              around.assign(unsorted[vertex].begin(), unsorted[vertex].end());
              std::ranges::sort(around, {}, place);
              for (const std::uint32_t dart : around) add(vertex, dart);
            }
          }};
}

class TreeWalk {
 public:
  explicit TreeWalk(const Graph& graph)
      : graph_(graph),
        darts_(clockwise_darts(graph)),
        number_(graph.vertices, unmet),
        is_mirrored_(graph.vertices),
        circle_{std::vector<Chord>(graph.edges.size(), {unmet}),
                {.powers = Row(graph.edges.size())}} {}

  Circle run() {
    for (Vertex root = 0; root < graph_.vertices; ++root) {
      if (number_[root] == unmet) enter(root, 0);
      while (!path_.empty()) step();
    }
    circle_.term.real = is_odd(number_) ? -1 : 1;
    return std::move(circle_);
  }

 private:
  static constexpr std::uint32_t unmet = ~0U;

  struct Visit {
    Vertex vertex;
    std::size_t first;  ///< The dart by which it was entered.
    std::size_t passed = 0;
  };

  void enter(Vertex vertex, std::size_t first) {
    number_[vertex] = met_++;
    path_.push_back({vertex, first});
  }

  void step() {
    const auto [vertex, first, passed] = path_.back();
    const auto around = darts_[vertex];
    if (path_.back().passed++ == around.size()) return path_.pop_back();
    const std::uint32_t dart =
        around[(first + (is_mirrored_[vertex] ? around.size() - passed : passed)) % around.size()];
    const Vertex other = graph_.far_end(dart);
    const bool mirrors_other = is_mirrored_[vertex] != graph_.embedding.is_twisted[dart / 2];
    Chord& chord = circle_.chords[dart / 2];
    const bool opens = chord.from == unmet;
    (opens ? chord.from : chord.to) = ends_++;
    chord.is_twisted = mirrors_other != is_mirrored_[other];
    const std::uint32_t minuses = met_ - 1 - number_[vertex] + (opens ? dart % 2 : 0);
    circle_.term.powers[dart / 2] ^= static_cast<std::uint8_t>(minuses % 2 * 2);
    if (number_[other] != unmet) return;
    is_mirrored_[other] = mirrors_other;
    enter(other, static_cast<std::size_t>(std::ranges::find(darts_[other], dart ^ 1) -
                                          darts_[other].begin()));
  }

  const Graph& graph_;
  Lists darts_;
  std::vector<std::uint32_t> number_;
  std::vector<bool> is_mirrored_;  // by the twists on its path from the root
  Circle circle_;
  std::vector<Visit> path_;
  std::uint32_t met_ = 0;
  std::uint32_t ends_ = 0;
};

// The chords whose rows span all rows: those that are left out of a spanning tree of the faces. Arc
// k of the circle comes just before place k.
std::vector<std::uint32_t> generators_among(const std::vector<Chord>& chords) {
  const std::size_t arcs = 2 * chords.size();
  UnionFind faces(arcs);
  for (const auto& [from, to, is_twisted] : chords) {
    faces.join(from, is_twisted ? to : (to + 1) % arcs);
    faces.join(from + 1, is_twisted ? (to + 1) % arcs : to);
  }
  std::vector<std::uint32_t> generators;
  for (std::uint32_t edge = 0; edge < chords.size(); ++edge) {
    if (!faces.join(chords[edge].from, chords[edge].from + 1)) generators.push_back(edge);
  }
  return generators;
}

Row crossings_of(const Chord& chord, const std::vector<Chord>& chords) {
  const auto is_within = [&](std::uint32_t place) {
    return chord.from < place && place < chord.to;
  };
  Row row;
  for (const Chord& other : chords) {
    row.push_back(
        (&other == &chord ? chord.is_twisted : is_within(other.from) != is_within(other.to)) ? 1
                                                                                             : 0);
  }
  return row;
}

// With the coefficient times (real + imaginary i), and each edge times i^power(edge).
template <class Power>
Term varied(Term term, int real, int imaginary, const Power& power) {
  for (std::size_t edge = 0; edge < term.powers.size(); ++edge)
    term.powers[edge] = static_cast<std::uint8_t>((term.powers[edge] + power(edge)) & 3);
  return {term.real * real - term.imaginary * imaginary,
          term.real * imaginary + term.imaginary * real, std::move(term.powers)};
}

// Among m chords that all cross, the sign is (-1)^(m choose 2) = ((1 - i) i^m + (1 + i) i^-m) / 2.
std::vector<Term> undo_cross_cap(const std::vector<Term>& terms, const Row& row) {
  std::vector<Term> more;
  for (const Term& term : terms) {
    for (const int way : {1, -1})
      more.push_back(varied(term, 1, -way, [&](std::size_t edge) { return way * row[edge]; }));
  }
  return more;
}

// Between a and b chords it is (-1)^(ab) = (1 + (-1)^a + (-1)^b - (-1)^(a + b)) / 2, except that a
// chord of both kinds does not cross itself.
std::vector<Term> undo_handle(const std::vector<Term>& terms, const Row& a, const Row& b) {
  std::vector<Term> more;
  for (const Term& term : terms) {
    for (const int j : {0, 1}) {
      for (const int k : {0, 1}) {
        more.push_back(varied(term, 1 - 2 * j * k, 0, [&](std::size_t edge) {
          return 2 * (j * a[edge] + k * b[edge] + a[edge] * b[edge]);
        }));
      }
    }
  }
  return more;
}

}  // namespace

Signs signs_of(const Graph& graph) {
  Circle circle = TreeWalk(graph).run();
  std::vector<std::pair<std::uint32_t, Row>> rows;
  for (const std::uint32_t edge : generators_among(circle.chords))
    rows.emplace_back(edge, crossings_of(circle.chords[edge], circle.chords));
  const auto take = [&](auto place) {
    auto taken = std::move(*place);
    rows.erase(place);
    return taken;
  };
  const auto clear = [&](std::uint32_t column, const Row& by) {
    for (auto& [edge, row] : rows) {
      if (row[column] != 0)
        std::ranges::transform(row, by, row.begin(), std::bit_xor<std::uint8_t>());
    }
  };
  Signs signs{{std::move(circle.term)}};
  for (; !rows.empty(); ++signs.halvings) {
    const auto twisted =
        std::ranges::find_if(rows, [](const auto& row) { return row.second[row.first] != 0; });
    if (twisted != rows.end()) {
      const auto [edge, row] = take(twisted);
      clear(edge, row);
      signs.terms = undo_cross_cap(signs.terms, row);
      signs.are_complex = true;
      continue;
    }
    const auto one = take(rows.begin());
    const auto other = take(
        std::ranges::find_if(rows, [&](const auto& row) { return one.second[row.first] != 0; }));
    clear(other.first, one.second);
    clear(one.first, other.second);
    signs.terms = undo_handle(signs.terms, one.second, other.second);
  }
  return signs;
}

}  // namespace tilecount::pfaffian
