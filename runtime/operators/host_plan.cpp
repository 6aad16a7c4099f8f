#include "runtime/operators/host_plan.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <nlohmann/json.hpp>

#include "runtime/operators/host_call.h"
#include "runtime/operators/invocation.h"
#include "toolchain/cache.h"
#include "toolchain/worker_pool.h"

namespace vusim {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FilePlace, file, line, column)
}

namespace vusim::user {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slot, name, is_input, dynamic, tensors, data_type, format)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlannedOutput, name, type, shape, fill, shaped_by_kernel, shape_report,
                                   optional)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostPlan, refusal, type, chip, entry, entry_file, slots, outputs, left_out,
                                   attrs_json, blocks, tiling_key, tiling, tiling_structs, workspace_bytes)

namespace {

using Json = nlohmann::json;

/// Takes what a child process prints.
class Transcript {
 public:
  Transcript() : file_(memfd_create("host", MFD_CLOEXEC)) {}
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;
  ~Transcript() { close(file_); }

  /// In the child. Unbuffered, so that the last words before a crash are kept.
  void capture() const {
    dup2(file_, STDOUT_FILENO);
    dup2(file_, STDERR_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    // Whatever the parent had not yet flushed has just arrived.
    if (ftruncate(file_, 0) == 0) lseek(file_, 0, SEEK_SET);
  }
  std::string text() const { return read_text(fmt::format("/proc/self/fd/{}", file_)); }

 private:
  int file_;
};

Json items_of(const gert::ContinuousVector& list, host::Attribute::Kind kind) {
  const auto as = [&]<class T>(T) {
    const T* first = static_cast<const T*>(list.GetData());
    return Json(std::vector<T>(first, first + list.GetSize()));
  };
  using enum host::Attribute::Kind;
  return kind == boolean ? as(false) : kind == real ? as(0.0F) : as(std::int64_t{0});
}

Json value_of(const host::Attribute& attribute) {
  if (attribute.kind == host::Attribute::Kind::text) return attribute.text;
  Json items = attribute.depth == 2 ? Json::array() : items_of(attribute.values, attribute.kind);
  for (const gert::ContinuousVector& list : attribute.nested.lists)
    items.push_back(items_of(list, attribute.kind));
  return attribute.depth == 0 ? items[0] : items;
}

Json plan_here(const std::filesystem::path& library, const Case& test, const HostRequest& request) {
  try {
    host::Node node;
    HostPlan plan = call_host(load_host(library, *test.user_kernel), test, request, node);
    Json attrs = Json::object();
    for (const host::Attribute& attribute : node.attrs.attributes)
      attrs[attribute.name] = value_of(attribute);
    plan.attrs_json = attrs.dump();
    return {{"plan", plan}};
  } catch (const InputError& error) {
    return {{"place", error.place}, {"mistake", error.cause}};
  } catch (const std::exception& error) {
    return {{"thrown", error.what()}};
  }
}

/// Hosts give their reasons by printing them.
std::string with_last_words(const std::string& news, std::string printed) {
  constexpr std::size_t most = 2000;
  printed.erase(printed.find_last_not_of(" \n") + 1);
  if (printed.size() > most) printed = "..." + printed.substr(printed.size() - most);
  return printed.empty() ? news : news + (printed.find('\n') == std::string::npos ? ": " : ":\n") + printed;
}

}  // namespace

HostPlan run_host(const std::filesystem::path& library, const Case& test, const HostRequest& request) {
  const Transcript transcript;
  Reply reply;
  run_in_workers({.count = 1,
                  .work =
                      [&](std::size_t) {
                        transcript.capture();
                        std::string bytes;
                        Json::to_cbor(plan_here(library, test, request), bytes);
                        return bytes;
                      },
                  .deliver = [&](std::size_t, const Reply& answer) { reply = answer; }},
                 {.timeout_seconds = 0});  // the case's own time limit ends this process too
  const std::string printed = transcript.text();
  if (reply.ending != Reply::Ending::answered)
    throw Crash(with_last_words("in the host side, " + reply.text, printed));

  const Json answer = Json::from_cbor(reply.text);
  if (answer.contains("mistake")) throw InputError(answer["place"], answer["mistake"]);
  if (answer.contains("thrown"))
    throw Crash("the host side threw an exception: " + answer["thrown"].get<std::string>());
  HostPlan plan = answer["plan"];
  if (plan.refusal.empty()) {
    plan.printed = printed;
  } else {
    plan.refusal = with_last_words(plan.refusal, printed);
  }
  return plan;
}

}  // namespace vusim::user
