#include "jobs/saved_terms.hpp"

#include "plan/saved_counts.hpp"

namespace tilecount {
namespace {

Packet packed(const Totals& term) {
  Packet packet;
  packet.add_integers(term.values).add_text(term.method).add_text(term.checked_by);
  for (const std::string& note : term.notes) packet.add_text(note);
  if (term.denominator == 1 && !term.best && term.copies.empty()) return packet;
  // No note is empty, so that marks the rest.
  std::vector numbers{term.denominator};
  if (term.best) numbers.push_back(*term.best);
  packet.add_text("").add_integers(numbers);
  for (const std::vector<std::uint64_t>& copies : term.copies) packet.add_list(copies);
  return packet;
}

Totals unpacked(const Packet& packet) {
  PacketReader reader(packet);
  Totals term;
  term.values = reader.integers();
  term.method = reader.text();
  term.checked_by = reader.text();
  while (!reader.is_done() && !term.notes.emplace_back(reader.text()).empty()) {
  }
  if (reader.is_done()) return term;
  term.notes.pop_back();
  const std::vector<Integer> numbers = reader.integers();
  term.denominator = numbers.at(0);
  if (numbers.size() > 1) term.best = numbers[1];
  while (!reader.is_done()) term.copies.push_back(reader.list());
  return term;
}

}  // namespace

SavedTerms::SavedTerms(Range range, std::uint64_t earlier, OnTerm on_term, Context& context)
    : on_term_(std::move(on_term)),
      context_(context),
      checkpoint_(context.checkpoint()),
      next_(range.first) {
  context.begin_term(next_);
  if (checkpoint_ == nullptr) return;
  checkpoint_->read_log(earlier + range.last - range.first + 1, [&](const Packet& packet) {
    pass_on(unpacked(packet));
    context.poll();
  });
  next_ = range.first + checkpoint_->log_size() - earlier;
}

void SavedTerms::add(const Totals& term) {
  if (checkpoint_ != nullptr) {
    checkpoint_->erase_under(count_records);
    checkpoint_->add_to_log(packed(term));
  }
  pass_on(term);
}

void SavedTerms::pass_on(const Totals& term) {
  on_term_(next_, term);
  context_.begin_term(++next_);
}

}  // namespace tilecount
