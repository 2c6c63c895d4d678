#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tilecount {

/// The longest input, in bytes.
inline constexpr std::size_t most_input_bytes = std::size_t{256} << 20;

/// The bytes of a file, or of standard input for "-".
std::string read_file(const std::string& path);
/// From a file's path to its bytes.
using FileReader = std::function<std::string(const std::string&)>;
/// What messages call that file.
std::string source_name(const std::string& path);

/// UTF-8 text as numbered lines of characters, without its byte-order mark or line ends.
class Text {
 public:
  Text(std::string_view bytes, std::string source);
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;

  [[nodiscard]] const std::vector<std::u32string_view>& lines() const { return lines_; }
  [[nodiscard]] const std::string& source() const { return source_; }

  /// Throws bad input at a line and a column, counted from 0.
  [[noreturn]] void fail(std::size_t line, std::size_t column, std::string_view message) const;

 private:
  std::string source_;
  std::u32string characters_;
  std::vector<std::u32string_view> lines_;
};

std::string_view without_byte_order_mark(std::string_view bytes);

bool is_blank(char32_t character);
bool is_digit(char32_t character);
bool has(std::u32string_view characters, char32_t character);

std::size_t count_characters(std::string_view utf8);
std::string to_utf8(std::u32string_view characters);
/// "'o'", or "'…' (U+2026)" where a character is easy to mistake.
std::string quoted(char32_t character);
/// The text with control characters and broken UTF-8 spelled out, safe to show on a terminal.
std::string printable(std::string_view bytes);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
/// The trimmed fields between separators.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace tilecount
