#include "arith/allocation.hpp"

#include <cstdlib>

#include "arith/flint.hpp"

namespace tilecount {
namespace {

void (*on_refusal)() = nullptr;

void* granted(void* block, std::size_t bytes) {
  if (block == nullptr && bytes > 0) on_refusal();
  return block;
}

void* allocate(std::size_t bytes) { return granted(std::malloc(bytes), bytes); }

void* allocate_zeros(std::size_t count, std::size_t size) {
  return granted(std::calloc(count, size), count * size);
}

void* reallocate(void* block, std::size_t bytes) {
  return granted(std::realloc(block, bytes), bytes);
}

}  // namespace

void on_refused_allocation(void (*end_process)()) {
  on_refusal = end_process;
  mp_set_memory_functions(
      allocate,
      [](void* block, std::size_t, std::size_t bytes) { return reallocate(block, bytes); },
      nullptr);
  __flint_set_memory_functions(allocate, allocate_zeros, reallocate, std::free);
}

}  // namespace tilecount
