#include "runtime/cc/two_passes.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <filesystem>

#include "runtime/cc/api_switches.h"
#include "runtime/cc/qualifiers.h"
#include "toolchain/cache.h"

namespace vusim::cc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

std::string joined(std::string_view device, std::string_view host) {
  const auto marked = [](std::string_view text) { return fmt::format("# 1 \"k.asc\"\n{}\n", text); };
  return join_passes(marked(device), marked(host), {"\"k.asc\""});
}

std::string words_of(const std::string& text) { return fmt::format("{}", fmt::join(tokenise(text), " ")); }

struct Example {
  const char* device;
  const char* host;
  const char* wanted;
};

TEST(TwoPasses, TakeEachDeclarationFromItsSide) {
  const std::vector<Example> examples{
      {"__global__ void k() { a(); }", "__global__ void k() {} int main() {}",
       "__global__ void k() { a(); } int main() {}"},
      {"__global__ void k(int n) { a(); }", "void k(int) {}", "__global__ void k(int n) { a(); }"},
      {"int main() { return 1; }", "int main() { return 2; }", "int main() { return 2; }"},
      {"int main() { return 2201; }", "int main() { return __NPU_ARCH__; }", "int main() { return 2201; }"},
      {"namespace a { int f(); }", "namespace a { namespace a { int f(); } }", "namespace a { int f(); }"},
      {"int mode = 1;", "int mode = 2;", "int mode = 2;"},
      {"const int n = 1; __aicore__ int f() { return n; }", "const int n = 2; int g(T t) { return t.n + n; }",
       "const int n = 1; const int n_on_host = 2; __aicore__ int f() { return n; }"
       "int g(T t) { return t.n + n_on_host; }"},
      {"namespace a { struct S { __aicore__ S() : x{1}, y{2} { d(); } int x, y; }; }",
       "namespace a { struct S { __aicore__ S() : x{1}, y{2} {} void h() {} int x, y; }; }",
       "namespace a { struct S { __aicore__ S() : x{1}, y{2} { d(); } void h() {} int x, y; }; }"},
      {"namespace e {} __aicore__ int f() { return 1; }", "namespace e {} int f() { return 2; }",
       "namespace e {} __aicore__ int f() { if (::vusim::runtime::in_kernel()) { return 1; } else { return "
       "2; } }"},
  };
  for (const auto& [device, host, wanted] : examples) {
    const std::string text = joined(device, host);
    EXPECT_EQ(words_of(text), words_of(wanted));
  }
}

TEST(TwoPasses, KeepEveryLineOfEitherOnceAndInItsPlace) {
  EXPECT_TRUE(rc::check([] {
    const auto sides = *rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 4));
    std::string device;
    std::string host;
    for (std::size_t index = 0; index < sides.size(); ++index) {
      const std::string line =
          fmt::format("namespace n{} {{ int f{}() {{ return {}; }} }}", index % 3, index, index + 1);
      device += ((sides[index] & 1) != 0 ? line : "") + '\n';
      host += ((sides[index] & 2) != 0 ? line : "") + '\n';
    }
    const std::string text = joined(device, host);
    const std::vector<PlacedToken> tokens = place_tokens(text);
    std::set<std::uint32_t> lines;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].text != "return") continue;
      RC_ASSERT(std::string(tokens[at + 1].text) == std::to_string(tokens[at].place.line));
      RC_ASSERT(lines.insert(tokens[at].place.line).second);
    }
    RC_ASSERT(lines.size() == sides.size());
  }));
}

TEST(LineMarkers, NameFilesAsBothCompilersSpellThem) {
  EXPECT_EQ(path_of(R"("a \"b\"\\c\303\251.h")"), "a \"b\"\\cé.h");
}

TEST(ApiSwitches, AreThoseThatTheSourceSetsBeforeTheHeader) {
  const std::string before =
      "# 0 \"<command-line>\"\n#define K_MAX_SHAPE_DIM 4\n# 1 \"k.asc\"\n#define LEVEL 0\n"
      "#define ASCENDC_DUMP (LEVEL)\n#undef NDEBUG\n";
  EXPECT_THAT(
      switches_before_api(before + "# 1 \"/v/ascendc/include/kernel_operator.h\" 1\n#define NDEBUG \n"),
      ElementsAre(Pair("ASCENDC_DUMP", " ( 0)"), Pair("NDEBUG", std::nullopt)));
  EXPECT_THAT(switches_before_api(before), ElementsAre());
}

TEST(ApiSwitches, AreAllThatTheDevicesHeadersTest) {
  namespace fs = std::filesystem;
  for (const auto& entry : fs::recursive_directory_iterator(VUSIM_SOURCE_DIR "/ascendc/include/vusim")) {
    if (!entry.is_regular_file()) continue;
    const std::string text = read_text(entry);
    for (const std::string_view line : lines_of(text)) {
      if (!line.starts_with("#if") && !line.starts_with("#elif")) continue;
      for (const Token word : tokenise(line.substr(line.find(' ')))) {
        const bool is_known = std::ranges::count(api_switches, word) != 0 || word.starts_with("__") ||
                              is_any(word, {"defined", "likely", "unlikely", "vusim_to_gm"});
        EXPECT_TRUE(is_known || !is_name(word)) << entry << " tests " << word;
      }
    }
  }
}

TEST(KernelKinds, AreStatedFirstAndOnlyByDefinitions) {
  EXPECT_EQ(rewrite_kernel_kinds("__global__ __mix__(1, 2) void a(); __global__ void b() { x(); }"),
            std::nullopt);
  const std::string text = without_qualifiers(*rewrite_kernel_kinds(
      "__global__ __vector__ void k(T t = {}) { x(); __task_type__(A); __keyed_task_type__(key == 1 ? B); }"
      "bool b = (false __states_kind__(n::k<1>)), c = (false __states_kind__(x));"));
  EXPECT_THAT(text, HasSubstr("{ if (!::vusim::ascendc::enter_kernel(key == 1 ? B : A)) { return; } x();"));
  EXPECT_THAT(words_of(text), HasSubstr("b = ( false | | true ) , c = ( false ) ;"));
  EXPECT_THAT(text, Not(HasSubstr("__")));
}

}  // namespace
}  // namespace vusim::cc
