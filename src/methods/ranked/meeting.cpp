// Multiplies each entry of a table by that of its image under a half turn. The turn swaps the two
// sides of the frontier, so but for a few bits at the middle, a row becomes a column and a column a
// row. With those bits fixed, the sum is that of a matrix times the transpose of another.

#include "methods/ranked/meeting.hpp"

#include <algorithm>
#include <numeric>

namespace tilecount::ranked {
namespace {

/// A state, or the part of one.
struct Sides {
  Mask row = 0;
  Mask column = 0;

  Sides& operator|=(const Sides& other) {
    row |= other.row;
    column |= other.column;
    return *this;
  }
};

/// The rows, or the columns, of a block.
class Lines {
 public:
  struct Line {
    std::uint64_t offset;
    Mask image;  ///< The part that goes to the other side.
  };

  Lines(const std::vector<Mask>& masks,
        const std::function<std::uint64_t(std::size_t)>& offset_of) {
    for (std::size_t i = 0; i < masks.size(); ++i) offsets_.emplace(masks[i], offset_of(i));
  }

  [[nodiscard]] std::size_t size() const { return offsets_.size(); }

  /// Those that spell `code` under `centre`, by the part of their image that stays on their side.
  [[nodiscard]] std::map<Mask, std::vector<Line>> grouped(const std::vector<Sides>& images,
                                                          Mask Sides::*side,
                                                          Mask Sides::*other_side,
                                                          const Sides& centre, const Sides& code,
                                                          const Sides& turned_code) const {
    std::map<Mask, std::vector<Line>> groups;
    for (const auto& [mask, offset] : offsets_) {
      if ((mask & centre.*side) != code.*side) continue;
      Sides image;
      for (std::size_t bit = 0; bit < images.size(); ++bit) {
        if (((mask & ~(centre.*side)) >> bit & 1) != 0) image |= images[bit];
      }
      groups[image.*side | turned_code.*side].push_back({offset, image.*other_side});
    }
    return groups;
  }

  /// Of those lines whose images, with these bits, are among these.
  [[nodiscard]] std::vector<Meeting::Offsets> partners_of(const std::vector<Line>& lines,
                                                          Mask bits) const {
    std::vector<Meeting::Offsets> found;
    for (const auto& [offset, image] : lines) {
      const auto partner = offsets_.find(image | bits);
      if (partner != offsets_.end()) found.push_back({offset, partner->second});
    }
    return found;
  }

