#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "runtime/buffer.hpp"
#include "sweep/words.hpp"

namespace tilecount {

/// Some states, each a key and then its count.
struct Chunk {
  Word* begin = nullptr;
  Word* end = nullptr;
};

/// Hands out chunks of one size, and takes them back. A sweep frees old states as fast as it makes
/// new ones, so it needs room for little more than one layer, and seldom touches a fresh page.
class ChunkPool {
 public:
  ChunkPool(Context& context, std::size_t longest_entry);

  [[nodiscard]] std::size_t chunk_words() const { return chunk_words_; }
  Word* take();
  /// Empties `chunks`.
  void give_back(std::vector<Chunk>& chunks);

 private:
  Context& context_;
  std::size_t chunk_words_;
  std::mutex mutex_;
  std::vector<Buffer<Word>> slabs_;
  std::vector<Word*> free_;
  std::size_t chunks_made_ = 0;
};

/// The states after some cells. Those that the next stage can merge share a bucket.
struct Layer {
  std::size_t key_words = 1;
  std::size_t limbs = 1;
  std::size_t count_bits = 1;  ///< Of the largest count.
  std::size_t states = 0;
  std::vector<std::vector<Chunk>> buckets;  ///< A power of two of them.

  [[nodiscard]] std::size_t entry_words() const { return key_words + limbs; }

  /// An empty layer for the next step, in which counts grow by fewer than so many bits.
  [[nodiscard]] Layer successor(std::size_t growth_bits, std::size_t most_limbs) const;
  /// From the bitwise or of all last limbs. One that is still empty stands for a full one before
  /// it.
  void set_count_bits(Word top_limbs) {
    count_bits = 64 * (limbs - 1) + static_cast<std::size_t>(std::bit_width(top_limbs));
  }

  /// Calls `visit` with each entry of a bucket.
  template <class Visit>
  void for_each_in(std::size_t bucket, const Visit& visit) const {
    for (const Chunk& chunk : buckets[bucket]) {
      for (Word* entry = chunk.begin; entry != chunk.end; entry += entry_words()) visit(entry);
    }
  }
};

/// One thread's way to add states to a layer.
class LayerWriter {
 public:
  explicit LayerWriter(ChunkPool& pool) : pool_(pool) {}

  /// Only the layer's sizes are read.
  void begin(const Layer& layer);

  /// Room for one entry, whose key has this hash under the next stage's `outside`.
  Word* append(Word hash) {
    const std::size_t bucket = bucket_of(hash, open_.size());
    Chunk& room = open_[bucket];
    if (room.begin == room.end) renew(bucket);
    return std::exchange(room.begin, room.begin + entry_words_);
  }

  /// Moves what was written into the layer.
  void finish(Layer& layer);

  static std::size_t bucket_of(Word hash, std::size_t buckets) {
    return (hash >> 40) * buckets >> 24;
  }

 private:
  void renew(std::size_t bucket);

  ChunkPool& pool_;
  std::size_t entry_words_ = 0;
  std::vector<Chunk> open_;  // the unwritten rest of each bucket's last chunk
  std::vector<std::vector<Chunk>> written_;
};

/// One state, with the count 1.
Layer first_layer(const std::vector<Word>& key, LayerWriter& writer);

}  // namespace tilecount
