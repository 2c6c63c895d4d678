// What any search needs beside its inner loop: an estimate of its tree, and a way to share the tree
// among threads and to save its progress. A walker is one thread's place in a tree. It has a
// `root`, can `expand` nodes into their children or `count` all below one, and keeps `tallies` of
// the tilings that it has met, by the copies of the tallied piece.

#pragma once

#include <cmath>
#include <random>

#include "arith/random.hpp"
#include "checkpoint/resumable.hpp"
#include "methods/tree_search.hpp"

namespace tilecount {

/// Estimates the sum of `value` over all nodes from so many at each depth, each of which stands for
/// its share of that depth (Knuth, 1975; Rubinstein, 2013). It stops once the sum is past `enough`.
template <class Walker, class Value>
double sampled_sum(Walker& walker, std::size_t sample_size, const Value& value,
                   double enough = HUGE_VAL) {
  std::mt19937_64 random(sample_size);
  double sum = 0;
  double stands_for = 1;
  for (std::vector level{walker.root()}; !level.empty() && sum <= enough;
       level = walker.expand(level)) {
    double of_level = 0;
    for (const auto& node : level) of_level += value(node);
    sum += stands_for * of_level;
    if (level.size() <= sample_size) continue;
    stands_for = std::min(
        stands_for * static_cast<double>(level.size()) / static_cast<double>(sample_size), 1e250);
    for (std::size_t i = 0; i < sample_size; ++i) {
      std::swap(level[i], level[i + random() % (level.size() - i)]);
    }
    level.resize(sample_size);
  }
  return sum;
}

/// The tree, cut at one level into subtrees for the threads. A checkpoint keeps how many of them
/// are done, and so needs the same cut whatever the threads.
template <class Walker, class Tables>
class Subtrees final : public ResumableJob {
 public:
  Subtrees(const Tables& tables, Context& context, OnLeaf on_leaf)
      : tables_(tables), context_(context), on_leaf_(std::move(on_leaf)) {
    const bool saves = context.checkpoint() != nullptr;
    Walker top(tables, context, on_leaf_);
    roots_ = {top.root()};
    const std::size_t enough = saves ? 4096 : 256 * context.threads();
    while (!roots_.empty() && roots_.size() < enough) roots_ = top.expand(roots_);
    add_tallies(top);
    // In a random order, the share of them that is done tells the time left.
    Dice dice(0, 0);
    for (std::uint64_t i = 1; i < roots_.size(); ++i)
      std::swap(roots_[i], roots_[dice.below(i + 1)]);
    batch_ = saves ? 128 : roots_.size();
  }

  bool step() override {
    const StopHold none(context_, false);  // a batch may take too long to wait for
    const std::size_t size = std::min(batch_, roots_.size() - done_);
    // Each thread makes its own, so that no two share a line of the cache.
    std::vector<std::unique_ptr<Walker>> walkers(context_.threads());
    context_.parallel_for(size, [&](std::size_t index, unsigned worker) {
      if (!walkers[worker]) walkers[worker] = std::make_unique<Walker>(tables_, context_, on_leaf_);
      // Half is reported at once, so that a race knows the pace before the first is done.
      const double half = 0.5 / static_cast<double>(roots_.size());
      context_.advance(half);
      walkers[worker]->count(roots_[done_ + index]);
      context_.advance(half);
    });
    for (const auto& walker : walkers) {
      if (walker) add_tallies(*walker);
    }
    done_ += size;
    return done_ < roots_.size();
  }

  [[nodiscard]] Packet layout() const override {
    return tables_.layout().add_text("shuffled").add(roots_.size());
  }
  void save(PartWriter& part) override {
    part.write_packet(Packet().add(done_).add_integers(counts));
  }
  void load(PartReader& part) override {
    const Packet saved = part.read_packet();
    PacketReader reader(saved);
    done_ = std::min<std::size_t>(reader.word(), roots_.size());
    counts = reader.integers();
    context_.skip(static_cast<double>(done_) / static_cast<double>(roots_.size()));
  }

  std::vector<Integer> counts{0};

 private:
  void add_tallies(const Walker& walker) {
    for (std::size_t copies = 0; copies < walker.tallies().size(); ++copies) {
      if (walker.tallies()[copies] == 0) continue;
      counts.resize(std::max(counts.size(), copies + 1));
      counts[copies] += to_integer(walker.tallies()[copies]);
    }
  }

  const Tables& tables_;
  Context& context_;
  OnLeaf on_leaf_;
  std::vector<decltype(std::declval<Walker>().root())> roots_;
  std::size_t batch_;
  std::size_t done_ = 0;
};

template <class Walker, class Tables>
Counts count_in_subtrees(const Tables& tables, Context& context, const OnLeaf& on_leaf) {
  Subtrees<Walker, Tables> job(tables, context, on_leaf);
  run_job(job, context);
  return {job.counts, 0};
}

}  // namespace tilecount
