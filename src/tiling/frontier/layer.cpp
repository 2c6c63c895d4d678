#include "tiling/frontier/layer.hpp"

#include <algorithm>

namespace tilecount::frontier {

ChunkPool::ChunkPool(Context& context, std::size_t longest_entry)
    : context_(context), chunk_words_(std::max<std::size_t>(504, 4 * longest_entry)) {}

Word* ChunkPool::take() {
  const std::lock_guard lock(mutex_);
  if (free_.empty()) {
    // Slabs start small for small jobs, and never take much of the budget at once.
    const std::size_t largest_slab = std::min<std::size_t>(context_.memory() / 16, 16 << 20);
    const std::size_t most = std::max<std::size_t>(largest_slab / sizeof(Word) / chunk_words_, 1);
    const std::size_t chunks = std::min(chunks_made_ + 4, most);
    const Buffer<Word>& slab = slabs_.emplace_back(context_, chunks * chunk_words_);
    for (std::size_t i = chunks; i-- > 0;) free_.push_back(slab.data() + i * chunk_words_);
    chunks_made_ += chunks;
  }
  Word* chunk = free_.back();
  free_.pop_back();
  return chunk;
}

void ChunkPool::give_back(std::vector<Chunk>& chunks) {
  const std::lock_guard lock(mutex_);
  for (const Chunk& chunk : chunks) free_.push_back(chunk.begin);
  chunks.clear();
}

void LayerWriter::begin(const Layer& layer) {
  entry_words_ = layer.entry_words();
  open_.assign(layer.buckets.size(), {});
  written_.resize(layer.buckets.size());
}

void LayerWriter::renew(std::size_t bucket) {
  Word* chunk = pool_.take();
  open_[bucket] = {chunk, chunk + pool_.chunk_words() / entry_words_ * entry_words_};
  written_[bucket].push_back(open_[bucket]);
}

void LayerWriter::finish(Layer& layer) {
  for (std::size_t bucket = 0; bucket < open_.size(); ++bucket) {
    if (written_[bucket].empty()) continue;
    written_[bucket].back().end = open_[bucket].begin;
    for (const Chunk& chunk : written_[bucket]) {
      layer.states += static_cast<std::size_t>(chunk.end - chunk.begin) / entry_words_;
      layer.buckets[bucket].push_back(chunk);
    }
    written_[bucket].clear();
    open_[bucket] = {};
  }
}

}  // namespace tilecount::frontier
