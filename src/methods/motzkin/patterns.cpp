// In the plane, the lines across a cut nest like brackets, so k of them have Catalan(k / 2)
// patterns, wherever on the cut they lie. An end of a path adds a line with no mate. Once both ends
// are known, their lines are taken to be mates, and the path is finished as a loop is.
// methods/mates does the same with code of its own, so that each can check the other.
//
// The patterns are found by making all changes until no new one turns up. So an end on the rim,
// which no arc can enclose, costs far less than one in the middle, with no rule to say so.

#include "methods/motzkin/patterns.hpp"

namespace tilecount::motzkin {
namespace {

constexpr char anchored = 127;

// The stage is the number of the path's ends that are known, or one of these.
constexpr char may_close = 2;
constexpr char is_finished = 3;

std::size_t lines_in(const std::string& pattern) { return pattern.size() - 1; }

void make_mates(std::string& pattern, char one, char other) {
  if (one != anchored) pattern[static_cast<std::size_t>(one)] = other;
  if (other != anchored) pattern[static_cast<std::size_t>(other)] = one;
}

void move_mates(std::string& pattern, std::size_t from, int distance) {
  for (char& mate : std::span(pattern).first(lines_in(pattern))) {
    if (mate != anchored && static_cast<std::size_t>(mate) >= from)
      mate = static_cast<char>(mate + distance);
  }
}

std::string without(std::string pattern, std::size_t place, int lines) {
  move_mates(pattern.erase(place, static_cast<std::size_t>(lines)), place, -lines);
  return pattern;
}

// The last line closes the way.
std::optional<std::string> closed(const std::string& pattern, std::size_t lines) {
  return lines_in(pattern) == lines ? std::optional(std::string{is_finished}) : std::nullopt;
}

// In this order, a change takes neighbouring ranks to neighbouring ranks, which suits the cache.
std::string as_brackets(const std::string& pattern) {
  std::string word{pattern.back()};
  for (std::size_t i = 0; i < lines_in(pattern); ++i)
    word += pattern[i] == anchored ? '|' : static_cast<std::size_t>(pattern[i]) > i ? '(' : ')';
  return word;
}

}  // namespace

Patterns::Patterns(Lines::Kind kind, std::size_t most_lines, std::size_t fixed_ends_to_come,
                   Monitor& monitor)
    : kind_(kind), fixed_ends_to_come_(fixed_ends_to_come), all_(most_lines + 1) {
  rank_of({kind == Lines::Kind::path ? char{0} : may_close});
  complete(monitor);
}

Patterns::Patterns(const Patterns& before, Sides sides, std::size_t most_lines, Monitor& monitor)
    : kind_(before.kind_),
      fixed_ends_to_come_(before.fixed_ends_to_come_ - 1),
      all_(most_lines + 1) {
  std::array<std::vector<std::size_t>, 2> done;
  explore(before, &Patterns::started, 0, sides, done[0], fixed_end.starts);
  explore(before, &Patterns::stopped, 1, sides, done[1], fixed_end.stops);
  complete(monitor);
}

// Where there may be any number of loops, it does not matter what is joined to what.
std::optional<std::string> Patterns::with_arc(Pattern pattern, std::size_t place) const {
  if (pattern.back() == is_finished) return std::nullopt;
  move_mates(pattern, place, 2);
  pattern.insert(place, 2, anchored);
  if (kind_ != Lines::Kind::cycles)
    make_mates(pattern, static_cast<char>(place), static_cast<char>(place + 1));
  return pattern;
}

std::optional<std::string> Patterns::joined(Pattern pattern, std::size_t place) const {
  if (pattern[place] == static_cast<char>(place + 1))
    return pattern.back() == may_close ? closed(pattern, 2) : std::nullopt;
  make_mates(pattern, pattern[place], pattern[place + 1]);
  return without(std::move(pattern), place, 2);
}

std::optional<std::string> Patterns::started(Pattern pattern, std::size_t place) const {
  const std::optional<Pattern> longer = with_arc(std::move(pattern), place);
  return longer ? stopped(*longer, place) : std::nullopt;
}

std::optional<std::string> Patterns::stopped(Pattern pattern, std::size_t place) const {
  const char known = pattern.back()++;
  if (static_cast<std::size_t>(known) + fixed_ends_to_come_ >= may_close) return std::nullopt;
  if (pattern[place] == anchored) return closed(pattern, 1);
  make_mates(pattern, pattern[place],
             known == 0 ? anchored : static_cast<char>(pattern.find(anchored)));
  return without(std::move(pattern), place, 1);
}

std::uint32_t Patterns::rank_of(const Pattern& pattern) {
  std::vector<Pattern>& alike = all_[lines_in(pattern)];
  const auto [entry, is_new] = ranks_.try_emplace(pattern, alike.size());
  if (is_new) alike.push_back(pattern);
  return entry->second;
}

void Patterns::explore(const Patterns& from, Change change, std::size_t taken, Sides sides,
                       std::vector<std::size_t>& done, Moves& moves) {
  moves.resize(std::max(all_.size(), from.all_.size()) + 1);
  done.resize(moves.size());
  for (std::size_t others = 0; others < moves.size(); ++others) {
    moves[others].resize(others + 1);
    for (std::size_t& rank = done[others]; rank < from.count(others + taken); ++rank) {
      for (std::size_t place = others - std::min(others, sides.right);
           place <= std::min(others, sides.left); ++place) {
        const std::optional<Pattern> image =
            (this->*change)(from.all_[others + taken][rank], place);
        if (image && lines_in(*image) < all_.size())
          moves[others][place].push_back({static_cast<std::uint32_t>(rank), rank_of(*image)});
      }
    }
  }
}

void Patterns::complete(Monitor& monitor) {
  const Sides anywhere{all_.size(), all_.size()};
  std::array<std::vector<std::size_t>, 4> done;
  for (std::size_t known = 0; known < ranks_.size();) {
    monitor.poll();
    known = ranks_.size();
    explore(*this, &Patterns::with_arc, 0, anywhere, done[0], arcs);
    explore(*this, &Patterns::joined, 2, anywhere, done[1], joins);
    explore(*this, &Patterns::started, 0, anywhere, done[2], free_end.starts);
    explore(*this, &Patterns::stopped, 1, anywhere, done[3], free_end.stops);
  }
  sort();
}

void Patterns::sort() {
  std::vector<Permutation> ranks(all_.size());
  for (std::size_t lines = 0; lines < all_.size(); ++lines) {
    std::vector<std::pair<std::string, Pattern>> sorted;
    for (const Pattern& pattern : all_[lines]) sorted.emplace_back(as_brackets(pattern), pattern);
    std::ranges::sort(sorted);
    ranks[lines].resize(sorted.size());
    for (std::uint32_t rank = 0; rank < sorted.size(); ++rank) {
      all_[lines][rank] = sorted[rank].second;
      ranks[lines][std::exchange(ranks_[sorted[rank].second], rank)] = rank;
    }
  }
  const auto renumber = [&](Moves& moves, std::optional<std::size_t> taken, std::size_t given) {
    for (std::size_t others = 0; others < moves.size(); ++others) {
      for (std::vector<Move>& list : moves[others]) {
        for (auto& [source, target] : list) {
          if (taken) source = ranks[others + *taken][source];
          target = ranks[others + given][target];
        }
        std::ranges::sort(list, {}, &Move::source);
      }
    }
  };
  renumber(arcs, 0, 2);
  renumber(joins, 2, 0);
  renumber(free_end.starts, 0, 1);
  renumber(free_end.stops, 1, 0);
  renumber(fixed_end.starts, {}, 1);
  renumber(fixed_end.stops, {}, 0);
}

std::optional<std::uint32_t> Patterns::finished() const {
  const auto found = ranks_.find({kind_ == Lines::Kind::cycles ? may_close : is_finished});
  return found == ranks_.end() ? std::nullopt : std::optional(found->second);
}

double Patterns::bytes() const {
  return static_cast<double>(ranks_.size() * (150 + 2 * sizeof(Move) * all_.size()));
}

}  // namespace tilecount::motzkin
