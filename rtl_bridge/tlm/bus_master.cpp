#include "rtl_bridge/tlm/bus_master.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace vusim::systemc {

std::optional<std::string> BusMaster::transfer(tlm::tlm_command command, std::uint64_t address,
                                               std::span<std::byte> bytes) {
  const bool reading = command == tlm::TLM_READ_COMMAND;
  while (!bytes.empty()) {
    auto* data = reinterpret_cast<unsigned char*>(bytes.data());
    std::uint64_t length = 0;
    if (const tlm::tlm_dmi* grant = grant_for(command, address)) {
      // The grant may end at the top of the address space.
      length = std::min<std::uint64_t>(bytes.size() - 1, grant->get_end_address() - address) + 1;
      unsigned char* direct = grant->get_dmi_ptr() + (address - grant->get_start_address());
      std::memcpy(reading ? data : direct, reading ? direct : data, length);
    } else {
      length = std::min<std::uint64_t>(bytes.size(), burst_bytes - address % burst_bytes);
      tlm::tlm_generic_payload payload;
      payload.set_command(command);
      payload.set_address(address);
      payload.set_data_ptr(data);
      payload.set_data_length(length);
      payload.set_streaming_width(length);
      // The timing model has counted the time of memory already.
      sc_core::sc_time unused_delay;
      (*socket_)->b_transport(payload, unused_delay);
      if (payload.is_response_error()) {
        return fmt::format("the {} of {} bytes at {:#x} met {}", reading ? "read" : "write", length, address,
                           payload.get_response_string());
      }
    }
    address += length;
    bytes = bytes.subspan(length);
  }
  return std::nullopt;
}

void BusMaster::invalidate(std::uint64_t first, std::uint64_t last) {
  std::erase_if(grants_, [&](const tlm::tlm_dmi& grant) {
    return grant.get_start_address() <= last && first <= grant.get_end_address();
  });
}

const tlm::tlm_dmi* BusMaster::grant_for(tlm::tlm_command command, std::uint64_t address) {
  const auto serves = [&](const tlm::tlm_dmi& grant) {
    return grant.get_start_address() <= address && address <= grant.get_end_address() &&
           (command == tlm::TLM_READ_COMMAND ? grant.is_read_allowed() : grant.is_write_allowed());
  };
  if (const auto held = std::ranges::find_if(grants_, serves); held != grants_.end()) return &*held;

  tlm::tlm_generic_payload request;
  request.set_command(command);
  request.set_address(address);
  tlm::tlm_dmi grant;
  if (!(*socket_)->get_direct_mem_ptr(request, grant) || !serves(grant)) return nullptr;
  return &grants_.emplace_back(grant);
}

}  // namespace vusim::systemc
