#include <iostream>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "conformance/backend.h"

int main(int argc, char** argv) {
  vusim::cli::Console console(std::cout, std::cerr, vusim::cli::Abilities::of_standard_output());
  vusim::conformance::PlainModel model;
  return vusim::cli::run_command_line(std::vector<std::string>(argv, argv + argc), console, model);
}
