// Moving bytes through an initiator socket, by DMI where the target grants it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tlm>
#include <vector>

namespace vusim::systemc {

class BusMaster {
 public:
  /// No transaction crosses a multiple of this, as on AXI, so that none spans two targets.
  static constexpr std::uint64_t burst_bytes = 4096;

  explicit BusMaster(tlm::tlm_initiator_socket<>& socket) : socket_(&socket) {}

  /// Says what went wrong, if anything did. Call it from a thread, since the target may wait.
  std::optional<std::string> transfer(tlm::tlm_command command, std::uint64_t address,
                                      std::span<std::byte> bytes);
  /// Both ends are included.
  void invalidate(std::uint64_t first, std::uint64_t last);

 private:
  /// Null if there is none. Good only until the next call through the socket.
  const tlm::tlm_dmi* grant_for(tlm::tlm_command command, std::uint64_t address);

  tlm::tlm_initiator_socket<>* socket_;
  std::vector<tlm::tlm_dmi> grants_;
};

}  // namespace vusim::systemc
