// One block of vbrcb or vpadding, the two operations that move elements across lanes.
module vusim_block_filler (
    input  logic         clk_i,
    input  logic         valid_i,
    input  logic         paired_i,     // the elements have 16 bits, not 32
    input  logic         broadcast_i,  // of element_i; or else the padding beside block_i
    input  logic [  1:0] mode_i,
    input  logic         side_i,
    input  logic [ 31:0] element_i,
    input  logic [255:0] block_i,
    output logic [255:0] result_o
);
  function automatic logic [255:0] filled(logic [31:0] element);
    logic [31:0] word;
    word = paired_i ? {2{element[15:0]}} : element;
    filled = {8{word}};
  endfunction

  function automatic logic [255:0] mirrored(logic [255:0] block);
    logic [31:0] word;
    for (int i = 0; i < 8; i++) begin
      word = block[32*(7-i)+:32];
      mirrored[32*i+:32] = paired_i ? {word[15:0], word[31:16]} : word;
    end
  endfunction

  function automatic logic [255:0] padding(logic [255:0] block);
    logic [255:0] mirror;
    logic left;
    mirror = mirrored(block);
    left = side_i == vusim_isa_pkg::SideLeft;
    case (mode_i)
      vusim_isa_pkg::PaddingEdge: padding = filled(left ? block[31:0] : mirror[31:0]);
      vusim_isa_pkg::PaddingSymmetric: padding = mirror;
      // Leaving the edge element out makes room for a 0 at the far end.
      default: begin
        if (left) padding = paired_i ? mirror << 16 : mirror << 32;
        else padding = paired_i ? mirror >> 16 : mirror >> 32;
      end
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) result_o <= broadcast_i ? filled(element_i) : padding(block_i);
  end
endmodule
