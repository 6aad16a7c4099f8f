#include "toolchain/tool.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "io/files/interruption.h"

namespace vusim {
namespace {

constexpr int patience_ms = 50;
constexpr int grace_ms = 1000;

bool is_readable_within(int descriptor, int milliseconds) {
  pollfd watched{descriptor, POLLIN, 0};
  return poll(&watched, 1, milliseconds) > 0;
}

/// False at the end.
bool read_some(int descriptor, std::string& text) {
  std::array<char, 4096> chunk{};
  const ssize_t count = read(descriptor, chunk.data(), chunk.size());
  if (count > 0) text.append(chunk.data(), count);
  return count > 0 || (count < 0 && errno == EINTR);
}

/// Gently at first, so that compilers remove their temporary files. The pipe ends when all have gone.
void dismiss(pid_t group, int output) {
  kill(-group, SIGTERM);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(grace_ms);
  for (std::string dropped; std::chrono::steady_clock::now() < deadline; dropped.clear()) {
    if (is_readable_within(output, patience_ms) && !read_some(output, dropped)) break;
  }
  kill(-group, SIGKILL);
}

std::string read_to_end(pid_t group, int output, const OutputRelay& relay) {
  std::string text;
  while (!is_interrupted()) {
    if (is_readable_within(output, patience_ms) && !read_some(output, text)) return text;
    if (relay && !text.empty()) relay(std::exchange(text, ""));
  }
  dismiss(group, output);
  return text;
}

/// As posix_spawnp, but the program ends with this process. It leads a group, by which its own children can
/// be reached, and so it may not read the terminal.
pid_t start(char* const* arguments, const char* folder, int output, volatile int& error) {
  sigset_t none;
  sigemptyset(&none);
  // NOLINTNEXTLINE(bugprone-unsafe-functions): sharing this memory, the child can say why it did not start
  const pid_t process = vfork();
  if (process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setpgid(0, 0);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 && chdir(folder) == 0)
      execvp(arguments[0], arguments);
    error = errno;
    _exit(1);
  }
  if (process < 0) error = errno;
  return process;
}

}  // namespace

ToolResult run_tool(std::vector<std::string> command, const std::filesystem::path& folder,
                    std::string_view advice, const OutputRelay& relay) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t index = 0; index < command.size(); ++index) arguments[index] = command[index].data();

  const HeldSignals held;
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  int error = 0;
  const pid_t process = start(arguments.data(), folder.c_str(), ends[1], error);
  close(ends[1]);
  std::string output = process > 0 ? read_to_end(process, ends[0], relay) : "";
  close(ends[0]);
  int status = -1;
  while (process > 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  stop_if_interrupted();
  if (error != 0) {
    throw std::runtime_error(
        fmt::format("cannot run {}: {}. {}", command[0], std::generic_category().message(error), advice));
  }
  if (output.ends_with('\n')) output.pop_back();
  return {status == 0, output};
}

}  // namespace vusim
