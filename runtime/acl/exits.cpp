// The C library's ways out that run no destructor. A program that links to this library finds them here
// first, whatever compiled and linked it.
#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>

#include "ascendc/ending/end_watch.h"
#include "runtime/acl/device.h"

void vusim::runtime::exit_unannounced(int status) {
  while (true) syscall(SYS_exit_group, status);
}

using vusim::ascendc::announce_exit;
using vusim::runtime::exit_unannounced;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void _exit(int status) { exit_unannounced(announce_exit("_exit", status)); }

void _Exit(int status) noexcept { exit_unannounced(announce_exit("_Exit", status)); }

void quick_exit(int status) noexcept {
  status = announce_exit("quick_exit", status);
  if (void* const next = dlsym(RTLD_NEXT, "quick_exit")) reinterpret_cast<void (*)(int)>(next)(status);
  exit_unannounced(status);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
