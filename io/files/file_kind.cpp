#include "io/files/file_kind.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>

#include "io/tensors/npy.h"

namespace vusim {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using enum FileKind;

constexpr std::size_t head_bytes = 4096;

/// Without white space, so that a report is still known after a formatter has been over it.
struct Signature {
  FileKind kind;
  std::string_view start;
  std::string_view later{};
};

constexpr auto signatures = std::to_array<Signature>({
    {report, R"({"vusim":1,"version":)"},
    {report, R"({"vusim":1,"bins":)"},
    {report, R"({"vusim":1,"shard":)"},
    {report, R"({"vusim":1,"fingerprint":)"},
    {report, R"({"advice":[{"after":)"},
    {report, R"({"displayTimeUnit":"ns","metadata":{"vusim":)"},
    {report, "<?xml", R"(<testsuitesname="vusim")"},
    {report, "<!DOCTYPEhtml>", R"(href="data:,"><title>vusim</title>)"},
    {report, "TN:SF:"},
    {report, "row,point,", "suite,case,weight,status,"},
    {made_suite, "#", ".#Shrunkfrom"},
    {made_suite, "#Madeby", "fuzz--program"},
    {made_suite, "#From", "-name:reproducer"},
    {made_suite, "#From", "#Thewholecase,"},
    {made_suite, "#Theinstructionsofonelaunch,"},
    {saved_tensor, npy_magic},
    {event_log, "vusim-log"},
    {waveform, "\0\0\0\0\0\0\0\x01\x49"sv},  // FST's first block, and its length
    {built, "\177ELF"},
    {built, "!<arch>"},
    {built, "BC\xC0\xDE"},  // clang's objects under -flto
    {built, "#0\""},        // preprocessed
    {built, "#1\""},
    {built, ".file\""},  // assembly
    {built, ".text.file\""},
    {built, "Archivememberincluded"},  // a linker's map
    {built, "Mergingprogramproperties"},
    {built, "As-neededlibraryincluded"},
    {built, "Discardedinputsections"},
    {built, "VMA", "SizeAlignOutInSymbol"},
});

/// As `-MD` writes one: a target, a source first among what it depends on, and no recipe.
bool is_dependency_rule(std::string_view text) {
  const std::size_t colon = text.find(": ");
  if (colon >= text.find('\n') || text.starts_with('#') || text.find("\n\t") != std::string_view::npos)
    return false;
  const std::size_t start = std::min(text.find_first_not_of(" \\\n", colon + 1), text.size());
  std::size_t end = text.find_first_of(" \n", start);
  while (end != std::string_view::npos && text[end - 1] == '\\') end = text.find_first_of(" \n", end + 1);
  constexpr std::array sources{".asc", ".cce", ".cpp", ".cc", ".cxx", ".c++", ".C", ".c"};
  return std::ranges::count(sources, fs::path(text.substr(start, end - start)).extension()) != 0;
}

/// `launch0001.x.bin` belongs to `launch0001.yaml`.
fs::path recorded_case_of(const fs::path& bytes) {
  return bytes.parent_path() / bytes.stem().replace_extension(".yaml");
}

}  // namespace

std::string_view describe(FileKind kind) {
  constexpr std::array<std::string_view, 7> descriptions{"one of vusim's reports", "a case that vusim made",
                                                         "a .npy array",           "part of a recording",
                                                         "an event log",           "a waveform",
                                                         "a compiler's output"};
  return descriptions[static_cast<unsigned>(kind)];
}

bool is_of_kind(const fs::path& file, FileKind kind) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return false;
  std::string head(head_bytes, '\0');
  head.resize(stream.read(head.data(), std::ssize(head)).gcount());
  if (head.empty()) return true;
  if (kind == recorded_bytes) return is_of_kind(recorded_case_of(file), made_suite);
  // Under -P, preprocessed text has no mark but its name.
  if (kind == built && (is_dependency_rule(head) || file.extension() == ".i" || file.extension() == ".ii"))
    return true;

  std::erase_if(head, [](char letter) { return " \t\r\n"sv.find(letter) != std::string_view::npos; });
  return std::ranges::any_of(signatures, [&](const Signature& signature) {
    return signature.kind == kind && head.starts_with(signature.start) &&
           head.find(signature.later) != std::string::npos;
  });
}

}  // namespace vusim
