#include "runtime/packet.hpp"

#include <algorithm>

#include "runtime/checksum.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::uint64_t minus_sign = std::uint64_t{1} << 63;  // in an integer's length

}  // namespace

Packet& Packet::add_text(std::string_view text) {
  add(text.size());
  const std::size_t first = words.size();
  words.resize(first + (text.size() + 7) / 8);
  std::ranges::copy(text, reinterpret_cast<char*>(words.data() + first));
  return *this;
}

Packet& Packet::add_integers(std::span<const Integer> integers) {
  add(integers.size());
  for (const Integer& integer : integers) {
    const std::span limbs(mpz_limbs_read(integer.get_mpz_t()), mpz_size(integer.get_mpz_t()));
    add(limbs.size() | (integer < 0 ? minus_sign : 0));
    words.insert(words.end(), limbs.begin(), limbs.end());
  }
  return *this;
}

std::string Packet::digest() const { return digest_of(std::as_bytes(std::span(words))); }

std::span<const std::uint64_t> PacketReader::take(std::uint64_t count) {
  if (count > rest_.size()) bad_input("the checkpoint is damaged: one of its records ends early");
  const std::span taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

std::vector<std::uint64_t> PacketReader::list() {
  const std::span items = take(word());
  return {items.begin(), items.end()};
}

std::string PacketReader::text() {
  const std::uint64_t bytes = word();
  return {reinterpret_cast<const char*>(take(bytes / 8 + (bytes % 8 != 0 ? 1 : 0)).data()), bytes};
}

std::vector<Integer> PacketReader::integers() {
  std::vector<Integer> found;
  for (std::uint64_t left = word(); left > 0; --left) {
    const std::uint64_t length = word();
    const std::span limbs = take(length & ~minus_sign);
    mpz_import(found.emplace_back().get_mpz_t(), limbs.size(), -1, sizeof(std::uint64_t), 0, 0,
               limbs.data());
    if ((length & minus_sign) != 0) found.back() = -found.back();
  }
  return found;
}

}  // namespace tilecount
