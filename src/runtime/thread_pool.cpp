#include "runtime/thread_pool.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace tilecount {
namespace {

// Loops follow each other within microseconds, far sooner than a sleeping thread wakes.
std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  constexpr int patience = 400;
  for (int turn = 0; turn < patience && value.load() == old; ++turn) std::this_thread::yield();
  value.wait(old);
  return value.load();
}

}  // namespace

ThreadPool::~ThreadPool() {
  stopping_ = true;
  ++generation_;
  generation_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(std::size_t count, unsigned workers, const Body& body) {
  if (count <= 1 || std::min(workers, size_) <= 1 || body_ != nullptr) {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
    return;
  }
  if (workers_.empty()) start_workers();
  body_ = &body;
  count_ = count;
  most_workers_ = workers;
  next_index_ = 0;
  busy_workers_ = static_cast<std::uint32_t>(workers_.size());
  ++generation_;
  generation_.notify_all();
  take_indices(0);
  for (std::uint32_t busy = busy_workers_; busy != 0;) busy = await_change(busy_workers_, busy);
  body_ = nullptr;
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void ThreadPool::start_workers() {
  try {
    for (unsigned worker = 1; worker < size_; ++worker) {
      workers_.emplace_back(&ThreadPool::serve, this, worker, generation_.load());
    }
  } catch (const std::system_error&) {
    // The system grants no more threads; those that started share the work.
  }
}

void ThreadPool::serve(unsigned worker, std::uint32_t seen) {
  while (true) {
    seen = await_change(generation_, seen);
    if (stopping_) return;
    if (worker < most_workers_) take_indices(worker);
    if (--busy_workers_ == 0) busy_workers_.notify_one();
  }
}

void ThreadPool::take_indices(unsigned worker) noexcept {
  try {
    for (std::size_t index = next_index_++; index < count_; index = next_index_++) {
      (*body_)(index, worker);
    }
  } catch (...) {
    next_index_ = count_;
    const std::lock_guard lock(error_mutex_);
    if (!error_) error_ = std::current_exception();
  }
}

}  // namespace tilecount
