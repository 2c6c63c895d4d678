#include "sweep/spill.hpp"

namespace tilecount {

void Spill::add(std::span<const Piece> pieces, std::span<const Word> words) {
  std::unique_lock lock(mutex_);
  const File& file = file_ ? *file_ : file_.emplace(File::scratch_in(folder_));
  const std::size_t first = size_;
  for (const Piece& piece : pieces) {
    std::vector<Place>& places = pieces_[piece.bucket];
    if (places.empty() || places.back().first + places.back().words != size_) {
      places.push_back({size_, 0});
    }
    places.back().words += piece.words;
    size_ += piece.words;
  }
  lock.unlock();
  file.write_at(first * sizeof(Word), std::as_bytes(words));
}

std::size_t Spill::words_in(std::size_t bucket) const {
  std::size_t sum = 0;
  for (const Place& place : pieces_[bucket]) sum += place.words;
  return sum;
}

void Spill::read(std::size_t bucket, Word* words) const {
  if (!file_) return;
  for (const Place& place : pieces_[bucket]) {
    file_->read_at(place.first * sizeof(Word),
                   std::as_writable_bytes(std::span(words, place.words)));
    words += place.words;
  }
}

}  // namespace tilecount
