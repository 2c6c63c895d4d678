#include "runtime/buffer.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t vector_alignment = 64;

bool is_mapped(std::size_t bytes) { return bytes >= huge_page / 4; }

std::size_t whole_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

// The kernel gives huge pages only to aligned ranges, so map one more and trim both ends. A last
// huge page that is partly used is resident as a whole, which a tight limit has no room for.
void* map_huge_pages(std::size_t bytes, bool may_round_up) {
  const std::size_t length = whole_pages(bytes);
  void* mapped =
      mmap(nullptr, length + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
  char* start = static_cast<char*>(mapped) + skipped;
  if (skipped > 0) munmap(mapped, skipped);
  munmap(start + length, huge_page - skipped);
  const std::size_t huge = may_round_up ? length : bytes / huge_page * huge_page;
  madvise(start, huge, MADV_HUGEPAGE);
  if (huge < length) madvise(start + huge, length - huge, MADV_NOHUGEPAGE);
  return start;
}

// glibc seldom reuses a block that it has aligned itself, so a table for each prime would pile up.
// The byte before the block tells how far it was moved.
void* allocate_aligned(std::size_t bytes) {
  auto* start = static_cast<unsigned char*>(std::calloc(bytes + vector_alignment, 1));
  if (start == nullptr) return nullptr;
  const std::size_t moved =
      vector_alignment - reinterpret_cast<std::uintptr_t>(start) % vector_alignment;
  start[moved - 1] = static_cast<unsigned char>(moved);
  return start + moved;
}

}  // namespace

void BlockRelease::operator()(void* block) const noexcept {
  if (is_mapped(bytes)) {
    munmap(block, whole_pages(bytes));
  } else {
    auto* start = static_cast<unsigned char*>(block);
    std::free(start - start[-1]);
  }
  budget->release(bytes);
}

Block allocate_block(Budget& budget, std::size_t bytes) {
  constexpr std::uint64_t ample = std::uint64_t{2} << 30;
  budget.reserve(bytes);
  void* block =
      is_mapped(bytes) ? map_huge_pages(bytes, budget.memory() >= ample) : allocate_aligned(bytes);
  if (block == nullptr) {
    budget.release(bytes);
    past_limit("the system refused {} of memory; a smaller board or a larger machine would help",
               format_bytes(static_cast<double>(bytes)));
  }
  return {block, {&budget, bytes}};
}

}  // namespace tilecount
