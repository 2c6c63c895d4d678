#include "sweep/layer.hpp"

#include <algorithm>

namespace tilecount {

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

Layer Layer::successor(std::size_t growth_bits, std::size_t most_limbs) const {
  Layer next{.key_words = key_words, .buckets = {}};
  next.limbs = std::clamp(words_for(count_bits + growth_bits), limbs, most_limbs);
  // A bucket should fit the first cache, and one open line of each the second.
  constexpr std::size_t bucket_words = 4096;
  constexpr std::size_t most_buckets = 4096;
  const std::size_t words = states * next.entry_words();
  next.buckets.resize(std::min(std::bit_ceil(words / bucket_words + 1), most_buckets));
  return next;
}

Layer first_layer(const std::vector<Word>& key, LayerWriter& writer) {
  Layer layer{.key_words = key.size(), .buckets = std::vector<std::vector<Chunk>>(1)};
  writer.begin(layer);
  *std::ranges::copy(key, writer.append(0)).out = 1;
  writer.finish(layer);
  return layer;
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

}  // namespace tilecount
