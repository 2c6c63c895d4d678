#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/buffer.hpp"
#include "sweep/spill.hpp"
#include "sweep/words.hpp"

namespace tilecount {

/// Some states, each a key and then its count.
struct Chunk {
  Word* begin = nullptr;
  Word* end = nullptr;

  [[nodiscard]] std::span<const Word> words() const { return {begin, end}; }
};

template <class Visit>
void for_each_entry(std::span<const Chunk> chunks, std::size_t entry_words, const Visit& visit) {
  for (const Chunk& chunk : chunks) {
    for (const Word* entry = chunk.begin; entry != chunk.end; entry += entry_words) visit(entry);
  }
}

/// Hands out chunks of one size, and takes them back. A sweep frees old states as fast as it makes
/// new ones, so it needs room for little more than one layer, and seldom touches a fresh page.
class ChunkPool {
 public:
  ChunkPool(Budget& budget, std::size_t longest_entry, std::size_t usual_words);

  [[nodiscard]] std::size_t chunk_words() const { return chunk_words_; }
  Word* take();
  /// Whether the chunks in use take so much of the memory limit that the rest is needed for work.
  [[nodiscard]] bool is_crowded() const;
  /// Empties `chunks`.
  void give_back(std::vector<Chunk>& chunks);

 private:
  [[nodiscard]] std::size_t next_slab_bytes() const;

  Budget& budget_;
  Booking booking_;
  std::size_t chunk_words_;
  std::mutex mutex_;
  std::vector<Buffer<Word>> slabs_;
  std::vector<Word*> free_;
  std::atomic<std::size_t> chunks_made_ = 0;
  std::atomic<std::size_t> in_use_ = 0;
};

/// The states after some steps. Those that the next step can merge share a bucket.
struct Layer {
  std::size_t key_words = 1;
  std::size_t limbs = 1;
  std::size_t count_bits = 1;  ///< Of the largest count, even if it is listed in parts.
  std::size_t states = 0;
  std::vector<std::vector<Chunk>> buckets;
  /// If it has one, writers move states there while their pool is crowded.
  std::unique_ptr<Spill> spill = {};

  [[nodiscard]] std::size_t entry_words() const { return key_words + limbs; }
  [[nodiscard]] std::size_t words_in(std::size_t bucket) const;
  /// Gives a bucket's entries, some at a time.
  void for_each_run(std::size_t bucket, const OnWords& visit) const;
  /// Copies a bucket into so many new ones of `target`. Equal keys stay together, and each `round`
  /// parts them in another way.
  void split(std::size_t bucket, std::size_t parts, unsigned round, Spill& target) const;

  /// The limbs of the next layer, if counts grow by fewer than so many bits.
  [[nodiscard]] std::size_t limbs_after(std::size_t growth_bits, std::size_t most_limbs) const {
    return std::clamp(words_for(count_bits + growth_bits), limbs, most_limbs);
  }
  /// From the bitwise or of all last limbs. One that is still empty stands for a full one before
  /// it.
  void set_count_bits(Word top_limbs) {
    count_bits = 64 * (limbs - 1) + static_cast<std::size_t>(std::bit_width(top_limbs));
  }
};

/// What one thread has written in a step. Aligned so that no two share a line of the cache.
struct alignas(128) Written {
  Word top_limbs = 0;  ///< The last limbs of all counts, joined by bitwise or.
  std::uint64_t moves = 0;
  std::uint64_t parts = 0;  ///< Of the buckets that were not added up in one go.
};

/// One thread's way to add states to a layer.
class LayerWriter {
 public:
  explicit LayerWriter(ChunkPool& pool) : pool_(pool) {}

  /// Only the layer's sizes and its spill are read.
  void begin(const Layer& layer);

  /// Room for one entry, whose key has this hash under the mask that the next step keeps.
  Word* append(Word hash) {
    Word* room = nullptr;
    append({&room, 1}, [&](std::size_t) { return hash; });
    return room;
  }

  /// The same for several entries, which must all be written before the next call.
  template <class HashOf>
  [[gnu::always_inline]] void append(std::span<Word*> rooms, const HashOf& hash_of) {
    if (may_be_crowded_) [[unlikely]]
      spill_if_crowded();
    Chunk* const open = open_.data();
    const std::size_t buckets = open_.size();
    const std::size_t entry_words = entry_words_;
    for (std::size_t i = 0; i < rooms.size(); ++i) {
      const std::size_t bucket = (hash_of(i) >> 40) * buckets >> 24;
      Chunk& room = open[bucket];
      if (room.begin == room.end) [[unlikely]]
        renew(bucket);
      __builtin_prefetch(room.begin + 8, 1);  // no processor follows so many streams by itself
      rooms[i] = std::exchange(room.begin, room.begin + entry_words);
    }
  }

  /// Takes chunks that this thread has read, and empties the list. Those are in its own cache,
  /// where the pool's may be in another's.
  void reuse(std::vector<Chunk>& chunks);

  /// Of the chunks taken since `begin` or `finish`.
  [[nodiscard]] std::size_t words_held() const { return chunks_held_ * pool_.chunk_words(); }

  /// Moves what was written into the layer.
  void finish(Layer& layer);

 private:
  void renew(std::size_t bucket);
  void spill_if_crowded();

  ChunkPool& pool_;
  std::size_t entry_words_ = 0;
  Spill* spill_ = nullptr;
  bool may_be_crowded_ = false;
  std::size_t chunks_held_ = 0;
  std::size_t words_spilled_ = 0;
  std::vector<Chunk> open_;  // the unwritten rest of each bucket's last chunk
  std::vector<std::vector<Chunk>> written_;
  std::vector<Chunk> spare_;
};

}  // namespace tilecount
