#pragma once

#include <filesystem>
#include <ranges>
#include <string>
#include <vector>

#include "runtime/checksum.hpp"
#include "runtime/file.hpp"
#include "runtime/packet.hpp"

namespace tilecount {

/// The first bytes of a file in a checkpoint's folder. They never change.
struct PartFile {
  std::string name;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

/// Empty if the part is whole; else what is wrong with it.
std::string flaw_of(const std::filesystem::path& folder, const PartFile& part);

/// Throws DiskError, and must not be used after that.
class PartWriter {
 public:
  /// Goes on from the end of `part`, which may be empty.
  PartWriter(const std::filesystem::path& folder, PartFile part);

  template <std::ranges::contiguous_range Items>
  void write(const Items& items) {
    write_bytes(std::as_bytes(std::span(items)));
  }
  void write_packet(const Packet& packet);

  /// Puts all that was written so far on the disk.
  PartFile sync();

 private:
  void write_bytes(std::span<const std::byte> bytes);
  void pass_on(std::span<const std::byte> bytes);

  File file_;
  PartFile part_;
  Checksum checksum_;
  std::vector<std::byte> buffer_;
};

class PartReader {
 public:
  PartReader(const std::filesystem::path& folder, const PartFile& part);

  template <class Item>
  void read(std::span<Item> items) {
    read_bytes(std::as_writable_bytes(items));
  }
  Packet read_packet();
  [[nodiscard]] bool is_done() const { return done_ == part_.bytes; }

 private:
  void require(std::uint64_t items, std::size_t item_size) const;
  void read_bytes(std::span<std::byte> bytes);

  File file_;
  PartFile part_;
  std::uint64_t done_ = 0;
};

}  // namespace tilecount
