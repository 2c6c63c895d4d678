// The one driver of sparse sweeps. It keeps a layer of states in buckets, chosen so that two states
// which the next step can merge share one. Threads and ranks then work on different buckets and
// need no locks, and a bucket can wait on disk until its turn.
//
// A bucket that is too large for the memory is split on disk. Each part may then reach the same
// new state, which is listed several times until the step after adds it up.

#include "sweep/sweep.hpp"

#include <algorithm>

namespace tilecount {

Sweep::Sweep(const std::vector<Word>& start, std::size_t length, std::size_t most_limbs,
             Purpose purpose, Context& context, const std::vector<Word>& first_count)
    : context_(context),
      team_(purpose == Purpose::count ? context.team() : context.alone()),
      length_(length),
      most_limbs_(most_limbs),
      builder_(context, team_, start.size() + most_limbs, purpose == Purpose::count),
      layer_(builder_.first_layer(start, first_count)),
      written_(builder_.workers()) {}

void Sweep::go_to(std::size_t position) {
  position_ = position;
  if (position < length_) next_step_ = step_at(position);
}

// The bound on growth is loose, so a step that survives an overflow risks one. It then lists one
// more state for every 32 moves at most, and the step after has longer counts.
std::size_t Sweep::next_limbs() const {
  constexpr std::size_t spare_bits = 5;
  const bool takes_risk = next_step_.survives_overflow && layer_.count_bits + spare_bits <= 64;
  return layer_.limbs_after(takes_risk ? 0 : next_step_.growth_bits, most_limbs_);
}

// Uses up the layer. The parts of the buckets that one round splits are the next round's buckets.
void Sweep::advance_all(Layer& next, double share) {
  constexpr unsigned most_rounds = 6;  // the listings of one state cannot be parted
  constexpr std::size_t most_parts = 64;
  const std::size_t most_words = context_.memory() / 64 / workers() / sizeof(Word);
  const Word* kept = next_step_.kept.data();
  const std::size_t states = states_ / team_.size();
  builder_.open(next, states);
  for (unsigned round = 0;; ++round) {
    std::unique_ptr<Spill> put_off = round < most_rounds ? builder_.new_spill(0) : nullptr;
    const std::size_t buckets = layer_.buckets.size();
    const auto take = [&](std::size_t bucket, unsigned worker, LayerWriter& writer) {
      if (const std::size_t words = layer_.words_in(bucket); put_off && words > most_words) {
        const std::size_t parts = std::min(3 * words / most_words / 2 + 1, most_parts);
        layer_.split(bucket, parts, round, *put_off);
        written_[worker].parts += parts;
      } else {
        advance({builder_.fetch(layer_, bucket, worker), next.limbs, kept, worker, writer,
                 written_[worker]});
      }
      writer.reuse(layer_.buckets[bucket]);
      context_.advance(round == 0 ? share / static_cast<double>(buckets) : 0);
    };
    builder_.fill(next, states, kept, buckets, take);
    if (!put_off || !team_.any(put_off->buckets() > 0)) return;
    layer_.buckets.assign(put_off->buckets(), {});
    layer_.spill = std::move(put_off);
  }
}

std::uint64_t Sweep::step(double share) {
  Layer next{.key_words = layer_.key_words, .limbs = next_limbs(), .buckets = {}};
  begin_step();
  const std::size_t end = next_step_.end;
  if (end < length_) next_step_ = step_at(end);
  advance_all(next, share);
  Written own;
  for (Written& written : written_) {
    own.top_limbs |= std::exchange(written.top_limbs, 0);
    own.moves += std::exchange(written.moves, 0);
    own.parts += std::exchange(written.parts, 0);
  }
  Written all;
  states_ = 0;
  for (const Packet& report : team_.gather({{next.states, own.top_limbs, own.moves, own.parts}})) {
    states_ += report.words[0];
    all.top_limbs |= report.words[1];
    all.moves += report.words[2];
    all.parts += report.words[3];
  }
  next.set_count_bits(all.top_limbs);
  // A state may be listed once for each part, and its whole count is their sum.
  next.count_bits += static_cast<std::size_t>(std::bit_width(all.parts));
  layer_ = std::move(next);
  position_ = end;
  return all.moves;
}

void Sweep::for_each_run(const OnWords& visit) const {
  for (std::size_t bucket = 0; bucket < layer_.buckets.size(); ++bucket)
    layer_.for_each_run(bucket, visit);
}

std::map<Word, Integer> Sweep::totals(
    const std::function<std::optional<Word>(const Word*)>& index_of, std::size_t skipped) {
  std::map<Word, Integer> sums;
  for_each_run([&](std::span<const Word> run) {
    for (; !run.empty(); run = run.subspan(layer_.entry_words())) {
      if (const std::optional<Word> index = index_of(run.data()))
        sums[*index] += from_limbs(run.subspan(layer_.key_words + skipped, layer_.limbs - skipped));
    }
  });
  Packet own;
  for (const auto& [index, sum] : std::exchange(sums, {})) own.add(index).add_integers({&sum, 1});
  for (const Packet& packet : team_.gather(own)) {
    for (PacketReader reader(packet); !reader.is_done();) {
      Integer& sum = sums[reader.word()];
      sum += reader.integers().front();
    }
  }
  return sums;
}

Records Sweep::save(const Resumable& resumable) {
  const PartFile part = context_.checkpoint()->write_part([&](PartWriter& writer) {
    for_each_run([&](std::span<const Word> run) { writer.write(run); });
  });
  return {{resumable.name_for(layout()),
           {{{position_, layer_.limbs, layer_.count_bits, states_}}, {part}}}};
}

void Sweep::resume(const Resumable& resumable) {
  const Checkpoint* checkpoint = context_.checkpoint();
  const Record* record =
      checkpoint == nullptr ? nullptr : checkpoint->find(resumable.name_for(layout()));
  if (record == nullptr) return;
  PacketReader reader(record->values);
  const std::size_t position = reader.word();
  Layer loaded{.key_words = layer_.key_words, .buckets = {}};
  loaded.limbs = reader.word();
  loaded.count_bits = reader.word();
  states_ = reader.word();
  if (position >= length_ || loaded.limbs > most_limbs_) {
    refuse_damaged(checkpoint->folder(), manifest_name,
                   "has a sweep that this one cannot go on with");
  }
  go_to(position);
  read_parts(record->parts, loaded);
  builder_.release(layer_, 0);
  layer_ = std::move(loaded);
}

// Each rank reads every n-th block of the parts, and the states find their ranks as in a step.
void Sweep::read_parts(const std::vector<PartFile>& parts, Layer& loaded) {
  const Words<0> key{loaded.key_words};
  const Words<0> entry{loaded.entry_words()};
  const std::size_t bytes_at_once = (4096 / entry.size() + 1) * entry.size() * sizeof(Word);
  const Word* kept = next_step_.kept.data();
  const std::size_t most_bytes = std::ranges::max(parts, {}, &PartFile::bytes).bytes;
  const std::size_t blocks_in_part = most_bytes / bytes_at_once / team_.size() + 1;
  std::vector<File> files;
  files.reserve(parts.size());
  for (const PartFile& part : parts)
    files.push_back(File::to_read(context_.checkpoint()->folder() / part.name));
  const auto read_block = [&](std::size_t job, unsigned, LayerWriter& writer) {
    const PartFile& part = parts[job / blocks_in_part];
    const std::size_t first = (job % blocks_in_part * team_.size() + team_.rank()) * bytes_at_once;
    if (first >= part.bytes) return;
    std::vector<Word> block(std::min(bytes_at_once, part.bytes - first) / sizeof(Word));
    files[job / blocks_in_part].read_at(first, std::as_writable_bytes(std::span(block)));
    for (std::size_t i = 0; i + entry.size() <= block.size(); i += entry.size()) {
      entry.copy(&block[i], writer.append(key.hash(&block[i], kept)));
    }
  };
  builder_.open(loaded, states_ / team_.size());
  builder_.fill(loaded, states_ / team_.size(), kept, parts.size() * blocks_in_part, read_block);
}

}  // namespace tilecount
