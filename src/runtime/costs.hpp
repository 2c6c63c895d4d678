// What the estimates are made of, in seconds on one core. They are rough: only their ratios choose
// a method, and a factor of two seldom changes that. `scripts/bench costs` measures them again.
//
// Samples take their method from these estimates, so a change here can change what a seed draws.
// tests/released/ fails if it does.

#pragma once

namespace tilecount::cost {

// Formula
inline constexpr double power_of_two_bit = 1e-10;     ///< A bit of an Aztec diamond's count.
inline constexpr double root_of_unity = 2e-6;         ///< Finding one, for each prime.
inline constexpr double modular_product = 5e-9;       ///< Of two words.
inline constexpr double polynomial_product = 1.5e-8;  ///< Times d log d, for degree d.
inline constexpr double euclid_step = 1e-8;           ///< Times d^2, modulo a prime power.
inline constexpr double sieved_number = 4e-8;         ///< For each unit of a hexagon's three sides.
inline constexpr double drawn_cell = 5e-7;            ///< A cell of a sample.
inline constexpr double shuffled_cell = 5e-10;        ///< A cell, for each order of the diamond.
inline constexpr double renewed_block = 6e-8;         ///< The chances of one, with weights.

// Determinant
inline constexpr double coefficient_in_doubles = 1.3e-10;  ///< One update, in vectors.
inline constexpr double coefficient_in_words = 1e-9;       ///< One update, without them.
inline constexpr double row_sum = 3e-9;                    ///< Starting one.
inline constexpr double elimination_event = 1e-7;          ///< Starting one.
inline constexpr double matched_cell = 4e-7;               ///< Finding one tiling, for each cell.
inline constexpr double planned_cell = 5e-8;               ///< Laying out the elimination.
inline constexpr double band_entry = 3e-9;      ///< Times the band squared, for each row and prime.
inline constexpr double band_row = 5e-7;        ///< For each row and prime.
inline constexpr double remainder_limb = 3e-9;  ///< For each row and pair of primes.

// Pfaffian
inline constexpr double front_entry_in_vectors = 3e-10;  ///< One update, in vectors.
inline constexpr double front_entry_in_words = 1e-9;     ///< One update, without them.
inline constexpr double front_edge = 4e-7;    ///< The small fronts and the inverses, for each edge.
inline constexpr double descent_edge = 2e-6;  ///< Odds of an edge, for each term and prime.
inline constexpr double pfaffian_planning = 6e-7;  ///< For each cell under a placement.

// Profile
inline constexpr double vector_addition = 0.9e-9;  ///< A vector of entries.
inline constexpr double dense_product = 2.5;       ///< An addition with a weight, in plain ones.
inline constexpr double dense_score =
    2;  ///< The same for one that keeps the best, in those of words.
inline constexpr double dense_operation = 4e-9;    ///< Starting one.
inline constexpr double stretch_placement = 1e-7;  ///< Listing and scheduling it.
inline constexpr double slice_entry = 1e-7;        ///< The same, for each cell under a placement.
inline constexpr double profile_planning = 2e-7;   ///< For each cell under a placement.
inline constexpr double rounded_addition = 5e-10;  ///< An entry in doubles, forwards and back.
inline constexpr double rounded_operation = 1e-6;  ///< Starting one.
inline constexpr double entry_at_a_stop = 6e-9;    ///< Keeping and reading it.

// Ranked
inline constexpr double line_operation = 3e-9;   ///< Adding two lines of the table.
inline constexpr double line_transfer = 1.5e-8;  ///< Reading or writing one in the table.
inline constexpr double met_entry = 2e-9;        ///< Multiplying one by its image.
inline constexpr double ranked_pass = 1e-6;      ///< Starting one.
inline constexpr double ranked_planning = 5e-8;  ///< For each cell under a placement.

// Frontier
inline constexpr double state_step = 1e-9;  ///< The unit of a state's words, limbs and moves.
inline constexpr double stage_entry =
    5e-8;  ///< Writing the stages, for each cell under a placement.
inline constexpr double trial_state = 2e-7;        ///< A state in a trial, whose moves are all new.
inline constexpr double frontier_planning = 3e-7;  ///< For each cell under a placement.
inline constexpr double diagram_planning = 2e-6;   ///< The same, where all tilings are to be kept.
inline constexpr double flow_limb = 4e-9;  ///< Odds: for each state, times its limbs squared.

// Strip
inline constexpr double strip_planning = 0.05;    ///< A first try at compiling one.
inline constexpr double compiled_entry = 1.5e-7;  ///< An entry of the transfer matrix.
inline constexpr double exact_entry = 4e-9;       ///< Replaying one, in whole numbers.
inline constexpr double exact_limb = 4e-10;       ///< And for each limb of those.
inline constexpr double modular_entry = 1e-9;     ///< Replaying one, in residues.
inline constexpr double weighted_entry = 4e-8;    ///< Replaying one with a weight, for each degree.
inline constexpr double replay_step = 2e-8;       ///< Starting one.
inline constexpr double guessed_coefficient = 2e-5;  ///< Of a recurrence.
inline constexpr double modular_leap_bit = 3e-9;  ///< A bit of the polynomial, for each doubling.
inline constexpr double exact_leap_bit = 1e-8;    ///< A bit of the last polynomial.
inline constexpr double exact_leap_product = 1e-10;  ///< And for each of its coefficients.

// Search and backtracking
inline constexpr double bitboard_step = 1e-9;  ///< The unit of a node's words and links.
inline constexpr double matrix_node =
    3.5e-8;                                   ///< A node, where the search takes the scarcest item.
inline constexpr double matrix_word = 3e-10;  ///< And each word of the rows that it goes through.
inline constexpr double matrix_entry = 2e-8;  ///< Laying it out, for each cell under a placement.
inline constexpr double search_planning = 0.05;        ///< In all.
inline constexpr double first_cell_move = 1.5e-9;      ///< Trying one, in the plainest search.
inline constexpr double backtracker_work = 2e-9;       ///< The unit of Backtracker::work.
inline constexpr double backtracking_planning = 4e-7;  ///< For each cell under a placement.

// Lines
inline constexpr double line_planning = 3e-7;   ///< For each end of each edge.
inline constexpr double line_step = 5e-6;       ///< Starting a step of the sparse sweep.
inline constexpr double line_state = 5e-8;      ///< A state in one.
inline constexpr double line_word = 5e-9;       ///< And each of its words.
inline constexpr double line_node = 1.5e-7;     ///< A state in a diagram.
inline constexpr double motzkin_entry = 6e-10;  ///< An entry of the dense table, for one cell.
inline constexpr double motzkin_byte = 6e-11;   ///< And each of its bytes.
inline constexpr double motzkin_mask = 1e-8;    ///< A set of edges on the cut.
inline constexpr double walk_step = 2e-8;       ///< In Wilson's algorithm.

// Clue grids
inline constexpr double leading_line = 1e-9;         ///< Times the logarithm of the lines.
inline constexpr double line_logic = 1.5e-7;         ///< One line.
inline constexpr double sat_conflict = 4e-5;         ///< One conflict in CaDiCaL.
inline constexpr double sat_call = 3e-4;             ///< One call of it.
inline constexpr double nonogram_step = 2e-6;        ///< Starting a step of the sweep.
inline constexpr double nonogram_state_word = 2e-8;  ///< A word of a state in the sweep.

// Spilling
inline constexpr double spilled_byte = 1e-9;  ///< Writing or reading one.

// Chinese remaindering
inline constexpr double prime_bit = 1e-7;  ///< Finding the primes, for each bit of the answer.
inline constexpr double product_tree_bit = 1.2e-9;  ///< For each bit, times its logarithm squared.

}  // namespace tilecount::cost
