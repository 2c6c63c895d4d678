#include "jobs/saved_terms.hpp"

#include "plan/saved_counts.hpp"

namespace tilecount {
namespace {

Packet packed(const CountsByCopies& term) {
  Packet packet;
  packet.add_integers(term.values).add_text(term.method).add_text(term.checked_by);
  for (const std::string& note : term.notes) packet.add_text(note);
  return packet;
}

CountsByCopies unpacked(const Packet& packet) {
  PacketReader reader(packet);
  CountsByCopies term;
  term.values = reader.integers();
  term.method = reader.text();
  term.checked_by = reader.text();
  while (!reader.is_done()) term.notes.push_back(reader.text());
  return term;
}

}  // namespace

SavedTerms::SavedTerms(Range range, OnTerm on_term, Context& context)
    : on_term_(std::move(on_term)),
      context_(context),
      checkpoint_(context.checkpoint()),
      next_(range.first) {
  context.begin_term(next_);
  if (checkpoint_ == nullptr) return;
  checkpoint_->read_log(range.last - range.first + 1, [&](const Packet& packet) {
    pass_on(unpacked(packet));
    context.poll();
  });
  next_ = range.first + checkpoint_->log_size();
}

void SavedTerms::add(const CountsByCopies& term) {
  if (checkpoint_ != nullptr) {
    checkpoint_->erase_under(count_records);
    checkpoint_->add_to_log(packed(term));
  }
  pass_on(term);
}

void SavedTerms::pass_on(const CountsByCopies& term) {
  on_term_(next_, term);
  context_.begin_term(++next_);
}

}  // namespace tilecount
