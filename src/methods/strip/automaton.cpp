// States merge by partition refinement: a state's signature is its value in `right` and the sum of
// the signatures that it leads to. Signatures are hashes, so the classes are checked at the end.
// Weights are taken as mere symbols, so what merges does so for any kind of sum.

#include "methods/strip/automaton.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "arith/bits.hpp"
#include "runtime/fail.hpp"
#include "sweep/word_map.hpp"

namespace tilecount::strip {
namespace {

using Signatures = std::vector<std::uint64_t>;
constexpr std::uint32_t dead = ~0U;

// Keeps 0, which so marks the states that have no future.
std::uint64_t mixed(std::uint64_t value) {
  value = (value ^ value >> 31) * 0x9E3779B97F4A7C15;
  value = (value ^ value >> 29) * 0xD6E8FEB86659FD93;
  return value ^ value >> 32;
}

struct Classes {
  std::vector<std::uint32_t> of_state;
  std::uint32_t count = 0;
};

Classes classes_of(const Signatures& signatures, WordMap& numbers) {
  Classes classes;
  numbers.reset(1);
  for (const std::uint64_t& signature : signatures) {
    std::uint64_t& number = numbers.at(Words<1>{}, &signature);
    if (number == 0) number = signature == 0 ? std::uint64_t{dead} + 1 : ++classes.count;
    classes.of_state.push_back(static_cast<std::uint32_t>(number - 1));
  }
  return classes;
}

std::vector<Classes> like_futures(const Automaton& automaton, Monitor& monitor) {
  const std::size_t levels = automaton.factors.size();
  Signatures ends;
  for (const Counts& end : automaton.right) {
    auto hash = static_cast<std::uint64_t>(end.lowest);
    for (const Integer& value : end.values)
      hash = stirred(hash, {residue(value, (std::uint64_t{1} << 63) - 25)});
    ends.push_back(end.values.empty() ? 0 : mixed(hash) | 1);
  }
  std::vector<std::uint64_t> symbols;
  while (symbols.size() < automaton.weights.size())
    symbols.push_back(mixed(symbols.size() + 1) | 1);
  std::vector<Signatures> signatures(levels);
  signatures.front() = ends;
  WordMap numbers;
  for (std::size_t before = 0;;) {
    for (std::size_t level = levels; level-- > 0;) {
      monitor.poll();
      const Matrix& matrix = automaton.factors[level];
      const Signatures& ahead = signatures[(level + 1) % levels];
      Signatures next(matrix.rows());
      for (std::size_t state = 0; state < next.size(); ++state) {
        std::uint64_t sum = level == 0 ? ends[state] : 0;
        for (const auto [column, weight] : matrix.row(state))
          sum += ahead[column] * (symbols.empty() ? weight : symbols[weight]);
        next[state] = mixed(sum);
      }
      signatures[level] = std::move(next);
    }
    const std::size_t distinct = classes_of(signatures.front(), numbers).count +
                                 (std::ranges::count(signatures.front(), 0) > 0 ? 1U : 0U);
    if (std::exchange(before, distinct) >= distinct) break;
  }
  std::vector<Classes> classes;
  classes.reserve(levels);
  for (const Signatures& level : signatures) classes.push_back(classes_of(level, numbers));
  return classes;
}

void collapse_row(std::span<const Matrix::Entry> row, const Classes& columns, bool adds_up,
                  std::vector<Matrix::Entry>& collapsed) {
  collapsed.clear();
  for (const auto [column, weight] : row) {
    if (columns.of_state[column] != dead) collapsed.push_back({columns.of_state[column], weight});
  }
  std::ranges::sort(collapsed);
  if (!adds_up) return;
  std::size_t kept = 0;
  for (const Matrix::Entry entry : collapsed) {
    if (kept == 0 || collapsed[kept - 1].column != entry.column) {
      collapsed[kept++] = entry;
    } else if (__builtin_add_overflow(collapsed[kept - 1].weight, entry.weight,
                                      &collapsed[kept - 1].weight)) {
      past_limit("a move of the strip happens in over 2^32 ways; a narrower strip would help");
    }
  }
  collapsed.resize(kept);
}

// Absent if the members of some class differ after all.
std::optional<Automaton> collapsed(const Automaton& automaton,
                                   const std::vector<Classes>& classes) {
  Automaton result{{}, {}, {}, automaton.weights, automaton.keeps_best};
  std::vector<Matrix::Entry> row;
  for (std::size_t level = 0; level < classes.size(); ++level) {
    Matrix& matrix = result.factors.emplace_back();
    for (std::size_t state = 0; state < classes[level].of_state.size(); ++state) {
      collapse_row(automaton.factors[level].row(state), classes[(level + 1) % classes.size()],
                   automaton.weights.empty(), row);
      const std::uint32_t number = classes[level].of_state[state];
      if (number == matrix.rows()) {
        matrix.entries.insert(matrix.entries.end(), row.begin(), row.end());
        matrix.end_row();
      } else if (number == dead ? !row.empty() : !std::ranges::equal(row, matrix.row(number))) {
        return std::nullopt;
      }
    }
  }
  const Weight plain;
  result.left.resize(classes.front().count);
  for (std::size_t state = 0; state < automaton.right.size(); ++state) {
    const std::uint32_t number = classes.front().of_state[state];
    if (number == result.right.size()) result.right.push_back(automaton.right[state]);
    if (number == dead ? !automaton.right[state].values.empty()
                       : automaton.right[state] != result.right[number])
      return std::nullopt;
    if (number != dead) result.left[number].add(automaton.left[state], plain, result.keeps_best);
  }
  return result;
}

Matrix transposed(const Matrix& matrix, std::size_t columns) {
  Matrix result{std::vector<std::uint32_t>(columns + 2), matrix.entries};
  for (const Matrix::Entry& entry : matrix.entries) ++result.starts[entry.column + 2];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  for (std::uint32_t row = 0; row < matrix.rows(); ++row) {
    for (const auto [column, weight] : matrix.row(row)) {
      result.entries[result.starts[column + 1]++] = {row, weight};
    }
  }
  result.starts.pop_back();
  return result;
}

Automaton reversed(Automaton automaton) {
  Automaton result{{},
                   std::move(automaton.right),
                   std::move(automaton.left),
                   std::move(automaton.weights),
                   automaton.keeps_best};
  for (std::size_t columns = result.left.size(); !automaton.factors.empty();) {
    result.factors.push_back(transposed(automaton.factors.back(), columns));
    columns = automaton.factors.back().rows();
    automaton.factors.pop_back();
  }
  return result;
}

// A run of rows of one length keeps the processor from mispredicting where each ends.
Automaton sorted_by_length(const Automaton& automaton) {
  const std::size_t levels = automaton.factors.size();
  std::vector<std::vector<std::uint32_t>> old_number(levels);
  std::vector<std::vector<std::uint32_t>> new_number(levels);
  for (std::size_t level = 0; level < levels; ++level) {
    const Matrix& matrix = automaton.factors[level];
    old_number[level].resize(matrix.rows());
    new_number[level].resize(matrix.rows());
    std::iota(old_number[level].begin(), old_number[level].end(), 0U);
    std::ranges::stable_sort(old_number[level], {},
                             [&](auto row) { return matrix.row(row).size(); });
    for (std::uint32_t i = 0; i < matrix.rows(); ++i) new_number[level][old_number[level][i]] = i;
  }
  Automaton result{{}, {}, {}, automaton.weights, automaton.keeps_best};
  for (std::size_t level = 0; level < levels; ++level) {
    Matrix& matrix = result.factors.emplace_back();
    for (const std::uint32_t row : old_number[level]) {
      for (const auto [column, weight] : automaton.factors[level].row(row)) {
        matrix.entries.push_back({new_number[(level + 1) % levels][column], weight});
      }
      matrix.end_row();
    }
  }
  for (const std::uint32_t state : old_number.front()) {
    result.left.push_back(automaton.left[state]);
    result.right.push_back(automaton.right[state]);
  }
  return result;
}

}  // namespace

void Matrix::end_row() {
  if (entries.size() >> 32 != 0)
    past_limit("the strip has over 2^32 moves; a narrower one would help");
  starts.push_back(static_cast<std::uint32_t>(entries.size()));
}

std::size_t Automaton::entries() const {
  std::size_t count = 0;
  for (const Matrix& matrix : factors) count += matrix.entries.size();
  return count;
}

std::uint64_t Automaton::signature() const {
  std::uint64_t hash = 0;
  for (const Matrix& matrix : factors) {
    for (const std::uint32_t start : matrix.starts) hash = stirred(hash, {start});
    for (const auto [column, weight] : matrix.entries) hash = stirred(hash, {column, weight});
  }
  for (const Counts& end : right) hash = stirred(hash, {end.total().get_ui()});
  return hash;
}

bool Automaton::has_degrees() const {
  return keeps_best || std::ranges::any_of(weights, &Weight::degree);
}

std::size_t Automaton::narrowest() const {
  return std::ranges::min(factors, {}, &Matrix::rows).rows();
}

Automaton merged(Automaton automaton, Monitor& monitor) {
  for (int side = 0; side < 2; ++side) {
    if (std::optional<Automaton> fewer = collapsed(automaton, like_futures(automaton, monitor))) {
      automaton = std::move(*fewer);
    }
    automaton = reversed(std::move(automaton));
  }
  return sorted_by_length(automaton);
}

}  // namespace tilecount::strip
