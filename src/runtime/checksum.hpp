#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace tilecount {

/// XXH3's 64-bit hash of bytes that come bit by bit.
class Checksum {
 public:
  Checksum();
  ~Checksum();
  Checksum(const Checksum&) = delete;
  Checksum& operator=(const Checksum&) = delete;

  Checksum& add(std::span<const std::byte> bytes);
  [[nodiscard]] std::uint64_t value() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// XXH3's 128-bit hash, as 32 hexadecimal digits.
std::string digest_of(std::span<const std::byte> bytes);

}  // namespace tilecount
