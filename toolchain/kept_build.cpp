#include "toolchain/kept_build.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "io/files/file_bytes.h"
#include "toolchain/cache.h"
#include "toolchain/include_search.h"

namespace vusim {

namespace fs = std::filesystem;

KeptBuild::KeptBuild(std::string key, std::string extension)
    : key_(std::move(key)), extension_(std::move(extension)) {}

fs::path KeptBuild::product(const std::function<void(const fs::path&)>& make) {
  if (fs::path kept = current(); fs::exists(kept)) return kept;
  const Workshop workshop("kernel-" + key_);
  if (fs::path kept = current(); fs::exists(kept)) return kept;

  const fs::file_time_type start = fs::last_write_time(workshop.folder());
  const fs::path made = workshop.folder() / ("made" + extension_);
  make(made);
  std::erase_if(watched_,
                [&](const std::string& place) { return place.starts_with(workshop.folder().string()); });
  write_text(watch_list(), fmt::format("{}", fmt::join(watched_, "\n")));
  // What was built while a header was being edited serves once, under a name that nothing looks for.
  const bool edited = std::ranges::any_of(watched_, [&](const fs::path& header) {
    if (!is_file(header)) return false;
    const fs::file_time_type written = fs::last_write_time(header);
    return written > start && written <= fs::last_write_time(made);
  });
  fs::path kept = current();
  if (edited) kept += ".once";
  fs::rename(made, kept);
  return kept;
}

void KeptBuild::watch(std::vector<fs::path> read, const std::vector<fs::path>& folders) {
  const std::string precompiled = cache_folder() / "headers/";
  std::erase_if(read, [&](const fs::path& file) { return file.string().starts_with(precompiled); });
  for (const fs::path& place : places_searched(read, folders)) watched_.insert(place);
}

std::vector<fs::path> KeptBuild::watched() const {
  std::vector<fs::path> places;
  std::istringstream names(fs::exists(watch_list()) ? read_text(watch_list()) : "");
  for (std::string name; std::getline(names, name);) places.emplace_back(name);
  return places;
}

fs::path KeptBuild::shelf() const { return cache_folder() / "kernels" / key_; }

fs::path KeptBuild::current() const {
  std::vector<std::string> contents;
  for (const fs::path& place : watched()) contents.push_back(is_file(place) ? '=' + read_text(place) : "");
  return shelf() / (digest(contents) + extension_);
}

}  // namespace vusim
