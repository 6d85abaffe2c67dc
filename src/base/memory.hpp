#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace fewest {

/// Refuses a problem whose estimated peak is more than this process may use.
void require_memory(std::uint64_t bytes);

/// Maps memory that is about to be written in one go, which is quicker than a fault for each page.
void prefault(const void* first, std::size_t bytes);

/// `size` zeros, by way of `prefault`.
template <class T>
[[nodiscard]] std::vector<T> zeros(std::size_t size) {
  std::vector<T> values;
  values.reserve(size);
  prefault(values.data(), size * sizeof(T));
  values.resize(size);
  return values;
}

namespace detail {

struct Unmap {
  std::size_t bytes = 0;
  void operator()(void* pages) const;
};
using Pages = std::unique_ptr<void, Unmap>;

[[nodiscard]] Pages map_pages(std::size_t bytes);

}  // namespace detail

/// A zeroed array on huge pages where the system gives them, so that random look-ups do not also
/// miss the TLB. Pages cost nothing until they are touched. Throws std::bad_alloc.
template <class T>
  requires std::is_trivially_copyable_v<T>
class HugeArray {
 public:
  HugeArray() = default;
  explicit HugeArray(std::size_t size) : pages_(detail::map_pages(size * sizeof(T))), size_(size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return static_cast<T*>(pages_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.get()); }
  [[nodiscard]] std::span<T> span() { return {data(), size_}; }
  [[nodiscard]] std::span<const T> span() const { return {data(), size_}; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  detail::Pages pages_;
  std::size_t size_ = 0;
};

}  // namespace fewest
