#include "formats/json_report.h"

#include <algorithm>
#include <concepts>
#include <nlohmann/json.hpp>
#include <tuple>

#include "formats/json_values.h"
#include "formats/profile_text.h"

namespace vusim {
namespace {

using Json = nlohmann::ordered_json;

template <class Record, class Value>
struct Field {
  const char* key;
  Value Record::* member;
};
template <class Record, class Value>
constexpr Field<Record, Value> field(const char* key, Value Record::* member) {
  return {key, member};
}

// One list of fields per record serves both writing and reading.
constexpr auto fields_of(const Finding&) {
  return std::tuple{field("rule", &Finding::rule),
                    field("severity", &Finding::severity),
                    field("message", &Finding::message),
                    field("file", &Finding::file),
                    field("line", &Finding::line),
                    field("count", &Finding::count),
                    field("core", &Finding::core),
                    field("pipe", &Finding::pipe),
                    field("instruction", &Finding::instruction),
                    field("text", &Finding::text),
                    field("operand", &Finding::operand),
                    field("repeat", &Finding::repeat),
                    field("lane", &Finding::lane),
                    field("bytes_needed", &Finding::bytes_needed),
                    field("bytes_available", &Finding::bytes_available),
                    field("notes", &Finding::notes)};
}
constexpr auto fields_of(const Difference&) {
  return std::tuple{
      field("index", &Difference::index),       field("coordinates", &Difference::coordinates),
      field("expected", &Difference::expected), field("expected_hex", &Difference::expected_hex),
      field("actual", &Difference::actual),     field("actual_hex", &Difference::actual_hex)};
}
constexpr auto fields_of(const Issued&) {
  return std::tuple{field("text", &Issued::text), field("file", &Issued::file), field("line", &Issued::line),
                    field("core", &Issued::core), field("number", &Issued::number)};
}
constexpr auto fields_of(const Mismatch&) {
  return std::tuple{field("tensor", &Mismatch::tensor),   field("differing", &Mismatch::differing),
                    field("first", &Mismatch::first),     field("ub_core", &Mismatch::ub_core),
                    field("address", &Mismatch::address), field("bytes", &Mismatch::bytes)};
}
constexpr auto fields_of(const Failure&) {
  return std::tuple{field("kind", &Failure::kind), field("message", &Failure::message),
                    field("mismatch", &Failure::mismatch), field("instruction", &Failure::instruction),
                    field("rule", &Failure::rule)};
}
constexpr auto fields_of(const Waiver&) {
  return std::tuple{field("case", &Waiver::cases), field("rule", &Waiver::rule),
                    field("reason", &Waiver::reason), field("file", &Waiver::file),
                    field("line", &Waiver::line)};
}
constexpr auto fields_of(const WaivedFailure&) {
  return std::tuple{field("failure", &WaivedFailure::failure), field("waiver", &WaivedFailure::waiver)};
}
constexpr auto fields_of(const UnneededWaiver&) {
  return std::tuple{field("waiver", &UnneededWaiver::waiver), field("message", &UnneededWaiver::message)};
}
constexpr auto fields_of(const ShownValue&) {
  return std::tuple{field("role", &ShownValue::role), field("value", &ShownValue::value),
                    field("hex", &ShownValue::hex)};
}
constexpr auto fields_of(const Divergence&) {
  return std::tuple{field("kind", &Divergence::kind),
                    field("what", &Divergence::what),
                    field("cycle", &Divergence::cycle),
                    field("core", &Divergence::core),
                    field("instruction", &Divergence::instruction),
                    field("file", &Divergence::file),
                    field("line", &Divergence::line),
                    field("text", &Divergence::text),
                    field("fields", &Divergence::fields),
                    field("word", &Divergence::word),
                    field("address", &Divergence::address),
                    field("element", &Divergence::element),
                    field("repeat", &Divergence::repeat),
                    field("block", &Divergence::block),
                    field("lane", &Divergence::lane),
                    field("masked", &Divergence::masked),
                    field("bank", &Divergence::bank),
                    field("values", &Divergence::values),
                    field("others", &Divergence::others),
                    field("recent", &Divergence::recent),
                    field("waveform", &Divergence::waveform),
                    field("reproducer", &Divergence::reproducer)};
}
constexpr auto fields_of(const OperationCount&) {
  return std::tuple{field("operation", &OperationCount::operation),
                    field("compared", &OperationCount::compared),
                    field("mirrored", &OperationCount::mirrored)};
}
constexpr auto fields_of(const LockstepResult&) {
  return std::tuple{field("operations", &LockstepResult::operations),
                    field("bytes_compared", &LockstepResult::bytes_compared),
                    field("bytes_undefined", &LockstepResult::bytes_undefined),
                    field("elements_tolerated", &LockstepResult::elements_tolerated),
                    field("rtl_cycles", &LockstepResult::rtl_cycles),
                    field("model_cycles", &LockstepResult::model_cycles),
                    field("divergence", &LockstepResult::divergence)};
}
constexpr auto fields_of(const DesignUnderTest&) {
  return std::tuple{field("name", &DesignUnderTest::name), field("hash", &DesignUnderTest::hash),
                    field("back_pressure", &DesignUnderTest::back_pressure),
                    field("seed", &DesignUnderTest::seed)};
}
/// Without the profile, trace and sketch, which the report and a worker's reply hold in different forms.
constexpr auto fields_of(const CaseResult&) {
  return std::tuple{
      field("skip_reason", &CaseResult::skip_reason), field("instructions", &CaseResult::instructions),
      field("compared", &CaseResult::compared),       field("findings", &CaseResult::findings),
      field("failures", &CaseResult::failures),       field("remarks", &CaseResult::remarks),
      field("waived", &CaseResult::waived),           field("lockstep", &CaseResult::lockstep),
      field("printed", &CaseResult::printed)};
}
constexpr auto fields_of(const LineCost&) {
  return std::tuple{field("file", &LineCost::file),
                    field("line", &LineCost::line),
                    field("pipe", &LineCost::pipe),
                    field("operation", &LineCost::operation),
                    field("instructions", &LineCost::instructions),
                    field("busy_cycles", &LineCost::busy_cycles),
                    field("conflict_cycles", &LineCost::conflict_cycles)};
}
constexpr auto fields_of(const BytesMoved&) {
  return std::tuple{
      field("gm_to_ub", &BytesMoved::gm_to_ub),       field("ub_to_gm", &BytesMoved::ub_to_gm),
      field("hbm_read", &BytesMoved::hbm_read),       field("hbm_written", &BytesMoved::hbm_written),
      field("vector_read", &BytesMoved::vector_read), field("vector_written", &BytesMoved::vector_written)};
}
constexpr auto fields_of(const Profile&) {
  return std::tuple{field("cycles", &Profile::cycles),
                    field("time_us", &Profile::time_us),
                    field("busy_cycles", &Profile::busy_cycles),
                    field("stall_cycles", &Profile::stall_cycles),
                    field("conflict_cycles", &Profile::conflict_cycles),
                    field("bytes", &Profile::bytes),
                    field("bound", &Profile::bound),
                    field("utilisation", &Profile::utilisation),
                    field("costliest_lines", &Profile::costliest_lines),
                    field("calibrated", &Profile::calibrated),
                    field("scalar_dominated", &Profile::scalar_dominated)};
}
constexpr auto fields_of(const Trace&) {
  return std::tuple{field("cores", &Trace::cores), field("names", &Trace::names),
                    field("sources", &Trace::sources), field("slices", &Trace::slices)};
}
constexpr auto fields_of(const Sketch::Lane&) {
  return std::tuple{field("core", &Sketch::Lane::core), field("pipe", &Sketch::Lane::pipe),
                    field("bars", &Sketch::Lane::bars)};
}
constexpr auto fields_of(const Sketch::Region&) {
  return std::tuple{field("name", &Sketch::Region::name), field("address", &Sketch::Region::address),
                    field("bytes", &Sketch::Region::bytes)};
}
constexpr auto fields_of(const Sketch&) {
  return std::tuple{field("cores", &Sketch::cores), field("lanes", &Sketch::lanes),
                    field("texts", &Sketch::texts), field("regions", &Sketch::regions),
                    field("regions_left_out", &Sketch::regions_left_out)};
}

template <class T>
concept Record = requires(const T& record) { fields_of(record); };
template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;

/// These come by the million, so they travel as their bytes.
template <class T>
concept Bulk = std::same_as<T, Trace::Slice> || std::same_as<T, Sketch::Bar>;

template <Bulk Slice>
Json encode(const std::vector<Slice>& slices) {
  static_assert(std::is_trivially_copyable_v<Slice>);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(slices.data());
  return Json::binary(std::vector(bytes, bytes + std::span(slices).size_bytes()));
}

/// An empty optional is null, which a record leaves out.
template <class T>
Json encode(const T& value) {
  if constexpr (Record<T>) {
    Json object = Json::object();
    const auto put = [&](const char* key, Json member) {
      if (!member.is_null()) object[key] = std::move(member);
    };
    std::apply([&](auto... each) { (put(each.key, encode(value.*each.member)), ...); }, fields_of(value));
    return object;
  } else if constexpr (Optional<T>) {
    return value ? encode(*value) : Json();
  } else if constexpr (List<T>) {
    Json array = Json::array();
    for (const auto& element : value) array.push_back(encode(element));
    return array;
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else {
    return value;
  }
}

template <class Enum>
Enum named(std::span<const std::string_view> names, const Json& name) {
  return static_cast<Enum>(std::ranges::find(names, name.get<std::string>()) - names.begin());
}

void decode(const Json& json, Rule& rule) { rule = find_rule(json.get<std::string>()).value(); }
void decode(const Json& json, Severity& severity) { severity = named<Severity>(severity_names, json); }
void decode(const Json& json, Divergence::Kind& kind) {
  kind = named<Divergence::Kind>(divergence_kind_names, json);
}
void decode(const Json& json, FailureKind& kind) { kind = named<FailureKind>(failure_kind_names, json); }
void decode(const Json& json, Pipe& pipe) { pipe = named<Pipe>(pipe_names, json); }
void decode(const Json& json, Bound& bound) { bound = named<Bound>(bound_names, json); }
template <Bulk Slice>
void decode(const Json& json, std::vector<Slice>& slices) {
  const Json::binary_t& bytes = json.get_binary();
  slices.resize(bytes.size() / sizeof(Slice));
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(slices.data()));
}

template <class T>
void decode(const Json& json, T& value) {
  if constexpr (Record<T>) {
    const auto take = [&](const char* key, auto& member) {
      if (json.contains(key)) decode(json.at(key), member);
    };
    std::apply([&](auto... each) { (take(each.key, value.*each.member), ...); }, fields_of(value));
  } else if constexpr (Optional<T>) {
    if (!json.is_null()) decode(json, value.emplace());
  } else if constexpr (List<T>) {
    for (const Json& element : json) decode(element, value.emplace_back());
  } else {
    json.get_to(value);
  }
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

Profile decode_profile(const Json& json) {
  Profile profile;
  decode(json, profile);
  return profile;
}

std::string json_report(const RunReport& report, std::optional<std::uint64_t> seed) {
  Json root{{"vusim", json_report_version},
            {"version", report.version},
            {"config", encode_config(report.config)},
            {"strict", report.strict}};
  if (seed) root["seed"] = *seed;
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
  Json reply = encode(result);
  reply["profile"] = encode(result.profile);
  reply["trace"] = encode(result.trace);
  reply["sketch"] = encode(result.sketch);
  reply["bins"] = result.bins;
  if (result.lockstep) reply["line_hits"] = result.lockstep->line_hits;
  std::string bytes;
  Json::to_cbor(reply, bytes);
  return bytes;
}

CaseResult deserialise_result(std::string_view bytes) {
  const Json reply = Json::from_cbor(bytes);
  CaseResult result;
  decode(reply, result);
  decode(reply.at("profile"), result.profile);
  decode(reply.at("trace"), result.trace);
  decode(reply.at("sketch"), result.sketch);
  reply.at("bins").get_to(result.bins);
  if (result.lockstep) reply.at("line_hits").get_to(result.lockstep->line_hits);
  return result;
}

}  // namespace vusim
