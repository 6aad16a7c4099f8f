#include <csignal>
#include <iostream>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "conformance/backend.h"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on the size of files is an error, as a full disk is
  vusim::cli::Console console(std::cout, std::cerr, vusim::cli::Abilities::of_standard_output());
  vusim::conformance::PlainModel model;
  const int status =
      vusim::cli::run_command_line(std::vector<std::string>(argv, argv + argc), console, model);
  if (std::cout) return status;
  console.print_error("vusim: cannot write to standard output");
  return vusim::cli::exit_status::bad_input;
}
