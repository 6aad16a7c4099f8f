// What vusim cc makes of the syntax that only the vendor's compiler takes.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "runtime/cc/device_assembly.h"
#include "runtime/cc/qualifiers.h"
#include "runtime/cc/tokens.h"

namespace vusim::cc {
namespace {

std::string words_of(const std::optional<std::string>& text) {
  return text ? fmt::format("{}", fmt::join(tokenise(*text), " ")) : "unchanged";
}

TEST(Rewrites, QualifiersInBracketsAreToldFromSubscriptsAndCaptures) {
  EXPECT_EQ(
      words_of(rewrite_bracketed_qualifiers("; [aicore] void f(); [host, aicore] ::T g(); [aicore] ~S();")),
      words_of("; __aicore__ void f(); __host__ __aicore__ ::T g(); __aicore__ ~S();"));
  EXPECT_EQ(words_of(rewrite_bracketed_qualifiers("f([&]() [aicore] {});")),
            words_of("f([&]() __aicore__ {});"));
  for (const char* text :
       {"x = cores[aicore] + 1;", "; [aicore] { f(); }();", "; [aicore](int) {};", "int n[host]{};"})
    EXPECT_EQ(rewrite_bracketed_qualifiers(text), std::nullopt) << text;
}

TEST(Rewrites, OnlyADeclarationOfABuiltInIsRenamed) {
  EXPECT_EQ(words_of(rewrite_host_overloads("[[a]] int b; unsigned get_block_idx(void);")),
            words_of("[[a]] int b; unsigned get_block_idx_on_host(void);"));
  for (const char* text : {"long f() { return get_block_idx(); }", "struct S { int get_block_num(); };",
                           "inline long get_block_idx() { return 0; }"})
    EXPECT_EQ(rewrite_host_overloads(text), std::nullopt) << text;
}

TEST(Rewrites, TheDevicesAssemblyBecomesCallsOnTheSameLines) {
  const std::string text =
      rewrite_device_assembly("asm volatile(\"MOV %0,\\tPC\\n\"\n: \"+l\"(p[1]));\nf();").value_or("");
  EXPECT_EQ(words_of(text), words_of("(p[1]) = ::get_pc(); f();"));
  EXPECT_EQ(std::ranges::count(text, '\n'), 2);
  EXPECT_THAT(rewrite_device_assembly(R"(asm("NOP %0" :: "l"(x));)").value_or(""),
              testing::HasSubstr(R"("not supported by vusim: asm " "NOP %0")"));
  EXPECT_EQ(rewrite_device_assembly(R"(asm("rdtscl" : "=a"(x));)"), std::nullopt);
}

}  // namespace
}  // namespace vusim::cc
