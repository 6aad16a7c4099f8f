#include "runtime/cc/counterparts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace vusim::cc {
namespace {

/// Gives what two declarations must share to be paired, or nothing if this is no way to pair that one.
using Likeness = std::string (*)(const Declaration&);

std::string by_place(const Declaration& each) {
  if (each.tokens.empty()) return "empty";
  const LineMarker& place = each.tokens.front().place;
  return fmt::format("{} {} {}", place.file, place.line, spelling(each.tokens));
}

std::string by_name(const Declaration& each) {
  if (each.names.empty()) return "";
  const bool is_function = each.kind == Declaration::Kind::function;
  // One side's alias may be the other's class.
  return fmt::format("{} {} {}", each.names.front(), each.parameters,
                     !is_function        ? ""
                     : each.body.empty() ? "declared"
                                         : "defined");
}

std::string by_head(const Declaration& each) { return each.names.empty() ? "" : spelling(each.head()); }

struct Pairing {
  std::vector<std::optional<std::size_t>> host_of;
  std::vector<std::optional<std::size_t>> device_of;
};

Pairing match(const std::vector<Declaration>& device, const std::vector<Declaration>& host) {
  Pairing pairing;
  pairing.host_of.resize(device.size());
  pairing.device_of.resize(host.size());
  for (const Likeness likeness : {by_place, by_head, by_name}) {
    std::multimap<std::pair<std::vector<std::string>, std::string>, std::size_t> waiting;
    for (std::size_t d = 0; d < device.size(); ++d) {
      if (!pairing.host_of[d]) waiting.emplace(std::pair(device[d].scope, likeness(device[d])), d);
    }
    for (std::size_t h = 0; h < host.size(); ++h) {
      if (pairing.device_of[h]) continue;
      const std::pair key(host[h].scope, likeness(host[h]));
      const auto first = waiting.lower_bound(key);
      if (key.second.empty() || first == waiting.end() || first->first != key) continue;
      pairing.device_of[h] = first->second;
      pairing.host_of[first->second] = h;
      waiting.erase(first);
    }
  }
  return pairing;
}

/// A header that is included within a namespace lands there in a pass that has not seen it before. Says which
/// of the host's declarations the device has further out, where the host's code will find them too.
std::vector<bool> nested_copies(const std::vector<Declaration>& device,
                                const std::vector<Declaration>& host) {
  std::map<std::string, const Declaration*> originals;
  for (const Declaration& each : device) {
    if (!each.tokens.empty()) originals.emplace(by_place(each), &each);
  }
  std::vector<bool> is_copy;
  for (const Declaration& each : host) {
    const auto original = originals.find(by_place(each));
    is_copy.push_back(original != originals.end() && original->second->scope.size() < each.scope.size() &&
                      std::ranges::mismatch(original->second->scope, each.scope).in1 ==
                          original->second->scope.end());
  }
  return is_copy;
}

}  // namespace

std::string spelling(PlacedTokens tokens) {
  std::string text;
  for (const PlacedToken& token : tokens) {
    if (!is_any(token.text, {"__aicore__", "__host__"})) text.append(token.text).push_back(' ');
  }
  return text;
}

std::vector<Counterparts> pair_up(const std::vector<Declaration>& device,
                                  const std::vector<Declaration>& host) {
  const auto [host_of, device_of] = match(device, host);
  const std::vector<bool> is_copy = nested_copies(device, host);
  std::vector<Counterparts> ordered;
  std::vector<bool> placed(device.size());
  std::size_t d = 0;
  std::size_t h = 0;
  while (d < device.size() || h < host.size()) {
    if (d < device.size() && placed[d]) {
      ++d;
    } else if (h < host.size() && (device_of[h] ? placed[*device_of[h]] : is_copy[h])) {
      ++h;
    } else if (d < device.size() && !host_of[d]) {
      ordered.push_back({.device = &device[d++]});
    } else if (!device_of[h]) {
      ordered.push_back({.host = &host[h++]});
    } else {
      // The passes may include a header at different points. What is the same in both may follow either's
      // lead.
      const bool is_same = spelling(device[d].tokens) == spelling(host[*host_of[d]].tokens);
      const std::size_t next = is_same ? d : *device_of[h];
      ordered.push_back({&device[next], &host[*host_of[next]]});
      placed[next] = true;
    }
  }
  return ordered;
}

}  // namespace vusim::cc
