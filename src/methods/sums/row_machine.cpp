// Miller and Harrison (2013) count by the number of columns that still need each amount. Here a row
// is taken one amount at a time, from 1 upwards, so that a state has few moves and partial rows
// merge. The counts below that amount are then final, and Gale and Ryser's condition on their sum
// drops states that the remaining rows could not meet.

#include "methods/sums/row_machine.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "runtime/fail.hpp"

namespace tilecount::sums {

RowMachine::RowMachine(const Table& table, std::vector<std::size_t> order, Resources& resources)
    : table_(table), order_(std::move(order)), booking_(resources) {
  std::map<std::string, std::uint32_t> groups;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::string pattern;
    for (const std::size_t row : order_) pattern += table.grid[row][column] == '?' ? '?' : '.';
    const auto [group, is_new] = groups.emplace(pattern, leaders_.size());
    if (is_new) leaders_.push_back(column);
    first_group_.push_back(group->second);
  }
  // A group's fields must have room for all the columns that will ever join it.
  Needs now(leaders_.size());
  for (std::size_t column = 0; column < table_.columns.size(); ++column) {
    std::vector<Word>& counts = now[first_group_[column]];
    counts.resize(std::max(counts.size(), static_cast<std::size_t>(table_.columns[column])));
    for (std::int64_t need = 0; need < table_.columns[column]; ++need)
      ++counts[static_cast<std::size_t>(need)];
  }
  Needs most = now;
  const auto alike = like_groups();
  for (std::uint32_t turn = 0; turn < order_.size(); ++turn) {
    resources.poll();
    plan_turn(turn, alike[turn], alike[turn + 1], most);
  }
  lay_out_key(now, most);

  for (const std::size_t row : order_) {
    most_taken_ = std::max(most_taken_, static_cast<std::size_t>(table.rows[row]));
  }
  const std::size_t columns = table.columns.size();
  booking_.set((columns + 1) * (most_taken_ + 1) * (32 + std::min(columns, 20 * most_taken_) / 8));
  if ((columns + 1) * (most_taken_ + 1) + first_row_steps_ * (most_taken_ + 1) >= 1U << 31) {
    past_limit("the sums are too large to count; smaller ones would help");
  }
  binomials_.resize((columns + 1) * (most_taken_ + 1));
  for (std::size_t at = 0; at < binomials_.size(); ++at) {
    const std::size_t above = at - most_taken_ - 1;
    if (at % (most_taken_ + 1) == 0) {
      binomials_[at] = 1;
    } else if (at > most_taken_) {
      binomials_[at] = binomials_[above] + binomials_[above - 1];
    }
  }
}

bool RowMachine::is_open(std::size_t turn, std::size_t group) const {
  return table_.grid[order_[turn]][leaders_[group]] == '?';
}

std::vector<std::vector<std::uint32_t>> RowMachine::like_groups() const {
  // Groups are alike from a turn on if they are open together then, and alike from the next.
  std::vector alike(order_.size() + 1, std::vector<std::uint32_t>(leaders_.size()));
  for (std::size_t turn = order_.size(); turn-- > 0;) {
    std::map<std::pair<bool, std::uint32_t>, std::uint32_t> first_of_kind;
    for (std::uint32_t group = 0; group < leaders_.size(); ++group) {
      const std::pair kind(is_open(turn, group), alike[turn + 1][group]);
      alike[turn][group] = first_of_kind.emplace(kind, group).first->second;
    }
  }
  return alike;
}

void RowMachine::plan_turn(std::uint32_t turn, const std::vector<std::uint32_t>& alike,
                           const std::vector<std::uint32_t>& alike_next, Needs& most) {
  const std::size_t rows_left = order_.size() - turn;
  std::size_t largest_need = 0;
  open_groups_.emplace_back();
  for (std::uint32_t group = 0; group < leaders_.size(); ++group) {
    if (alike[group] != group) continue;
    largest_need = std::max(largest_need, std::min(most[group].size(), rows_left));
    if (is_open(turn, group)) open_groups_.back().push_back(group);
  }
  for (std::uint32_t need = 1; need <= largest_need; ++need) {
    for (std::uint32_t group = 0; group < leaders_.size(); ++group) {
      if (alike[group] != group || need > most[group].size()) continue;
      steps_.push_back({Step::Kind::fill, turn, group, need});
    }
  }
  if (turn == 0) first_row_steps_ = steps_.size();
  steps_.push_back({Step::Kind::end_row, turn});
  for (std::uint32_t group = 0; group < leaders_.size() && rows_left > 1; ++group) {
    const std::uint32_t into = alike_next[group];
    if (alike[group] != group || into == group) continue;
    most[into].resize(std::max(most[into].size(), most[group].size()));
    for (std::size_t k = 0; k < most[group].size(); ++k) most[into][k] += most[group][k];
    steps_.push_back({Step::Kind::merge, turn, group, into});
  }
  std::vector<Word> later;
  for (std::size_t i = turn + 1; i < order_.size(); ++i)
    later.push_back(static_cast<Word>(table_.rows[order_[i]]));
  std::ranges::sort(later, std::greater{});
  later.resize(largest_need);
  std::partial_sum(later.begin(), later.end(), later.begin());
  least_lower_sum_.push_back(std::move(later));
}