 private:
  std::map<Mask, std::uint64_t> offsets_;
};

// Those of the first lines whose columns, on one side, lie in one strip.
std::span<const Meeting::Offsets> first_strip(std::span<const Meeting::Offsets> lines,
                                              std::uint64_t Meeting::Offsets::*side,
                                              std::size_t lanes) {
  std::size_t count = 1;
  while (count < lines.size() && lines[count].*side / lanes == lines[0].*side / lanes) ++count;
  return lines.first(count);
}

// The columns lie in one strip. The rows go by the strips of their partners, so that each square of
// entries is a few lines on either side. Those of the next square are fetched meanwhile.
template <class Entry, class Visit>
void for_each_pair(Entries<Entry> table, std::span<const Meeting::Offsets> rows,
                   std::span<const Meeting::Offsets> columns, const Visit& visit) {
  constexpr std::size_t lanes = line_bytes / sizeof(Entry);
  struct Square {
    std::span<const Meeting::Offsets> rows;
    std::array<const Entry*, lanes> own;
    std::array<const Entry*, lanes> partners;
  };
  const auto fetch_square = [&](Square& square) {
    square.rows = rows.empty() ? rows : first_strip(rows, &Meeting::Offsets::partner, lanes);
    for (std::size_t i = 0; i < square.rows.size(); ++i)
      prefetch_line(square.own[i] = &table[rows[i].own + columns[0].own / lanes * lanes]);
    for (std::size_t j = 0; j < columns.size() && !rows.empty(); ++j)
      prefetch_line(square.partners[j] =
                        &table[columns[j].partner + rows[0].partner / lanes * lanes]);
    rows = rows.subspan(square.rows.size());
  };
  std::array<Square, 2> squares;
  fetch_square(squares[0]);
  for (std::size_t now = 0; !squares[now].rows.empty(); now ^= 1) {
    fetch_square(squares[now ^ 1]);
    const Square& square = squares[now];
    for (std::size_t i = 0; i < square.rows.size(); ++i) {
      const Entry* own = square.own[i];
      const std::size_t lane = square.rows[i].partner % lanes;
      for (std::size_t j = 0; j < columns.size(); ++j)
        visit(own[columns.size() == lanes ? j : columns[j].own % lanes], square.partners[j][lane]);
    }
  }
}

template <class Entry>
std::uint64_t sum_of_products(Entries<Entry> table, std::span<const Meeting::Offsets> rows,
                              std::span<const Meeting::Offsets> columns, std::uint64_t modulus) {
  Uint128 low = 0;
  Uint128 high = 0;
  for_each_pair(table, rows, columns, [&](Entry a, Entry b) {
    low += std::uint64_t{a} * b;
    if constexpr (sizeof(Entry) == 8) high += Uint128{a} * b >> 64;
  });
  return static_cast<std::uint64_t>(((high % modulus << 64) + low % modulus) % modulus);
}

template <class Entry>
Scored best_product(Entries<Entry> table, std::span<const Meeting::Offsets> rows,
                    std::span<const Meeting::Offsets> columns, std::uint64_t modulus) {
  Scored best(0);
  for_each_pair(table, rows, columns, [&](Entry a, Entry b) {
    const Scored one(a);
    const Scored other(Scored(b).score - Scored::origin, b);
    if (one.score + other.score >= best.score) best = best.plus(one.times(other, modulus), modulus);
  });
  return best;
}

/// Where the open cells lie in a state.
class OpenCells {
 public:
  OpenCells(const HalfCover& half, const Legs& legs) : half_(half) {
    for (std::size_t i = 0; i < legs.row_cells.size(); ++i)
      bits_[legs.row_cells[i]].row = Mask{1} << i;
    for (std::size_t i = 0; i < legs.column_cells.size(); ++i)
      bits_[legs.column_cells[i]].column = Mask{1} << i;
  }

  [[nodiscard]] std::vector<Sides> partners_of(const std::vector<std::uint32_t>& cells) const {
    std::vector<Sides> partners;
    partners.reserve(cells.size());
    for (const std::uint32_t cell : cells) partners.push_back(bit_of(half_.partners.at(cell)));
    return partners;
  }

  [[nodiscard]] Sides centre() const {
    Sides sides;
    for (const std::uint32_t cell : half_.centre) {
      if (bits_.contains(cell)) sides |= bit_of(cell);
    }
    return sides;
  }

  [[nodiscard]] Sides spelling(std::uint64_t code) const {
    Sides sides;
    for (std::size_t i = 0; i < half_.centre.size(); ++i) {
      if ((code >> i & 1) != 0) sides |= bit_of(half_.centre[i]);
    }
    return sides;
  }

 private:
  // A cell that nothing covers has no bit. No state has it, which a mask of all bits stands for.
  [[nodiscard]] Sides bit_of(std::uint32_t cell) const {
    return bits_.contains(cell) ? bits_.at(cell) : Sides{~Mask{0}, ~Mask{0}};
  }

