// Ranks the states that occur, without listing them. A state is a row, on the cells that a pass
// touches, and a column, on the others; each of those sets has about the square root of the states.
// The columns that occur with the same rows make up a block. Hard squares have two: the columns
// with a 1 at the cut, and those without. After a pass the sides change places.

#include "methods/ranked/passes.hpp"

#include <algorithm>
#include <cmath>

#include "arith/bits.hpp"
#include "runtime/costs.hpp"

namespace tilecount::ranked {
namespace {

/// Some rows of a new block: the columns of an old one, each with these bits below it.
struct Origin {
  std::uint32_t block;
  Mask low_bits;
  friend auto operator<=>(const Origin&, const Origin&) = default;
};

struct Result {
  Mask column;
  Origin origin;
  std::uint32_t value;
};

Mask closed_up(Mask mask, const std::vector<std::uint8_t>& bits) {
  Mask result = 0;
  for (std::size_t i = bits.size(); i-- > 0;) result = result << 1 | (mask >> bits[i] & 1);
  return result;
}

std::vector<Result> results_of(const std::vector<Circuit>& circuits, const Leg& leg) {
  std::vector<Result> results;
  for (std::uint32_t block = 0; block < circuits.size(); ++block) {
    for (const auto& [mask, value] : circuits[block].results)
      results.push_back(
          {closed_up(mask, leg.left_alone), {block, closed_up(mask, leg.touched_next)}, value});
  }
  std::ranges::sort(results, {},
                    [](const Result& each) { return std::tie(each.column, each.origin); });
  return results;
}

/// The new blocks, as far as the results tell.
struct Regrouping {
  explicit Regrouping(const std::vector<Result>& results) {
    std::vector<Origin> own;
    for (std::size_t i = 0; i < results.size(); ++i) {
      own.push_back(results[i].origin);
      if (i + 1 < results.size() && results[i + 1].column == results[i].column) continue;
      const std::uint32_t block = origins.number_of(own);
      starts.resize(origins.size());
      starts[block].push_back(&results[i + 1 - own.size()]);
      own.clear();
    }
  }

