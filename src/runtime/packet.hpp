#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilecount/integer.hpp"

namespace tilecount {

/// Values as 64-bit words, for another rank or a later run. docs/checkpoints.md has the encoding.
struct Packet {
  std::vector<std::uint64_t> words = {};

  Packet& add(std::uint64_t word) {
    words.push_back(word);
    return *this;
  }
  Packet& add_signed(std::int64_t number) { return add(static_cast<std::uint64_t>(number)); }
  template <class List>
  Packet& add_list(const List& list) {
    add(list.size());
    words.insert(words.end(), list.begin(), list.end());
    return *this;
  }
  template <class Number>
  Packet& add_optional(const std::optional<Number>& number) {
    return add(number ? 1 : 0).add(number ? static_cast<std::uint64_t>(*number) : 0);
  }
  Packet& add_text(std::string_view text);
  Packet& add_integers(std::span<const Integer> integers);

  /// A 128-bit hash of the words, in hexadecimal.
  [[nodiscard]] std::string digest() const;

  friend bool operator==(const Packet&, const Packet&) = default;
};

/// Takes values in the order in which they were added, and throws past the end.
class PacketReader {
 public:
  /// The words must outlive the reader.
  explicit PacketReader(std::span<const std::uint64_t> words) : rest_(words) {}
  explicit PacketReader(const Packet& packet) : rest_(packet.words) {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }
  std::uint64_t word() { return take(1).front(); }
  std::int64_t signed_word() { return static_cast<std::int64_t>(word()); }
  std::vector<std::uint64_t> list();
  std::string text();
  std::vector<Integer> integers();

 private:
  std::span<const std::uint64_t> take(std::uint64_t count);

  std::span<const std::uint64_t> rest_;
};

}  // namespace tilecount
