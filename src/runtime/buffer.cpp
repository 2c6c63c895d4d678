#include "runtime/buffer.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <new>

#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::align_val_t vector_alignment{64};

bool is_mapped(std::size_t bytes) { return bytes >= huge_page / 4; }

std::size_t whole_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

// The kernel gives huge pages only to aligned ranges, so map one more and trim both ends.
void* map_huge_pages(std::size_t bytes) {
  void* mapped =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
  char* start = static_cast<char*>(mapped) + skipped;
  if (skipped > 0) munmap(mapped, skipped);
  munmap(start + bytes, huge_page - skipped);
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return start;
}

}  // namespace

void BlockRelease::operator()(void* block) const noexcept {
  if (is_mapped(bytes)) {
    munmap(block, whole_pages(bytes));
  } else {
    ::operator delete(block, vector_alignment);
  }
  context->release(bytes);
}

Block allocate_block(Context& context, std::size_t bytes) {
  context.reserve(bytes);
  void* block = is_mapped(bytes) ? map_huge_pages(whole_pages(bytes))
                                 : ::operator new(bytes, vector_alignment, std::nothrow);
  if (block == nullptr) {
    context.release(bytes);
    past_limit("the system refused {} of memory; a smaller board or a larger machine would help",
               format_bytes(static_cast<double>(bytes)));
  }
  if (!is_mapped(bytes)) std::memset(block, 0, bytes);
  return {block, {&context, bytes}};
}

}  // namespace tilecount