void RowMachine::lay_out_key(const Needs& now, const Needs& most) {
  std::size_t bits = 0;
  left_ = Field::append(bits, table_.columns.size());
  lower_sum_ =
      Field::append(bits, static_cast<Word>(std::reduce(table_.rows.begin(), table_.rows.end())));
  for (const std::vector<Word>& group : most) {
    fields_.emplace_back();
    for (const Word count : group) fields_.back().push_back(Field::append(bits, count));
  }
  start_.resize(words_for(bits));
  for (std::size_t group = 0; group < now.size(); ++group) {
    for (std::size_t k = 0; k < now[group].size(); ++k)
      fields_[group][k].set(start_.data(), now[group][k]);
  }
  if (!order_.empty()) left_.set(start_.data(), static_cast<Word>(table_.rows[order_.front()]));
}

std::vector<Word> RowMachine::prepare(std::size_t index) {
  const Step& step = steps_[index];
  std::vector<Word> kept(start_.size(), ~Word{0});
  left_.set(kept.data(), 0);
  lower_sum_.set(kept.data(), 0);
  if (step.kind == Step::Kind::fill) fields_[step.group][step.need - 1].set(kept.data(), 0);
  if (step.kind != Step::Kind::merge) return kept;
  for (const std::uint32_t group : {step.group, step.need}) {
    for (const Field& field : fields_[group]) field.set(kept.data(), 0);
  }
  return kept;
}

Word RowMachine::at_least(const Word* key, std::size_t group, std::size_t need) const {
  return need <= fields_[group].size() ? fields_[group][need - 1].get(key) : 0;
}

// In the first row a step fixes how many columns there are to choose among, and has labels of its
// own.
std::uint32_t RowMachine::label_of(const Step& step, Word among, Word taken) const {
  const std::size_t line =
      step.turn > 0 ? among
                    : table_.columns.size() + 1 + static_cast<std::size_t>(&step - steps_.data());
  return static_cast<std::uint32_t>(line * (most_taken_ + 1) + taken);
}

const Integer* RowMachine::weight(std::uint32_t label) const {
  if (label < binomials_.size()) return &binomials_[label];
  const Step& step = steps_[(label - binomials_.size()) / (most_taken_ + 1)];
  const Word among = at_least(start_.data(), step.group, step.need) -
                     at_least(start_.data(), step.group, step.need + 1);
  return &binomials_[among * (most_taken_ + 1) + label % (most_taken_ + 1)];
}

void RowMachine::fill(const Step& step, const Word* key, Successors& successors) const {
  const Field& field = fields_[step.group][step.need - 1];
  const Word count = field.get(key);
  const Word among = count - at_least(key, step.group, step.need + 1);
  const Word left = left_.get(key);
  // Where no column needs this much, neither will any need more, and the last check has been made.
  if (count == 0 && fields_.size() == 1) {
    if (left == 0) successors.add(key, start_.size(), 0);
    return;
  }
  Word room_later = 0;
  for (const std::uint32_t group : open_groups_[step.turn]) {
    room_later += at_least(key, group, group > step.group ? step.need : step.need + 1);
  }
  Word most = is_open(step.turn, step.group) ? std::min(among, left) : 0;
  const Word lower_sum = lower_sum_.get(key) + count;
  const Step& next = *(&step + 1);
  if (next.kind != Step::Kind::fill || next.need != step.need) {
    const Word least = least_lower_sum_[step.turn][step.need - 1];
    if (lower_sum < least) return;
    most = std::min(most, lower_sum - least);
  }
  // A column that needs a cell in every row to come must get one now.
  const bool is_urgent = step.need == order_.size() - step.turn;
  for (Word taken = std::max(left - std::min(left, room_later), is_urgent ? among : 0);
       taken <= most; ++taken) {
    Word* successor = successors.add(key, start_.size(), label_of(step, among, taken));
    field.set(successor, count - taken);
    left_.set(successor, left - taken);
    lower_sum_.set(successor, lower_sum - taken);
  }
}

