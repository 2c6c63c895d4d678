#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <locale>
#include <memory>
#include <system_error>

#include "io/foreign_file.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

using Utf8 = std::codecvt<char32_t, char8_t, std::mbstate_t>;

const Utf8& utf8() { return std::use_facet<Utf8>(std::locale::classic()); }

// UTF-8 may not encode these, but libstdc++ lets them through.
bool is_surrogate(char32_t character) { return character >= 0xD800 && character <= 0xDFFF; }

// Decodes as much as is valid, and leaves the rest in `bytes`.
std::u32string decode(std::string_view& bytes) {
  std::u32string characters(bytes.size(), U'\0');
  std::mbstate_t state{};
  const auto* begin = reinterpret_cast<const char8_t*>(bytes.data());
  const char8_t* read = begin;
  char32_t* written = characters.data();
  utf8().in(state, begin, begin + bytes.size(), read, characters.data(),
            characters.data() + characters.size(), written);
  characters.resize(static_cast<std::size_t>(written - characters.data()));
  const auto surrogate = std::ranges::find_if(characters, is_surrogate);
  const bool is_cut = surrogate != characters.end();
  characters.erase(surrogate, characters.end());
  bytes.remove_prefix(is_cut ? to_utf8(characters).size() : static_cast<std::size_t>(read - begin));
  return characters;
}

bool is_control(char32_t character) {
  return character < U' ' || (character >= 0x7F && character < 0xA0) ||
         (character >= 0x202A && character <= 0x202E) ||  // these reorder the text around them
         (character >= 0x2066 && character <= 0x2069) || character == 0xFFFE ||
         character == 0xFFFF;  // XML forbids these
}

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

}  // namespace

std::string source_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, FileCloser> opened(path == "-" ? nullptr
                                                                  : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  std::string bytes;
  std::array<char, 1 << 16> chunk{};
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
    if (bytes.size() > most_input_bytes) {
      past_limit("{} is past the limit of {} MB", source_name(path), most_input_bytes >> 20);
    }
  }
  if (file == nullptr || std::ferror(file) != 0) {
    bad_input("cannot read {}: {}", source_name(path), std::generic_category().message(errno));
  }
  return bytes;
}

Text::Text(std::string_view bytes, std::string source) : source_(std::move(source)) {
  refuse_foreign_file(bytes, source_);
  std::string_view undecoded = bytes.substr(0, bytes.find('\0'));
  const bool has_null = undecoded.size() < bytes.size();
  characters_ = decode(undecoded);
  std::u32string_view rest = characters_;
  if (rest.starts_with(U'\uFEFF')) rest.remove_prefix(1);
  std::size_t start = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (rest[at] != U'\n' && rest[at] != U'\r') continue;
    lines_.push_back(rest.substr(start, at - start));
    // Writing CRLF through a Windows text stream doubles the CR.
    if (rest.substr(at).starts_with(U"\r\r\n")) ++at;
    if (rest.substr(at).starts_with(U"\r\n")) ++at;
    start = at + 1;
  }
  lines_.push_back(rest.substr(start));
  if (has_null || !undecoded.empty()) {
    fail(lines_.size() - 1, lines_.back().size(), "this is not UTF-8 text; save the file as UTF-8");
  }
}

void Text::fail(std::size_t line, std::size_t column, std::string_view message) const {
  bad_input("{}: line {}, column {}: {}", source_, line + 1, column + 1, message);
}

std::string_view without_byte_order_mark(std::string_view bytes) {
  return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

bool is_blank(char32_t character) {
  return character == U' ' || character == U'\t' || character == U'\u00A0' ||
         character == U'\u202F' || character == U'\u3000';
}

bool is_digit(char32_t character) { return character >= U'0' && character <= U'9'; }

bool has(std::u32string_view characters, char32_t character) {
  return characters.find(character) != std::u32string_view::npos;
}

std::size_t count_characters(std::string_view utf8) {
  return static_cast<std::size_t>(
      std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string to_utf8(std::u32string_view characters) {
  std::u8string bytes(4 * characters.size(), u8'\0');
  std::mbstate_t state{};
  const char32_t* read = nullptr;
  char8_t* written = bytes.data();
  utf8().out(state, characters.data(), characters.data() + characters.size(), read, bytes.data(),
             bytes.data() + bytes.size(), written);
  return {bytes.data(), written};
}

std::string quoted(char32_t character) {
  std::string shown = fmt::format("'{}'", printable(to_utf8({&character, 1})));
  if (character < 0x7F) return shown;
  return fmt::format("{} (U+{:04X})", shown, static_cast<std::uint32_t>(character));
}

std::string printable(std::string_view bytes) {
  std::string shown;
  while (!bytes.empty()) {
    for (const char32_t character : decode(bytes)) {
      shown += is_control(character)
                   ? fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character))
                   : to_utf8({&character, 1});
    }
    if (bytes.empty()) break;
    shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    bytes.remove_prefix(1);
  }
  return shown;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = std::tolower(letter, std::locale::classic());
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  while (true) {
    const std::size_t end = text.find(separator);
    fields.push_back(trimmed(text.substr(0, end)));
    if (end == std::string_view::npos) return fields;
    text.remove_prefix(end + 1);
  }
}

}  // namespace tilecount
