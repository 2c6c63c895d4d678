#include "io/numbers.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "arith/integers.hpp"
#include "runtime/fail.hpp"
#include "runtime/means.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

constexpr std::uint64_t largest_number = std::uint64_t{1} << 63;

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<Integer> take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  if (digits.empty()) return std::nullopt;
  text.remove_prefix(digits.size());
  return Integer(std::string(digits), 10);
}

// Digits, or a power in one of the forms 1e9 and 10^9.
std::optional<Integer> take_power(std::string_view& text) {
  std::optional<Integer> base = take_digits(text);
  if (!base) return std::nullopt;
  Integer factor = 1;
  if (take(text, "e") || take(text, "E")) {
    take(text, "+");
    factor = *base;
    base = 10;
  } else if (!take(text, "^") && !take(text, "**")) {
    return base;
  }
  const std::optional<Integer> exponent = take_digits(text);
  if (!exponent) return std::nullopt;
  // Past this exponent the power is 0, 1 or far too large, so the cap changes no verdict.
  const Integer cap =
      4 * most_length_digits / std::max<std::size_t>(mpz_sizeinbase(base->get_mpz_t(), 2) - 1, 1) +
      1;
  const unsigned long capped = std::min(*exponent, cap).get_ui();
  Integer power;
  mpz_pow_ui(power.get_mpz_t(), base->get_mpz_t(), capped);
  return factor * power;
}

std::optional<Integer> as_integer(std::string_view text) {
  std::string_view rest = text;
  std::optional<Integer> value = take_power(rest);
  if (!value) return std::nullopt;
  rest = trimmed(rest);
  if (const bool adds = take(rest, "+"); adds || take(rest, "-")) {
    // Only a power takes an offset: "3-5" is a range, not a number.
    const bool is_power = text.find_first_of("eE^*") != std::string_view::npos;
    rest = trimmed(rest);
    const std::optional<Integer> offset = take_digits(rest);
    if (!offset || !is_power) return std::nullopt;
    *value += adds ? *offset : -*offset;
  }
  if (!rest.empty() || *value < 0) return std::nullopt;
  return value;
}

std::string with_plain_signs(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (take(text, "**")) {
      plain += '^';
    } else if (take(text, "X") || take(text, "*") || take(text, "×")) {
      plain += 'x';
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

double with_unit(std::string_view text, const std::map<std::string, double>& units) {
  text = trimmed(text);
  double amount = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  const auto unit = units.find(lower_case(trimmed({end, text.data() + text.size()})));
  const bool valid = error == std::errc() && unit != units.end() && std::isfinite(amount);
  return valid ? amount * unit->second : 0;
}

}  // namespace

std::optional<std::uint64_t> as_number(std::string_view text) {
  constexpr std::size_t longest_text = 200;
  text = trimmed(text);
  std::uint64_t plain = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), plain);
  if (error == std::errc() && end == text.data() + text.size() && plain <= largest_number) {
    return plain;
  }
  if (text.size() > longest_text) return std::nullopt;
  const std::optional<Integer> value = as_integer(text);
  if (!value) return std::nullopt;
  if (*value > to_integer(largest_number)) {
    bad_input(
        "the number {} is too large; the most is 2^63 = {}, but for a strip's length in count "
        "--mod",
        text, largest_number);
  }
  return value->get_ui();
}

std::uint64_t parse_number(std::string_view text, std::string_view what) {
  if (const std::optional<std::uint64_t> number = as_number(text)) return *number;
  bad_input("{}: '{}' is not a whole number from 0 up; write it like 12, 1e18 or 10^9+7", what,
            text);
}

std::uint64_t parse_number(std::string_view text) { return parse_number(text, "number"); }

std::vector<std::uint64_t> as_sides(std::string_view text) {
  const std::string plain = with_plain_signs(text);
  const std::vector<std::string_view> fields = split(plain, 'x');
  if (fields.size() != 2 && fields.size() != 3) return {};
  std::vector<std::uint64_t> sides;
  for (const std::string_view field : fields) {
    const std::optional<std::uint64_t> side = as_number(field);
    if (!side) return {};
    sides.push_back(*side);
  }
  return sides;
}

std::optional<FarSide> with_far_side(std::string_view text) {
  const std::string plain = with_plain_signs(text);
  std::optional<Integer> length;
  std::vector<std::string_view> fields = split(plain, 'x');
  for (std::string_view& field : fields) {
    if (field.size() > 2 * most_length_digits) return std::nullopt;
    const std::optional<Integer> value = as_integer(field);
    if (!value || (length && *value > to_integer(largest_number))) return std::nullopt;
    if (*value <= to_integer(largest_number)) continue;
    length = value;
    field = "N";
  }
  if (!length) return std::nullopt;
  return FarSide{fmt::format("{}", fmt::join(fields, "x")), *length};
}

unsigned parse_threads(std::string_view text) {
  const std::uint64_t threads = parse_number(text, "--threads");
  if (threads == 0 || threads > most_threads)
    bad_input("--threads must be from 1 to {}", most_threads);
  return static_cast<unsigned>(threads);
}

std::uint64_t parse_bytes(std::string_view text) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double size = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    size *= 1024;
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = size;
  }
  const double bytes = with_unit(text, units);
  if (bytes < 1 || bytes > 0x1p63) {
    bad_input("--memory: '{}' is not an amount from 1 byte to 2^63; write it like 500M or 8G",
              text);
  }
  return static_cast<std::uint64_t>(bytes);
}

double parse_seconds(std::string_view text, std::string_view option) {
  const double seconds = with_unit(
      text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}});
  if (seconds <= 0) {
    bad_input("{}: '{}' is not a time above 0; write it like 90s, 5m or 2h", option, text);
  }
  return seconds;
}

std::vector<std::uint64_t> parse_number_list(const Text& text) {
  const auto separates = [](char32_t mark) { return is_blank(mark) || has(U",;/[](){}\"", mark); };
  std::vector<std::uint64_t> numbers;
  for (std::size_t number = 0; number < text.lines().size(); ++number) {
    const std::u32string_view line = text.lines()[number];
    if (line.starts_with(U"```") || line.starts_with(U"# ")) continue;  // a fence or a comment
    char32_t last_mark = U'\0';
    bool skipped_one = false;
    for (std::size_t start = 0; start < line.size();) {
      if (separates(line[start])) {
        skipped_one |= has(U",;/", line[start]) && line[start] == last_mark;
        if (!is_blank(line[start])) last_mark = line[start];
        ++start;
        continue;
      }
      if (skipped_one) text.fail(number, start, "a number is missing before this one; write 0");
      std::size_t end = start;
      while (end < line.size() && !separates(line[end])) ++end;
      const std::string word = to_utf8(line.substr(start, end - start));
      const std::optional<std::uint64_t> value = as_number(word);
      if (!value) {
        text.fail(number, start,
                  fmt::format("'{}' is not a whole number from 0 up; write numbers only, "
                              "separated by spaces or commas",
                              to_utf8(line.substr(start, std::min<std::size_t>(end - start, 40)))));
      }
      numbers.push_back(*value);
      last_mark = U'\0';
      start = end;
    }
  }
  return numbers;
}

}  // namespace tilecount
