#pragma once

#include "checkpoint/residues.hpp"
#include "methods/dense/arithmetic.hpp"
#include "methods/motzkin/course.hpp"

namespace tilecount::motzkin {

/// One sweep for all these moduli, a pass at a time, on so many threads. The course and the context
/// must outlive it.
template <class Entry>
std::unique_ptr<ResidueJob> sweep_of(const Course& course, const Arithmetic& arithmetic,
                                     std::span<const std::uint64_t> moduli, unsigned workers,
                                     double share, Context& context);

/// The numbers in an entry for so many moduli, which may be at most 8.
constexpr std::size_t lanes_for(std::size_t moduli) { return moduli > 4 ? 8 : moduli > 1 ? 4 : 1; }

}  // namespace tilecount::motzkin
