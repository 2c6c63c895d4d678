#pragma once

#include <optional>
#include <span>
#include <string>

#include "tilecount/draw.hpp"

namespace tilecount {

/// The problem with more givens, under which exactly one way is left. None of the new ones can be
/// spared. The seed varies them. Absent if there is no way at all; throws if no givens can single
/// out the way that was drawn, as where more tiles fit into its gaps.
std::optional<TilingProblem> make_unique(const TilingProblem& problem, std::uint64_t seed = 0,
                                         const Options& options = {});
/// If there is a `picture`, that is the way, and it must meet the clues.
std::optional<FillingProblem> make_unique(const FillingProblem& problem, std::uint64_t seed = 0,
                                          const Options& options = {}, const Filling& picture = {});
std::optional<ColourNonogram> make_unique(const ColourNonogram& problem, std::uint64_t seed = 0,
                                          const Options& options = {}, const Filling& picture = {});

/// The given pieces or symbols, as `--given` reads them.
std::string givens_as_text(const TilingProblem& problem);

/// Puzzles without their answers: the tray with its givens and the pieces that are left, or the
/// blank grid with its clues. The pages of a PDF fit both A4 and Letter paper.
std::string draw_puzzles(std::span<const TilingProblem> puzzles, ImageFormat format);
std::string draw_puzzles(std::span<const FillingProblem> puzzles, ImageFormat format);
std::string draw_puzzles(std::span<const ColourNonogram> puzzles, ImageFormat format);

}  // namespace tilecount
