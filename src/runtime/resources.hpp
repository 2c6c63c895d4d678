#pragma once

#include "runtime/budget.hpp"
#include "runtime/limits.hpp"
#include "runtime/monitor.hpp"
#include "runtime/thread_pool.hpp"

namespace tilecount {

/// What a computation on one rank runs with. Code that needs just one of the bases takes that.
class Resources : public Monitor, public Budget, public Limits {
 public:
  /// `options` must outlive it.
  Resources(const Options& options, const Means& means)
      : Monitor(options, means.disk.has_value()),
        Budget(means.memory),
        Limits(means, options.time_limit),
        simd_(means.simd),
        pool_(means.threads) {}

  [[nodiscard]] unsigned threads() const { return pool_.size(); }
  [[nodiscard]] Simd simd() const { return simd_; }

  /// See ThreadPool::run. Polls before each index.
  void parallel_for(std::size_t count, unsigned workers, const ThreadPool::Body& body) {
    pool_.run(count, workers, [&](std::size_t index, unsigned worker) {
      poll();
      body(index, worker);
    });
  }
  void parallel_for(std::size_t count, const ThreadPool::Body& body) {
    parallel_for(count, threads(), body);
  }

 private:
  Simd simd_;
  ThreadPool pool_;
};

}  // namespace tilecount
