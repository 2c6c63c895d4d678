#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace tilecount {

/// Numbers distinct values from 0, as they come. References to them stay valid.
template <class Value>
class Numbered {
 public:
  Numbered() = default;
  Numbered(const Numbered& other) {
    for (const Value* value : other.values_) number_of(*value);
  }
  Numbered(Numbered&&) noexcept = default;
  Numbered& operator=(const Numbered&) = delete;
  Numbered& operator=(Numbered&&) noexcept = default;

  std::uint32_t number_of(const Value& value) {
    const auto [entry, is_new] = numbers_.try_emplace(value, size());
    if (is_new) values_.push_back(&entry->first);
    return entry->second;
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(values_.size()); }
  const Value& operator[](std::size_t number) const { return *values_[number]; }

 private:
  std::map<Value, std::uint32_t> numbers_;
  std::vector<const Value*> values_;
};

}  // namespace tilecount
