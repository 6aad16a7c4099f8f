// MiniVec: an integer unit with 256 KiB of memory. It takes a command in any cycle, reads its rows in that
// cycle and writes in the next. It knows nothing of vusim.
`include "minivec_defs.svh"

module minivec (
  input  logic         clock,
  input  logic         reset,        // synchronous, active high

  input  logic         start,
  input  mv_command_t  command,

  // The host may use the memory while no command runs. A read's data comes a cycle later.
  input  logic         host_enable,
  input  logic         host_write,
  input  logic [12:0]  host_row,
  input  logic [31:0]  host_bytes,
  input  logic [255:0] host_in,
  output logic [255:0] host_out,

  // The unit's write to its memory, for whoever wants to watch.
  output logic         store,
  output logic [12:0]  store_row,
  output logic [31:0]  store_bytes,
  output logic [255:0] store_data
);
  logic [255:0] memory [8192];
  logic [255:0] a, b, narrow_result, wide_result;
  logic [15:0]  halves;
  logic [2:0]   op;
  logic         wide, clamp;

  always_ff @(posedge clock) begin
    store <= start && !reset;
    if (start) begin
      {op, wide, clamp} <= {command.op, command.wide, command.clamp};
      store_row <= command.d;
      halves    <= command.halves;
      a         <= memory[command.a];
      if (!command.use_imm) b <= memory[command.b];
      else                  b <= command.wide ? {8{command.imm}} : {16{command.imm[15:0]}};
    end
  end

  for (genvar i = 0; i < 16; i++) begin : g_narrow
    minivec_alu #(16) alu (.op, .clamp, .a(a[16*i+:16]), .b(b[16*i+:16]), .y(narrow_result[16*i+:16]));
    assign store_bytes[2*i+:2] = {2{halves[i]}};
  end
  for (genvar i = 0; i < 8; i++) begin : g_wide
    minivec_alu #(32) alu (.op, .clamp, .a(a[32*i+:32]), .b(b[32*i+:32]), .y(wide_result[32*i+:32]));
  end
  assign store_data = wide ? wide_result : narrow_result;

  // The unit and the host share the one write port.
  logic [12:0]  port_row;
  logic [31:0]  port_bytes;
  logic [255:0] port_data;
  assign port_row   = store ? store_row : host_row;
  assign port_bytes = store ? store_bytes : host_bytes;
  assign port_data  = store ? store_data : host_in;

  always_ff @(posedge clock) begin
    if (store || (host_enable && host_write)) begin
      for (int i = 0; i < 32; i++) begin
        if (port_bytes[i]) memory[port_row][8*i+:8] <= port_data[8*i+:8];
      end
    end
    if (host_enable) host_out <= memory[host_row];
  end

  assert property (@(posedge clock) disable iff (reset) host_enable |-> !start && !store)
    else $error("the host used the memory during a command");
endmodule
