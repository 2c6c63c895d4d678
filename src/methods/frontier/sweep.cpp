// Takes the frontier's states through one stage after another. The states lie in buckets, chosen so
// that two which can merge share one. Threads and ranks then work on different buckets and need no
// locks.

#include "methods/frontier/sweep.hpp"

#include <algorithm>

namespace tilecount::frontier {
namespace {

std::size_t most_limbs(const Route& route, Modulus modulus) {
  if (modulus) return 1;
  return words_for(static_cast<std::size_t>(count_bits_bound(*route.cover, route.positions)) + 1);
}

}  // namespace

Sweep::Sweep(const Route& route, Modulus modulus, Purpose purpose, Context& context)
    : route_(route),
      modulus_(modulus),
      context_(context),
      team_(purpose == Purpose::count ? context.team() : context.alone()),
      writer_(route),
      next_stage_(writer_.next()),
      most_limbs_(most_limbs(route, modulus)),
      builder_(context, team_, route.key_words() + most_limbs_, purpose == Purpose::count),
      layer_(builder_.first_layer(std::vector<Word>(route.key_words()))) {
  for (unsigned worker = 0; worker < builder_.workers(); ++worker) workers_.emplace_back(context);
}

std::size_t Sweep::Remembered::bytes() const {
  std::size_t sum = 0;
  for (const MoveTable& table : tables) sum += table.bytes();
  return sum;
}

// Every rank needs nearly all the moves, so a team, whose memory should add up, keeps fewer.
std::size_t Sweep::room_for_stages() const {
  const std::size_t bytes = layer_.states * layer_.entry_words() * sizeof(Word);
  const std::size_t wanted =
      team_.size() == 1 ? (16 << 20) + bytes / 2 : std::max<std::size_t>(1 << 20, bytes / 16);
  return std::min<std::size_t>(wanted, context_.memory() / 8);
}

// A slice repeats the stages of the one before, so older ones only lend their memory.
Sweep::Remembered& Sweep::recall(const PlacedStage& placed) {
  auto found = std::ranges::find(remembered_, placed.stage, &Remembered::stage);
  if (found == remembered_.end()) {
    constexpr std::size_t most_stages = 64;
    const std::size_t allowance = room_for_stages();
    std::size_t bytes = 0;
    for (const Remembered& old : remembered_) bytes += old.bytes();
    const bool adds = remembered_.empty() ||
                      (remembered_.size() < most_stages && bytes < allowance &&
                       remembered_.front().last_begin + placed.cells_in_slice > placed.begin);
    if (adds) remembered_.push_front({{}, Mirrors({}), {}});
    while (remembered_.size() > 1 && bytes - remembered_.front().bytes() > allowance) {
      bytes -= remembered_.front().bytes();
      remembered_.pop_front();
    }
    found = remembered_.begin();
    found->stage = placed.stage;
    found->mirrors = Mirrors(placed.stage);
    for (MoveTable& table : found->tables) table.reset(route_, found->stage);
  }
  found->last_begin = placed.begin;
  remembered_.splice(remembered_.end(), remembered_, found);
  while (found->tables.size() < std::min(workers_.size(), layer_.buckets.size())) {
    found->tables.emplace_back(context_).reset(route_, found->stage);
  }
  return *found;
}

std::uint64_t Sweep::step(double share) {
  Remembered& known = recall(*next_stage_);
  Layer next{.key_words = layer_.key_words, .limbs = next_limbs(), .buckets = {}};
  std::optional<PlacedStage> following = writer_.next();
  const Step step{known.stage,
                  known.mirrors,
                  (following ? following->stage : known.stage).outside.data(),
                  route_.cells() - next_stage_->end,
                  layer_.key_words,
                  layer_.limbs,
                  next.limbs,
                  modulus_.value_or(0)};
  const std::size_t largest_table = std::max(context_.memory() / 8 / workers_.size(),
                                             std::min<std::size_t>(context_.memory() / 4, 4 << 20));
  const std::size_t buckets = layer_.buckets.size();
  builder_.fill(next, states_ / team_.size(), step.next_outside, buckets,
                [&](std::size_t bucket, unsigned worker, LayerWriter& writer) {
                  MoveTable& table = known.tables[worker];
                  workers_[worker].advance(step, builder_.fetch(layer_, bucket, worker), table,
                                           writer);
                  builder_.release(layer_, bucket);
                  if (table.bytes() > largest_table) table.shrink();
                  context_.advance(share / static_cast<double>(buckets));
                });
  Word top_limbs = 0;
  std::uint64_t own_moves = 0;
  for (Worker& worker : workers_) {
    top_limbs |= worker.take_top_limbs();
    own_moves += worker.take_moves_made();
  }
  std::uint64_t moves = states_ = 0;
  for (const Packet& report : team_.gather({{next.states, top_limbs, own_moves}})) {
    states_ += report.words[0];
    top_limbs |= report.words[1];
    moves += report.words[2];
  }
  next.set_count_bits(top_limbs);
  layer_ = std::move(next);
  next_stage_ = std::move(following);
  return moves;
}

void Sweep::for_each_run(const std::function<void(std::span<const Word>)>& visit) {
  for (std::size_t bucket = 0; bucket < layer_.buckets.size(); ++bucket) {
    for (const Chunk& chunk : builder_.fetch(layer_, bucket, 0)) visit(chunk.words());
  }
}

Counts Sweep::finish() {
  const std::uint32_t tallied = route_.quotas.tallied;
  const auto add = [&](Counts& counts, std::size_t copies, const Integer& count) {
    counts.resize(std::max(counts.size(), copies + 1));
    counts[copies] = reduced(counts[copies] + count, modulus_);
  };
  Counts own(1);
  for_each_run([&](std::span<const Word> run) {
    for (; !run.empty(); run = run.subspan(layer_.entry_words())) {
      if (!route_.meets_least(run.data())) continue;
      add(own, tallied == Quotas::none ? 0 : route_.counters[tallied].read(run.data()),
          from_limbs(run.subspan(layer_.key_words, layer_.limbs)));
    }
  });
  Counts all;
  for (const Packet& packet : team_.gather(Packet().add_integers(own))) {
    const Counts counts = PacketReader(packet).integers();
    for (std::size_t copies = 0; copies < counts.size(); ++copies) add(all, copies, counts[copies]);
  }
  return all;
}

Packet Sweep::layout() const {
  Packet packet{{route_.key_words(), route_.counter_bits, modulus_.value_or(0)}};
  for (const Counter& counter : route_.counters) {
    packet.add(counter.quota.piece).add(counter.word).add(counter.shift).add(counter.mask);
  }
  return packet.add_list(route_.order.cells);
}

Record Sweep::save(Checkpoint& checkpoint) {
  const PartFile part = checkpoint.write_part([&](PartWriter& writer) {
    for_each_run([&](std::span<const Word> run) { writer.write(run); });
  });
  return {{{cells_done(), layer_.limbs, layer_.count_bits, states_}}, {part}};
}

// Each rank reads every n-th block of the parts, and the states find their ranks as in a step.
void Sweep::load(const Record& record, const Checkpoint& checkpoint) {
  PacketReader reader(record.values);
  const std::size_t cells = reader.word();
  Layer loaded{.key_words = layer_.key_words, .buckets = {}};
  loaded.limbs = reader.word();
  loaded.count_bits = reader.word();
  states_ = reader.word();
  writer_.skip_to(std::min(cells, route_.cells()));
  next_stage_ = writer_.next();
  if (!next_stage_ || loaded.limbs > most_limbs_) {
    refuse_damaged(checkpoint.folder(), manifest_name,
                   "has a sweep that this one cannot go on with");
  }
  const Words<0> key{loaded.key_words};
  const Words<0> entry{loaded.entry_words()};
  const std::size_t block_bytes = (4096 / entry.size() + 1) * entry.size() * sizeof(Word);
  const Word* mask = next_stage_->stage.outside.data();
  const std::size_t most_bytes = std::ranges::max(record.parts, {}, &PartFile::bytes).bytes;
  const std::size_t blocks_in_part = most_bytes / block_bytes / team_.size() + 1;
  std::vector<File> files;
  files.reserve(record.parts.size());
  for (const PartFile& part : record.parts)
    files.push_back(File::to_read(checkpoint.folder() / part.name));
  const auto read_block = [&](std::size_t job, unsigned, LayerWriter& writer) {
    const PartFile& part = record.parts[job / blocks_in_part];
    const std::size_t first = (job % blocks_in_part * team_.size() + team_.rank()) * block_bytes;
    if (first >= part.bytes) return;
    std::vector<Word> block(std::min(block_bytes, part.bytes - first) / sizeof(Word));
    files[job / blocks_in_part].read_at(first, std::as_writable_bytes(std::span(block)));
    for (std::size_t i = 0; i + entry.size() <= block.size(); i += entry.size()) {
      entry.copy(&block[i], writer.append(key.hash(&block[i], mask)));
    }
  };
  builder_.fill(loaded, states_ / team_.size(), mask, record.parts.size() * blocks_in_part,
                read_block);
  builder_.release(layer_, 0);
  layer_ = std::move(loaded);
}

}  // namespace tilecount::frontier
