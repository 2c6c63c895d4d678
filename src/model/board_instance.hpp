#pragma once

#include "instance/task.hpp"
#include "model/symmetry.hpp"
#include "model/tile_instance.hpp"

namespace tilecount {

/// The tilings of a board or, with `fixed_by`, those that one symmetry maps to themselves.
class BoardInstance final : public TileInstance {
 public:
  BoardInstance(Board cells, Pieces tiles, std::shared_ptr<const PlacementWeights> own_weights = {},
                std::optional<Symmetry> symmetry = {});

  const std::optional<Symmetry> fixed_by;

  /// Of the cover's cells, in reading order.
  [[nodiscard]] std::vector<Cell> positions() const;
  /// These three pay no regard to `fixed_by`.
  [[nodiscard]] Cover whole_cover() const;
  [[nodiscard]] std::vector<Symmetry> symmetries() const;
  [[nodiscard]] Automorphism automorphism_of(const Symmetry& symmetry, const Cover& whole) const;
  /// For a group among those symmetries.
  [[nodiscard]] FixedTilings tilings_fixed_by(const std::vector<Symmetry>& group) const;

  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::string name_of(std::uint32_t cell) const override;
  [[nodiscard]] std::string digest(const Packet& question) const override;
  [[nodiscard]] double cover_entries() const override;
  [[nodiscard]] double cover_bytes() const override;
  [[nodiscard]] Cover list() const override;

  [[nodiscard]] std::vector<std::string_view> order_names() const override;
  [[nodiscard]] std::optional<SweepOrder> order(std::string_view name, double) const override;
  [[nodiscard]] SweepOrder lengthwise(const Cover& cover) const override;
  [[nodiscard]] std::vector<std::array<std::uint32_t, 2>> neighbours() const override;

  [[nodiscard]] std::optional<std::string> obstacle() const override;
  [[nodiscard]] std::optional<std::string> proof_by_colouring() const override;
  [[nodiscard]] SharedInstance without_idle_limits() const override;
  [[nodiscard]] std::vector<InstancePart> parts() const override;
  [[nodiscard]] SharedInstance excerpt(double cells) const override;

  [[nodiscard]] std::vector<Automorphism> automorphisms(const Cover& cover) const override;
  [[nodiscard]] FixedTilings fixed_tilings() const override {
    return tilings_fixed_by(symmetries());
  }
  [[nodiscard]] bool is_quotient() const override { return fixed_by.has_value(); }

  [[nodiscard]] bool is_on_a_grid() const override { return true; }
  [[nodiscard]] const Board* dimer_board() const override;
  [[nodiscard]] std::optional<Embedding> embedding(const Cover& cover) const override;
  [[nodiscard]] std::optional<std::array<std::uint64_t, 3>> hexagon() const override;
  [[nodiscard]] std::shared_ptr<const Slices> slices_reaching(std::uint64_t further) const override;
  [[nodiscard]] std::shared_ptr<const Stretches> stretches() const override;

 private:
  [[nodiscard]] bool has_flat_dominoes() const;
};

}  // namespace tilecount
