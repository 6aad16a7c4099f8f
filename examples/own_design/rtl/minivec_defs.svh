// MiniVec's own encoding.
`ifndef MINIVEC_DEFS_SVH
`define MINIVEC_DEFS_SVH

`define MV_ADD  3'd0
`define MV_SUB  3'd1
`define MV_MAX  3'd2
`define MV_MIN  3'd3
`define MV_AND  3'd4
`define MV_OR   3'd5
`define MV_MOVE 3'd6

// A command works on one row of 32 bytes: row[d] = row[a] op (row[b] or imm).
typedef struct packed {
  logic [2:0]  op;
  logic        wide;     // 32-bit elements, not 16-bit ones
  logic        clamp;    // sums and differences saturate
  logic        use_imm;
  logic [12:0] d;
  logic [12:0] a;
  logic [12:0] b;
  logic [15:0] halves;   // which 16-bit halves of row d to write
  logic [31:0] imm;
} mv_command_t;

`endif
