#include "io/words.hpp"

namespace tilecount {

std::vector<WordInLine> words_in(std::u32string_view line, std::u32string_view separators) {
  const auto separates = [&](char32_t mark) { return is_blank(mark) || has(separators, mark); };
  std::vector<WordInLine> words;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (separates(line[at])) continue;
    const std::size_t start = at;
    const std::size_t quote = line[start] == U'"' ? line.find(U'"', start + 1) : line.npos;
    if (quote != line.npos) {
      at = quote;
      if (at > start + 1) words.push_back({to_utf8(line.substr(start + 1, at - start - 1)), start});
      continue;
    }
    while (at < line.size() && !separates(line[at])) ++at;
    words.push_back({to_utf8(line.substr(start, at - start)), start});
  }
  return words;
}

}  // namespace tilecount
