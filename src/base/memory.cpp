#include "base/memory.hpp"

#include <algorithm>
#include <new>

#include <sys/mman.h>
#include <unistd.h>

#include "base/errors.hpp"
#include "base/system.hpp"

namespace fewest {

void require_memory(std::uint64_t bytes) {
  constexpr std::uint64_t always_there = 1 << 28;  // Small problems do not wait to read the limits.
  if (bytes <= always_there || bytes <= usable_memory()) return;
  refuse(
      "this problem needs about {:.1f} GB of memory, and the machine has {:.1f} GB: make it "
      "smaller",
      static_cast<double>(bytes) / 1e9, static_cast<double>(usable_memory()) / 1e9);
}

void prefault(const void* first, std::size_t bytes) {
  if (bytes < std::size_t{64} << 10) return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(first) % page;
  void* const pages = const_cast<char*>(static_cast<const char*>(first)) + skipped;
  const std::size_t length = (bytes - skipped) / page * page;
  if (length >= std::size_t{4} << 20) advise_huge_pages(pages, length);
  advise_writing(pages, length);
}

namespace detail {

void Unmap::operator()(void* pages) const { munmap(pages, bytes); }

Pages map_pages(std::size_t bytes) {
  // Linux aligns a mapping to huge pages when its length is a multiple of one.
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const bool huge = bytes >= huge_page / 2;
  bytes = huge ? (bytes + huge_page - 1) / huge_page * huge_page : std::max<std::size_t>(bytes, 1);
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  if (huge) advise_huge_pages(pages, bytes);
  return Pages(pages, Unmap{bytes});
}

}  // namespace detail
}  // namespace fewest
