#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "runtime/file.hpp"
#include "sweep/words.hpp"

namespace tilecount {

/// The states of a layer for which memory has no room, bucket by bucket in a scratch file.
class Spill {
 public:
  Spill(std::filesystem::path folder, std::size_t buckets)
      : folder_(std::move(folder)), pieces_(buckets) {}

  /// Some words of one bucket.
  struct Piece {
    std::size_t bucket;
    std::size_t words;
  };

  /// `words` holds the pieces one after the other. Any thread may call it.
  void add(std::span<const Piece> pieces, std::span<const Word> words);

  [[nodiscard]] std::size_t words() const { return size_; }
  [[nodiscard]] std::size_t words_in(std::size_t bucket) const;
  /// Once all is added, any thread may call it.
  void read(std::size_t bucket, Word* words) const;

 private:
  struct Place {
    std::uint64_t first;
    std::size_t words;
  };

  std::filesystem::path folder_;
  std::mutex mutex_;
  std::optional<File> file_;
  std::size_t size_ = 0;
  std::vector<std::vector<Place>> pieces_;
};

}  // namespace tilecount
