#include "formats/result_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <system_error>

#include "formats/input_error.h"

namespace vusim {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& file, int error) {
  throw InputError({file.string()}, "cannot write the report: " + std::generic_category().message(error));
}

/// Standard output or error, if that is what the path names. Where the shell has sent one to a file, opening
/// or replacing that file would lose the rest of the output.
std::optional<int> standard_stream(const fs::path& file) {
  struct stat named = {};
  if (stat(file.c_str(), &named) != 0) return std::nullopt;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat open = {};
    if (fstat(stream, &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino)
      return stream;
  }
  return std::nullopt;
}

bool is_device_or_pipe(const fs::path& file) {
  std::error_code missing;
  return fs::is_other(file, missing);
}

/// What a symbolic link leads to, so that the link survives the rename.
fs::path real_file(const fs::path& file) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(file, error);
  if (error) refuse(file, error.value());
  if (!real.has_filename() || fs::is_directory(real, error)) refuse(file, EISDIR);
  return real;
}

fs::path draft_beside(const fs::path& file) {
  return file.parent_path() / fmt::format(".vusim-{}.tmp", getpid());
}

// These three give an errno value, or 0.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) text.remove_prefix(written);
  }
  return 0;
}

int write_all(int descriptor, const TextSource& text) {
  int error = 0;
  text([&](std::string_view piece) {
    if (error == 0) error = write_all(descriptor, piece);
  });
  return error;
}

int write_file(const fs::path& file, const TextSource& text, int flags) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return errno;
  const int error = write_all(descriptor, text);
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

constexpr int as_draft = O_CREAT | O_TRUNC | O_NOFOLLOW;

}  // namespace

void check_report_path(const fs::path& file) {
  if (standard_stream(file)) return;
  if (is_device_or_pipe(file)) {
    if (access(file.c_str(), W_OK) != 0) refuse(file, errno);
    return;
  }
  const fs::path draft = draft_beside(real_file(file));
  if (const int error = write_file(draft, [](const TextSink&) {}, as_draft)) refuse(file, error);
  unlink(draft.c_str());
}

void write_report(const fs::path& file, std::string_view text) {
  write_report(file, [&](const TextSink& sink) { sink(text); });
}

void write_report(const fs::path& file, const TextSource& text) {
  int error = 0;
  if (const std::optional<int> stream = standard_stream(file)) {
    error = write_all(*stream, text);
  } else if (is_device_or_pipe(file)) {
    error = write_file(file, text, 0);
  } else {
    const fs::path real = real_file(file);
    const fs::path draft = draft_beside(real);
    error = write_file(draft, text, as_draft);
    if (error == 0 && rename(draft.c_str(), real.c_str()) != 0) error = errno;
    if (error != 0) unlink(draft.c_str());
  }
  if (error != 0) refuse(file, error);
}

}  // namespace vusim
