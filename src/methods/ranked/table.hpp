#pragma once

#include <mutex>
#include <numeric>

#include "methods/ranked/course.hpp"
#include "methods/ranked/kernel.hpp"
#include "runtime/buffer.hpp"

namespace tilecount::ranked {

/// The entries of one sweep, in pages that may lie anywhere. A pass writes into those that it has
/// just read, so it needs hardly more memory than one table takes.
template <class Entry>
class Table {
 public:
  static constexpr std::size_t lanes = line_bytes / sizeof(Entry);
  static constexpr std::size_t page_entries = lanes * lanes;

  Table(const Course& course, unsigned workers, Budget& budget)
      : memory_(budget, (course.pages + workers * course.strip_pages) * page_entries),
        lists_(budget) {
    lists_.set(3 * sizeof(std::uint32_t) * (memory_.size() / page_entries));
    while (scratch_.size() < workers)
      scratch_.emplace_back(budget, course.scratch_bytes / sizeof(Entry) + lanes);
  }

  [[nodiscard]] unsigned workers() const { return static_cast<unsigned>(scratch_.size()); }
  [[nodiscard]] std::size_t pages() const { return pages_.size(); }
  [[nodiscard]] std::span<Entry> page(std::size_t index) const {
    return {&memory_[pages_[index] * page_entries], page_entries};
  }
  [[nodiscard]] Entries<Entry> entries() const { return {memory_.data(), pages_.data()}; }

  /// Makes it so many pages, of any content.
  void reset(std::size_t pages) {
    pages_.resize(pages);
    std::iota(pages_.begin(), pages_.end(), 0U);
    free_.clear();
    untouched_ = static_cast<std::uint32_t>(pages);
  }

  /// The pass is this share of the stage's progress.
  void run(const Pass& pass, const Kernel<Entry>& kernel, const Entry* numbers, double share,
           Resources& resources) {
    constexpr double seconds_in_a_chunk = 5e-5;
    constexpr std::uint64_t most_cached_bytes = 4 << 20;
    std::vector<Work> works;
    std::span<const std::uint32_t> unread = pages_;
    for (std::size_t i = 0; i < pass.programs.size(); ++i) {
      const Block& block = (*pass.before)[i];
      for (std::size_t strip = 0; strip < block.strips; ++strip) {
        works.push_back({&pass.programs[i], strip, unread.first(block.strip_pages)});
        unread = unread.subspan(block.strip_pages);
      }
    }
    next_pages_.resize(pass.pages);
    const bool is_large = pass.pages * lanes * line_bytes > most_cached_bytes;
    const std::size_t chunks =
        std::min(works.size(), static_cast<std::size_t>(pass.seconds / seconds_in_a_chunk) + 1);
    resources.parallel_for(
        chunks, chunks > 1 ? workers() : 1, [&](std::size_t chunk, unsigned worker) {
          std::vector<std::uint32_t> targets;
          for (std::size_t i = chunk; i < works.size(); i += chunks) {
            take_pages(works[i], targets);
            kernel.run(*works[i].program, {memory_.data(), works[i].pages.data(), targets.data(),
                                           scratch_[worker].data(), numbers, is_large});
            const std::scoped_lock lock(mutex_);
            free_.insert(free_.end(), works[i].pages.begin(), works[i].pages.end());
          }
          resources.advance(share / static_cast<double>(chunks));
        });
    pages_.swap(next_pages_);
  }

 private:
  struct Work {
    const Program* program;
    std::size_t strip;  ///< In its block.
    std::span<const std::uint32_t> pages;
  };

  void take_pages(const Work& work, std::vector<std::uint32_t>& targets) {
    const std::vector<Program::Store>& stores = work.program->stores;
    {
      const std::scoped_lock lock(mutex_);
      const std::size_t reused = std::min(free_.size(), stores.size());
      targets.assign(free_.end() - static_cast<std::ptrdiff_t>(reused), free_.end());
      free_.resize(free_.size() - reused);
      while (targets.size() < stores.size()) targets.push_back(untouched_++);
    }
    for (std::size_t i = 0; i < stores.size(); ++i)
      next_pages_[stores[i].page + work.strip] = targets[i];
  }

  Buffer<Entry> memory_;
  Booking lists_;
  std::vector<Buffer<Entry>> scratch_;  // for each worker
  std::vector<std::uint32_t> pages_;    // where each lies in the memory
  std::vector<std::uint32_t> next_pages_;
  std::mutex mutex_;
  std::vector<std::uint32_t> free_;
  std::uint32_t untouched_ = 0;  // the first page that was never used
};

}  // namespace tilecount::ranked
