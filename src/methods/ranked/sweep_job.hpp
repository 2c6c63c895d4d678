#pragma once

#include "arith/bits.hpp"
#include "checkpoint/residues.hpp"
#include "methods/ranked/table.hpp"

namespace tilecount::ranked {

/// One sweep for one modulus, a pass at a time. All its arguments must outlive it.
template <class Entry>
class SweepJob final : public ResidueJob {
 public:
  SweepJob(const Course& course, Table<Entry>& table, const Arithmetic& arithmetic,
           std::uint64_t modulus, double share, Context& context)
      : course_(course),
        table_(table),
        arithmetic_(arithmetic),
        modulus_(modulus),
        share_(share / course.seconds),
        context_(context),
        kernel_(kernel_for<Entry>(context.simd(), arithmetic.kind == Arithmetic::Kind::scores)),
        numbers_(arithmetic.numbers<Entry>({&modulus, 1}, kernel_.lanes)) {
    table.reset(1);
    std::ranges::fill(table.page(0), 0);
    table.page(0)[0] = numbers_[kernel_.lanes];
  }

  bool step() override {
    const Pass& pass = *course_.passes[done_];
    table_.run(pass, kernel_, numbers_.data(), share_ * pass.seconds, context_);
    if (++done_ < course_.passes.size()) return true;
    if (course_.meeting) {
      count_ =
          course_.meeting->sum(table_.entries(), arithmetic_, modulus_, table_.workers(), context_);
    } else if (table_.pages() > 0) {
      count_ = table_.page(0)[0];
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
    for (std::size_t page = 0; page < table_.pages(); ++page) part.write(table_.page(page));
  }
  void load(PartReader& part) override {
    done_ = part.read_packet().words.at(0);
    table_.reset(done_ == 0 ? 1 : course_.passes.at(done_ - 1)->pages);
    for (std::size_t page = 0; page < table_.pages(); ++page) part.read(table_.page(page));
    for (std::size_t i = 0; i < done_; ++i) context_.skip(share_ * course_.passes[i]->seconds);
  }

 private:
  const Course& course_;
  Table<Entry>& table_;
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
