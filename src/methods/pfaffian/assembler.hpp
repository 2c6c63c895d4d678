// Adds up fronts and edges, and eliminates the vertices that then have all their edges.
//
// Rows that wait keep their order, and new ones come after them in the order of their numbers. So
// the result is the Pfaffian for the order Dissection::completed, whichever pivots were taken.

#pragma once

#include <algorithm>
#include <bit>
#include <map>

#include "methods/evaluation.hpp"
#include "methods/pfaffian/dissection.hpp"
#include "methods/pfaffian/front.hpp"
#include "methods/pfaffian/signs.hpp"

namespace tilecount::pfaffian {

/// One term's matrix, over one ring.
template <class Ring>
struct Matrix {
  /// The cover's placements are the first edges. It must outlive the matrix.
  Matrix(const Term& term, const Ring& numbers, const Cover& cover, Evaluation at)
      : ring(numbers),
        weight_indexes(cover.weight_indexes),
        powers(term.powers),
        coefficient(ring.element(term.real, term.imaginary)),
        powers_of_i{ring.element(1, 0), ring.element(0, 1), ring.element(-1, 0),
                    ring.element(0, -1)} {
    for (const Weight& weight : cover.weights) weights.push_back(at.residue_of(weight));
  }

  [[nodiscard]] auto entry_of(std::uint32_t edge) const {
    const auto sign = powers_of_i[powers[edge]];
    if (edge >= weight_indexes.size()) return sign;
    return ring.multiply(sign, Ring::of_residue(weights[weight_indexes[edge]]));
  }

  Ring ring;
  std::span<const std::uint32_t> weight_indexes;
  std::vector<std::uint64_t> weights;
  std::span<const std::uint8_t> powers;
  typename Ring::Element coefficient;
  std::array<typename Ring::Element, 4> powers_of_i;
};

/// For one thread at a time. The vertices that are `left_out` have no rows.
template <class Ring>
class Assembler {
 public:
  using Fronts = std::initializer_list<const Front<Ring>*>;
  using Known = std::map<const Segment*, Front<Ring>>;

  /// Each entry that is updated is `share` of the stage's progress.
  Assembler(const Dissection& dissection, const std::vector<bool>& left_out, double share,
            Monitor& monitor)
      : dissection_(dissection),
        left_out_(left_out),
        share_(share),
        monitor_(monitor),
        row_of_(left_out.size(), absent) {}

  /// The front of a segment's edges.
  Front<Ring> inside(const Segment& segment, const Matrix<Ring>& matrix, const Known& known = {}) {
    if (const auto found = known.find(&segment); found != known.end()) return found->second;
    const auto is_complete = [&](Vertex vertex) {
      return dissection_.has_all_edges_in(vertex, segment);
    };
    constexpr double work_between_polls = 1e5;
    if (unreported_ > work_between_polls) monitor_.advance(share_ * std::exchange(unreported_, 0));
    if (segment.halves.empty()) {
      unreported_ += segment.work;
      return join({}, segment, matrix, is_complete);
    }
    Front<Ring> first = inside(segment.halves[0], matrix, known);
    if (first.is_zero()) return {};
    Front<Ring> second = inside(segment.halves[1], matrix, known);
    unreported_ += segment.work;
    Front<Ring> both = join({&first, &second}, {}, matrix, is_complete);
    for (Entries* done : {&first.entries, &second.entries}) {
      if (done->capacity() > 0 && spare_for(done->capacity()).empty())
        spare_for(done->capacity()).swap(*done);
    }
    return both;
  }

  template <class IsComplete>
  Front<Ring> join(Fronts parts, const Segment& edges, const Matrix<Ring>& matrix,
                   const IsComplete& is_complete) {
    const Ring& ring = matrix.ring;
    Front<Ring> sum{matrix.powers_of_i[0]};
    for (const Front<Ring>* part : parts) sum.scale = ring.multiply(sum.scale, part->scale);
    if (sum.is_zero()) return sum;
    list_rows(sum, parts, edges, is_complete);
    const std::size_t entries = start_of(sum.vertices.size());
    sum.entries.swap(spare_for(entries));
    sum.entries.clear();
    sum.entries.reserve(std::bit_ceil(entries));
    sum.entries.resize(entries);
    for (const Front<Ring>* part : parts) add(*part, sum, ring);
    for (std::uint32_t place = edges.begin; place < edges.end; ++place) {
      const auto [one, other] = dissection_.ends[place];
      if (left_out_[one] || left_out_[other]) continue;
      sum.add(row_of_[one], row_of_[other], matrix.entry_of(dissection_.row[place]), ring);
    }
    for (const Vertex vertex : sum.vertices) row_of_[vertex] = absent;
    sum.eliminate(ring, monitor_);
    return sum;
  }

 private:
  using Entries = std::vector<typename Ring::Element>;
  static constexpr std::uint32_t absent = ~0U;

  // Fresh memory would cost a page fault for each few rows.
  Entries& spare_for(std::size_t entries) {
    return spares_[std::bit_width(std::bit_ceil(entries))];
  }

  template <class IsComplete>
  void list_rows(Front<Ring>& sum, Fronts parts, const Segment& edges,
                 const IsComplete& is_complete) {
    rows_.clear();
    complete_.clear();
    const auto meet = [&](Vertex vertex) {
      if (!left_out_[vertex] && std::exchange(row_of_[vertex], 0) == absent)
        (is_complete(vertex) ? complete_ : rows_).push_back(vertex);
    };
    for (const Front<Ring>* part : parts) std::for_each_n(part->vertices.begin(), part->open, meet);
    for (std::uint32_t place = edges.begin; place < edges.end; ++place)
      std::ranges::for_each(dissection_.ends[place], meet);
    std::ranges::sort(rows_);
    sum.open = rows_.size();
    for (const Front<Ring>* part : parts)
      std::ranges::copy(std::span(part->vertices).subspan(part->open), std::back_inserter(rows_));
    std::ranges::sort(complete_);
    rows_.insert(rows_.end(), complete_.begin(), complete_.end());
    sum.vertices = rows_;
    for (std::uint32_t row = 0; row < rows_.size(); ++row) row_of_[rows_[row]] = row;
  }

  void add(const Front<Ring>& part, Front<Ring>& sum, const Ring& ring) {
    rows_.clear();
    for (const Vertex vertex : part.vertices) rows_.push_back(row_of_[vertex]);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto* entries = part[i];
      const std::size_t row = rows_[i];
      for (std::size_t j = 0; j < i && row != absent; ++j) {
        if (entries[j] != typename Ring::Element{} && rows_[j] != absent)
          sum.add(row, rows_[j], entries[j], ring);
      }
    }
  }

  const Dissection& dissection_;
  const std::vector<bool>& left_out_;
  double share_;
  Monitor& monitor_;
  double unreported_ = 0;
  std::vector<std::uint32_t> row_of_;  // in the front that is being assembled
  std::vector<std::uint32_t> rows_;
  std::vector<Vertex> complete_;
  std::array<Entries, 64> spares_;
};

}  // namespace tilecount::pfaffian
