#include "toolchain/tool.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace vusim {
namespace {

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> chunk{};
  while (true) {
    const ssize_t count = read(descriptor, chunk.data(), chunk.size());
    if (count > 0) {
      text.append(chunk.data(), count);
    } else if (count == 0 || errno != EINTR) {
      return text;
    }
  }
}

/// As posix_spawnp, but the program ends with this process, so that a case's time limit also stops its tools.
pid_t start(char* const* arguments, const char* folder, int output, volatile int& error) {
  // NOLINTNEXTLINE(bugprone-unsafe-functions): sharing this memory, the child can say why it did not start
  const pid_t process = vfork();
  if (process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 && chdir(folder) == 0)
      execvp(arguments[0], arguments);
    error = errno;
    _exit(1);
  }
  if (process < 0) error = errno;
  return process;
}

}  // namespace

ToolResult run_tool(std::vector<std::string> command, const std::filesystem::path& folder,
                    std::string_view advice) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t index = 0; index < command.size(); ++index) arguments[index] = command[index].data();

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  int error = 0;
  const pid_t process = start(arguments.data(), folder.c_str(), ends[1], error);
  close(ends[1]);
  std::string output = read_to_end(ends[0]);
  close(ends[0]);
  int status = -1;
  while (process > 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  if (error != 0) {
    throw std::runtime_error(
        fmt::format("cannot run {}: {}. {}", command[0], std::generic_category().message(error), advice));
  }
  if (output.ends_with('\n')) output.pop_back();
  return {status == 0, output};
}

}  // namespace vusim
