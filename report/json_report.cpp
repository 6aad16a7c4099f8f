#include "report/json_report.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "report/json_values.h"
#include "report/profile_text.h"
#include "report/result_records.h"

namespace vusim {
namespace {

using namespace json_records;

/// Visits the members of a result in the order in which they travel from a worker. Both ends are one program,
/// so what is plain goes as its bytes: `raw(data, size)` copies them, and `length(list)` a list's length.
template <class Wire, class T>
void travel(Wire& wire, T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_trivially_copyable_v<Plain>) {
    wire.raw(&value, sizeof value);
  } else if constexpr (Record<Plain>) {
    std::apply([&](auto... each) { (travel(wire, value.*each.member), ...); }, fields_of(value));
  } else if constexpr (Optional<Plain>) {
    if (wire.presence(value)) travel(wire, *value);
  } else if constexpr (std::is_trivially_copyable_v<typename Plain::value_type>) {
    wire.length(value);
    wire.raw(value.data(), std::span(value).size_bytes());
  } else {
    wire.length(value);
    for (auto& element : value) travel(wire, element);
  }
}

struct Sender {
  std::string bytes{};

  void raw(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
  void length(const auto& list) {
    const std::size_t count = list.size();
    raw(&count, sizeof count);
  }
  bool presence(const auto& optional) {
    bytes += optional ? '1' : '0';
    return optional.has_value();
  }
};

struct Receiver {
  std::string_view rest;

