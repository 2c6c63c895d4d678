#pragma once

#include <string>

#include "instance/task.hpp"
#include "model/weighing.hpp"
#include "tilecount/family.hpp"

namespace tilecount {

/// Empty if just one side grows with N, and nothing else depends on it.
std::string why_no_strip(const Family& family);

/// Whether longer members have longer rectangles or bars, which their walls do not suffice for.
bool has_ever_longer_tiles(const Family& family, const Scope& scope);

/// A member so long that its blocks, moves and symmetries are settled.
struct LongMember {
  Weighing weighing;
  Task task;  ///< With its series.
};

/// Absent unless that is empty, and the strip is one that can be compiled.
std::optional<LongMember> long_member_of(const Family& family, const Scope& scope, Modulus modulus);

/// The family whose member 0 is this one's member n.
Family starting_at(const Family& family, std::uint64_t n);

/// Whether each entry is that of its mirror image in the diagonal.
bool is_symmetric(const TableFamily& table, const Scope& scope);

}  // namespace tilecount
