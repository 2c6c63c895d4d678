#pragma once

#include <string>
#include <vector>

#include "io/text.hpp"

namespace tilecount {

struct WordInLine {
  std::string text;
  std::size_t column = 0;
};

/// What lies between blanks and these separators, without any double quotes around it. Blanks
/// within such quotes belong to the word.
std::vector<WordInLine> words_in(std::u32string_view line, std::u32string_view separators);

}  // namespace tilecount
