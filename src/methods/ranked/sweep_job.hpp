#pragma once

#include "arith/bits.hpp"
#include "checkpoint/residues.hpp"
#include "methods/ranked/course.hpp"
#include "methods/ranked/kernel.hpp"
#include "runtime/buffer.hpp"

namespace tilecount::ranked {

/// The memory of one sweep at a time.
template <class Entry>
struct Tables {
  static constexpr std::size_t lanes = line_bytes / sizeof(Entry);

  Tables(const Course& course, unsigned workers, Budget& budget)
      : both{Buffer<Entry>(budget, course.table_lines[0] * lanes),
             Buffer<Entry>(budget, course.table_lines[1] * lanes)} {
    while (scratch.size() < workers)
      scratch.emplace_back(budget, course.scratch_bytes / sizeof(Entry) + lanes);
  }

  std::array<Buffer<Entry>, 2> both;
  std::vector<Buffer<Entry>> scratch;  ///< For each worker.
};

/// One sweep for one modulus, a pass at a time. All its arguments must outlive it.
template <class Entry>
class SweepJob final : public ResidueJob {
 public:
  SweepJob(const Course& course, Tables<Entry>& tables, const Arithmetic& arithmetic,
           std::uint64_t modulus, double share, Context& context)
      : course_(course),
        tables_(tables),
        arithmetic_(arithmetic),
        modulus_(modulus),
        share_(share / course.seconds),
        context_(context),
        kernel_(kernel_for<Entry>(context.simd(), arithmetic.kind == Arithmetic::Kind::scores)),
        numbers_(arithmetic.numbers<Entry>({&modulus, 1}, kernel_.lanes)) {
    std::fill_n(table(0), lanes, 0);
    table(0)[0] = numbers_[kernel_.lanes];
  }

  bool step() override {
    run(*course_.passes[done_]);
    if (++done_ < course_.passes.size()) return true;
    if (course_.meeting) {
      count_ = course_.meeting->sum(table(done_), arithmetic_, modulus_, workers(), context_);
    } else if (course_.passes.back()->lines > 0) {
      count_ = table(done_)[0];
    }
    return false;
  }

  [[nodiscard]] std::vector<std::uint64_t> residues() const override { return {count_}; }

  [[nodiscard]] Packet layout() const override {
    std::uint64_t hash = 0;
    for (const Pass* pass : course_.passes) hash = stirred(hash, {pass->signature});
    return {{sizeof(Entry), course_.passes.size(), hash}};
  }
  void save(PartWriter& part) override {
    part.write_packet({{done_}});
    part.write(entries());
  }
  void load(PartReader& part) override {
    done_ = part.read_packet().words.at(0);
    part.read(entries());
    for (std::size_t i = 0; i < done_; ++i) context_.skip(share_ * course_.passes[i]->seconds);
  }

 private:
  static constexpr std::size_t lanes = Tables<Entry>::lanes;

  [[nodiscard]] unsigned workers() const { return static_cast<unsigned>(tables_.scratch.size()); }
  [[nodiscard]] Entry* table(std::size_t passes) const { return tables_.both[passes % 2].data(); }
  [[nodiscard]] std::span<Entry> entries() const {
    return {table(done_), (done_ == 0 ? 1 : course_.passes.at(done_ - 1)->lines) * lanes};
  }

  void run(const Pass& pass) {
    constexpr double seconds_in_a_chunk = 5e-5;
    constexpr std::uint64_t most_cached_lines = (4 << 20) / line_bytes;
    std::vector<std::pair<const Program*, Strip<Entry>>> strips;
    const Entry* rows = table(done_);
    for (std::size_t i = 0; i < pass.programs.size(); ++i) {
      const Block& block = (*pass.before)[i];
      for (std::size_t first = 0; first < block.columns.size(); first += lanes) {
        strips.push_back(
            {&pass.programs[i],
             {rows, table(done_ + 1) + first * lanes, std::min(lanes, block.columns.size() - first),
              nullptr, numbers_.data(), pass.lines > most_cached_lines}});
        rows += block.rows.size() * lanes;
      }
    }
    const std::size_t chunks =
        std::min(strips.size(), static_cast<std::size_t>(pass.seconds / seconds_in_a_chunk) + 1);
    context_.parallel_for(chunks, chunks > 1 ? workers() : 1,
                          [&](std::size_t chunk, unsigned worker) {
                            for (std::size_t i = chunk; i < strips.size(); i += chunks) {
                              auto [program, strip] = strips[i];
                              strip.scratch = tables_.scratch[worker].data();
                              kernel_.run(*program, strip);
                            }
                            context_.advance(share_ * pass.seconds / static_cast<double>(chunks));
                          });
  }

  const Course& course_;
  Tables<Entry>& tables_;
  const Arithmetic& arithmetic_;
  std::uint64_t modulus_;
  double share_;  // of the stage, for each second of the estimate
  Context& context_;
  Kernel<Entry> kernel_;
  std::vector<Entry> numbers_;
  std::size_t done_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace tilecount::ranked
