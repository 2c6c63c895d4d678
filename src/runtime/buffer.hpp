#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include "runtime/budget.hpp"

namespace tilecount {

/// Returns a block to the system and to the budget.
struct BlockRelease {
  Budget* budget = nullptr;
  std::size_t bytes = 0;
  void operator()(void* block) const noexcept;
};

using Block = std::unique_ptr<void, BlockRelease>;

/// Zeroed memory, aligned for any vector and booked against the budget's budget. Large blocks
/// come in huge pages, and take up no memory until they are written.
Block allocate_block(Budget& budget, std::size_t bytes);

/// A zeroed array of fixed size in such a block.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Budget& budget, std::size_t size)
      : block_(allocate_block(budget, size * sizeof(T))), size_(size) {}

  [[nodiscard]] T* data() const { return static_cast<T*>(block_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  Block block_;
  std::size_t size_ = 0;
};

}  // namespace tilecount