void RowMachine::expand(std::size_t index, const Word* key, Successors& successors) const {
  const Step& step = steps_[index];
  if (step.kind == Step::Kind::fill) return fill(step, key, successors);
  if (step.kind == Step::Kind::end_row && left_.get(key) != 0) return;
  Word* successor = successors.add(key, start_.size(), 0);
  if (step.kind == Step::Kind::end_row) {
    const bool is_last = step.turn + 1 == order_.size();
    left_.set(successor, is_last ? 0 : static_cast<Word>(table_.rows[order_[step.turn + 1]]));
    lower_sum_.set(successor, 0);
    return;
  }
  for (std::size_t k = 0; k < fields_[step.group].size(); ++k) {
    const Field& into = fields_[step.need][k];
    into.set(successor, into.get(key) + fields_[step.group][k].get(key));
    fields_[step.group][k].set(successor, 0);
  }
}

// A state's moves in from one step come from at most one state for each number taken; a merge may
// join any number of them.
std::size_t RowMachine::growth_bits(std::size_t index) const {
  if (steps_[index].kind != Step::Kind::fill)
    return steps_[index].kind == Step::Kind::merge ? 48 : 1;
  const std::size_t columns = table_.columns.size();
  const auto taken =
      std::min(static_cast<std::size_t>(table_.rows[order_[steps_[index].turn]]), columns / 2);
  return mpz_sizeinbase(binomials_[columns * (most_taken_ + 1) + taken].get_mpz_t(), 2) +
         static_cast<std::size_t>(std::bit_width(columns + 1));
}

Packet RowMachine::layout() const {
  Packet packet = Machine::layout();
  packet.add_list(order_).add_list(table_.rows).add_list(table_.columns);
  for (const std::string& row : table_.grid) packet.add_text(row);
  for (const std::vector<Field>& group : fields_) {
    for (const Field& field : group) field.add_to(packet);
  }
  return packet;
}

// Each row has at most binomial(columns, its sum) choices, and each part of one extends to a whole.
double RowMachine::most_bits() const {
  double bits = 0;
  for (const std::size_t row : order_) {
    const std::size_t at =
        table_.columns.size() * (most_taken_ + 1) + static_cast<std::size_t>(table_.rows[row]);
    bits += static_cast<double>(mpz_sizeinbase(binomials_[at].get_mpz_t(), 2));
  }
  return bits + static_cast<double>(table_.columns.size());
}

Filling RowMachine::filling_of(const std::vector<std::uint32_t>& labels, Dice& dice) const {
  Table table = table_;
  std::vector<std::uint32_t> group_of = first_group_;
  std::vector<std::size_t> among;
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    const Step& step = steps_[index];
    if (step.kind == Step::Kind::merge) std::ranges::replace(group_of, step.group, step.need);
    const std::size_t taken = labels[index] % (most_taken_ + 1);
    among.clear();
    for (std::size_t column = 0; column < group_of.size() && taken > 0; ++column) {
      if (group_of[column] == step.group && table.columns[column] == step.need)
        among.push_back(column);
    }
    for (std::size_t i = 0; i < taken; ++i) {
      std::swap(among[i], among[i + dice.below(std::uint64_t{among.size() - i})]);
      table.set(order_[step.turn], among[i], '#');
    }
  }
  for (std::string& row : table.grid) std::ranges::replace(row, '?', '.');
  return std::move(table.grid);
}

std::vector<Integer> RowMachine::first_row_ways(const std::vector<Integer>& flows) const {
  std::vector<Integer> ways(table_.columns.size());
  for (const Step& step : std::span(steps_).first(first_row_steps_)) {
    Integer cells;
    for (std::size_t taken = 1; taken <= most_taken_; ++taken) {
      const std::uint32_t label = label_of(step, 0, taken);
      if (label < flows.size()) cells += flows[label] * taken;
    }
    const Word among = at_least(start_.data(), step.group, step.need) -
                       at_least(start_.data(), step.group, step.need + 1);
    for (std::size_t column = 0; column < ways.size(); ++column) {
      if (first_group_[column] == step.group && table_.columns[column] == step.need) {
        ways[column] = cells / among;
      }
    }
  }
  return ways;
}

}  // namespace tilecount::sums
