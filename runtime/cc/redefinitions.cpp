#include "runtime/cc/redefinitions.h"

#include <algorithm>
#include <sstream>
#include <vector>

namespace vusim::cc {
namespace {

struct Message {
  bool says(std::string_view words) const { return headline.find(words) != std::string::npos; }

  std::string headline{};
  std::string whole{};  ///< with the chain of includes before it, and the source's lines after it
};

std::vector<Message> messages_in(std::string_view printed) {
  std::vector<Message> messages(1);
  std::istringstream lines{std::string(printed)};
  for (std::string line; std::getline(lines, line);) {
    const bool goes_on = line.starts_with(' ');
    if (!goes_on && !messages.back().headline.empty()) messages.emplace_back();
    if (!goes_on && !line.starts_with("In file included from")) messages.back().headline = line;
    messages.back().whole += line + '\n';
  }
  return messages;
}

}  // namespace

std::string without_redefinitions(std::string_view printed, std::span<const std::filesystem::path> folders) {
  const std::vector<Message> messages = messages_in(printed);
  std::string kept;
  for (auto message = messages.begin(); message != messages.end(); ++message) {
    const auto was_in = [&](const std::filesystem::path& folder) { return message[1].says(folder.string()); };
    if (message->says("warning: ") && message->says(" redefined") && message + 1 != messages.end() &&
        message[1].says("previous definition") && std::ranges::any_of(folders, was_in)) {
      ++message;
    } else {
      kept += message->whole;
    }
  }
  return kept;
}

}  // namespace vusim::cc
