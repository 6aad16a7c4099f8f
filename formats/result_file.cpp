#include "formats/result_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <system_error>

#include "formats/input_error.h"
#include "formats/whole_file.h"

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

std::error_code write_to_device(const fs::path& file, const TextSource& text) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) return {errno, std::generic_category()};
  const std::error_code error = write_all(descriptor, text);
  close(descriptor);
  return error;
}

}  // namespace

void check_report_path(const fs::path& file) {
  if (standard_stream(file)) return;
  if (is_device_or_pipe(file)) {
    if (access(file.c_str(), W_OK) != 0) refuse(file, errno);
    return;
  }
  if (const std::error_code error = probe_folder(real_file(file).parent_path())) refuse(file, error.value());
}

void write_report(const fs::path& file, std::string_view text) {
  write_report(file, [&](const TextSink& sink) { sink(text); });
}

void write_report(const fs::path& file, const TextSource& text) {
  const std::optional<int> stream = standard_stream(file);
  const std::error_code error = stream                    ? write_all(*stream, text)
                                : is_device_or_pipe(file) ? write_to_device(file, text)
                                                          : replace_file(real_file(file), text);
  if (error) refuse(file, error.value());
}

}  // namespace vusim