  void raw(void* data, std::size_t size) {
    if (rest.copy(static_cast<char*>(data), size) != size)
      throw std::runtime_error("a worker's reply is cut short");
    rest.remove_prefix(size);
  }
  void length(auto& list) {
    std::size_t count = 0;
    raw(&count, sizeof count);
    list.resize(count);
  }
  bool presence(auto& optional) {
    char present = 0;
    raw(&present, 1);
    if (present == '1') optional.emplace();
    return optional.has_value();
  }
};

/// With what fields_of leaves out, but for the bins.
void travel_whole(auto& wire, auto& result) {
  travel(wire, result);
  travel(wire, result.profile);
  travel(wire, result.trace);
  travel(wire, result.sketch);
  if (!result.lockstep) return;
  travel(wire, result.lockstep->line_hits);
  travel(wire, result.lockstep->toggled);
}

Json by_name(std::span<const std::string_view> names, std::span<const double> values) {
  Json object = Json::object();
  for (std::size_t i = 0; i < values.size(); ++i) object[std::string(names[i])] = values[i];
  return object;
}

Json encode_case(const ReportedCase& reported, const RunReport& report) {
  const std::optional<Profile>& profile = reported.result.profile;
  Json object{{"suite", reported.suite},
              {"name", reported.name},
              {"file", reported.place.file},
              {"line", reported.place.line},
              {"status", encode(reported.result.status())},
              {"cycles", profile ? profile->cycles : 0},
              {"time_us", profile ? profile->time_us : 0}};
  if (reported.placement) {
    object["stream"] = reported.placement->stream;
    object["start_us"] = reported.placement->start_us;
  }
  object.update(encode(reported.result));
  if (profile) object["profile"] = report_profile(*profile);
  if (reported.config != report.config) object["config"] = changed_keys(reported.config, report.config);
  object["rerun"] = reported.rerun;
  return object;
}

}  // namespace

Json encode_config(const MachineConfig& config) {
  Json object{{"name", config.name}};
  for (const ConfigKey& key : config_keys()) {
    object[std::string(key.name)] =
        std::visit([&](auto member) { return encode(config.*member); }, key.member);
  }
  for (const RuleInfo& rule : rules) {
    if (const std::optional<Severity>& severity = config.checks[static_cast<unsigned>(rule.rule)]) {
      object["checks." + std::string(rule.id)] = encode(*severity);
    }
  }
  return object;
}

Json changed_keys(const MachineConfig& config, const MachineConfig& base) {
  Json object = Json::object();
  if (config.name != base.name) object["name"] = config.name;
  for (const ConfigKey& key : config_keys()) {
    const auto add_if_changed = [&](auto member) {
      if (config.*member != base.*member) object[std::string(key.name)] = encode(config.*member);
    };
    std::visit(add_if_changed, key.member);
  }
  for (const RuleInfo& rule : rules) {
    const auto index = static_cast<unsigned>(rule.rule);
    if (config.checks[index] && config.checks[index] != base.checks[index]) {
      object["checks." + std::string(rule.id)] = encode(config.checks[index]);
    }
  }
  return object;
}

MachineConfig decode_config(const Json& json, MachineConfig config) {
  const auto take = [&](const std::string& key, auto& member) {
    if (json.contains(key)) decode(json.at(key), member);
  };
  take("name", config.name);
  for (const ConfigKey& key : config_keys())
    std::visit([&](auto member) { take(std::string(key.name), config.*member); }, key.member);
  for (const RuleInfo& rule : rules)
    take("checks." + std::string(rule.id), config.checks[static_cast<unsigned>(rule.rule)]);
  return config;
}

std::string config_json(const MachineConfig& config) {
  return encode_config(config).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json report_profile(const Profile& profile) {
  Json pipes;
  std::array<double, stall_names.size()> stalls{};
  for (unsigned pipe = 0; pipe < pipe_count; ++pipe) {
    pipes[std::string(pipe_names[pipe])] = {
        {"busy_cycles", profile.busy_cycles[pipe]},
        {"busy_share", share_of_run(profile.busy_cycles[pipe], profile)},
        {"stall_cycles", by_name(stall_names, profile.stall_cycles[pipe])}};
    std::ranges::transform(stalls, profile.stall_cycles[pipe], stalls.begin(), std::plus{});
  }
  Json utilisation = by_name(bound_names, profile.utilisation);
  utilisation.erase(std::string(name_of(Bound::latency)));
  Json caveats = Json::array();
  for (const Caveat& caveat : caveats_of(profile)) caveats.push_back(describe(caveat));
  return {{"bound", encode(profile.bound)},
          {"utilisation", utilisation},
          {"pipes", pipes},
          {"stall_cycles", by_name(stall_names, stalls)},
          {"conflict_cycles", by_name(conflict_names, profile.conflict_cycles)},
          {"bytes", encode(profile.bytes)},
          {"costliest_lines", encode(profile.costliest_lines)},
          {"calibrated", profile.calibrated},
          {"scalar_dominated", profile.scalar_dominated},
          {"caveats", caveats}};
}

Json encode_profile(const Profile& profile) { return encode(profile); }

Profile decode_profile(const Json& json) { return json_records::decoded<Profile>(json); }

std::string json_report(const RunReport& report, std::optional<std::uint64_t> seed, const Json* shard) {
  Json root{{"vusim", json_report_version},
            {"version", report.version},
            {"config", encode_config(report.config)},
            {"strict", report.strict}};
  if (seed) root["seed"] = *seed;
  if (shard != nullptr) root["shard"] = *shard;
  if (report.design) root["design"] = encode(*report.design);
  for (const Status status : {Status::passed, Status::failed, Status::skipped}) {
    root[std::string(name_of(status))] = report.count(status);
  }
  root["unneeded_waivers"] = encode(report.unneeded_waivers);
  Json& cases = root["cases"] = Json::array();
  for (const ReportedCase& reported : report.cases) cases.push_back(encode_case(reported, report));
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string serialise(const CaseResult& result) {
  Sender sender;
  travel_whole(sender, result);
  for (const auto& [bin, hits] : result.bins) {
    travel(sender, bin);
    travel(sender, hits);
  }
  return std::move(sender.bytes);
}

CaseResult deserialise_result(std::string_view bytes) {
  Receiver receiver{bytes};
  CaseResult result;
  travel_whole(receiver, result);
  for (std::string bin; !receiver.rest.empty();) {
    travel(receiver, bin);
    travel(receiver, result.bins[bin]);
  }
  return result;
}

}  // namespace vusim
