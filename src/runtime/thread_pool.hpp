#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tilecount {

/// Runs loops on several threads. They start on first use, so small jobs never pay for them.
class ThreadPool {
 public:
  /// Takes the loop's index, and the worker's number.
  using Body = std::function<void(std::size_t, unsigned)>;

  explicit ThreadPool(unsigned size) : size_(size) {}
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  [[nodiscard]] unsigned size() const { return size_; }

  /// Calls `body` for each index below `count`, on at most `workers` threads, which it numbers from
  /// 0 for the caller. Rethrows the first exception. A loop inside a shared loop runs on the thread
  /// that meets it, as worker 0.
  void run(std::size_t count, unsigned workers, const Body& body);

 private:
  void start_workers();
  void serve(unsigned worker, std::uint32_t seen);
  void take_indices(unsigned worker) noexcept;

  unsigned size_;
  std::vector<std::thread> workers_;
  const Body* body_ = nullptr;  // set while a loop is shared
  std::size_t count_ = 0;
  unsigned most_workers_ = 0;
  bool stopping_ = false;
  std::atomic<std::size_t> next_index_ = 0;
  std::atomic<std::uint32_t> generation_ = 0;
  std::atomic<std::uint32_t> busy_workers_ = 0;
  std::mutex error_mutex_;
  std::exception_ptr error_;
};

}  // namespace tilecount
