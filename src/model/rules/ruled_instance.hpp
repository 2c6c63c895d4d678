#pragma once

#include "model/rules/rule.hpp"

namespace tilecount::rules {

/// The tilings of `plain`, which must be a TileInstance with cells, that obey the rules. The cells
/// and placements of its cover come first; all other placements are of one more piece.
SharedInstance ruled_instance(const SharedInstance& plain, RuleList rules);

}  // namespace tilecount::rules
