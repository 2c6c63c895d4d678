#include "checkpoint/part.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::size_t block_bytes = 1 << 18;

void add_to_checksum(const File& file, std::uint64_t bytes, Checksum& checksum) {
  std::vector<std::byte> block;
  for (std::uint64_t done = 0; done < bytes; done += block.size()) {
    block.resize(std::min<std::uint64_t>(block_bytes, bytes - done));
    file.read_at(done, block);
    checksum.add(block);
  }
}

}  // namespace

std::string flaw_of(const std::filesystem::path& folder, const PartFile& part) {
  std::error_code error;
  if (!std::filesystem::exists(folder / part.name, error) && !error) return "is missing";
  const File file = File::to_read(folder / part.name);
  if (file.size() < part.bytes) return "is cut short";
  Checksum checksum;
  add_to_checksum(file, part.bytes, checksum);
  return checksum.value() == part.checksum ? "" : "fails its checksum";
}

PartWriter::PartWriter(const std::filesystem::path& folder, PartFile part)
    : file_(File::to_write(folder / part.name)), part_(std::move(part)) {
  file_.resize(part_.bytes);
  add_to_checksum(file_, part_.bytes, checksum_);
}

void PartWriter::pass_on(std::span<const std::byte> bytes) {
  file_.write_at(part_.bytes, bytes);
  checksum_.add(bytes);
  part_.bytes += bytes.size();
}

void PartWriter::write_bytes(std::span<const std::byte> bytes) {
  if (buffer_.size() + bytes.size() > block_bytes) {
    pass_on(buffer_);
    buffer_.clear();
  }
  // By blocks, so that the checksum finds each still in the cache.
  for (; bytes.size() >= block_bytes; bytes = bytes.subspan(block_bytes)) {
    pass_on(bytes.first(block_bytes));
  }
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
}

void PartWriter::write_packet(const Packet& packet) {
  const std::uint64_t words = packet.words.size();
  write(std::span(&words, 1));
  write(packet.words);
}

PartFile PartWriter::sync() {
  pass_on(buffer_);
  buffer_.clear();
  file_.sync();
  part_.checksum = checksum_.value();
  return part_;
}

PartReader::PartReader(const std::filesystem::path& folder, const PartFile& part)
    : file_(File::to_read(folder / part.name)), part_(part) {}

void PartReader::require(std::uint64_t items, std::size_t item_size) const {
  if (items <= (part_.bytes - done_) / item_size) return;
  bad_input("the checkpoint is damaged: {} ends early", part_.name);
}

void PartReader::read_bytes(std::span<std::byte> bytes) {
  require(bytes.size(), 1);
  file_.read_at(done_, bytes);
  done_ += bytes.size();
}

Packet PartReader::read_packet() {
  std::uint64_t words = 0;
  read(std::span(&words, 1));
  require(words, sizeof(words));
  Packet packet{std::vector<std::uint64_t>(words)};
  read(std::span(packet.words));
  return packet;
}

}  // namespace tilecount
