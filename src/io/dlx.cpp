// The format of Knuth's programs DLX1 and DLX2, without their limits on the length of names.

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "io/words.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

class DlxReader {
 public:
  explicit DlxReader(const Text& text) : text_(text) {}

  ExactCover read() {
    for (line_ = 0; line_ < text_.lines().size(); ++line_) {
      const std::vector<WordInLine> words = words_in(text_.lines()[line_], U"");
      if (words.empty() || words[0].text.starts_with('|')) continue;
      numbers_.empty() ? read_items(words) : read_option(words);
    }
    if (numbers_.empty()) bad_input("{} has no line of items", text_.source());
    return std::move(problem_);
  }

 private:
  [[noreturn]] void fail(const WordInLine& word, std::string_view fault) const {
    text_.fail(line_, word.column, fmt::format("'{}' {}", word.text, fault));
  }

  void read_items(const std::vector<WordInLine>& words) {
    if (words[0].text == "#") fail(words[0], "starts no comment here; write | in its place");
    std::vector<std::string>* items = &problem_.primary;
    for (const WordInLine& word : words) {
      if (word.text == "|") {
        if (items == &problem_.secondary) fail(word, "may stand only once among the items");
        items = &problem_.secondary;
        continue;
      }
      if (word.text.find_first_of(":|") != std::string::npos) {
        fail(
            word,
            "is no item, as it has : or |; put blanks around a lone |, and give no multiplicities");
      }
      if (!numbers_.try_emplace(word.text, numbers_.size()).second) fail(word, "is listed twice");
      items->push_back(word.text);
    }
    last_line_.resize(numbers_.size());
  }

  void read_option(const std::vector<WordInLine>& words) {
    ExactCover::Option& option = problem_.options.emplace_back();
    for (const WordInLine& word : words) {
      const std::size_t colon = word.text.find(':');
      const auto known = numbers_.find(word.text.substr(0, colon));
      if (known == numbers_.end())
        fail(word, "is not in the line of items; a comment is a line that starts with |");
      ExactCover::Use use{known->second};
      if (std::exchange(last_line_[use.item], line_) == line_)
        fail(word, "is in this option twice");
      if (colon != std::string::npos) {
        if (use.item < problem_.primary.size())
          fail(word, "colours a primary item; list the item after a lone |");
        if (colon + 1 == word.text.size()) fail(word, "lacks a colour after its colon");
        use.colour =
            colours_.try_emplace(word.text.substr(colon + 1), colours_.size() + 1).first->second;
      }
      option.name += (option.uses.empty() ? "" : " ") + word.text;
      option.uses.push_back(use);
    }
  }

  const Text& text_;
  std::size_t line_ = 0;
  ExactCover problem_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::unordered_map<std::string, std::uint32_t> colours_;
  std::vector<std::size_t> last_line_;  // on which each item was used
};

}  // namespace

ExactCover parse_dlx(std::string_view text, const std::string& source) {
  return DlxReader(Text(text, source)).read();
}

}  // namespace tilecount
