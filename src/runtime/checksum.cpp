#include "runtime/checksum.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1  // GCC cannot obey them under -Og
#include <xxhash.h>

namespace tilecount {

struct Checksum::State {
  XXH3_state_t hash;
};

Checksum::Checksum() : state_(std::make_unique<State>()) { XXH3_64bits_reset(&state_->hash); }

Checksum::~Checksum() = default;

Checksum& Checksum::add(std::span<const std::byte> bytes) {
  if (!bytes.empty()) XXH3_64bits_update(&state_->hash, bytes.data(), bytes.size());
  return *this;
}

std::uint64_t Checksum::value() const { return XXH3_64bits_digest(&state_->hash); }

std::string digest_of(std::span<const std::byte> bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace tilecount
