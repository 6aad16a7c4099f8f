#include "formats/json_report.h"

#include <algorithm>
#include <concepts>
#include <nlohmann/json.hpp>
#include <tuple>

namespace vusim {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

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
                    field("mismatch", &Failure::mismatch), field("instruction", &Failure::instruction)};
}
constexpr auto fields_of(const CaseResult&) {
  return std::tuple{
      field("skip_reason", &CaseResult::skip_reason), field("instructions", &CaseResult::instructions),
      field("compared", &CaseResult::compared),       field("findings", &CaseResult::findings),
      field("failures", &CaseResult::failures),       field("remarks", &CaseResult::remarks)};
}

template <class T>
concept Record = requires(const T& record) { fields_of(record); };
template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;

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
void decode(const Json& json, FailureKind& kind) { kind = named<FailureKind>(failure_kind_names, json); }

template <class T>
void decode(const Json& json, T& value) {
  if constexpr (Record<T>) {
    const auto take = [&](const char* key, auto& member) {
      if (json.contains(key)) decode(json.at(key), member);
    };
    std::apply([&](auto... each) { (take(each.key, value.*each.member), ...); }, fields_of(value));
  } else if constexpr (Optional<T>) {
    decode(json, value.emplace());
  } else if constexpr (List<T>) {
    for (const Json& element : json) decode(element, value.emplace_back());
  } else {
    json.get_to(value);
  }
}

/// Under the keys that `--set` takes.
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

Json encode_case(const ReportedCase& reported, const MachineConfig& run_config) {
  Json object{{"suite", reported.suite},
              {"name", reported.name},
              {"file", reported.place.file},
              {"line", reported.place.line},
              {"status", encode(reported.result.status())}};
  object.update(encode(reported.result));
  if (reported.config != run_config) object["config"] = encode_config(reported.config);
  object["rerun"] = reported.rerun;
  return object;
}

}  // namespace

std::string json_report(const RunReport& report) {
  Json root{{"vusim", format_version},
            {"version", report.version},
            {"config", encode_config(report.config)},
            {"strict", report.strict}};
  for (const Status status : {Status::passed, Status::failed, Status::skipped}) {
    root[std::string(name_of(status))] = report.count(status);
  }
  Json& cases = root["cases"] = Json::array();
  for (const ReportedCase& reported : report.cases) cases.push_back(encode_case(reported, report.config));
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string serialise(const CaseResult& result) {
  std::string bytes;
  Json::to_cbor(encode(result), bytes);
  return bytes;
}

CaseResult deserialise_result(std::string_view bytes) {
  CaseResult result;
  decode(Json::from_cbor(bytes), result);
  return result;
}

}  // namespace vusim
