#include "base/memory.hpp"

#include <gmock/gmock.h>

#include "base/system.hpp"
#include "fewest/common.hpp"

namespace fewest {
namespace {

TEST(Memory, AProblemThatCannotFitIsRefusedWithItsEstimate) {
  EXPECT_NO_THROW(require_memory(usable_memory()));
  EXPECT_THAT([] { require_memory(7'654'321'000'000'000); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("about 7654321.0 GB")));
}

}  // namespace
}  // namespace fewest