  const HalfCover& half_;
  std::map<std::uint32_t, Sides> bits_;
};

/// The rows and the columns of each block.
using Blocks = std::vector<std::pair<Lines, Lines>>;
using Group = std::pair<const Mask, std::vector<Lines::Line>>;

Blocks blocks_of(const Layout& layout, std::size_t lanes) {
  Blocks blocks;
  std::uint64_t first_page = 0;
  for (const Block& block : layout) {
    blocks.emplace_back(
        Lines(block.rows, [&](std::size_t row) { return block.row_numbers[row] * lanes; }),
        Lines(block.columns, [&](std::size_t column) {
          return (first_page + column / lanes * block.strip_pages) * lanes * lanes + column % lanes;
        }));
    first_page += block.strips * block.strip_pages;
  }
  return blocks;
}

// One for each block that has some of the partners of these entries.
void add_patches(const Group& rows, const Group& columns, const Blocks& blocks,
                 const Weight& weight, std::vector<Meeting::Patch>& patches) {
  for (const auto& [partner_rows, partner_columns] : blocks) {
    Meeting::Patch patch{partner_columns.partners_of(rows.second, columns.first), {}, weight};
    if (!patch.rows.empty()) patch.columns = partner_rows.partners_of(columns.second, rows.first);
    if (patch.columns.empty()) continue;
    // Then each line that is fetched, on either side, is used whole.
    std::ranges::sort(patch.rows, {}, &Meeting::Offsets::partner);
    std::ranges::sort(patch.columns, {}, &Meeting::Offsets::own);
    patches.push_back(std::move(patch));
  }
}

}  // namespace

std::optional<Meeting> Meeting::of(const HalfCover& half, const Legs& legs, const Layout& layout,
                                   std::size_t lanes) {
  const OpenCells open(half, legs);
  const Blocks blocks = blocks_of(layout, lanes);
  const std::vector<Sides> row_images = open.partners_of(legs.row_cells);
  const std::vector<Sides> column_images = open.partners_of(legs.column_cells);
  Meeting meeting;
  constexpr std::size_t most_lookups = 20'000'000;
  std::size_t lookups = 0;
  for (const auto& [code, image, weight] : half.middles) {
    if (code > image) continue;  // its terms are those of its own image
    const Weight with_its_image = weight * Weight{code < image ? 2 : 1};
    for (const auto& [rows, columns] : blocks) {
      const auto row_groups = rows.grouped(row_images, &Sides::row, &Sides::column, open.centre(),
                                           open.spelling(code), open.spelling(image));
      const auto column_groups =
          columns.grouped(column_images, &Sides::column, &Sides::row, open.centre(),
                          open.spelling(code), open.spelling(image));
      lookups += rows.size() + columns.size();
      for (const Group& group : row_groups)
        lookups += blocks.size() * column_groups.size() * group.second.size();
      for (const Group& group : column_groups)
        lookups += blocks.size() * row_groups.size() * group.second.size();
      if (lookups > most_lookups) return std::nullopt;
      for (const Group& some_rows : row_groups) {
        for (const Group& some_columns : column_groups)
          add_patches(some_rows, some_columns, blocks, with_its_image, meeting.patches_);
      }
    }
  }
  return meeting;
}

double Meeting::terms() const {
  double count = 0;
  for (const Patch& patch : patches_)
    count += static_cast<double>(patch.rows.size() * patch.columns.size());
  return count;
}

template <class Entry>
std::uint64_t Meeting::sum(Entries<Entry> table, const Arithmetic& arithmetic, std::uint64_t label,
                           unsigned workers, Resources& resources) const {
  const Evaluation at = arithmetic.evaluation_of(label);
  const bool is_scored = arithmetic.kind == Arithmetic::Kind::scores;
  const auto add = [&](std::uint64_t a, std::uint64_t b) {
    return is_scored ? Scored(a).plus(Scored(b), at.modulus).entry() : add_modulo(a, b, at.modulus);
  };
  std::vector<std::uint64_t> sums(workers);
  for (const Patch& patch : patches_) {
    const std::uint64_t factor = at.residue_of(patch.weight);
    std::vector<std::span<const Offsets>> strips;
    for (std::span<const Offsets> rest = patch.columns; !rest.empty();
         rest = rest.subspan(strips.back().size()))
      strips.push_back(first_strip(rest, &Offsets::own, line_bytes / sizeof(Entry)));
    resources.parallel_for(strips.size(), workers, [&](std::size_t index, unsigned worker) {
      const std::span<const Offsets> columns = strips[index];
      sums[worker] =
          add(sums[worker],
              is_scored ? best_product(table, patch.rows, columns, at.modulus)
                              .times({patch.weight.degree, factor}, at.modulus)
                              .entry()
                        : multiply_modulo(sum_of_products(table, patch.rows, columns, at.modulus),
                                          factor, at.modulus));
    });
  }
  return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0}, add);
}

template std::uint64_t Meeting::sum(Entries<std::uint32_t>, const Arithmetic&, std::uint64_t,
                                    unsigned, Resources&) const;
template std::uint64_t Meeting::sum(Entries<std::uint64_t>, const Arithmetic&, std::uint64_t,
                                    unsigned, Resources&) const;

}  // namespace tilecount::ranked
