#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>

namespace tilecount {

/// The memory that a call may use, and how much of it is booked. Any thread may book.
class Budget {
 public:
  explicit Budget(std::uint64_t memory) : memory_(memory) {}

  [[nodiscard]] std::uint64_t memory() const { return memory_; }
  [[nodiscard]] std::uint64_t unreserved() const {
    return memory_ - std::min(memory_, reserved_.load());
  }
  /// Throws past the limit.
  void reserve(std::uint64_t bytes);
  void release(std::uint64_t bytes) noexcept { reserved_ -= bytes; }

 private:
  std::uint64_t memory_;
  std::atomic<std::uint64_t> reserved_ = 0;
};

/// Books memory that ordinary containers hold, for as long as it lives.
class Booking {
 public:
  explicit Booking(Budget& budget) : budget_(budget) {}
  ~Booking() { budget_.release(bytes_); }
  Booking(const Booking&) = delete;
  Booking& operator=(const Booking&) = delete;

  /// Throws past the budget.
  void set(std::uint64_t bytes) {
    budget_.release(std::exchange(bytes_, 0));
    budget_.reserve(bytes);
    bytes_ = bytes;
  }
  void raise_to(std::uint64_t bytes) {
    if (bytes > bytes_) set(bytes);
  }

 private:
  Budget& budget_;
  std::uint64_t bytes_ = 0;
};

}  // namespace tilecount
