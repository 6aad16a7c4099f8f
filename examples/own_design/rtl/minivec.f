// The list that MiniVec's own testbench would use.
+incdir+.
minivec_alu.sv
minivec.sv
