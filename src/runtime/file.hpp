#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "tilecount/error.hpp"

namespace tilecount {

/// A file could not be read or written. A full disk is a limit; any other cause is bad input.
class DiskError : public Error {
 public:
  DiskError(std::string_view action, const std::string& name, int cause);
};

/// An open file. Several threads may read and write different places in it. Throws DiskError.
class File {
 public:
  static File to_read(const std::filesystem::path& path);
  /// Makes it if need be, and keeps what it holds.
  static File to_write(const std::filesystem::path& path);
  /// One with no name, so that it vanishes however the process ends.
  static File scratch_in(const std::filesystem::path& folder);

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  [[nodiscard]] std::uint64_t size() const;
  void resize(std::uint64_t bytes) const;
  void read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
  /// Returns once all is on the disk.
  void sync() const;

  enum class Lock { taken, held_by_another, unsupported };
  /// It lasts until the file is closed.
  [[nodiscard]] Lock try_lock() const;

 private:
  File(int descriptor, std::string name, std::string_view action);

  int descriptor_;
  std::string name_;
};

/// The free bytes on the disk where this folder is, or would be; 0 if that is unknown.
std::uint64_t free_disk_space(const std::filesystem::path& folder);

}  // namespace tilecount
