#include "toolchain/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "formats/file_bytes.h"

namespace vusim {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_source = 1ULL << 30;

fs::path path_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0 ? fs::absolute(value) : fs::path();
}

[[noreturn]] void fail_to_write(const fs::path& path,
                                std::error_code error = {errno, std::generic_category()}) {
  throw std::runtime_error(
      fmt::format("cannot write '{}': {}. VUSIM_CACHE can name another folder for what vusim builds",
                  path.string(), error.message()));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail_to_write(folder, error);
}

}  // namespace

fs::path cache_folder() {
  if (fs::path own = path_in("VUSIM_CACHE"); !own.empty()) return own;
  if (const fs::path caches = path_in("XDG_CACHE_HOME"); !caches.empty()) return caches / "vusim";
  if (const fs::path home = path_in("HOME"); !home.empty()) return home / ".cache" / "vusim";
  throw std::runtime_error("there is no home folder to keep builds in; set VUSIM_CACHE");
}

std::string digest(const std::vector<std::string>& parts) {
  boost::uuids::uuid hash{};
  for (const std::string& part : parts)
    hash = boost::uuids::name_generator_sha1(hash)(part.data(), part.size());
  return fmt::format("{:02x}", fmt::join(hash.begin(), hash.begin() + 8, ""));
}

std::string read_text(const fs::path& file) {
  return std::string(as_text(read_file_bytes(file, largest_source)));
}

void write_text(const fs::path& file, std::string_view text) {
  make_folder(file.parent_path());
  const fs::path draft = fmt::format("{}.{}", file.string(), getpid());
  if (!(std::ofstream(draft, std::ios::binary) << text << std::flush)) fail_to_write(file);
  fs::rename(draft, file);
}

Workshop::Workshop(const std::string& name) : folder_(cache_folder() / "building" / name) {
  make_folder(folder_.parent_path());
  const fs::path lock_file = folder_.string() + ".lock";
  lock_ = open(lock_file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  if (lock_ < 0) fail_to_write(lock_file);
  while (flock(lock_, LOCK_EX) != 0 && errno == EINTR) {
  }
  fs::remove_all(folder_);  // what an interrupted build left
  make_folder(folder_);
}

Workshop::~Workshop() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
  close(lock_);
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "vusim-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  folder_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

}  // namespace vusim
