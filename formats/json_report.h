// Results as JSON, and in JSON's binary form for the way from a worker process.
#pragma once

#include <string>
#include <string_view>

#include "formats/result.h"

namespace vusim {

inline constexpr unsigned json_report_version = 1;

/// Bytes that are not UTF-8 become U+FFFD. `seed` is that of random cases.
std::string json_report(const RunReport& report, std::optional<std::uint64_t> seed = {});

/// Keeps every byte of every text.
std::string serialise(const CaseResult& result);
CaseResult deserialise_result(std::string_view bytes);

}  // namespace vusim