  Numbered<std::vector<Origin>> origins;
  std::vector<std::vector<const Result*>>
      starts;  ///< Of the results for each of a block's columns.
};

Layout layout_of(const Regrouping& groups, const Layout& before, const Leg& leg,
                 std::size_t lanes) {
  const std::size_t shift = leg.touched_next.size() % (8 * sizeof(Mask));
  Layout after;
  for (const std::vector<const Result*>& starts : groups.starts) {
    Block block{
        .rows = {}, .columns = {}, .row_numbers = {}, .strips = (starts.size() - 1) / lanes + 1};
    for (const Result* start : starts) block.columns.push_back(start->column);
    for (const auto& [old, low_bits] : groups.origins[after.size()]) {
      auto number = static_cast<std::uint32_t>(block.strip_pages * lanes);
      for (const Mask column : before[old].columns) {
        block.rows.push_back(low_bits | column << shift);
        block.row_numbers.push_back(number++);
      }
      block.strip_pages += before[old].strips;
    }
    after.push_back(std::move(block));
  }
  return after;
}

// For each old block, in the order of the new columns.
std::vector<std::vector<Program::Store>> stores_for(const Regrouping& groups, const Layout& before,
                                                    std::size_t lanes) {
  std::vector<std::multimap<Mask, Program::Store>> sorted(before.size());
  std::uint64_t page = 0;
  for (std::size_t block = 0; block < groups.starts.size(); ++block) {
    const std::vector<const Result*>& starts = groups.starts[block];
    for (std::size_t first = 0; first < starts.size(); first += lanes) {
      for (std::size_t i = 0; i < groups.origins[block].size(); ++i) {
        Program::Store store{page, {}};
        store.sources.fill(Program::no_value);
        for (std::size_t lane = 0; lane < std::min(lanes, starts.size() - first); ++lane)
          store.sources[lane] = starts[first + lane][i].value;
        const std::uint32_t old = groups.origins[block][i].block;
        sorted[old].emplace(starts[first]->column, store);
        page += before[old].strips;
      }
    }
  }
  std::vector<std::vector<Program::Store>> stores(before.size());
  for (std::size_t old = 0; old < before.size(); ++old) {
    for (const auto& [column, store] : sorted[old]) stores[old].push_back(store);
  }
  return stores;
}

std::uint64_t signature_of(const Layout& layout) {
  std::uint64_t hash = 0;
  for (const Block& block : layout) {
    for (const std::vector<Mask>* masks : {&block.rows, &block.columns}) {
      hash = stirred(hash, {masks->size()});
      for (const Mask mask : *masks)
        hash = stirred(hash, {static_cast<Word>(mask), static_cast<Word>(mask >> 64)});
    }
  }
  return hash;
}

}  // namespace

Bounds& Bounds::operator+=(const Bounds& other) {
  bits += other.bits;
  lowest_degree += other.lowest_degree;
  highest_degree += other.highest_degree;
  return *this;
}

Bounds Bounds::or_else(const Bounds& other) const {
  return {std::max(bits, other.bits), std::min(lowest_degree, other.lowest_degree),
          std::max(highest_degree, other.highest_degree)};
}

PassWriter::PassWriter(std::size_t lanes, std::vector<Weight> weights, bool needs_bounds,
                       Resources& resources)
    : lanes_(lanes),
      weights_(std::move(weights)),
      needs_bounds_(needs_bounds),
      resources_(resources),
      booking_(resources) {
  layouts_.number_of({{{0}, {0}, {0}, 1, 1}});
}

const Pass* PassWriter::pass_for(const Layout& before, std::uint32_t leg) {
  auto known = passes_.find({&before, leg});
  if (known == passes_.end())
    known = passes_.emplace(std::pair(&before, leg), write(before, legs[leg])).first;
  return known->second ? &*known->second : nullptr;
}

// Each result is at most the sum of its weights' sizes, times the largest entry before.
Bounds PassWriter::bounds_of(const std::vector<Circuit>& circuits) const {
  std::vector<Bounds> of_weights;
  for (const Weight& weight : products.weights())
    of_weights.push_back({weight.bits(), weight.degree, weight.degree});
  std::optional<Bounds> most;
  for (const Circuit& circuit : circuits) {
    std::vector<Bounds> values(circuit.rows);
    for (const auto& [first, second, step, is_product] : circuit.gates) {
      Bounds value = is_product ? values[first] : values[first].or_else(values[second]);
      if (is_product) value += of_weights[second];
      if (!is_product)
        value.bits += std::log2(1 + std::exp2(-std::abs(values[first].bits - values[second].bits)));
      values.push_back(value);
    }
    for (const auto& [mask, value] : circuit.results)
      most = values[value].or_else(most.value_or(values[value]));
  }
  return most.value_or(Bounds());
}

std::optional<Pass> PassWriter::write(const Layout& before, const Leg& leg) {
  constexpr std::size_t most_blocks = 2000;
  constexpr std::size_t fewest_columns = 4;
  constexpr std::size_t bytes_per_state = 500;  // while a pass is written
  // A table whose sides are further apart than this gains nothing from being dense.
  const auto memory = static_cast<double>(resources_.memory());
  const auto most_in_a_block = static_cast<std::size_t>(3 * std::sqrt(memory));
  // Blocks may share rows, as they do by the hundred in a box.
  const auto most_states = std::min(
      {8 * most_in_a_block, resources_.memory() / bytes_per_state / 2, std::size_t{4'000'000}});

  CircuitWriter writer(leg, weights_, products, resources_);
  std::vector<Circuit> circuits;
  std::size_t states = 0;
  for (const Block& block : before) {
    std::optional<Circuit> circuit =
        writer.write(block.rows, std::min(most_in_a_block, most_states - states));
    if (!circuit) return std::nullopt;
    states += circuits.emplace_back(std::move(*circuit)).results.size();
  }
  const std::vector<Result> results = results_of(circuits, leg);
  const Regrouping groups(results);
  if (groups.starts.size() > most_blocks) return std::nullopt;

  states = 0;
  std::size_t entries = 0;
  for (std::size_t block = 0; block < groups.starts.size(); ++block) {
    for (const Origin& origin : groups.origins[block]) {
      states += before[origin.block].columns.size();
      entries += before[origin.block].columns.size() * groups.starts[block].size();
    }
  }
  // Compiling a row costs as much as a sparse sweep pays for several entries.
  const bool is_too_narrow = states > most_in_a_block / 4 && entries < fewest_columns * states;
  if (is_too_narrow || states > most_states || products.weights().size() > Program::most_weights)
    return std::nullopt;

  const Layout& after = layouts_[layouts_.number_of(layout_of(groups, before, leg, lanes_))];
  Pass pass{.before = &before,
            .after = &after,
            .programs = {},
            .bounds = needs_bounds_ ? bounds_of(circuits) : Bounds(),
            .seconds = cost::ranked_pass,
            .signature = signature_of(after)};
  std::vector<std::vector<Program::Store>> stores = stores_for(groups, before, lanes_);
  for (std::size_t old = 0; old < before.size(); ++old) {
    const Block& block = before[old];
    const Program& program = pass.programs.emplace_back(
        schedule(circuits[old], block.row_numbers, std::move(stores[old])));
    pass.pages += block.strips * program.stores.size();
    pass.most_pages +=
        block.strips * std::max<std::uint64_t>(program.stores.size(), block.strip_pages);
    pass.seconds += static_cast<double>(block.strips) *
                    (cost::line_operation *
                         static_cast<double>(program.operations_made + program.copies.size()) +
                     cost::line_transfer * static_cast<double>(program.loads.size() +
                                                               lanes_ * program.stores.size()));
    bytes_ += program.bytes();
  }
  booking_.set(bytes_ += 2 * sizeof(Mask) * (states + results.size()));
  return pass;
}

}  // namespace tilecount::ranked
